"""A file's lines of cells, and the record of what a reader left out or assumed."""

import re
import warnings
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from upcard.errors import Tell, UnreadableError, located, quoted
from upcard.formats.sheets.labels import mentioned_section
from upcard.formats.sheets.moves import MOVE_WORD, read_letters

MAX_LINES, MAX_COLUMNS, MAX_CELLS, MAX_CELL_LENGTH = 5_000, 200, 50_000, 2_000
# Every word is weighed as a possible hand or move, which is slow. A chart has about 1,000 characters.
MAX_CHARACTERS = 250_000
_MOST_LISTED = 6


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    @property
    def is_comment(self) -> bool:
        """Or a heading in Markdown. A `#` by itself heads a column of numbers."""
        return self.text.startswith(("#", "//")) and self.filled[0] != "#"

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(eq=False)
class Sheet:
    """`name` is for messages. `titles` are its own name and its file's, which may say what it holds."""

    name: str
    titles: tuple[str, ...]
    lines: list[Line]
    unused: list[Line] = field(default_factory=list)
    omissions: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    @property
    def named_section(self) -> str | None:
        """The kind of table that the sheet's name, or else its file's, says that it holds."""
        return next(filter(None, map(mentioned_section, self.titles)), None)

    def at(self, line: Line) -> AbstractContextManager[None]:
        return located(f"{self.name}: Line {line.number}")

    def leave_column(self, place: int, heading: str) -> None:
        self.omissions.append(f"column {quoted(heading) if heading else place + 1}")


def filled_lines(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
    """The numbered rows that hold anything. Only these count towards the limits."""
    lines: list[Line] = []
    filled = characters = 0
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if all(re.fullmatch(r"[-=:+_~`*\s\u2500-\u257f]*", cell) for cell in cells):
            continue
        filled += sum(map(bool, cells))
        characters += sum(min(len(cell), MAX_CELL_LENGTH) for cell in cells)
        is_too_full = filled > MAX_CELLS or characters > MAX_CHARACTERS
        if len(cells) > MAX_COLUMNS or len(lines) == MAX_LINES or is_too_full:
            raise too_large(number)
        lines.append(Line(number, [cell[:MAX_CELL_LENGTH] for cell in cells]))
    return lines


def too_large(line: int) -> UnreadableError:
    limit = (
        f"{MAX_COLUMNS} columns, {MAX_LINES:,} lines, {MAX_CELLS:,} cells or {MAX_CHARACTERS:,} characters"
    )
    return UnreadableError(f"Line {line} is over the limit of {limit}. Is it the right file?")


def report(sheets: Iterable[Sheet], tell: Tell | None) -> None:
    """Tell what was left out and assumed. With nobody to tell, warn of the data that was left out."""
    for sheet in sheets:
        data = {line.number for line in sheet.unused if _holds_data(line)}
        # The first line and comments are titles.
        texts = {line.number for line in sheet.unused if not line.is_comment}
        prose = texts - data - {line.number for line in sheet.lines[:1]}
        omitted = list(filter(None, [line_numbers(data) if data else "", listed(sheet.omissions)]))
        if tell:
            omitted += [f"the text on {line_numbers(prose)}"] if prose else []
            notes = [f"left out {'; '.join(omitted)}"] if omitted else []
            for note in dict.fromkeys(notes + sheet.assumptions):
                tell(f"{sheet.name}: {note}.")
        elif omitted:
            warnings.warn(f"{sheet.name}: left out {'; '.join(omitted)}.", stacklevel=3)


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _MOST_LISTED
    return ", ".join(distinct[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def line_numbers(numbers: Collection[int]) -> str:
    """1, 2, 3 and 7 as `lines 1-3, 7`."""
    spans = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs(sorted(numbers))]
    return f"{'lines' if len(numbers) > 1 else 'line'} {listed(spans)}"


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """The numbers, in stretches that count up by one."""
    stretches = groupby(enumerate(numbers), lambda counted: counted[1] - counted[0])
    return [[number for _, number in stretch] for _, stretch in stretches]


def _holds_data(line: Line) -> bool:
    has_values = any(read_letters(cell) or re.fullmatch(r"\W*\d\S*", cell) for cell in line.filled)
    is_row = len(line.filled) > 1 and (has_values or all(" " not in cell for cell in line.filled))
    return not line.is_comment and (is_row or bool(MOVE_WORD.search(line.text)))
