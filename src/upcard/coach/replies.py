"""The coach's words, as the page receives them."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.coach.model import Bar, Hint, SideBetHint, hint_bars


class Advice(NamedTuple):
    """`lines` are the same words, where they are best read as a list."""

    words: str
    lines: Sequence[str] = ()
    bars: Sequence[Bar] = ()
    is_mistake: bool = False


def advice_of(hint: Hint | SideBetHint | str) -> Advice:
    if isinstance(hint, Hint):
        return Advice(hint.words, bars=hint_bars(hint))
    return Advice(hint) if isinstance(hint, str) else Advice(hint.words, hint.lines)
