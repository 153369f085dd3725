"""What a table asks of whatever grades its play against a plan."""

from collections.abc import Sequence
from typing import Protocol

from upcard.engine.record import Record
from upcard.engine.view import TableView


class Verdict(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def is_mistake(self) -> bool: ...


class Grader(Protocol):
    @property
    def question(self) -> str | None: ...

    @property
    def score(self) -> str: ...

    def answer(self, text: str) -> None: ...

    def require_answered(self) -> None: ...

    def saw_round(self, record: Record, number: int | None) -> None: ...

    def remarks(self, patience: float | None = 0.0) -> Sequence[Verdict]: ...

    def hint(self, view: TableView) -> str: ...
