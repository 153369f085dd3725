"""A sweep beside one plan, and how long a slider waits.

A slider is timed through the dispatcher, from the request's JSON to the reply's, as a browser runs it.
"""

import asyncio
import json
import statistics

from upcard import Rules, dispatcher, make_plan
from upcard.api import Context
from upcard.codec import to_json
from upcard.plans.replies import ranked_plans
from upcard.store.database import Database

from common import command_seconds, largest_child_megabytes, report, seconds

TABLES = {
    "six decks": {"hit_soft_17": True, "surrender": "late", "min_bet": 25},
    "two decks": {"decks": 2, "hit_soft_17": True, "min_bet": 5, "max_bet": 5_000},
}
BANKROLL, TURNS = 30_000, 2


def compare_sweep(name, settings):
    flags = ["plan", f"--bankroll={BANKROLL}", *(f"--set={key}={value}" for key, value in settings.items())]
    command_seconds(*flags)  # So that neither pays for the indices.
    turns = [(command_seconds(*flags), command_seconds(*flags, "--sweep")) for _ in range(TURNS)]
    plan, sweep = map(min, zip(*turns, strict=True))
    report(f"{name}: one plan", f"{plan:.1f} s")
    report(f"{name}: with --sweep", f"{sweep:.1f} s", f"{sweep / plan:.2f} times; aim: under 2")


def plan_answer(settings):
    """As a browser keeps it."""
    found = make_plan(Rules(**settings), bankroll=BANKROLL, sweep=True)
    return to_json(ranked_plans([found], []), for_page=True)


def slider_requests(settings):
    """For every stop of every slider."""
    [plan] = plan_answer(settings)["plans"]
    (cuts, *sliders), tallies = plan["whatIf"]["sliders"], plan["whatIf"]["tallies"]
    typed = {slider["name"]: slider["stops"][slider["at"]] for slider in sliders}
    usual = {"file": plan["file"], "tally": tallies[cuts["at"]], "typed": typed, "bets": {}, "isWhole": False}
    changes = [{"tally": tally} for tally in tallies]
    changes += [{"typed": typed | {slider["name"]: stop}} for slider in sliders for stop in slider["stops"]]
    return [json.dumps(usual | change) for change in changes]


def time_sliders(name, settings):
    requests = slider_requests(settings)
    with Database() as database, asyncio.Runner() as runner:
        context = Context(database)

        def wait_for(text):
            return seconds(
                lambda: json.dumps(runner.run(dispatcher.answer(context, "plans/refit", json.loads(text)))), 3
            )

        waits = list(map(wait_for, requests))
    note = f"the slowest {1000 * max(waits):.0f} ms; aim: under 100 in a browser, so about 30 here"
    report(f"{name}: a slider", f"{1000 * statistics.median(waits):.0f} ms", note)


def main():
    for name, settings in TABLES.items():
        compare_sweep(name, settings)
    report("memory", f"{largest_child_megabytes():.0f} MB", "aim: under 500")
    for name, settings in TABLES.items():
        time_sliders(name, settings)


if __name__ == "__main__":
    main()
