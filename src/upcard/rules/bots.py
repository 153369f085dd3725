"""A computer player is told by its name, which marks it in every view, sentence and record."""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Someone = TypeVar("Someone", bound=_Named)


def bot_name(number: int) -> str:
    return f"[Bot {number}]"


def is_bot(name: str) -> bool:
    return bool(re.fullmatch(r"\[bot \d\]", name.casefold()))


def people(players: Iterable[Someone]) -> list[Someone]:
    return [player for player in players if not is_bot(player.name)]
