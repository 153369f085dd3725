"""`upcard trip` as a whole process, and its dealing on one core beside baseline.c."""

import statistics
import time

from upcard import Rules, best_chart
from upcard.kernels.trips import ROUNDS
from upcard.trips.model import read_request
from upcard.trips.runner import TripRunner
from upcard.trips.systems import SYSTEMS

from common import baseline_rate, command_seconds, largest_child_megabytes, report

TURNS = 3
# Deep enough that every trip lasts all its rounds.
ASKED = {"bankroll": "1000000", "bet": "10", "rounds": "200", "trips": "100000"}


def rounds_a_second(system):
    casino = TripRunner(read_request(Rules(), ASKED | {"system": system}), best_chart(Rules()))
    started = time.process_time()
    rows, _ = casino.play(seed=0, batch=0, trips=20_000)
    return rows[:, ROUNDS].sum() / (time.process_time() - started)


def main():
    command = ["trip", *(f"--{name}={value}" for name, value in ASKED.items())]
    command_seconds(*command, "--json")
    for name, more in {"all cores": [], "one core": ["--jobs=1"]}.items():
        taken = command_seconds(*command, *more, repeats=TURNS)
        report(f"100,000 trips of 200 rounds, {name}", f"{taken:.1f} s", "start-up included")
    report("memory", f"{largest_child_megabytes():.0f} MB", "at most")

    rates = {name: [] for name in ("baseline.c", *SYSTEMS)}
    for _ in range(TURNS):
        for name, measured in rates.items():
            measured.append(rounds_a_second(name) if name in SYSTEMS else baseline_rate())
    baseline = statistics.median(rates["baseline.c"])
    for name, measured in rates.items():
        rate = statistics.median(measured)
        report(
            f"one core, {name}", f"{rate / 1e6:.3g}M a second", f"{rate / baseline:.2g} times the baseline"
        )


if __name__ == "__main__":
    main()
