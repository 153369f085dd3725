"""The exact solver, beside Eric Farmer's C++ analyser.

His whole `classic` analysis takes as long as 4.7 million rounds of baseline.c, which is run here as
its stand-in. To compare with the analyser itself, give its time in seconds as an argument.
"""

import random
import statistics
import sys

from upcard import Rules, Table, edge, odds
from upcard.app.coaching import Coaching
from upcard.rules.deck import by_rank, full_census
from upcard.rules.presets import PRESETS

from common import baseline_rate, command_seconds, largest_child_megabytes, report, scratch, seconds

FARMER_IN_BASELINE_ROUNDS = 4.7e6


def unseen_shoe(rules, chance):
    return [count - chance.randrange(count // 6 + 1) for count in by_rank(full_census(rules))]


def whole_analyses(chance):
    """Taken in turn, so that a change in the machine's load falls on all alike."""
    tables = {name: Rules.preset(name) for name in PRESETS}
    turns = [
        [edge(rules, unseen_shoe(rules, chance)).seconds for rules in tables.values()] for _ in range(15)
    ]
    return dict(zip(tables, map(statistics.median, zip(*turns, strict=True)), strict=True))


def slowest_hint(rules):
    table, coach, times = Table(rules, seed=1), Coaching(rules), []
    while len(times) < 300:
        if moves := table.view.moves:
            times.append(seconds(lambda: coach.hint(table.view).result()))
            table.play("split" if "split" in moves else random.choice(moves))
        else:
            table.bet(1)
    # The first few wait for the coach to load.
    return max(times[5:])


def main():
    cache = str(scratch())
    first = command_seconds("edge", NUMBA_CACHE_DIR=cache)
    report("upcard edge, first run", f"{first:.1f} s", f"{largest_child_megabytes():.0f} MB at most")
    later = command_seconds("odds", "--hand=8 8", "--up=T", repeats=5, NUMBA_CACHE_DIR=cache)
    report("upcard odds, later runs", f"{later:.2f} s")

    rules, chance = Rules(), random.Random(1)
    farmer = float(sys.argv[1]) if sys.argv[1:] else FARMER_IN_BASELINE_ROUNDS / baseline_rate()
    analyses = whole_analyses(chance)
    whole = analyses.pop("classic")
    report(
        "Farmer's analysis", f"{1000 * farmer:.0f} ms", "as given" if sys.argv[1:] else "from the baseline"
    )
    report(
        "whole analysis, a new shoe each time",
        f"{1000 * whole:.1f} ms",
        f"{farmer / whole:.1f} times as fast",
    )
    for name, taken in analyses.items():
        report(f"the same for {name}", f"{1000 * taken:.1f} ms", f"{taken / whole:.1f} times classic's")
    for what, hand in (("one decision", "2 3"), ("one decision with a split", "2 2")):
        taken = seconds(lambda hand=hand: odds(rules, hand, "A", unseen_shoe(rules, chance)), 25)
        report(what, f"{1000 * taken:.1f} ms")
    for name in ("classic", "free-bet", "spanish-21"):
        report(f"slowest of 295 hints, {name}", f"{1000 * slowest_hint(Rules.preset(name)):.1f} ms")
    for name in ("classic", "spanish-21"):
        taken = command_seconds("indices", f"--rules={name}")
        report(f"upcard indices, {name}, not remembered", f"{taken:.1f} s")
    taken = command_seconds(
        "plan", "--bankroll=10000", "--set=min_bet=10", "--set=penetration=80%", "--seed=1"
    )
    report("upcard plan", f"{taken:.1f} s", f"{largest_child_megabytes():.0f} MB at most")


if __name__ == "__main__":
    main()
