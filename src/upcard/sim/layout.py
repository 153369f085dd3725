"""The arrays and codes that the compiled loops and their Python builders share.

A card is its value, or up to 13 where ranks matter. Money is in tenths of the opening bet.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint32]
Longs = NDArray[np.uint64]
Ints = NDArray[np.int64]

# Casts that tell Numba which kind of integer to use. To a type checker both are plain integers.
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint64)

# Shoes dealt in turn, so that the processor works on one while it waits for another.
LANES = 8
SHOE_ROOM = 424

# What a strategy wishes in a cell, as bits. With none of them it hits.
STAND, DOUBLE, SPLIT, SURRENDER, INSURE = 1, 2, 4, 8, 16
# Rows of a strategy: hard totals as themselves, then soft totals, then pairs. Row 0 holds insurance.
SOFT_ROWS, PAIR_ROWS, ROW_COUNT = 22, 44, 55

# A result is kept as its value plus EVEN. A card that ends no round has 0.
EVEN, RESULTS = 128, 256
# An entry of the machine is a result in its low byte, and above that the next state's offset.
# A FORK has its row there instead, and the hole card's value in the low byte.
FORK, ESCAPE = 1 << 30, 1 << 31


class Game(NamedTuple):
    """The rules as plain numbers, and the count's place for a full shoe."""

    size: int
    kinds: int
    cut: int
    seats: int
    dealer_first: bool
    hit_soft_17: bool
    peek: bool
    blackjack_pays: int
    double_from: int
    double_to: int
    double_after_split: bool
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    surrender: bool
    counting: bool
    count_start: int
