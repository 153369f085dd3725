"""The part of a table that judges its player. Most tables have none, and the coach only advises."""

import sqlite3
from typing import NamedTuple, Protocol

from upcard.codec import Json
from upcard.engine import Record, Table, TableView

COUNT_WANTED = "the running count, such as -2"


class Feedback(NamedTuple):
    text: str
    is_mistake: bool = False


class Grader(Protocol):
    """At a graded table the count is the player's to keep, so they see the tray and not the cards left."""

    @property
    def question(self) -> str | None:
        """What must be answered before play goes on."""

    @property
    def feedback(self) -> list[Feedback]:
        """On the round just ended. It lasts until the next deal."""

    @property
    def score(self) -> str: ...

    @property
    def sat_out(self) -> bool:
        """Whether the player only watched the round just ended."""

    def card(self) -> list[tuple[str, str]]:
        """What the player is judged by, as headings and paragraphs."""

    def greet(self, view: TableView) -> str:
        """What to know on sitting down."""

    def hint(self, view: TableView) -> str: ...

    def answer(self, text: str) -> None: ...

    def saw_deal(self) -> None: ...

    def saw_round(self, record: Record) -> None: ...

    def encode(self) -> Json:
        """What to save beside the table."""

    def restore(self, saved: Json, table: Table) -> None: ...

    def write(self, connection: sqlite3.Connection, game: str) -> None:
        """Keep anything more, in the transaction that saves the game."""
