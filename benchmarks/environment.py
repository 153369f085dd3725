"""The Gymnasium environment on one core, beside its peers. The runs take turns, so drift touches them alike.

envpool is no dependency. To time it, give the path of a Python that has it; otherwise a share of
baseline.c's rate stands in. Every environment is given the same actions: hit or stand, at random.
"""

import os
import statistics
import subprocess
import sys
import time
from functools import partial

import gymnasium
import numpy as np

from common import baseline_rate, report

NAME, ENVS, TURNS = "upcard.gym:Upcard-v0", 1024, 7
# envpool 1.2.5's steps for each round of baseline.c, measured side by side.
ENVPOOL_SHARE = 0.04
VECTOR_RUNS = {
    "make_vec": {},
    "make_vec, spanish-21": {"rules": "spanish-21"},
    "make_vec, with the unseen cards": {"unseen": True},
    "make_vec, with a count": {"count": "hi-lo"},
    "make_vec, same-step autoreset": {"autoreset_mode": "SameStep"},
}


def vector_rate(envs, steps):
    """Steps for each second of processor time, over all of the process's threads."""
    actions = np.random.default_rng(0).integers(2, size=(steps, ENVS), dtype=np.int32)
    envs.reset()
    envs.step(actions[0])
    started = time.process_time()
    for batch in actions:
        envs.step(batch)
    return actions.size / (time.process_time() - started)


def single_rate(env, steps):
    """The time includes the resets between episodes."""
    actions = np.random.default_rng(0).integers(2, size=steps).tolist()
    env.reset()
    started = time.process_time()
    for action in actions:
        if env.step(action)[2]:
            env.reset()
    return steps / (time.process_time() - started)


def envpool_rate_here():
    import envpool

    return vector_rate(envpool.make("Blackjack-v1", "gymnasium", num_envs=ENVS, num_threads=1), steps=300)


def envpool_rate(python):
    if python is None:
        return ENVPOOL_SHARE * baseline_rate()
    return float(subprocess.check_output([python, __file__, "--envpool"]))


def main(envpool_python=None):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    peer = "envpool" if envpool_python else "envpool's stand-in"
    runs = {peer: partial(envpool_rate, envpool_python)}
    for name, options in VECTOR_RUNS.items():
        runs[name] = partial(vector_rate, gymnasium.make_vec(NAME, ENVS, **options), steps=2000)
    runs["make"] = partial(single_rate, gymnasium.make(NAME), steps=2000)
    runs["make, with regret"] = partial(single_rate, gymnasium.make(NAME, regret=True), steps=300)
    runs["Gymnasium's Blackjack-v1"] = partial(single_rate, gymnasium.make("Blackjack-v1"), steps=5000)

    turns = [{name: run() for name, run in runs.items()} for _ in range(TURNS)]
    rates = {name: statistics.median(turn[name] for turn in turns) for name in runs}
    for name, rate in rates.items():
        report(name, f"{rate:,.0f}", f"steps a second, {rate / rates[peer]:.3g} times {peer}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--envpool"]:
        print(envpool_rate_here())
    else:
        main(*sys.argv[1:2])
