"""Finds a chart's rows in a sheet, in grids or one cell a line, and the kind of table that each is in."""

import re
from collections.abc import Iterator
from itertools import groupby

from upcard.errors import UnreadableError, quoted
from upcard.strategy.files.columns import FIRST_ROLES, LAST_ROLES, Columns
from upcard.strategy.files.grids import WrittenRow, grid_rows
from upcard.strategy.files.hands import named_section
from upcard.strategy.files.labels import read_rows, read_section, read_upcards
from upcard.strategy.files.moves import read_wishes, tidy
from upcard.strategy.files.sheet import Line, Sheet

_ROLES = FIRST_ROLES | {"move": r"action|move|decision|code|strategy|play$|fallback|otherwise"} | LAST_ROLES
_KIND_NAMES = {"soft": "soft totals", "pairs": "pairs", "surrender": "a surrender table"}


def written_rows(sheet: Sheet) -> list[WrittenRow]:
    rows = grid_rows(sheet)
    lines, sheet.unused = (sheet.unused if rows else sheet.lines), []
    if not rows:
        return list(_list_rows(sheet, lines))
    # Beside a grid, a list is some example or exception, unless it says when to surrender.
    listed = list(_list_rows(Sheet(sheet.name, (), []), lines, is_strict=False))
    surrenders = [row._replace(section="surrender") for row in listed if _first_wishes([row]) == {"R"}]
    taken = {row.line.number for row in surrenders}
    sheet.unused = [
        line for line in lines if line.number not in taken and not (taken and _list_heading(line))
    ]
    return rows + [row._replace(table=-1) for row in surrenders]


def _list_heading(line: Line) -> Columns | None:
    columns = Columns.of(line, _ROLES)
    return columns if columns.roles.keys() >= {"hand", "up", "move"} else None


def _list_rows(sheet: Sheet, lines: list[Line], *, is_strict: bool = True) -> Iterator[WrittenRow]:
    """One cell a line: under headings, or else as hand, upcard and move."""
    columns, section, table = None, None, 0
    for line in lines:
        if heading := _list_heading(line) or _list_heading(_by_words(line)):
            columns = heading
        elif titled := read_section(line.text):
            section, table = titled, table + 1
        elif columns and not line.is_comment and len((line := _by_words(line)).filled) > 1:
            line = columns.aligned(line)
            with sheet.at(line):
                label, kind = columns.hand(line, section)
                up, move = columns.text(line, "up"), columns.text(line, "move")
                if is_strict and read_wishes(move) and not read_upcards(up):
                    raise UnreadableError(f"{quoted(up)} is not an upcard. Write 2 to 10, or A.")
            if read_upcards(up):
                columns.leave_the_rest(line, sheet)
                yield WrittenRow(line, label, kind, [(each, move) for each in read_upcards(up)], table)
            else:
                sheet.unused.append(line)
        elif row := _headless(_by_words(line), section, table):
            yield row
        else:
            sheet.unused.append(line)


def _by_words(line: Line) -> Line:
    words = line.text.split()
    return Line(line.number, words) if len(line.filled) == 1 and len(words) in (3, 4) else line


def _headless(line: Line, section: str | None, table: int) -> WrittenRow | None:
    if line.is_comment or len(line.filled) not in (3, 4):
        return None
    *labels, up, move = line.filled
    if len(labels) > 1 and (kind := read_section(labels[0])):
        section, labels = kind, labels[1:]
    label = ",".join(labels)
    if read_upcards(up) and (read_wishes(move) or (read_rows(label) and move.isalnum())):
        return WrittenRow(line, label, section, [(each, move) for each in read_upcards(up)], table)
    return None


def placed(rows: list[WrittenRow], sheet: Sheet) -> list[WrittenRow]:
    """The rows, whose cells are now wishes, with the section that each is to be read in."""
    found: list[WrittenRow] = []
    hard: set[int] = set()
    for table in _tables(list(map(_unprefixed, rows))):
        numbers = {int(row.label) for row in table if _is_bare(row)}
        section = table[0].section
        if section is None:
            section = _untitled_section(table, numbers, hard, sheet)
        elif _belies(table, numbers, section):
            section = None
        if section in (None, "hard"):
            hard |= numbers
        found += [row._replace(section=section) for row in table]
    return found


def _unprefixed(row: WrittenRow) -> WrittenRow:
    match = re.fullmatch(r"(?:late )?(?:surrender|surr?)[ _:-]*(.+)", tidy(row.label))
    return row._replace(label=match[1], section="surrender") if match else row._replace(label=tidy(row.label))


def _is_bare(row: WrittenRow) -> bool:
    return bool(re.fullmatch(r"[01]?[0-9]|2[01]", row.label))


def _tables(rows: list[WrittenRow]) -> Iterator[list[WrittenRow]]:
    """With nothing between two tables, the second shows by its numbers starting afresh."""
    for _, group in groupby(rows, lambda row: (row.table, row.section)):
        table: list[WrittenRow] = []
        for row in group:
            if table and row.section is None and len(row.cells) > 1 and _is_bare(row) and _is_bare(table[-1]):
                is_repeat = any(row.label == earlier.label for earlier in table[-40:])
                if is_repeat or abs(int(row.label) - int(table[-1].label)) > 2:
                    yield table
                    table = []
            table.append(row)
        yield table


def _first_wishes(table: list[WrittenRow]) -> set[str]:
    return {(read_wishes(text) or "?")[0] for row in table for _, text in row.cells}


def _belies(table: list[WrittenRow], numbers: set[int], section: str) -> bool:
    """Whether the table is plainly not what a title or a name that merely mentions the kind suggests."""
    if section == "surrender":
        return bool(_first_wishes(table) & {"D", "P"})
    doubles_eleven = "D" in _first_wishes([row for row in table if row.label == "11"])
    return section != "hard" and doubles_eleven and 13 in numbers


def _untitled_section(table: list[WrittenRow], numbers: set[int], hard: set[int], sheet: Sheet) -> str | None:
    named = named_section(sheet)
    if named and not _belies(table, numbers, named):
        if named == "surrender" or (numbers and named != "hard"):
            sheet.assumptions.append(f"by its name, it is read as {_KIND_NAMES[named]}")
        return named
    splitting = [row for row in table if _is_bare(row) and _first_wishes([row]) & {"P", "Y"}]
    if len({row.label for row in splitting}) > 2:
        guess = "pairs"
    elif len(numbers) > 3 and min(numbers) >= 11 and len(numbers & hard) > 3 and "D" in _first_wishes(table):
        guess = "soft"
    else:
        return None
    sheet.assumptions.append(
        f"the untitled table from line {table[0].line.number} is read as {_KIND_NAMES[guess]}"
    )
    return guess
