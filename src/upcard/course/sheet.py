"""One screenful of the course, for each front end to draw in its own way."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from upcard.engine import TableView
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Cell
from upcard.table.offers import move_offers


class Option(NamedTuple):
    """Something to do next. One that `leads` to the `table` or the `drill` is the front end's to open."""

    key: str
    label: str
    is_main: bool = False
    leads: str = ""


class Entry(NamedTuple):
    """A lesson in the contents. `result` is that of 100 chips bet, with it and those before it."""

    number: int
    title: str
    result: str
    is_passed: bool
    is_next: bool


class Excerpt(NamedTuple):
    """The chart as it is known so far, and the cells that a lesson is about."""

    chart: Chart
    cells: frozenset[Cell]


class Sheet(NamedTuple):
    """It has the contents, or something to read, or a hand. A `remark` is on the last thing done."""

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


# Yields each sheet in turn, and is sent the key of the option chosen.
Sheets = Generator[Sheet, str, None]
CONTENTS = Option("l", "Lessons")


def go_on(label: str) -> Option:
    return Option("enter", label, is_main=True)


def move_options(view: TableView) -> list[Option]:
    return [Option(offer.key, offer.label, is_main=True) for offer in move_offers(view)]
