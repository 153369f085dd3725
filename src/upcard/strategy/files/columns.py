"""Lists with a heading over each column, and one play on each line."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.strategy.files.labels import read_rows, read_section, read_upcard, words_of
from upcard.strategy.files.moves import tidy
from upcard.strategy.files.sheet import Line, Sheet

# What a heading says its column holds. A heading takes the first role that fits it.
FIRST_ROLES = {
    "ordinal": r"^(#|no\.?|n|nr|num(ber)?|rank|order|id|row|priority)$",
    "soft": r"^(is |has |player )?(soft( hand| total)?|(use?able )?ace)\??$|soft.{1,4}hard|hard.{1,4}soft",
    "pair": r"^(is |has |player )?(pair( rank| card| value| of)?|can split|splittable)\??$",
    "kind": r"^(hand |player |total )?(type|kind|category|section|group|class|table)$",
}
LAST_ROLES = {
    "up": r"dealer|up ?card|^up$|^vs?\.?$|against|versus",
    "hand": r"player|hand|total|situation|scenario|matchup|^you|^cards$|^sum$",
}
_YES = {"true", "t", "yes", "y", "1", "x", "✓", "✔"}
_NO = {"false", "f", "no", "n", "0"}
_BLANK = {"", "-", "na", "n/a", "nan", "none", "null"}


class Columns(NamedTuple):
    heading: Line
    roles: dict[str, list[int]]

    @classmethod
    def of(cls, line: Line, patterns: Mapping[str, str]) -> "Columns":
        roles: dict[str, list[int]] = {}
        for place, cell in enumerate(line.cells):
            name = words_of(cell).removeprefix("# ")
            fitting = (role for role, pattern in patterns.items() if re.search(pattern, name))
            if len(name.split()) <= 7 and (role := next(fitting, None)):
                roles.setdefault(role, []).append(place)
        return cls(line, roles)

    def text(self, line: Line, role: str) -> str:
        """What the line holds in all the columns of a role."""
        cells = (line.cell(place) for place in self.roles.get(role, ()))
        return " ".join(cell for cell in cells if tidy(cell) not in _BLANK)

    def aligned(self, line: Line) -> Line:
        """The line with an unquoted hand such as A,7 put back into one cell."""
        cells, at = line.cells, self.roles["hand"][0]
        is_spilt = read_upcard(line.cell(at)) and re.match(r"(10|[2-9ATJQK])(?!\d)", line.cell(at + 1), re.I)
        if len(cells) > len(self.heading.cells) and is_spilt:
            joined = f"{cells[at]},{cells[at + 1]}"
            rows = read_rows(re.split(r" ?v", joined, flags=re.I)[0])
            if rows and rows[0].kind != "hard":
                return Line(line.number, [*cells[:at], joined, *cells[at + 2 :]])
        return line

    def hand(self, line: Line, section: str | None) -> tuple[str, str | None]:
        """The line's label for its hand, and the section that its other columns put it in."""
        label, kind = self.text(line, "hand"), self.text(line, "kind")
        if kind:
            letters = {"h": "hard", "s": "soft", "p": "pairs"}
            section = read_section(kind) or letters.get(tidy(kind), section)
        if soft := tidy(self.text(line, "soft")):
            if soft not in _YES | _NO | {"soft", "hard", "s", "h"}:
                raise UnreadableError(f"{quoted(soft)} does not say whether it is soft. Write yes or no.")
            section = "soft" if soft in _YES | {"soft", "s"} else "hard"
        pair = self.text(line, "pair")
        if tidy(pair) in _YES | {"pair"}:
            return ("AA" if section == "soft" else label), "pairs"
        return (pair, "pairs") if pair and tidy(pair) not in _NO else (label, section)

    def leave_the_rest(self, line: Line, sheet: Sheet) -> None:
        """Record each cell of the line that no role reads."""
        used = {place for places in self.roles.values() for place in places}
        for place, cell in enumerate(line.cells):
            is_counter = place == 0 and cell.isdecimal() and not self.heading.cell(0)
            if cell and place not in used and not is_counter:
                sheet.leave_column(place, self.heading.cell(place))
        kind = self.text(line, "kind")
        if len(kind) > 1 and not read_section(kind):
            sheet.omissions.append(f"the kind {quoted(kind)}")
