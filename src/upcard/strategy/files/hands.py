"""Reads the hands of one sheet together, since a bare number's meaning depends on those around it."""

import re
from collections.abc import Iterable

from upcard.errors import quoted
from upcard.rules.cards import ACE
from upcard.strategy.files.labels import MONTHS, mentioned_section, read_rows
from upcard.strategy.files.moves import tidy
from upcard.strategy.files.sheet import Sheet
from upcard.strategy.rows import ALL_ROWS, Row, Section


class Hands:
    """Pairs may go by one card or by total, and soft hands by total or by the card beside the ace."""

    def __init__(self, sheet: Sheet, labels: Iterable[tuple[str, str | None]]) -> None:
        numbers: dict[str | None, set[int]] = {"pairs": set(), "soft": set()}
        self._runs_past_21 = False
        for label, section in labels:
            self._runs_past_21 |= label == "23"
            kind, number = _numbered(label, section)
            if kind in numbers and number:
                numbers[kind].add(number)
        self._sheet = sheet
        self._pairs_by_total = not numbers["pairs"].isdisjoint((12, 14, 16, 18, 20))
        self._soft_by_card = 0 < max(numbers["soft"], default=0) <= 10

    def rows(self, label: str, section: str | None) -> list[Row] | None:
        kind, number = _numbered(label, section)
        if label == "22" and self._runs_past_21 and section != "pairs":
            return []
        if kind == "pairs" and self._pairs_by_total and number in range(2, 23, 2):
            self._sheet.assumptions.append("pairs are read by their totals, so 16 is 8,8")
            return [Row("pairs", ACE if number == 22 else number // 2)]
        if kind == "soft" and self._soft_by_card and number:
            self._sheet.assumptions.append("soft hands are read by the card beside the ace, so 7 is A,7")
            return [Row("soft", 11 + number)]
        if (day := re.fullmatch(r"0?(\d+)[-. ]+([a-z]{3})", tidy(label))) and day[2] in MONTHS:
            self._sheet.assumptions.append("dates are read as hands that a spreadsheet changed, 8-Aug as 8-8")
            label = f"{day[1]}-{MONTHS.index(day[2]) + 1}"
        rows = read_rows(label, section)
        remark = re.fullmatch(r"([^()]+?) ?\((.+)\)", label)
        if rows is None and remark and not read_rows(remark[2], section):
            rows = self.rows(remark[1], section)
            if rows:
                self._sheet.omissions.append(f"the remark {quoted(remark[2])}")
        return rows

    def chart_rows(self, label: str, section: str | None) -> list[Row] | None:
        """Further rows too: `hard 16 (4+ cards)`, `free soft 18` and `doubled 16 or less`."""
        plain, free = re.subn(r"^free ", "", label)
        counted = re.search(r" ?\(?\b([3-9])(?:\+| or more) cards\)?", plain)
        plain, doubled = re.subn(r"^doubled ", "", plain.replace(counted[0], "") if counted else plain)
        if not (free or counted or doubled):
            return self.rows(label, section)
        rows = self.rows(plain, section)
        if rows is None:
            return None
        cards = int(counted[1]) if counted else 2
        further = [
            Row(Section("doubled" if doubled else row.kind, cards, bool(free)).kind, row.number)
            for row in rows
        ]
        return [row for row in further if row in ALL_ROWS]


def named_section(sheet: Sheet) -> str | None:
    """The kind of table that the sheet's name, or else its file's, says that it holds."""
    return next(filter(None, map(mentioned_section, sheet.titles)), None)


def _numbered(label: str, section: str | None) -> tuple[str | None, int]:
    """The kind and number of a label such as `16` or `pair 16`. The number is 0 for any other label."""
    match = re.fullmatch(r"(soft|s|pairs?|p|split)?[ _:-]*([01]?\d|2[012])", tidy(label))
    if not match:
        return None, 0
    if match[1]:
        section = "soft" if match[1] in ("soft", "s") else "pairs"
    return (None, 0) if section == "soft" and match[2] == "22" else (section, int(match[2]))
