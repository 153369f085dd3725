"""The types and codes that the compiled loops and their Python builders share.

Cards, hands, moves and money are numbered as in `rules.compiled`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Words = NDArray[np.uint32]
Longs = NDArray[np.uint64]
Ints = NDArray[np.int64]
Fields = TypeVar("Fields")

# Casts that tell Numba which kind of integer to use. To a type checker both are plain integers.
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint64)

# Shoes dealt in turn, so that the processor works on one while it waits for another.
LANES = 8
SHOE_ROOM = 424
# Room for the dealer and seven seats, or for one seat's split hands.
PLACES = 8

# The machine's word for a state and a card is a transition, of one of three kinds:
#   an ordinary one   the next state's offset << PAYLOAD_BITS | the slot of the result, if the round ends
#   a fork            FORK | the fork's row << PAYLOAD_BITS | the hole card's value less one
#   a split           ESCAPE
PAYLOAD_BITS = 10
PAYLOAD = (1 << PAYLOAD_BITS) - 1
FORK, ESCAPE = 1 << 31, (1 << 32) - 1


class ResultSlots(NamedTuple):
    """Every result that a round can have is counted in a slot of its own, from the `worst` up."""

    worst: int
    size: int


def record(fields: type[Fields]) -> Fields:
    """Zeroed fields that compiled code can change: a number for each `int`, and `PLACES` for each array."""
    layout = [
        (name, np.int64, () if kind is int else PLACES) for name, kind in fields.__annotations__.items()
    ]
    return cast(Fields, np.zeros(1, layout).view(np.recarray)[0])
