"""A text file as lines of cells, whatever parts them."""

import csv
import io
import re
from typing import NamedTuple

from upcard.errors import UnreadableError

MAX_LINES, MAX_COLUMNS = 5_000, 200
# None parts cells by spaces.
SEPARATORS = (",", ";", "\t", "|", None)


class Line(NamedTuple):
    number: int
    cells: list[str]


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


def named_columns(line: Line, names: dict[str, str]) -> dict[str, int]:
    """Where each name's pattern first matches a cell of the line. A cell goes to the first name it fits."""
    places: dict[str, int] = {}
    for place, cell in enumerate(line.cells):
        if name := next((name for name, words in names.items() if re.search(words, cell.lower())), None):
            places.setdefault(name, place)
    return places
