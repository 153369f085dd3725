"""The shape of a grid: its heading of upcards, which way round it lies, and how a row lines up with it."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.formats.sheets.columns import FIRST_ROLES, LAST_ROLES, Columns
from upcard.formats.sheets.labels import read_rows, read_section, read_upcard, read_upcards
from upcard.formats.sheets.moves import read_key, read_letters
from upcard.formats.sheets.sheet import MAX_COLUMNS, Line, Sheet, runs
from upcard.strategy.rows import UPCARDS

FEWEST_UPCARDS = 6
_CARD = re.compile(r"(?i)1[01]?|[2-9atjqkx]|ace")


class Heading(NamedTuple):
    """Upcards, between a corner and a margin. `is_spaced` if only spaces part them, and so the moves."""

    line: Line
    columns: dict[int, tuple[int, ...]]
    corner: str
    margin: list[str]
    is_spaced: bool = False


def read_heading(line: Line, fewest: int = FEWEST_UPCARDS) -> Heading | None:
    words = " ".join(line.filled).split()
    if {"12", "13", "14"} <= set(words):
        return None
    columns = {place: ups for place, cell in enumerate(line.cells) if (ups := read_upcards(cell))}
    is_a_row = len(columns) < FEWEST_UPCARDS and any(map(read_letters, line.cells[1:]))
    if len(columns) > 1 and len(set().union(*columns.values())) >= fewest and not is_a_row:
        corner, margin = " ".join(line.cells[: min(columns)]), line.cells[max(columns) + 1 :]
        return Heading(line, columns, corner, margin)
    # Only the last words count, so that a sentence with numbers in it is no heading.
    start = len(words) - len(list(takewhile(read_upcard, reversed(words))))
    columns = {place: read_upcards(words[place]) for place in range(start, len(words))}
    if len(set(columns.values())) >= max(fewest, 2):
        return Heading(Line(line.number, words), columns, " ".join(words[:start]), [], is_spaced=True)
    return None


def straightened(sheet: Sheet) -> list[list[Line]]:
    """The sheet's lines, in a block for each stack of tables."""
    lines = _with_a_heading(list(_upright(sheet.lines)), sheet)
    headings = [heading for line in lines if (heading := read_heading(line)) and not heading.is_spaced]
    places = max((list(heading.columns) for heading in headings), key=len, default=[])
    ends = [run[-1] + 1 for run in runs(places) if len(run) >= FEWEST_UPCARDS]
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
        below = (line.cells[side:] for line in lines[top + 1 : top + 14])
        rows = list(takewhile(lambda cells: sum(map(bool, cells)) > 3 and read_upcard(cells[0]), below))
        if {read_upcard(cells[0]) for cells in rows} != set(UPCARDS):
            continue
        if not read_heading(lines[top]):
            return len(rows)
        # Pairs by one card look like upcards. Some pairs always play alike, but no upcard's column does.
        moves = [cells[1:] for cells in rows]
        if any(len(set(row)) == 1 for row in moves):
            return 0
        alike = [down for down in zip(*moves, strict=False) if len(set(down)) == 1 and read_letters(down[0])]
        return len(rows) if len(alike) > 1 else 0
    return 0


def _with_a_heading(lines: list[Line], sheet: Sheet) -> list[Line]:
    """Rows with no heading get the usual one, if a hard 13 to 16 shows that they run from 2 to the ace."""
    stiff = ["S"] * 5 + ["H"] * 5
    for line in [] if any(map(read_heading, lines)) else lines:
        if line.cell(0) in ("13", "14", "15", "16") and list(map(read_letters, line.cells[1:])) == stiff:
            sheet.assumptions.append("it has no heading, so the columns are taken to run from 2 to the ace")
            return [Line(0, ["", *map(str, UPCARDS)]), *lines]
    return lines


def parted(line: Line, heading: Heading) -> tuple[list[str], list[str], dict[int, str]]:
    """A row's labels, its text under each heading, and by place whatever else it holds."""
    places, width = list(heading.columns), len(heading.columns)
    if heading.is_spaced:
        return _spaced(line, width)
    # A row starts late if the heading has no corner, or an unquoted label such as A,7 takes two cells.
    start = places[0]
    while _CARD.fullmatch(line.cell(start)) or (start == 0 and read_rows(line.cell(0))):
        if start and len(line.cells) <= places[-1] + start - places[0] + 1:
            break
        start += 1
    if start == 0 and len(line.cells) == width + 1 and not heading.margin:
        start = int(not read_letters(line.cell(0)))
    shift = start - places[0]
    places = [place + shift for place in places]
    others = {place: cell for place, cell in enumerate(line.cells) if cell and place not in places}
    labelled = [place for place in others if place < places[0]] or list(others)[: places[0] == 0]
    labels = _labels(line, labelled, heading)
    others = {place: cell for place, cell in others.items() if place not in labelled}
    extra, texts = line.cell(places[-1] + 1), [line.cell(place) for place in places]
    is_key = any(read_key(list(others.values()))) or len(extra) > 2 + max(map(len, texts))
    if read_letters(extra) and not any(heading.margin[:1]) and not is_key:
        raise _miscounted(",".join(labels), width + 1, width)
    return labels, texts, {place - shift: cell for place, cell in others.items()}


def read_label(labels: list[str], section: str | None) -> tuple[str | None, str]:
    """A hand may fill two cells, as A,7 does, or stand beside its section, its total or a row's number."""
    titles = [cell for cell in labels if len(labels) > 1 and not read_rows(cell) and read_section(cell)]
    if titles:
        section, labels = read_section(titles[0]), [cell for cell in labels if cell != titles[0]]
    whole = ",".join(labels)
    hands = [cell for cell in labels if read_rows(cell, section) is not None]
    if not hands or len(read_rows(whole, section) or ()) == 1:
        return section, whole
    return section, next((cell for cell in hands if not cell.isdecimal()), hands[-1])


def is_row(label: str, texts: list[str], section: str | None) -> bool:
    """Not a footnote, an index such as `16,T,0,stand`, another table's heading, or prose."""
    filled, width = list(filter(None, texts)), len(texts)
    moves, is_hand = sum(bool(read_letters(text)) for text in filled), read_rows(label, section) is not None
    if width > 3 and filled == texts[:3] and read_upcard(texts[0]) and moves == 1:
        return False
    if is_hand and (moves or section == "surrender"):
        return width < FEWEST_UPCARDS or len(filled) > 1 or section == "surrender" or len(filled[0]) <= 3
    words = sum(len(text.split()) == 1 for text in filled)
    return bool(is_hand or moves or re.search(r"\d", label)) and 2 * max(words, moves) > width


def _labels(line: Line, places: list[int], heading: Heading) -> list[str]:
    """Where several cells label a row, their headings may say what each is."""
    if len(places) < 2:
        return [line.cell(place) for place in places]
    columns = Columns.of(heading.line, FIRST_ROLES | LAST_ROLES)
    if columns.roles["hand"] and (columns.roles["soft"] or columns.roles["pair"]):
        section, label, _ = columns.play(line, "hard")
        return [section or "hard", label]
    return [line.cell(place) for place in places if place not in columns.roles["ordinal"]]


def _spaced(line: Line, width: int) -> tuple[list[str], list[str], dict[int, str]]:
    words = " ".join(line.filled).split()
    moves = [place for place, word in enumerate(words) if place and (read_letters(word) or word == "-")]
    start = min(moves, default=len(words))
    if len(words) > width and len(moves) < width and read_rows(" ".join(words[:-width])) is not None:
        start = min(start, len(words) - width)
    label, texts, rest = " ".join(words[:start]), words[start : start + width], words[start + width :]
    is_surplus = bool(rest and read_letters(rest[0])) and not any(read_key([" ".join(rest)]))
    if len(texts) == width and not is_surplus:
        return [label], texts, {width + 1: " ".join(rest)} if rest else {}
    if read_rows(label) and 2 * len(moves) > width:
        raise _miscounted(label, len(words) - start, width)
    return [], [""] * width, {}


def _miscounted(label: str, found: int, wanted: int) -> UnreadableError:
    mend = "Give one each, with - for a blank."
    return UnreadableError(f"row {quoted(label)} has {found} moves under {wanted} upcards. {mend}")
