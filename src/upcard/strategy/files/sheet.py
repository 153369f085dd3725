"""A file's lines of cells, and the record of what a reader left out or assumed."""

import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from upcard.errors import Tell, UnreadableError, located, quoted
from upcard.strategy.files.moves import MOVE_WORD, read_wishes

MAX_LINES, MAX_COLUMNS, MAX_CELLS, MAX_CELL_LENGTH = 5_000, 200, 50_000, 2_000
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

    def at(self, line: Line) -> AbstractContextManager[None]:
        return located(f"{self.name}: Line {line.number}")

    def leave_column(self, place: int, heading: str) -> None:
        self.omissions.append(f"column {quoted(heading) if heading else place + 1}")


def filled_lines(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
    """The numbered rows that hold anything. Only these count towards the limits."""
    lines: list[Line] = []
    filled = 0
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if all(re.fullmatch(r"[-=:+_~`*\s\u2500-\u257f]*", cell) for cell in cells):
            continue
        if len(cells) > MAX_COLUMNS:
            raise UnreadableError(
                f"Line {number} is over the limit of {MAX_COLUMNS} columns. Is it the right file?"
            )
        filled += sum(map(bool, cells))
        if len(lines) == MAX_LINES or filled > MAX_CELLS:
            limit = f"{MAX_LINES:,} lines or {MAX_CELLS:,} cells"
            raise UnreadableError(f"It is over the limit of {limit}. Is it the right file?")
        lines.append(Line(number, [cell[:MAX_CELL_LENGTH] for cell in cells]))
    return lines


def report(sheets: Iterable[Sheet], tell: Tell | None) -> None:
    """Tell what was left out and assumed. With nobody to tell, warn of the data that was left out."""
    for sheet in sheets:
        data = {line.number for line in sheet.unused if _holds_data(line)}
        prose = {line.number for line in sheet.unused if not _is_title(line, sheet)} - data
        omitted = [line_numbers(data)] if data else []
        if sheet.omissions:
            omitted.append(listed(sheet.omissions))
        if tell is None:
            if omitted:
                warnings.warn(f"{sheet.name}: left out {'; '.join(omitted)}.", stacklevel=3)
            continue
        if prose:
            omitted.append(f"the text on {line_numbers(prose)}")
        if omitted:
            tell(f"{sheet.name}: left out {'; '.join(omitted)}.")
        for assumption in dict.fromkeys(sheet.assumptions):
            tell(f"{sheet.name}: {assumption}.")


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - _MOST_LISTED
    return ", ".join(distinct[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def spans(numbers: Iterable[int]) -> list[str]:
    """1, 2, 3 and 7 as `1-3` and `7`."""
    found = []
    for _, group in groupby(enumerate(sorted(set(numbers))), lambda counted: counted[1] - counted[0]):
        run = [number for _, number in group]
        found.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
    return found


def line_numbers(numbers: Iterable[int]) -> str:
    distinct = set(numbers)
    return f"{'lines' if len(distinct) > 1 else 'line'} {listed(spans(distinct))}"


def _holds_data(line: Line) -> bool:
    if line.is_comment:
        return False
    has_values = any(read_wishes(cell) or re.fullmatch(r"\W*\d\S*", cell) for cell in line.filled)
    is_row = len(line.filled) > 1 and (has_values or all(" " not in cell for cell in line.filled))
    return is_row or bool(MOVE_WORD.search(line.text))


def _is_title(line: Line, sheet: Sheet) -> bool:
    return line.is_comment or line.number == sheet.lines[0].number
