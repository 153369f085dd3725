"""The simulator beside baseline.c, on `classic` unless named.

The runs take turns, to share any drift, and each keeps its best.
One core is timed by CPU time, as the baseline is.
"""

import time

from upcard import Rules, best_chart, simulate
from upcard.rules.presets import PRESETS

from common import baseline_rate, command_seconds, largest_child_megabytes, report

TURNS, HANDS = 5, 10**8
RAMP = "1:2,2:4,3:8,4:12"
# By name: the options of `simulate`, and the multiple of the baseline that is aimed for.
RUNS = {
    "one seat": ({}, 4),
    "three seats, hands": ({"seats": 3}, 3),
    "seven seats, hands": ({"seats": 7}, 3),
    **{name: ({"rules": Rules.preset(name)}, 1) for name in PRESETS if name != "classic"},
    "Hi-Lo and a ramp": ({"bets": RAMP}, None),
    "and the Illustrious 18": ({"bets": RAMP, "indices": "illustrious-18"}, 2),
    "and two hands from +2": ({"bets": "1:2,2:2x3,3:2x6", "indices": "illustrious-18"}, None),
    "a fresh shoe each round": ({"fresh_shoe": True}, None),
    "a function, tabulated": ({"play": best_chart(Rules()).move, "tabulate": True}, None),
    "a function at a real table": ({"play": best_chart(Rules()).move, "rounds": 10**4}, None),
    "one seat, two cores": ({"jobs": 2, "rounds": 2 * HANDS}, None),
}


def hands_a_second(options):
    """From the first chunk to the last, which leaves out building the tables."""
    seats, marks = options.get("seats", 1), []
    clock = time.perf_counter if "jobs" in options else time.process_time
    usual = {"rules": Rules(), "rounds": HANDS // seats, "jobs": 1}
    simulate(**usual | options, progress=lambda done, _: marks.append((done, clock())))
    (first, started), (last, ended) = marks[0], marks[-1]
    return seats * (last - first) / (ended - started)


def main():
    report("upcard sim, start-up", f"{command_seconds('sim', '--rounds=1'):.1f} s")
    report("upcard sim --rounds 1e9", f"{command_seconds('sim', '--rounds=1e9'):.1f} s")
    command_seconds(
        "sim", "--rules=spanish-21", "--count=halves", "--indices=best", "--seats=5", "--bets=2:3x4"
    )
    report("memory", f"{largest_child_megabytes():.0f} MB", "aim: under 500")

    baseline, rates = 0, dict.fromkeys(RUNS, 0)
    for _ in range(TURNS):
        baseline = max(baseline, baseline_rate())
        for name, (options, _) in RUNS.items():
            rates[name] = max(rates[name], hands_a_second(options))
    report("baseline.c", f"{baseline / 1e6:.3g}M a second")
    for name, (_, aim) in RUNS.items():
        note = f"{rates[name] / baseline:.3g} times the baseline" + f"; aim: {aim}" * bool(aim)
        report(name, f"{rates[name] / 1e6:.3g}M a second", note)


if __name__ == "__main__":
    main()
