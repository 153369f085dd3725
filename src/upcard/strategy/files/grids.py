"""Finds a chart's cells in a file, however it is laid out."""

from collections.abc import Iterator
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.strategy.chart import Cell
from upcard.strategy.files.labels import read_rows, read_section, read_upcard, read_wishes
from upcard.strategy.files.sheet import MAX_COLUMNS, SEPARATORS, Line, named_columns, split_lines

FEWEST_UPCARDS = 6
_NOT_HANDS = ("bj", "blackjack", "insurance", "ins")
_LIST_COLUMNS = {
    "kind": r"type|kind|category|section",
    "move": r"action|move|decision|code|strategy|play\b",
    "up": r"dealer|up ?_?card|^up$|^vs?$",
    "hand": r"player|hand|total",
}


class Entry(NamedTuple):
    """What the file has written in one cell of the chart."""

    cell: Cell
    text: str
    line: int
    section: str | None


def find_entries(text: str) -> list[Entry]:
    for separator in SEPARATORS:
        lines = split_lines(text, separator)
        if any(map(_upcard_columns, lines)):
            return [
                entry
                for block in _blocks(_hands_first(lines))
                for entry in _read_grid(block, spaced=not separator)
            ]
        if entries := list(_read_list(lines)):
            return entries
        if separator and any(map(_upcard_columns, turned := _transposed(lines))):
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
    """The file turned round if it has a row for each upcard, and otherwise nothing."""

    def is_upcard_row(line: Line) -> bool:
        return len(line.cells) > FEWEST_UPCARDS and bool(read_upcard(line.cells[0]))

    turned: list[Line] = []
    for is_table, group in groupby(range(1, len(lines)), lambda place: is_upcard_row(lines[place])):
        places = list(group)
        table = lines[places[0] - 1 : places[-1] + 1]
        if is_table:
            columns = zip_longest(*(line.cells for line in table), fillvalue="")
            turned += [Line(table[0].number, list(column)) for column in columns]
    return turned


def _hands_first(lines: list[Line]) -> list[Line]:
    """Brings the column of hands to the front, if moves stand before it."""
    for heading, row in pairwise(lines):
        if (columns := _upcard_columns(heading)) and 0 in columns and read_wishes(row.cells[0]):
            others = (
                place for place, cell in enumerate(row.cells) if place not in columns and read_rows(cell)
            )
            if at := next(others, None):
                return [
                    Line(number, [*(cells[at : at + 1] or [""]), *cells[:at], *cells[at + 1 :]])
                    for number, cells in lines
                ]
    return lines


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Tables that stand side by side, each by itself."""
    places = max((list(_upcard_columns(line)) for line in lines), key=len)
    runs = [[place for _, place in run] for _, run in groupby(enumerate(places), lambda at: at[1] - at[0])]
    ends = [run[-1] + 1 for run in runs if len(run) >= FEWEST_UPCARDS]
    return [
        [Line(number, cells[start:end]) for number, cells in lines if any(cells[start:end])]
        for start, end in pairwise([0, *ends[:-1], MAX_COLUMNS])
    ]


def _read_grid(lines: list[Line], *, spaced: bool) -> Iterator[Entry]:
    section: str | None = None
    columns: dict[int, int] = {}
    headed = False
    for before, line in pairwise([Line(0, []), *lines]):
        if heading := _upcard_columns(line) or _short_heading(line, section):
            corner = " ".join(line.cells[: min(heading)])
            # A heading row with no title of its own, and none just above, starts an untitled table.
            section = read_section(corner) or (section if headed else None)
            shift = int(min(heading) == 0)
            columns = {place + shift: up for place, up in heading.items()}
        elif titled := read_section(" ".join(line.cells)):
            # `Split` under `Double` is part of a key, not a title.
            if not read_wishes(" ".join(before.cells)):
                section, headed = titled, True
        elif columns:
            labels, cells = _parted(line, columns, spaced=spaced)
            if len(labels) > 1 and (beside := read_section(labels[0])):
                section, labels = beside, labels[1:]
            entries = _row_entries(line, labels, list(zip(columns.values(), cells, strict=False)), section)
            headed = headed and not entries
            yield from entries


def _short_heading(line: Line, section: str | None) -> dict[int, int]:
    """A surrender table often has only the few upcards that matter."""
    columns = {place: up for place, cell in enumerate(line.cells) if (up := read_upcard(cell))}
    start = min(columns, default=0)
    corner = " ".join(line.cells[:start])
    only_upcards = len(columns) == sum(map(bool, line.cells[start:]))
    is_surrender = "surrender" in (section, read_section(corner))
    return columns if only_upcards and is_surrender and not read_rows(corner) else {}


def _parted(line: Line, columns: dict[int, int], *, spaced: bool) -> tuple[list[str], list[str]]:
    """A row's label cells, and its cells under the upcards."""
    cells, first = line.cells, min(columns)
    if spaced:
        moves = [place for place, cell in enumerate(cells) if place and (read_wishes(cell) or cell == "-")]
        start = min(moves, default=len(cells))
        label, found = " ".join(cells[:start]), len(cells) - start
        if found != len(columns) and found and read_rows(label):
            raise _miscounted(line, label, found, len(columns))
        return [label], cells[start:] if found == len(columns) else [""] * len(columns)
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
        "Give one for each, with - for a blank."
    )


def _row_entries(
    line: Line, labels: list[str], cells: list[tuple[int, str]], section: str | None
) -> list[Entry]:
    label, texts = ",".join(labels), [text for _, text in cells if text]
    wishes = list(filter(None, map(read_wishes, texts)))
    # Aces that split are a pair, even among the soft hands.
    kind = None if section == "soft" and "P" in wishes else section
    rows = read_rows(label, kind)
    if len(labels) > 1 and (rows is None or len(rows) > 1):
        rows = read_rows(labels[-1], kind)
    is_footnote = len(cells) >= FEWEST_UPCARDS and len(texts) in (1, 2) and not wishes
    if rows and not is_footnote:
        # A hand of 21 has no choice to make, so its row may say anything.
        rows = [row for row in rows if row.number < 21 or wishes]
        return [Entry(Cell(row, up), text, line.number, section) for row in rows for up, text in cells]
    if 2 * len(wishes) <= len(cells) or label.lower() in _NOT_HANDS:
        return []
    raise UnreadableError(
        f"Line {line.number}: {quoted(label)} is not a hand. Write it like 16, 17+, A7, soft 18 or 8,8."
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
