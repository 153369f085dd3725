"""Hands chunks to an executor and gathers them in order, so the result never depends on who ran them."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future

from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally, play_chunk

LARGEST_CHUNK, SMALLEST_CHUNK = 1 << 22, 8_000
CHUNKS_WANTED = 32


def chunk_size(rounds: int) -> int:
    """Enough chunks for a sound error, while each shoe still gets a long run."""
    chunks = max(1, min(CHUNKS_WANTED, rounds // SMALLEST_CHUNK))
    return min(LARGEST_CHUNK, -(-rounds // chunks))


def running_totals(
    scenario: Scenario, rounds: int, seed: int, executor: Executor, jobs: int
) -> Generator[Tally, None, None]:
    """The tally so far, after each chunk."""
    size = chunk_size(rounds)
    waiting: deque[Future[Tally]] = deque()
    total: Tally | None = None
    try:
        for number, done in enumerate(range(0, rounds, size)):
            waiting.append(executor.submit(play_chunk, scenario, seed, number, min(size, rounds - done)))
            while len(waiting) > (2 * jobs if done + size < rounds else 0):
                chunk = waiting.popleft().result()
                total = total + chunk if total else chunk
                yield total
    finally:
        for future in waiting:
            future.cancel()
