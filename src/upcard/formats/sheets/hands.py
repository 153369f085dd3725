"""Reads the hands of one sheet together, since a bare number's meaning depends on those around it."""

import re
from collections.abc import Iterator
from itertools import groupby

from upcard.errors import quoted
from upcard.formats.sheets.labels import MONTHS, read_rows
from upcard.formats.sheets.moves import tidy
from upcard.formats.sheets.tables import WrittenRow
from upcard.rules import ACE
from upcard.strategy.rows import ALL_ROWS, Row, Section

_KIND_NAMES = {"soft": "soft totals", "pairs": "pairs", "surrender": "a surrender table"}


def with_hands(rows: list[WrittenRow]) -> list[WrittenRow]:
    """Pairs may go by one card or by total, and soft hands by total or by the card beside the ace."""
    numbered = [_numbered(row.label, row.section) for row in rows]
    pairs_by_total = any(kind == "pairs" and number in range(12, 21, 2) for kind, number in numbered)
    soft_by_card = all(number <= 10 for kind, number in numbered if kind == "soft")
    runs_past_21 = any(row.label == "23" for row in rows)

    def hands(row: WrittenRow, kind: str | None, number: int) -> list[Row] | None:
        if row.label == "22" and runs_past_21 and row.section != "pairs":
            return []
        if kind == "pairs" and pairs_by_total and number in range(2, 23, 2):
            row.sheet.assumptions.append("pairs are read by their totals, so 16 is 8,8")
            return [Row("pairs", ACE if number == 22 else number // 2)]
        if kind == "soft" and soft_by_card and number:
            row.sheet.assumptions.append("soft hands are read by the card beside the ace, so 7 is A,7")
            return [Row("soft", 11 + number)]
        return _further_rows(row)

    return [row._replace(hands=hands(row, *each)) for row, each in zip(rows, numbered, strict=True)]


def not_a_hand(label: str) -> str:
    cause = f"{quoted(label)} is not a hand" if label else "the hand is missing"
    return f"{cause}. Label each row like 16, 17+, A7, soft 18 or 8,8."


def _further_rows(row: WrittenRow) -> list[Row] | None:
    """Any label, such as `16`, `hard 16 (4+ cards)`, `free soft 18` or `doubled 16 or less`."""
    plain, free = re.subn(r"^free ", "", row.label)
    counted = re.search(r" ?\(?\b([3-9])(?:\+| or more) cards\)?", plain)
    plain, doubled = re.subn(r"^doubled ", "", plain.replace(counted[0], "") if counted else plain)
    if (found := _plain_rows(plain, row)) is None:
        return None
    cards = int(counted[1]) if counted else 2
    further = (Row(Section("doubled" if doubled else kind, cards, bool(free)).kind, n) for kind, n in found)
    return [each for each in further if each in ALL_ROWS]


def _plain_rows(label: str, row: WrittenRow) -> list[Row] | None:
    if (day := re.fullmatch(r"0?(\d+)[-. ]+([a-z]{3})", label)) and day[2] in MONTHS:
        row.sheet.assumptions.append("dates are read as hands that a spreadsheet changed, 8-Aug as 8-8")
        label = f"{day[1]}-{MONTHS.index(day[2]) + 1}"
    found = read_rows(label, row.section)
    remark = re.fullmatch(r"([^()]+?) ?\((.+)\)", label)
    if found is None and remark and not read_rows(remark[2], row.section):
        found = read_rows(remark[1], row.section)
        row.sheet.omissions += [f"the remark {quoted(remark[2])}"] if found else []
    return found


def _numbered(label: str, section: str | None) -> tuple[str | None, int]:
    """The kind and number of a label such as `16` or `pair 16`. The number is 0 for any other label."""
    match = re.fullmatch(r"(soft|s|pairs?|p|split)?[ _:-]*([01]?\d|2[012])(?: ?\(\D*\))?", label)
    if not match:
        return None, 0
    if match[1]:
        section = "soft" if match[1] in ("soft", "s") else "pairs"
    return (None, 0) if section == "soft" and match[2] == "22" else (section, int(match[2]))


def placed(rows: list[WrittenRow]) -> Iterator[WrittenRow]:
    """A chart's rows, with the section that each is to be read in."""
    hard: set[int] = set()
    for table in _tables(list(map(_unprefixed, rows))):
        numbers = {int(row.label) for row in table if _is_bare(row)}
        section = table[0].section
        if section is None:
            section = _untitled_section(table, numbers, hard)
        elif _belies(table, numbers, section):
            section = None
        if section in (None, "hard"):
            hard |= numbers
        yield from (row._replace(section=section) for row in table)


def _unprefixed(row: WrittenRow) -> WrittenRow:
    match = re.fullmatch(r"(?:late )?(?:surrender|surr?)[ _:-]*(.+)", tidy(row.label))
    return row._replace(label=match[1], section="surrender") if match else row._replace(label=tidy(row.label))


def _is_bare(row: WrittenRow) -> bool:
    return bool(re.fullmatch(r"[01]?[0-9]|2[01]", row.label))


def _tables(rows: list[WrittenRow]) -> Iterator[list[WrittenRow]]:
    """With nothing between two tables, the second shows by its numbers starting afresh."""
    for _, group in groupby(rows, lambda row: (row.table[0], row.section)):
        table: list[WrittenRow] = []
        for row in group:
            if table and row.section is None and len(row.cells) > 1 and _is_bare(row) and _is_bare(table[-1]):
                is_repeat = any(row.label == earlier.label for earlier in table[-40:])
                if is_repeat or abs(int(row.label) - int(table[-1].label)) > 2:
                    yield table
                    table = []
            table.append(row)
        yield table


def _first_letters(table: list[WrittenRow]) -> set[str]:
    return {letters[:1] for row in table for letters in row.letters}


def _belies(table: list[WrittenRow], numbers: set[int], section: str) -> bool:
    """Whether the table is plainly not what a title or a name that merely mentions the kind suggests."""
    if section == "surrender":
        return bool(_first_letters(table) & {"D", "P"})
    doubles_eleven = "D" in _first_letters([row for row in table if row.label == "11"])
    return section != "hard" and doubles_eleven and 13 in numbers


def _untitled_section(table: list[WrittenRow], numbers: set[int], hard: set[int]) -> str | None:
    sheet, named = table[0].sheet, table[0].sheet.named_section
    if named and not _belies(table, numbers, named):
        if named == "surrender" or (numbers and named != "hard"):
            sheet.assumptions.append(f"by its name, it is read as {_KIND_NAMES[named]}")
        return named
    splitting = [row for row in table if _is_bare(row) and _first_letters([row]) & {"P", "Y"}]
    if len({row.label for row in splitting}) > 2:
        guess = "pairs"
    elif len(numbers) > 3 and min(numbers) >= 11 and len(numbers & hard) > 3 and "D" in _first_letters(table):
        guess = "soft"
    else:
        return None
    start = table[0].line.number
    sheet.assumptions.append(f"the untitled table from line {start} is read as {_KIND_NAMES[guess]}")
    return guess
