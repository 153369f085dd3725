"""The exact solver, beside Eric Farmer's C++ analyser.

For that comparison, give the path of a built copy of his `strategy` program
(possibly-wrong/blackjack, version 7.6) as an argument.
"""

import random
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from upcard import Rules, Table, edge, odds
from upcard.coach.session import Coaching
from upcard.rules.deck import by_rank, full_census
from upcard.rules.presets import PRESETS
from upcard.solver.analysis import Analysis, best_value

from common import command_seconds, largest_child_megabytes, report, scratch, seconds

# His questions, answered for `classic`; then a file for the results, and a hand of no cards to end on.
FARMER_ANSWERS = "6 n y y n y y n y n 1.5 classic.txt 0 0"
# Having analysed the shoe, his program does it all again for 1,024 decks.
FARMER_ANALYSES = 2


def unseen_shoe(rules, chance):
    return [count - chance.randrange(count // 6 + 1) for count in by_rank(full_census(rules))]


def whole_analyses(chance):
    """Taken in turn, so that a change in the machine's load falls on all alike."""
    tables = {name: Rules.preset(name) for name in PRESETS}
    turns = [
        [edge(rules, unseen_shoe(rules, chance)).seconds for rules in tables.values()] for _ in range(15)
    ]
    return dict(zip(tables, map(statistics.median, zip(*turns, strict=True)), strict=True))


def farmers_seconds(program):
    """Processor time for one analysis of `classic`. His answer must be ours."""
    folder, before = scratch(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run([program], input=FARMER_ANSWERS, text=True, cwd=folder, check=True, capture_output=True)
    taken = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    if f"{100 * best_value(Rules()):.9f}" not in (folder / "classic.txt").read_text():
        sys.exit(f"{program} did not give the edge of classic. Is it version 7.6?")
    return taken / FARMER_ANALYSES


def own_seconds(rules, shoe):
    started = time.thread_time()
    Analysis(rules, tuple(shoe)).best_value()
    return time.thread_time() - started


def beside_farmer(program, chance):
    """Taken in turn, and by processor time, so that the machine's load falls on both alike."""
    rules, turns = Rules(), []
    for _ in range(9):
        ours = statistics.median(own_seconds(rules, unseen_shoe(rules, chance)) for _ in range(9))
        turns.append((ours, farmers_seconds(program)))
    ours, his = map(statistics.median, zip(*turns, strict=True))
    report("Farmer's analysis", f"{1000 * his:.0f} ms", "processor time")
    report("ours, in turn with his", f"{1000 * ours:.1f} ms", f"{his / ours:.1f} times as fast")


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
    rules, chance = Rules(), random.Random(1)
    if sys.argv[1:]:
        beside_farmer(Path(sys.argv[1]).resolve(), chance)
    analyses = whole_analyses(chance)
    whole = analyses.pop("classic")
    report("whole analysis, a new shoe each time", f"{1000 * whole:.1f} ms")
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
