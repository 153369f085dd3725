"""`simulate`: checks the request, runs it, and reports."""

import os
import secrets
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from math import ceil

from upcard.errors import IllegalError, Tell, quoted
from upcard.files import FilePath
from upcard.rules.rules import Rules
from upcard.sim.report import Simulation, summarise
from upcard.sim.request import CountingOptions
from upcard.sim.runner import running_totals
from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally, play_chunk
from upcard.solver.analysis import best_chart
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import DeckEstimate, Rounding
from upcard.strategy.counting import SystemSpec
from upcard.strategy.numbers import number, whole_number
from upcard.strategy.ramp import Ramp, RampSpec

MAX_ROUNDS = 10**13
MAX_JOBS = 1_024
# An error worked out from fewer batches is itself too rough to stop on.
BATCHES_TO_TRUST = 32


def simulate(
    rules: Rules,
    rounds: int | None = None,
    *,
    precision: float | None = None,
    seed: int | None = None,
    seats: int = 1,
    fresh_shoe: bool = False,
    chart: Chart | None = None,
    count: SystemSpec | None = None,
    bets: RampSpec | None = None,
    indices: FilePath | Sequence[FilePath] = (),
    start_count: float | None = None,
    sit_out_below: int | None = None,
    rounding: Rounding = "floor",
    deck_estimate: DeckEstimate = "exact",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
    tell: Tell | None = None,
) -> Simulation:
    """Play `rounds` rounds, or until the standard error is down to `precision`, whichever comes first.

    The options are those of `upcard sim`. `progress` is told the rounds done and the rounds expected.
    `tell` hears of options that do nothing and plays left out; without it they are warnings.
    Ctrl-C returns the result so far. The same seed gives the same result on any executor.

    >>> -0.02 < simulate(Rules(), rounds=10**5, seed=1).ev < 0.01
    True
    """
    tell = tell or _warn
    for name, value, kind in (("rules", rules, Rules), ("chart", chart or Chart(()), Chart)):
        if not isinstance(value, kind):
            raise IllegalError(f"{name} must be a {kind.__name__}, not {quoted(value)}.")
    most = _rounds_wanted(rounds, precision)
    jobs = _cores() if jobs is None else whole_number("Jobs", jobs, 1, MAX_JOBS)
    seed = secrets.randbits(48) if seed is None else seed
    options = CountingOptions(count, bets, indices, start_count, sit_out_below, rounding, deck_estimate)
    scenario = Scenario(rules, options.strategy(rules, chart or best_chart(rules), tell), seats, fresh_shoe)
    if scenario.cut == 1 and scenario.strategy.ramp.steps:
        tell("Every round has a fresh shoe, so the count never moves before a bet and the ramp does nothing.")

    with ExitStack() as stack:
        if executor is None:
            play_chunk(scenario, 0, 0, 1)  # Compile once, and before the clock starts.
            executor = stack.enter_context(ThreadPoolExecutor(jobs))
        # NumPy takes no negative seed.
        totals = stack.enter_context(closing(running_totals(scenario, most, seed % 2**128, executor, jobs)))
        started, tally, interrupted = time.perf_counter(), None, False
        try:
            for tally in totals:
                expected = _rounds_expected(tally, most, precision)
                if progress:
                    progress(tally.rounds, expected)
                if tally.rounds >= expected:
                    break
        except KeyboardInterrupt:
            interrupted = True
        if tally is None:
            raise KeyboardInterrupt
        found = summarise(scenario, tally, seed, time.perf_counter() - started, interrupted)
    if precision is not None and not interrupted and not (found.se or 0) <= precision:
        tell(
            f"The {most:,} rounds ran out before the precision was reached. Ask for more, or leave them open."
        )
    if found.by_count and scenario.cut > 1:
        _warn_of_unused_steps(scenario.strategy.ramp, found, tell)
    return found


def _warn(text: str) -> None:
    warnings.warn(text, stacklevel=2)


def _warn_of_unused_steps(ramp: Ramp, found: Simulation, tell: Tell) -> None:
    highest = found.by_count[-1].count
    if unused := [count for count, _ in ramp.steps if count > highest]:
        tell(f"The count never passed {highest}, so the ramp's steps from {unused[0]} up did nothing.")


def _rounds_wanted(rounds: int | None, precision: float | None) -> int:
    if rounds is None and precision is None:
        raise IllegalError("Give a number of rounds, or a precision.")
    if precision is not None:
        number("The precision, a standard error in units a round,", precision, 1e-6, 1)
    return MAX_ROUNDS if rounds is None else whole_number("Rounds", rounds, 1, MAX_ROUNDS)


def _rounds_expected(tally: Tally, most: int, precision: float | None) -> int:
    if precision is None or tally.se is None:
        return most
    needed = tally.rounds * max((tally.se / precision) ** 2, BATCHES_TO_TRUST / tally.batches)
    return min(most, max(tally.rounds, ceil(needed)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
