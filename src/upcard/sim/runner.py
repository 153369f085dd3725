"""Hands chunks to an executor and gathers them in order, so the result never depends on who ran them."""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import accumulate

from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally, play_chunk
from upcard.threads import results_in_order

LARGEST_CHUNK, SMALLEST_CHUNK = 1 << 23, 8_000
# A chunk is at most this share of the rounds before it, which leaves enough of them for a sound error.
GROWTH = 1 / 8


def chunk_sizes(rounds: int) -> Iterator[int]:
    """Sizes depend only on what came before, so a run that is stopped early equals one asked for as short."""
    done = 0
    while done < rounds:
        size = min(rounds - done, LARGEST_CHUNK, max(SMALLEST_CHUNK, int(done * GROWTH)))
        yield size
        done += size


def running_totals(
    scenario: Scenario, rounds: int, seed: int, executor: Executor, jobs: int
) -> Generator[Tally, None, None]:
    """The tally so far, after each chunk."""
    chunks = (partial(play_chunk, scenario, seed, *chunk) for chunk in enumerate(chunk_sizes(rounds)))
    with closing(results_in_order(executor, chunks, jobs)) as tallies:
        yield from accumulate(tallies)
