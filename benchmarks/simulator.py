"""The simulator on `classic`, beside baseline.c. The runs take turns, so drift touches them all alike."""

import statistics

from upcard import Rules, simulate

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
            rates[name].append(simulate(Rules(), **{"rounds": 10**8, "jobs": 1} | options).rounds_per_second)
    baseline = statistics.median(rates["baseline.c"])
    for name, measured in rates.items():
        rate = statistics.median(measured)
        report(name, f"{rate / 1e6:.1f}M a second", f"{rate / baseline:.2f} times the baseline")


if __name__ == "__main__":
    main()
