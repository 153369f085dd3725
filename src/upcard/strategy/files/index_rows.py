"""Finds the plays in a sheet of indices: under headings, one on each line, or in the cells of a grid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.errors import quoted
from upcard.strategy.files.columns import Columns
from upcard.strategy.files.grids import grid_rows
from upcard.strategy.files.hands import named_section
from upcard.strategy.files.index_columns import read_headings, rule_under
from upcard.strategy.files.index_words import INSURANCE, NUMBER, VERSUS, unknown_words
from upcard.strategy.files.labels import mentioned_section, read_section, read_upcard
from upcard.strategy.files.moves import MOVE_WORD, read_wishes, tidy
from upcard.strategy.files.sheet import Line, Sheet
from upcard.strategy.rows import value_name

_CARD = r"10|11|[1-9atjqk]|ace|ten"


class WrittenIndex(NamedTuple):
    """`rule` holds the count, any sign and any move. `up` is empty while it is still part of `hand`."""

    line: Line
    section: str | None
    hand: str
    up: str
    rule: str
    basic: str = ""
    below: str = ""
    # A loose line stands outside any headed table, and may turn out to be prose.
    is_loose: bool = False


def written_indices(sheet: Sheet) -> list[WrittenIndex]:
    grid = Sheet(sheet.name, sheet.titles, sheet.lines)
    if not any(map(read_headings, sheet.lines)) and (found := list(_in_grid(grid))):
        sheet.unused, sheet.omissions = grid.unused, grid.omissions
        return found
    finder = _Finder(sheet, named_section(sheet))
    for line in _without_numbering(sheet.lines):
        with sheet.at(line):
            finder.read(line)
    return finder.found


@dataclass
class _Finder:
    sheet: Sheet
    section: str | None
    found: list[WrittenIndex] = field(default_factory=list)
    tables: list[tuple[slice, Columns]] = field(default_factory=list)
    found_before_title: int = 0

    def read(self, line: Line) -> None:
        is_title = len(line.filled) == 1 and (line.is_comment or len(line.text.split()) <= 3)
        titled = read_section(line.text) or (mentioned_section(line.text) if line.is_comment else None)
        if tables := read_headings(line):
            self.tables = tables
            if cornered := mentioned_section(tables[0][1].text(line, "hand")):
                self.section = cornered
        elif titled and not VERSUS.search(line.text):
            self.section, self.found_before_title = titled, len(self.found)
        elif self.tables and not line.is_comment and self._fits(line):
            for places, columns in self.tables:
                part = Line(line.number, line.cells[places])
                if part.filled:
                    self.found.append(self._under_heading(columns.aligned(part), columns))
        elif not line.is_comment and all(loose := list(map(self._loose, _plays_on(line)))):
            self.found += filter(None, loose)
        else:
            self.sheet.unused.append(line)
            # Another title ends a section that has had its plays.
            if is_title and self.section and len(self.found) > self.found_before_title:
                if self.section != "hard":
                    self.sheet.assumptions.append(
                        f"the title on line {line.number} ends the {self.section} plays"
                    )
                self.section = None
            # After a gap, cells with no number in them head some other table.
            follows_a_play = self.found and self.found[-1].line.number == line.number - 1
            if len(line.filled) > 1 and not re.search(r"\d", line.text) and not follows_a_play:
                self.tables = []

    def _fits(self, line: Line) -> bool:
        """Whether the line is a row of the table, rather than a note under it or another table's heading."""
        places, columns = self.tables[0]
        part = Line(line.number, line.cells[places])
        hand = columns.text(part, "hand")
        is_hand = len(unknown_words(hand)) <= 1 + bool(VERSUS.search(hand))
        is_hand = is_hand or bool(read_upcard(columns.text(part, "up")))
        has_play = bool(re.search(r"\d", line.text) or INSURANCE.search(tidy(hand)))
        return len(line.filled) > 1 and has_play and is_hand

    def _under_heading(self, line: Line, columns: Columns) -> WrittenIndex:
        hand, section = columns.hand(line, self.section)
        columns.leave_the_rest(line, self.sheet)
        rule = rule_under(line, columns, is_insurance=bool(INSURANCE.search(tidy(hand))))
        basic, below = columns.text(line, "basic"), columns.text(line, "below")
        return WrittenIndex(line, section, hand, columns.text(line, "up"), rule, basic, below)

    def _loose(self, line: Line) -> WrittenIndex | None:
        """A line with no heading: `16,T,0,stand`, `16v10: stand at 0+` or `Split tens vs 6 at +4`."""
        cells = line.filled
        notes = next((at for at in range(3, len(cells)) if len(unknown_words(cells[at])) > 1), len(cells))
        text = re.sub(
            r"^(?:\d+[.)]|[-+•]) ", "", tidy(" ; ".join(cell.replace(" - ", " ; ") for cell in cells[:notes]))
        )
        plain = re.sub(r"\([^()]*\)", "", text)
        if not re.search(r"\d", plain) or len(unknown_words(plain)) > 1 or not (parts := _parted(text)):
            return None
        is_prose = unknown_words(plain) and len(cells) < 3 and not plain[0].isdecimal()
        if is_prose or not re.search(r"\d", parts[2]):
            return None
        for place in range(notes, len(cells)):
            self.sheet.leave_column(place, "")
        return WrittenIndex(line, self.section, *parts, is_loose=True)


def _plays_on(line: Line) -> list[Line]:
    """Wide gaps may part several plays on one line."""
    if len(VERSUS.findall(line.text)) < 2:
        return [line]
    return [Line(line.number, [text]) for text in re.split(r"\s{3,}", line.text)]


def _parted(text: str) -> tuple[str, str, str] | None:
    """The hand, the upcard and the rule."""
    if INSURANCE.search(text):
        return (
            "insurance",
            "A",
            re.sub(rf"(?:{VERSUS.pattern}|(?<=[ ;]))(?:a|ace|11(?= ; .*\d))\b", " ", text),
        )
    lead = re.match(rf"{MOVE_WORD.pattern}(?: down)?(?: on| with)?[ :;]*", text)
    move, text = (lead[1], text[lead.end() :]) if lead else ("", text)
    if match := re.fullmatch(rf"(.+?){VERSUS.pattern}(?:dealer |an? (?=\w))?({_CARD})\b(.*)", text):
        return match[1].strip(" ;").replace(" ; ", ","), match[2], f"{match[3]} ; {move}"
    # The count is the last number, and the upcard is the word before it and its sign.
    words = list(re.finditer(r"[^\s;,]+(?:,0+\b)?", text))
    counts = [place for place, word in enumerate(words) if NUMBER.search(word[0].replace("tc", " "))]
    ups = [place for place in range(1, max(counts, default=0)) if re.search(r"\w", words[place][0])]
    ups = [place for place in ups if read_upcard(words[place][0]) or not _is_rule_word(words[place][0])]
    if not ups or not (move or any(read_wishes(word[0]) for word in words) or len(words) == 4):
        return None
    up = words[ups[-1]]
    return text[: up.start()].strip(" ;,").replace(" ; ", ","), up[0], f"{text[up.end() :]} ; {move}"


def _is_rule_word(word: str) -> bool:
    return not unknown_words(word) and not re.search(r"\d", word)


def _without_numbering(lines: list[Line]) -> list[Line]:
    """With no heading to say so, a first column that counts the lines from 1 holds no hands."""
    numbered = [line for line in lines if len(line.cells) > 2 and line.cell(0).rstrip(".").isdecimal()]
    numbers = [line.cell(0).rstrip(".") for line in numbered]
    if any(map(read_headings, lines)) or numbers != [str(count + 1) for count in range(len(numbers))]:
        return lines
    return [Line(line.number, line.cells[1:]) if line in numbered else line for line in lines]


def _in_grid(sheet: Sheet) -> Iterator[WrittenIndex]:
    """A chart with counts such as `4+` in some of its cells."""
    rows = grid_rows(sheet)
    for row in rows:
        for up, text in row.cells:
            if re.search(r"\d", text):
                yield WrittenIndex(
                    row.line, row.section or named_section(sheet), row.label, value_name(up), text
                )
            elif text.strip("-. "):
                sheet.omissions.append("the cells with no count" if read_wishes(text) else quoted(text))
