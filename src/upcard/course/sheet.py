"""One screenful of the course, for each front end to draw in its own way."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from upcard.engine import TableView
from upcard.rules import Card
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Cell
from upcard.table.offers import move_offers
from upcard.table.tray import Tray


class Option(NamedTuple):
    """Something to do next. One that `leads` elsewhere is the front end's to open.

    It leads to the `table`, the strategy `drill`, the `chart-course`, the `count-course`, the `graded` table,
    or a counting drill by its name.
    """

    key: str
    label: str
    is_main: bool = False
    leads: str = ""


class Entry(NamedTuple):
    """A lesson in the contents. `result` is what it is worth, or what it teaches."""

    number: int
    title: str
    result: str
    is_passed: bool
    is_next: bool


class Excerpt(NamedTuple):
    """The chart as it is known so far, and the cells that a lesson is about."""

    chart: Chart
    cells: frozenset[Cell]


class LaidCard(NamedTuple):
    """A card on show. Where a count is worked out, it has its `tag`, and the `running` count after it."""

    card: Card
    tag: str = ""
    running: str = ""


class Sheet(NamedTuple):
    """It has the contents, or something to read, or a question. A `remark` is on the last thing done.

    A question shows a `view`, some `cards` or a `tray`, and `shown_words` says the same without a picture.
    If it has a `step`, it is answered by a number, which goes in steps of that size. The first row of
    `figures` is their headings. The `reminder` stays in sight, and `help` is shown when it is asked for.
    """

    heading: str
    options: Sequence[Option]
    rules: Sequence[str] = ()
    paragraphs: Sequence[tuple[str, str]] = ()
    entries: Sequence[Entry] = ()
    excerpt: Excerpt | None = None
    view: TableView | None = None
    remark: str = ""
    is_mistake: bool = False
    prompt: str = ""
    result_heading: str = ""
    figures: Sequence[Sequence[str]] = ()
    cards: Sequence[LaidCard] = ()
    tray: Tray | None = None
    shown_words: str = ""
    step: float = 0
    reminder: str = ""
    help: Sequence[tuple[str, str]] = ()

    @property
    def is_question(self) -> bool:
        """Or the correction of one."""
        return bool(self.prompt or self.is_mistake)


# Yields each sheet in turn, and is sent the key of the option chosen, or the number typed.
Sheets = Generator[Sheet, str, None]
CONTENTS = Option("l", "Lessons")


def go_on(label: str) -> Option:
    return Option("enter", label, is_main=True)


def move_options(view: TableView) -> list[Option]:
    return [Option(offer.key, offer.label, is_main=True) for offer in move_offers(view)]
