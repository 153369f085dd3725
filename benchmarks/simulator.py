"""The simulator beside baseline.c, on `classic` unless named. The runs take turns, to share any drift."""

import statistics

from upcard import Rules, best_chart, simulate
from upcard.rules.presets import PRESETS

from common import baseline_rate, command_seconds, largest_child_megabytes, report, scratch

TURNS = 3
RAMP = "1:2,2:4,3:8,4:12"
RUNS = {
    "one core": {},
    "two cores": {"jobs": 2, "rounds": 2 * 10**8},
    "one core, Hi-Lo and a ramp": {"bets": RAMP},
    "one core, and the Illustrious 18": {"bets": RAMP, "indices": "illustrious-18"},
    "one core, a fresh shoe each round": {"fresh_shoe": True, "rounds": 5 * 10**7},
    "one core, seven seats": {"seats": 7, "rounds": 5 * 10**6},
    "one core, a function, tabulated": {"play": best_chart(Rules()).move, "tabulate": True},
    "a function at a real table": {"play": best_chart(Rules()).move, "rounds": 10**4},
    **{f"one core, {name}": {"rules": Rules.preset(name)} for name in PRESETS if name != "classic"},
}


def main():
    cache = str(scratch())
    first = command_seconds("sim", "--rounds=1", NUMBA_CACHE_DIR=cache)
    report("upcard sim, first run's start-up", f"{first:.1f} s")
    billion = command_seconds("sim", "--rounds=1e9", NUMBA_CACHE_DIR=cache)
    report(
        "upcard sim --rounds 1e9",
        f"{billion:.1f} s",
        f"{largest_child_megabytes():.0f} MB at most, compiling included",
    )

    rates = {name: [] for name in ("baseline.c", *RUNS)}
    for _ in range(TURNS):
        rates["baseline.c"].append(baseline_rate())
        for name, options in RUNS.items():
            rates[name].append(
                simulate(**{"rules": Rules(), "rounds": 10**8, "jobs": 1} | options).rounds_per_second
            )
    baseline = statistics.median(rates["baseline.c"])
    for name, measured in rates.items():
        rate = statistics.median(measured)
        report(name, f"{rate / 1e6:.3g}M a second", f"{rate / baseline:.2g} times the baseline")


if __name__ == "__main__":
    main()
