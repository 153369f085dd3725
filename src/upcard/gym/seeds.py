"""Turns the seed given to `reset` into a generator's state for each table."""

from collections.abc import Sequence

import numpy as np

from upcard.errors import IllegalError
from upcard.gym.options import read_seed
from upcard.kernels.binding import Flags, UInt64s
from upcard.kernels.dealer import GENERATOR_WORDS

SEED_LISTS = (list, tuple, np.ndarray)


def read_seeds(seed: int | Sequence[int | None] | None, tables: int) -> tuple[UInt64s, Flags]:
    """Each table's seed, and whether it was given one. As in Gymnasium, 7 stands for 7, 8, 9 and so on."""
    if not isinstance(seed, SEED_LISTS):
        first = read_seed(seed)
        seeds = np.arange(tables, dtype=np.uint64) + np.uint64((first or 0) % 2**64)
        return seeds, np.full(tables, first is not None)
    if np.shape(seed) != (tables,):
        raise IllegalError(f"Give one seed, or one for each of the {tables:,} tables.")
    own = [read_seed(each) for each in seed]
    seeds = np.array([(each or 0) % 2**64 for each in own], np.uint64)
    return seeds, np.array([each is not None for each in own])


def table_generators(seeds: UInt64s) -> UInt64s:
    """A row for each seed, by SplitMix64. NumPy's own seeding would take a call for each table."""
    words = seeds[:, None] + np.arange(1, GENERATOR_WORDS + 1, dtype=np.uint64) * 0x9E3779B97F4A7C15
    words = (words ^ words >> 30) * 0xBF58476D1CE4E5B9
    words = (words ^ words >> 27) * 0x94D049BB133111EB
    return (words ^ words >> 31).astype(np.uint64)
