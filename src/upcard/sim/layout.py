"""The types and sizes that the compiled loops and their Python builders share.

Cards, hands, moves and money are numbered as in `rules.compiled`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Words = NDArray[np.uint32]
Longs = NDArray[np.uint64]
Ints = NDArray[np.int64]
Fields = TypeVar("Fields")

# Casts that tell Numba which kind of integer to use. To a type checker both are plain integers.
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint64)

# Shoes dealt in turn, so that the processor works on one while it waits for another.
LANES = 8
# Eight decks, and room for a round to run on past them.
SHOE_ROOM = 544
# Room for the dealer and seven seats, for one seat's split hands, or for the dealer's ends.
PLACES = 8


def record(fields: type[Fields]) -> Fields:
    """Zeroed fields that compiled code can change: a number for each `int`, and `PLACES` for each array."""
    layout = [
        (name, np.int64, () if kind is int else PLACES) for name, kind in fields.__annotations__.items()
    ]
    return cast(Fields, np.zeros(1, layout).view(np.recarray)[0])
