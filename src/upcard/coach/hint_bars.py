"""A hint as bars, for each front end to draw in its own way."""

from typing import NamedTuple

from upcard.coach.model import Hint
from upcard.rules.hand import Move

# The track is never worth less than this, so that a small value does not look like a large one.
LEAST_SCALE = 0.5


class Bar(NamedTuple):
    """`share` is the part of the track that it fills, from -1 for a loss to 1 for a gain."""

    move: Move
    value: float
    share: float
    is_advised: bool


def hint_bars(hint: Hint) -> list[Bar]:
    """The best move first."""
    scale = max(LEAST_SCALE, *map(abs, hint.values.values()))
    return [Bar(move, value, value / scale, move is hint.advised) for move, value in hint.ranked]
