"""Makes one whole chart from the tables that its files give."""

import re
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.formats.sheets.sheet import Sheet, listed
from upcard.formats.sheets.tables import WrittenRow
from upcard.rules import TEN, Rules
from upcard.strategy.chart import Chart
from upcard.strategy.codes import code_at
from upcard.strategy.rows import CELLS, PRINTED_ROWS, UPCARDS, Cell, Row, Section, rows_at, value_name

TEMPLATE = "`upcard chart --csv chart.csv` writes a chart to start from."
_AS_TOTAL = "N"
_SURRENDERING = {"H": "Rh", "S": "Rs", "P": "Rp", "Dh": "Rh", "Ds": "Rs"}


class WrittenCell(NamedTuple):
    """`letters` is empty where the text is no move."""

    cell: Cell
    text: str
    letters: str
    row: WrittenRow

    @property
    def is_blank(self) -> bool:
        return not self.text.strip("-. ")

    def fault(self, problem: str) -> UnreadableError:
        place = f"{self.row.sheet.name}: Line {self.row.line.number}"
        return UnreadableError(f"{place}: row {self.cell.row}, column {value_name(self.cell.up)} {problem}.")

    def clash(self, earlier: "WrittenCell", mend: str) -> UnreadableError:
        file = "" if earlier.row.sheet is self.row.sheet else f" of {earlier.row.sheet.name}"
        where = f"line {earlier.row.line.number}{file}"
        return self.fault(f"is {quoted(self.text)}, but {quoted(earlier.text)} on {where}. {mend}")


class Draft:
    """A chart that grows a table at a time."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._played = rules, set(rows_at(rules))
        self._given: dict[Cell, tuple[str, WrittenCell]] = {}
        self._surrenders: list[WrittenCell] = []
        self._in_surrender_grids: dict[Cell, WrittenCell] = {}
        self._marks_only_splits = True

    def add(self, table: list[WrittenCell]) -> None:
        """All of the table's cells, or none if one is refused."""
        table = [each for each in table if self._is_played(each.cell.row, each.row.sheet)]
        if any(each.row.section == "surrender" for each in table):
            self._add_surrenders(table)
            return
        pairs = [each for each in table if each.cell.row.kind == "pairs" and not each.is_blank]
        marks_only_splits = self._marks_only_splits and all(each.letters[:1] in ("P", "Y") for each in pairs)
        added: dict[Cell, tuple[str, WrittenCell]] = {}
        for each in table:
            code = _code(each, self._rules, marks_only_splits=marks_only_splits)
            earlier_code, earlier = self._given.get(each.cell) or added.setdefault(each.cell, (code, each))
            if earlier_code != code:
                raise each.clash(earlier, "Keep one, or title each table Hard, Soft or Pairs")
        self._given |= added
        self._marks_only_splits = marks_only_splits

    def _add_surrenders(self, table: list[WrittenCell]) -> None:
        for each in (each for each in table if each.row.in_grid):
            earlier = self._in_surrender_grids.setdefault(each.cell, each)
            if _says_surrender(each) != _says_surrender(earlier):
                raise each.clash(earlier, "Keep the surrenders for your table")
        self._surrenders += filter(_says_surrender, table)

    def is_whole(self) -> bool:
        given = {cell.row for cell in self._given}
        return all(cell in self._given or _obvious_code(cell.row, given, self._rules) for cell in CELLS)

    def chart(self, name: str, first_sheet: Sheet) -> Chart:
        codes = {cell: code for cell, (code, _) in self._given.items()}
        given = {cell.row for cell in codes}
        for cell in [*CELLS, *(Cell(row, up) for row in sorted(given) for up in UPCARDS)]:
            codes[cell] = codes.get(cell) or _obvious_code(cell.row, given, self._rules)
            if not codes[cell]:
                raise UnreadableError(f"{name}: {_gap(cell, given)}")
        needed = (row for row in PRINTED_ROWS if row.kind != "pairs" or self._rules.max_hands > 1)
        if missing := [str(row) for row in needed if row not in given]:
            first_sheet.assumptions.append(f"missing rows take the obvious move: {listed(missing)}")
        codes = {cell: codes[cell.as_total] if code == _AS_TOTAL else code for cell, code in codes.items()}
        for each in self._surrenders:
            if each.cell not in codes:
                raise each.fault("is in a surrender table, but has no row of its own in the chart. Add one")
            codes[each.cell] = _SURRENDERING.get(codes[each.cell], codes[each.cell])
        codes = self._with_more_cards() | codes
        cells = (Cell(row, up) for row in {cell.row for cell in codes} for up in UPCARDS)
        return Chart.of({cell: code_at(codes, cell) for cell in cells})

    def _with_more_cards(self) -> dict[Cell, str]:
        """The cells that codes such as `S4` put in further rows. A pair has no such rows."""
        codes = {}
        # Where only two cards may double, a double needs no further row.
        limited = r"[HSD](\d)(.)" if self._rules.double_cards == "any" else r"[HS](\d)(.)"
        for (row, up), (_, each) in self._given.items():
            if (limit := re.match(limited, each.letters)) and row.section.base in ("hard", "soft"):
                further = Row(Section(row.section.base, int(limit[1]), row.section.free).kind, row.number)
                if self._is_played(further, each.row.sheet):
                    codes[Cell(further, up)] = limit[2]
        return codes

    def _is_played(self, row: Row, sheet: Sheet) -> bool:
        if row not in self._played:
            sheet.omissions.append(f"row {row}, which this table never reads")
        return row in self._played


def _code(written: WrittenCell, rules: Rules, *, marks_only_splits: bool) -> str:
    row, text, assume = written.cell.row, quoted(written.text), written.row.sheet.assumptions.append
    # With few cards `S4H` is a stand, and `D4H` a double or else a hit.
    letters = re.sub(r"(?<=[HS])\d.|\d", "", written.letters)
    if written.is_blank and row.kind == "pairs" and marks_only_splits:
        assume("a pair with a blank cell is played as its total")
        return _AS_TOTAL
    if not letters:
        found = f"is {text}, which is no move" if written.text else "is empty"
        mend = "Write H, S, P, Dh, Ds, Rh, Rs or Rp, or add a key such as `X = surrender`"
        raise written.fault(f"{found}. {mend}")
    if row.kind != "pairs" and set(letters) & set("PYN"):
        raise written.fault(f"is {text}, which only a pair can be. Write H, S, Dh, Ds, Rh or Rs")
    if row.section.base == "doubled":
        if letters not in ("S", "R", "RS"):
            raise written.fault(f"is {text}, but a doubled hand can only stand or be rescued. Write S or Rs")
        return "S" if letters == "S" else "Rs"
    if letters in ("PH", "PS", "PD", "YN"):
        splits = rules.double_after_split
        verdict = "splits, as" if splits else "does not split, as no"
        assume(f"{text} {verdict} doubling after a split is allowed")
        letters = letters[0] if splits else letters[1]
    total = row.as_total.plain
    if letters == "D" and total.kind == "soft" and total.number >= 18:
        assume(f"{text} on soft 18 and up is read as double, else stand")
        return "Ds"
    if letters == "R":
        assume(f"{text} is read as surrender, else hit (stand on hard 17 and up, split 8,8)")
        stands = total.kind == "hard" and total.number >= 17
        return "Rp" if row == Row("pairs", 8) else "Rs" if stands else "Rh"
    return {"D": "Dh", "Y": "P"}.get(letters, letters.capitalize())


def _says_surrender(written: WrittenCell) -> bool:
    if not written.is_blank and written.letters[:1] not in ("R", "Y", "N", "H", "S"):
        raise written.fault(f"is {quoted(written.text)} in a surrender table. Write Y or N")
    return written.letters[:1] in ("R", "Y")


def _obvious_code(row: Row, given: set[Row], rules: Rules) -> str:
    """The code for a row that charts usually leave off their top or bottom, and nothing for any other."""
    kind, number = row
    if row in given:
        return ""
    if kind == "pairs":
        return _AS_TOTAL if number in (5, TEN) or rules.max_hands == 1 else ""
    numbers = [other.number for other in given if other.kind == kind]
    if number <= {"hard": 8, "soft": 12}[kind] and number < min(numbers, default=22):
        return "H"
    is_top = number >= {"hard": 18, "soft": 20}[kind] and number > max(numbers, default=0)
    return "S" if is_top or number == 21 else ""


def _gap(cell: Cell, given: set[Row]) -> str:
    if all(row.kind != cell.row.kind for row in given):
        part = "pairs" if cell.row.kind == "pairs" else f"{cell.row.kind} totals"
        return f"It has no {part}. Add them, or give their file too. {TEMPLATE}"
    mend = f"Add the {'column' if cell.row in given else 'row'}, or fill the cell in."
    if len(given) < len(PRINTED_ROWS) / 4:
        mend = f"Most of a chart is missing. {TEMPLATE}"
    return f"No move is given for row {cell.row}, column {value_name(cell.up)}. {mend}"
