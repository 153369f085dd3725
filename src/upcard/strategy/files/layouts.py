"""Brings a sheet's grids into one shape: one under another, with the upcards along the top."""

from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from upcard.strategy.files.labels import read_rows, read_section, read_upcard, read_upcards
from upcard.strategy.files.moves import read_wishes
from upcard.strategy.files.sheet import MAX_COLUMNS, Line, Sheet
from upcard.strategy.rows import UPCARDS

FEWEST_UPCARDS = 6


class Heading(NamedTuple):
    """A row of upcards. `is_spaced` if only spaces part them, and so the moves below."""

    line: Line
    columns: dict[int, tuple[int, ...]]
    is_spaced: bool

    @property
    def corner(self) -> str:
        return " ".join(self.line.cells[: min(self.columns)])


def read_heading(line: Line, fewest: int = FEWEST_UPCARDS) -> Heading | None:
    words = " ".join(line.filled).split()
    if {"12", "13", "14"} <= set(words):
        return None
    columns = {place: ups for place, cell in enumerate(line.cells) if (ups := read_upcards(cell))}
    is_a_row = len(columns) < FEWEST_UPCARDS and any(map(read_wishes, line.cells[1:]))
    if len(columns) > 1 and len(set().union(*columns.values())) >= fewest and not is_a_row:
        return Heading(line, columns, is_spaced=False)
    # Only the last words count, so that a sentence with numbers in it is no heading.
    start = len(words)
    while start and read_upcard(words[start - 1]):
        start -= 1
    columns = {place: read_upcards(words[place]) for place in range(start, len(words))}
    if len(set(columns.values())) >= max(fewest, 2):
        return Heading(Line(line.number, words), columns, is_spaced=True)
    return None


def straightened(sheet: Sheet) -> list[list[Line]]:
    """The sheet's lines, in a block for each stack of tables."""
    lines = list(_upright(sheet.lines))
    if not any(map(read_heading, lines)):
        lines = _with_usual_heading(lines, sheet)
    headings = [heading for line in lines if (heading := read_heading(line)) and not heading.is_spaced]
    places = max((list(heading.columns) for heading in headings), key=len, default=[])
    runs = [[place for _, place in run] for _, run in groupby(enumerate(places), lambda at: at[1] - at[0])]
    ends = [run[-1] + 1 for run in runs if len(run) >= FEWEST_UPCARDS]
    return [
        [Line(number, cells[start:end]) for number, cells in lines if any(cells[start:end])]
        for start, end in pairwise([0, *ends[:-1], MAX_COLUMNS])
    ]


def _upright(lines: list[Line]) -> Iterator[Line]:
    """The lines, with each table that has a row for each upcard turned round."""
    place = 0
    while place < len(lines):
        # A line of titles over the hands becomes a column of them.
        has_titles = sum(bool(read_section(cell)) for cell in lines[place].cells) > 1
        top = place + has_titles if _turned_height(lines, place + has_titles) else place
        if height := _turned_height(lines, top):
            table = [line.cells for line in lines[place : top + height + 1]]
            columns = zip_longest(*table, fillvalue="")
            yield from (Line(lines[top].number, list(column)) for column in columns if any(column))
        else:
            yield lines[place]
        place = top + height + 1


def _turned_height(lines: list[Line], top: int) -> int:
    """How many rows of upcards stand under the line at `top`, if it is a heading of hands."""
    if top >= len(lines) or sum(bool(read_rows(cell) or read_upcard(cell)) for cell in lines[top].cells) < 4:
        return 0
    for side in range(3):
        rows: list[Line] = []
        for line in lines[top + 1 : top + 14]:
            if not read_upcard(line.cell(side)) or len(line.filled) < 4:
                break
            rows.append(line)
        if {read_upcard(line.cell(side)) for line in rows} != set(UPCARDS):
            continue
        if not read_heading(lines[top]):
            return len(rows)
        # Pairs by one card look like upcards. Some pairs always play alike, but no upcard's column does.
        moves = [line.cells[side + 1 :] for line in rows]
        alike_across = sum(len(set(row)) == 1 for row in moves)
        alike_down = sum(
            len(set(column)) == 1 and bool(read_wishes(column[0])) for column in zip(*moves, strict=False)
        )
        return len(rows) if alike_down > 1 and not alike_across else 0
    return 0


def _with_usual_heading(lines: list[Line], sheet: Sheet) -> list[Line]:
    """Rows with no heading get the usual one, if a hard 13 to 16 shows that they run from 2 to the ace."""
    stiff = ["S"] * 5 + ["H"] * 5
    for line in lines:
        if line.cell(0) in ("13", "14", "15", "16") and list(map(read_wishes, line.cells[1:])) == stiff:
            sheet.assumptions.append("it has no heading, so the columns are taken to run from 2 to the ace")
            return [Line(0, ["", *map(str, UPCARDS)]), *lines]
    return lines
