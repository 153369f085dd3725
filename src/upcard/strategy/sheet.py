"""Finds a chart's cells in a text file, whatever its separator and layout."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.strategy.chart import Cell
from upcard.strategy.notation import read_rows, read_section, read_upcard, read_wishes

MAX_LINES, MAX_COLUMNS = 5_000, 200
FEWEST_UPCARDS = 6
SEPARATORS = (",", ";", "\t", "|")
_LIST_COLUMNS = {
    "kind": r"type|kind|category|section",
    "move": r"action|move|decision|code|strategy|play\b",
    "up": r"dealer|up ?_?card|^up$|^vs?$",
    "hand": r"player|hand|total",
}


class Line(NamedTuple):
    number: int
    cells: list[str]


class Entry(NamedTuple):
    """What the file has written in one cell of the chart."""

    cell: Cell
    text: str
    line: int
    section: str | None


def split_lines(text: str, separator: str | None) -> list[Line]:
    """The lines that hold anything. With no separator, cells are parted by spaces."""
    if text.count("\n") > MAX_LINES:
        raise UnreadableError(f"It is over the limit of {MAX_LINES:,} lines. Is it the right file?")
    if separator is None:
        rows = [(number, line.split()) for number, line in enumerate(text.split("\n"), start=1)]
    else:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, row) for row in reader]
        except csv.Error:
            return []
    lines = [Line(number, [cell.strip()[:80] for cell in row[:MAX_COLUMNS]]) for number, row in rows]
    return [line for line in lines if any(line.cells) and not line.cells[0].startswith("#")]


def find_entries(text: str) -> list[Entry]:
    for separator in (*SEPARATORS, None):
        lines = split_lines(text, separator)
        if any(_upcard_columns(line) for line in lines):
            return list(_read_grid(lines, spaced=separator is None))
        if entries := list(_read_list(lines)):
            return entries
        if separator and (turned := _transposed(lines)) and any(map(_upcard_columns, turned[:3])):
            return list(_read_grid(turned, spaced=False))
    raise UnreadableError(
        "No chart was found. It needs a heading row of dealer's upcards (2 to 10 and A) over one row "
        "for each hand. `upcard chart --csv FILE` writes one to start from."
    )


def _upcard_columns(line: Line) -> dict[int, int]:
    """If the line is a heading row, the upcard over each column."""
    if len(line.cells) < FEWEST_UPCARDS or {"12", "13", "14"} <= set(line.cells):
        return {}
    columns = {place: up for place, cell in enumerate(line.cells) if (up := read_upcard(cell))}
    return columns if len(set(columns.values())) >= FEWEST_UPCARDS else {}


def _transposed(lines: list[Line]) -> list[Line]:
    wide = [line.cells for line in lines if sum(map(bool, line.cells)) > FEWEST_UPCARDS]
    columns = zip_longest(*wide, fillvalue="")
    return [Line(number, list(column)) for number, column in enumerate(columns, start=1)]


def _read_grid(lines: list[Line], *, spaced: bool) -> Iterator[Entry]:
    section: str | None = None
    columns: dict[int, int] = {}
    headed = False
    for line in lines:
        if heading := _upcard_columns(line):
            corner = " ".join(line.cells[: min(heading)])
            # A heading row with no title of its own, and none just above, starts an untitled table.
            section = read_section(corner) or (section if headed else None)
            shift = int(min(heading) == 0)
            columns = {place + shift: up for place, up in heading.items()}
            continue
        if titled := read_section(" ".join(line.cells)):
            section, headed = titled, True
        elif columns:
            labels, cells = _parted(line, columns, spaced=spaced)
            if len(labels) > 1 and (beside := read_section(labels[0])):
                section, labels = beside, labels[1:]
            entries = _row_entries(line, labels, list(zip(columns.values(), cells, strict=False)), section)
            headed = headed and not entries
            yield from entries


def _parted(line: Line, columns: dict[int, int], *, spaced: bool) -> tuple[list[str], list[str]]:
    """A row's label cells, and its cells under the upcards."""
    cells, first = line.cells, min(columns)
    if spaced:
        start = next((place for place in range(1, len(cells)) if read_wishes(cells[place])), len(cells))
        if FEWEST_UPCARDS <= len(cells) - start != len(columns):
            raise _miscounted(line, " ".join(cells[:start]), len(cells) - start, len(columns))
        return [" ".join(cells[:start])], cells[start : start + len(columns)]
    # An unquoted label such as A,7 spills into the first column of moves.
    spilt = int(len(cells) > max(columns) + 1 and read_upcard(cells[first]) is not None)
    labels = [cell for cell in cells[: first + spilt] if cell]
    after = cells[max(columns) + 1 + spilt :][:1]
    if after and read_wishes(after[0]):
        raise _miscounted(line, ",".join(labels), len(columns) + 1, len(columns))
    return labels, [cells[place + spilt] if place + spilt < len(cells) else "" for place in columns]


def _miscounted(line: Line, label: str, found: int, wanted: int) -> UnreadableError:
    return UnreadableError(
        f"Line {line.number}: row {quoted(label)} has {found} moves under {wanted} upcards. "
        "Give one for each."
    )


def _row_entries(
    line: Line, labels: list[str], cells: list[tuple[int, str]], section: str | None
) -> list[Entry]:
    rows = read_rows(",".join(labels), section) or (labels and read_rows(labels[-1], section))
    if rows:
        return [Entry(Cell(row, up), text, line.number, section) for row in rows for up, text in cells]
    is_note = 2 * sum(read_wishes(text) is not None for _, text in cells) <= len(cells)
    if is_note or ",".join(labels).lower() in ("bj", "blackjack"):
        return []
    raise UnreadableError(
        f"Line {line.number}: {quoted(','.join(labels))} is not a hand. "
        "Write it like 16, 17+, A7, soft 18 or 8,8."
    )


def _read_list(lines: list[Line]) -> Iterator[Entry]:
    """One cell a line: under headings, or else as hand, upcard, move."""
    places = {"hand": 0, "up": 1, "move": 2}
    for line in lines:
        if (heading := named_columns(line, _LIST_COLUMNS)).keys() >= {"hand", "up", "move"}:
            places = heading
        elif len(line.cells) > max(places["hand"], places["up"]):
            cells = dict(enumerate(line.cells))
            label, move = cells[places["hand"]], cells.get(places["move"], "")
            up = read_upcard(cells[places["up"]])
            if up and (read_wishes(move) or read_rows(label)) and len(line.cells) > 2:
                section = read_section(cells.get(places.get("kind", -1), ""))
                yield from _row_entries(line, [label], [(up, move)], section)


def named_columns(line: Line, names: dict[str, str]) -> dict[str, int]:
    """Where each name's pattern first matches a cell of the line. A cell goes to the first name it fits."""
    places: dict[str, int] = {}
    for place, cell in enumerate(line.cells):
        if name := next((name for name, words in names.items() if re.search(words, cell.lower())), None):
            places.setdefault(name, place)
    return places
