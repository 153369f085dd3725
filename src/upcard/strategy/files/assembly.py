"""Makes one whole chart from the cells that its files give."""

from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.rules.cards import TEN
from upcard.rules.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.files.sheet import Line, Sheet, listed
from upcard.strategy.rows import CELLS, PRINTED_ROWS, UPCARDS, Cell, Row, rows_at, value_name

TEMPLATE = "`upcard chart --csv chart.csv` writes a chart to start from."
_AS_TOTAL = "N"
_SURRENDERING = {"H": "Rh", "S": "Rs", "P": "Rp", "Dh": "Rh", "Ds": "Rs"}


class WrittenCell(NamedTuple):
    """`wishes` is empty where the text is no move."""

    cell: Cell
    text: str
    wishes: str
    in_surrender_table: bool
    sheet: Sheet
    line: Line

    @property
    def is_blank(self) -> bool:
        return not self.text.strip("-. ")

    def fault(self, problem: str) -> UnreadableError:
        place = f"{self.sheet.name}: Line {self.line.number}"
        return UnreadableError(f"{place}: row {self.cell.row}, column {value_name(self.cell.up)} {problem}.")


def assemble(written: list[WrittenCell], rules: Rules, name: str) -> Chart:
    played = set(rows_at(rules))
    for each in written:
        if each.cell.row not in played:
            each.sheet.omissions.append(f"row {each.cell.row}, which this table never reads")
    first_sheet = written[0].sheet
    written = [each for each in written if each.cell.row in played]
    codes = _given_codes([each for each in written if not each.in_surrender_table], rules)
    given = {cell.row for cell in codes}
    further = [Cell(row, up) for row in rows_at(rules) if row in given for up in UPCARDS]
    for cell in [*CELLS, *further]:
        if cell not in codes:
            codes[cell] = _obvious_code(cell, given, rules, name)
    if missing := [
        row for row in PRINTED_ROWS if row not in given and (row.kind != "pairs" or rules.max_hands > 1)
    ]:
        first_sheet.assumptions.append(f"missing rows take the obvious move: {listed(map(str, missing))}")
    for each in written:
        if each.in_surrender_table and _says_surrender(each):
            if each.cell not in codes:
                raise each.fault("is in a surrender table, but has no row of its own in the chart. Add one")
            own = codes[each.cell.as_total if codes[each.cell] == _AS_TOTAL else each.cell]
            codes[each.cell] = _SURRENDERING.get(own, own)
    return Chart.of(
        {cell: codes[cell.as_total] if code == _AS_TOTAL else code for cell, code in codes.items()}
    )


def _given_codes(written: list[WrittenCell], rules: Rules) -> dict[Cell, str]:
    pairs = [each for each in written if each.cell.row.kind == "pairs"]
    marks_only_splits = all(each.is_blank or each.wishes[:1] in ("P", "Y") for each in pairs)
    codes: dict[Cell, str] = {}
    sources: dict[Cell, WrittenCell] = {}
    for each in written:
        if each.is_blank and each.cell.row.kind == "pairs" and marks_only_splits:
            each.sheet.assumptions.append("a pair with a blank cell is played as its total")
            code = _AS_TOTAL
        else:
            code = _code(each, rules)
        first = sources.setdefault(each.cell, each)
        if codes.setdefault(each.cell, code) != code:
            where = f"line {first.line.number}" + f" of {first.sheet.name}" * (first.sheet is not each.sheet)
            raise each.fault(
                f"is {quoted(each.text)}, but {quoted(first.text)} on {where}. "
                "Keep one, or title each table Hard, Soft or Pairs"
            )
    return codes


def _code(written: WrittenCell, rules: Rules) -> str:
    row, wishes, text = written.cell.row, written.wishes, quoted(written.text)
    assume = written.sheet.assumptions.append
    if not wishes:
        found = f"is {text}, which is no move" if written.text else "is empty"
        raise written.fault(
            f"{found}. Write H, S, P, Dh, Ds, Rh, Rs or Rp, or add a key such as `X = surrender`"
        )
    if row.kind != "pairs" and set(wishes) & set("PYN"):
        raise written.fault(f"is {text}, which only a pair can be. Write H, S, Dh, Ds, Rh or Rs")
    if row.section.base == "doubled":
        if wishes not in ("S", "R", "RS"):
            raise written.fault(f"is {text}, but a doubled hand can only stand or be rescued. Write S or Rs")
        return "S" if wishes == "S" else "Rs"
    if wishes in ("PH", "PS", "PD", "YN"):
        splits = rules.double_after_split
        assume(
            f"{text} {'splits, as' if splits else 'does not split, as no'} doubling after a split is allowed"
        )
        wishes = wishes[0] if splits else wishes[1]
    total = row.as_total.plain
    if wishes == "D" and total.kind == "soft" and total.number >= 18:
        assume(f"{text} on soft 18 and up is read as double, else stand")
        return "Ds"
    if wishes == "R":
        assume(f"{text} is read as surrender, else hit (stand on hard 17 and up, split 8,8)")
        return (
            "Rp" if row == Row("pairs", 8) else "Rs" if total.kind == "hard" and total.number >= 17 else "Rh"
        )
    return {"D": "Dh", "Y": "P"}.get(wishes, wishes.capitalize())


def _says_surrender(written: WrittenCell) -> bool:
    if not written.is_blank and written.wishes[:1] not in ("R", "Y", "N", "H", "S"):
        raise written.fault(f"is {quoted(written.text)} in a surrender table. Write Y or N")
    return written.wishes[:1] in ("R", "Y")


def _obvious_code(cell: Cell, given: set[Row], rules: Rules, name: str) -> str:
    """The code for a row that charts usually leave off their top or bottom. Any other gap is refused."""
    kind, number = cell.row.kind, cell.row.number
    numbers = [row.number for row in given if row.kind == kind]
    if cell.row not in given:
        if kind == "pairs":
            if number in (5, TEN) or rules.max_hands == 1:
                return _AS_TOTAL
        elif number <= {"hard": 8, "soft": 12}[kind] and number < min(numbers, default=22):
            return "H"
        elif number == 21 or (number >= {"hard": 18, "soft": 20}[kind] and number > max(numbers, default=0)):
            return "S"
    if not numbers:
        part = {"pairs": "pairs"}.get(kind, f"{kind} totals")
        raise UnreadableError(f"{name}: It has no {part}. Add them, or give their file too. {TEMPLATE}")
    mend = f"Add the {'column' if cell.row in given else 'row'}, or fill the cell in."
    if len(given) < len(PRINTED_ROWS) / 4:
        mend = f"Most of a chart is missing. {TEMPLATE}"
    raise UnreadableError(
        f"{name}: No move is given for row {cell.row}, column {value_name(cell.up)}. {mend}"
    )
