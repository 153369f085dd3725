"""`simulate`: checks the request, runs it, and reports."""

import os
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from math import ceil

from upcard.errors import IllegalError
from upcard.files import FilePath
from upcard.rules.rules import Rules
from upcard.sim.report import Simulation, summarise
from upcard.sim.runner import running_totals
from upcard.sim.scenario import Counting, Scenario
from upcard.sim.tables import compile_scenario
from upcard.sim.tally import Tally, play_chunk
from upcard.solver.analysis import best_chart
from upcard.strategy.chart import Chart
from upcard.strategy.counting import SYSTEMS, read_system
from upcard.strategy.files.index_file import read_indices
from upcard.strategy.indices import built_in_name
from upcard.strategy.ramp import Ramp, read_ramp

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
    count: str | None = None,
    bets: str | None = None,
    indices: FilePath | Sequence[FilePath] = (),
    start_count: float | None = None,
    sit_out_below: int | None = None,
    rounding: str = "floor",
    deck_estimate: str = "exact",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Play `rounds` rounds, or until the standard error is down to `precision`, whichever comes first.

    The options are those of `upcard sim`. `progress` is told the rounds done and the rounds expected.
    Ctrl-C returns the result so far. The same seed gives the same result on any executor.

    >>> -0.02 < simulate(Rules(), rounds=10**5, seed=1).ev < 0.01
    True
    """
    most, jobs = _rounds_wanted(rounds, precision), _cores() if jobs is None else jobs
    if not 1 <= jobs <= MAX_JOBS:
        raise IllegalError(f"Jobs must be from 1 to {MAX_JOBS:,}.")
    seed = secrets.randbits(48) if seed is None else seed
    sources = [indices] if isinstance(indices, str | os.PathLike) else list(indices)
    counting = None
    if count or bets or sources or start_count is not None or sit_out_below is not None:
        system = read_system(count or "hi-lo")
        if system.tags != SYSTEMS["hi-lo"].tags and any(map(built_in_name, sources)):
            raise IllegalError("The built-in indices are for Hi-Lo. Count Hi-Lo, or give a file of indices.")
        ramp, start = (
            read_ramp(bets) if bets else Ramp(),
            system.start(rules.decks) if start_count is None else start_count,
        )
        counting = Counting(
            system, ramp, read_indices(sources), start, sit_out_below, rounding, deck_estimate
        )
    scenario = Scenario(rules, chart or best_chart(rules), seats, fresh_shoe, counting)

    compile_scenario(scenario)  # Refuses what it must here, and not inside some worker.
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
        return summarise(scenario, tally, seed, time.perf_counter() - started, interrupted)


def _rounds_wanted(rounds: int | None, precision: float | None) -> int:
    if rounds is None and precision is None:
        raise IllegalError("Give a number of rounds, or a precision.")
    if precision is not None and not 1e-6 <= precision <= 1:
        raise IllegalError("The precision is a standard error in units a round, from 0.000001 to 1.")
    if rounds is not None and not (1 <= rounds <= MAX_ROUNDS and rounds == int(rounds)):
        raise IllegalError(f"Rounds must be a whole number from 1 to {MAX_ROUNDS:,}.")
    return int(rounds or MAX_ROUNDS)


def _rounds_expected(tally: Tally, most: int, precision: float | None) -> int:
    if precision is None or tally.se is None:
        return most
    needed = tally.rounds * max((tally.se / precision) ** 2, BATCHES_TO_TRUST / tally.batches)
    return min(most, max(tally.rounds, ceil(needed)))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
