"""Lists with a heading over each column, and one play on each line."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.formats.sheets.index_words import unknown_words
from upcard.formats.sheets.labels import (
    AGAINST,
    INSURANCE,
    VERSUS,
    read_rows,
    read_section,
    read_upcard,
    words_of,
)
from upcard.formats.sheets.moves import tidy
from upcard.formats.sheets.sheet import MAX_COLUMNS, Line, Sheet

# What a heading says its column holds. A heading takes the first role that fits it.
FIRST_ROLES = {
    "ordinal": r"^(#|no\.?|n|nr|num(ber)?|rank|order|id|row|priority)$",
    "soft": r"^(is |has |player )?(soft( hand| total)?|(use?able )?ace)\??$|soft.{1,4}hard|hard.{1,4}soft",
    "pair": r"^(is |has |player )?(pair( rank| card| value| of)?|can split|splittable)\??$",
    "kind": r"^(hand |player |total )?(type|kind|category|section|group|class|table)$",
}
# `Hand vs dealer` heads both at once, and is taken for the hand.
_BOTH = r"^(?!dealer|up).*\w(\W(vs?|versus|against)\b| ?/| and | &).*(dealer|up)"
LAST_ROLES = {
    "up": rf"^(?!{_BOTH}).*(dealer|up ?card|^up$|^vs?\.?$|against|versus)",
    "hand": rf"player|hand|total|situation|scenario|matchup|^you|^cards$|^sum$|{_BOTH}",
}
_YES = {"true", "t", "yes", "y", "1", "x", "✓", "✔"}
_NO = {"false", "f", "no", "n", "0"}
_BLANK = {"", "-", "na", "n/a", "nan", "none", "null"}


class Columns(NamedTuple):
    heading: Line
    roles: defaultdict[str, list[int]]
    # The list's share of each line, since several may stand side by side.
    places: slice

    @classmethod
    def of(cls, line: Line, patterns: Mapping[str, str], places: slice = slice(MAX_COLUMNS)) -> "Columns":
        roles = defaultdict(list)
        for place, cell in enumerate(line.cells[places]):
            name = words_of(cell).removeprefix("# ")
            fitting = (role for role, pattern in patterns.items() if re.search(pattern, name))
            if len(name.split()) <= 7 and (role := next(fitting, None)):
                roles[role].append(place)
        return cls(Line(line.number, line.cells[places]), roles, places)

    def text(self, line: Line, role: str) -> str:
        """What the line holds in all the columns of a role."""
        cells = (line.cell(place) for place in self.roles[role])
        return " ".join(cell for cell in cells if tidy(cell) not in _BLANK)

    def fits(self, line: Line) -> bool:
        """Whether the line is a row of the list, rather than a note under it or another table's heading."""
        part = self.own_part(line)
        hand = self.text(part, "hand")
        is_hand = len(unknown_words(hand)) <= 1 + bool(VERSUS.search(hand))
        has_play = re.search(r"\d", line.text) or INSURANCE.search(tidy(hand)) or AGAINST.search(tidy(hand))
        return len(line.filled) > 1 and bool(read_upcard(self.text(part, "up")) or (is_hand and has_play))

    def own_part(self, line: Line) -> Line:
        """With an unquoted hand such as A,7 put back into one cell."""
        cells, at = line.cells[self.places], self.roles["hand"][0]
        joined = ",".join(cells[at : at + 2])
        is_spilt = len(cells) > len(self.heading.cells) and read_upcard(cells[at])
        if is_spilt and (rows := read_rows(VERSUS.split(joined)[0])) and rows[0].kind != "hard":
            cells[at : at + 2] = [joined]
        return Line(line.number, cells)

    def play(self, line: Line, section: str | None) -> tuple[str | None, str, str]:
        """The line's section, by its other columns, its hand and its upcard."""
        label, kind, up = (self.text(line, role) for role in ("hand", "kind", "up"))
        if not up and (
            both := re.fullmatch(
                rf"(?i)(.*?)[ _-]*{VERSUS.pattern}(.*?)( \((?:hit|sta|dou|spl|sur).*)?", label
            )
        ):
            label, up = both[1] + (both[3] or ""), both[2]  # With any move: `10,10 vs 5 (split)`.
        if kind:
            letters = {"h": "hard", "s": "soft", "p": "pairs"}
            section = read_section(kind) or letters.get(tidy(kind), section)
        if soft := tidy(self.text(line, "soft")):
            if soft not in _YES | _NO | {"soft", "hard", "s", "h"}:
                raise UnreadableError(f"{quoted(soft)} does not say whether it is soft. Write yes or no.")
            section = "soft" if soft in _YES | {"soft", "s"} else "hard"
        pair = self.text(line, "pair")
        if tidy(pair) in _YES | {"pair"}:
            return "pairs", "AA" if section == "soft" else label, up
        return ("pairs", pair, up) if pair and tidy(pair) not in _NO else (section, label, up)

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
