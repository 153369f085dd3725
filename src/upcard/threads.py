"""Spreads one piece of work over the cores. A browser has no threads, so there it is done in turn."""

import os
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from upcard.arguments import whole_number_within
from upcard.background import result_of

Result = TypeVar("Result")

MAX_JOBS = 1_024


class _InTurn(Executor):
    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future = Future[Result]()
        future.set_result(fn(*args, **kwargs))
        return future


def thread_count(jobs: int | None) -> int:
    """As many as asked for, or else one for each core."""
    if jobs is not None:
        return whole_number_within("Jobs", jobs, 1, MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_pool(threads: int) -> Executor:
    return _InTurn() if sys.platform == "emscripten" else ThreadPoolExecutor(threads)


async def in_thread(work: Callable[[], Result]) -> Result:
    """For a slow read of the save, which cannot go to another process. A server meanwhile answers others."""
    pool = thread_pool(1)
    done = pool.submit(work)
    pool.shutdown(wait=False)
    return await result_of(done)


def results_in_order(
    executor: Executor, calls: Iterable[Callable[[], Result]], jobs: int
) -> Generator[Result, None, None]:
    """Only a few calls are submitted ahead, so that a long run holds little. Closing this cancels them."""
    if isinstance(executor, _InTurn):
        yield from (call() for call in calls)
        return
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
