"""Hands chunks to an executor and gathers them in order, so the result never depends on who ran them."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from itertools import accumulate, islice
from typing import TypeVar

from upcard.arguments import whole_number_within
from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally, play_chunk

Result = TypeVar("Result")

MAX_JOBS = 1_024
LARGEST_CHUNK, SMALLEST_CHUNK = 1 << 23, 8_000
# A chunk is at most this share of the rounds before it, which leaves enough of them for a sound error.
GROWTH = 1 / 8


def thread_count(jobs: int | None) -> int:
    """As many as asked for, or else one for each core."""
    if jobs is not None:
        return whole_number_within("Jobs", jobs, 1, MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def chunk_sizes(rounds: int) -> Iterator[int]:
    """Sizes depend only on what came before, so a run that is stopped early equals one asked for as short."""
    done = 0
    while done < rounds:
        size = min(rounds - done, LARGEST_CHUNK, max(SMALLEST_CHUNK, int(done * GROWTH)))
        yield size
        done += size


def results_in_order(
    executor: Executor, calls: Iterable[Callable[[], Result]], jobs: int
) -> Generator[Result, None, None]:
    """Only a few calls are submitted ahead, so that a long run holds little. Closing this cancels them."""
    submitted = map(executor.submit, calls)
    waiting: deque[Future[Result]] = deque()
    try:
        waiting.extend(islice(submitted, 2 * jobs + 1))
        while waiting:
            result = waiting.popleft().result()
            waiting.extend(islice(submitted, 1))
            yield result
    finally:
        for future in waiting:
            future.cancel()


def running_totals(
    scenario: Scenario, rounds: int, seed: int, executor: Executor, jobs: int
) -> Generator[Tally, None, None]:
    """The tally so far, after each chunk."""
    chunks = (partial(play_chunk, scenario, seed, *chunk) for chunk in enumerate(chunk_sizes(rounds)))
    with closing(results_in_order(executor, chunks, jobs)) as tallies:
        yield from accumulate(tallies)
