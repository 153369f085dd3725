"""Reading a player's own chart, and writing one as CSV."""

from collections.abc import Sequence
from os import PathLike

from upcard.errors import Tell, UnreadableError, located, quoted
from upcard.files import FilePath, read_text
from upcard.rules.cards import TEN
from upcard.rules.rules import Rules
from upcard.strategy.chart import CELLS, ROWS, UPCARDS, Cell, Chart, Row, value_name
from upcard.strategy.files.grids import Entry, find_entries
from upcard.strategy.files.labels import read_wishes

AS_TOTAL = "N"
_SURRENDERING = {"H": "Rh", "S": "Rs", "P": "Rp", "Dh": "Rh", "Ds": "Rs"}


def read_chart(path: FilePath | Sequence[FilePath], rules: Rules, *, tell: Tell | None = None) -> Chart:
    """A chart from a CSV or text file. The rules settle codes such as `Ph`."""
    paths = [path] if isinstance(path, str | PathLike) else path
    text = "\n".join(map(read_text, paths))
    with located(", ".join(map(str, paths))):
        return _assemble(find_entries(text), rules)


def chart_csv(chart: Chart) -> str:
    # Labels are words, since a spreadsheet would take 8-8 for a date.
    rows = [["hand", *map(value_name, UPCARDS)]]
    rows += [[str(row), *(chart[Cell(row, up)] for up in UPCARDS)] for row in ROWS]
    return "".join(",".join(row) + "\n" for row in rows)


def _assemble(entries: list[Entry], rules: Rules) -> Chart:
    # A table that doubles is the chart itself, whatever was said of surrender above it.
    if any(entry.section == "surrender" and "D" in (read_wishes(entry.text) or "") for entry in entries):
        entries = [entry._replace(section=None) for entry in entries]
    codes: dict[Cell, str] = {}
    sources: dict[Cell, Entry] = {}
    for entry in entries:
        if entry.section != "surrender":
            code, first = code_for(entry, rules), sources.setdefault(entry.cell, entry)
            if codes.setdefault(entry.cell, code) != code:
                raise _fault(
                    entry, f"is {quoted(entry.text)}, but {quoted(first.text)} on line {first.line}. Keep one"
                )
    given = {cell.row for cell in codes}
    for cell in CELLS:
        if cell not in codes:
            codes[cell] = _obvious_code(cell, given, rules)
    for entry in entries:
        if entry.section == "surrender" and entry.text.strip("- "):
            if (wishes := _wishes(entry))[0] in "RY":
                own = codes[entry.cell.as_total] if codes[entry.cell] == AS_TOTAL else None
                codes[entry.cell] = _SURRENDERING.get(own or codes[entry.cell], codes[entry.cell])
            elif wishes not in ("N", "H", "S"):
                raise _fault(entry, f"is {quoted(entry.text)} in a surrender table. Write Y or N")
    return Chart.of(
        {cell: codes[cell.as_total] if code == AS_TOTAL else code for cell, code in codes.items()}
    )


def code_for(entry: Entry, rules: Rules) -> str:
    row, wishes = entry.cell.row, _wishes(entry)
    if row.kind != "pairs" and set(wishes) & set("PYN"):
        raise _fault(
            entry, f"is {quoted(entry.text)}, which only a pair can be. Write H, S, Dh, Ds, Rh or Rs"
        )
    if wishes in ("PH", "PS", "PD", "YN"):
        wishes = wishes[0] if rules.double_after_split else wishes[1]
    total = row.as_total
    if wishes == "D":
        return "Ds" if total.kind == "soft" and total.number >= 18 else "Dh"
    if wishes == "R":
        return "Rp" if row == ("pairs", 8) else "Rs" if total.kind == "hard" and total.number >= 17 else "Rh"
    return "P" if wishes == "Y" else wishes.capitalize()


def _wishes(entry: Entry) -> str:
    wishes = read_wishes(entry.text)
    if wishes is None:
        found = f"is {quoted(entry.text)}, which is no move" if entry.text else "is empty"
        raise _fault(entry, f"{found}. Write H, S, P, Dh, Ds, Rh, Rs or Rp")
    return wishes


def _obvious_code(cell: Cell, given: set[Row], rules: Rules) -> str:
    """The code for a row that charts usually leave off their top or bottom. Any other gap is refused."""
    kind, number = cell.row
    numbers = [row.number for row in given if row.kind == kind]
    if cell.row not in given:
        if kind == "pairs":
            if number in (5, TEN) or rules.max_hands == 1:
                return AS_TOTAL
        elif number <= {"hard": 7, "soft": 12}[kind] and number < min(numbers, default=22):
            return "H"
        elif number == 21 or (number >= {"hard": 18, "soft": 20}[kind] and number > max(numbers, default=0)):
            return "S"
    mend = f"Add the {'column' if cell.row in given else 'row'}, or fill the cell in."
    raise UnreadableError(f"No move is given for row {cell.row}, column {value_name(cell.up)}. {mend}")


def _fault(entry: Entry, problem: str) -> UnreadableError:
    row, up = entry.cell
    return UnreadableError(f"Line {entry.line}: row {row}, column {value_name(up)} {problem}.")
