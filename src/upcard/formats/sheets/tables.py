"""Finds the rows of a sheet's tables: grids under a heading of upcards, and lists of one play a line."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from upcard.errors import UnreadableError, located, quoted
from upcard.formats.sheets.columns import Columns
from upcard.formats.sheets.labels import AGAINST, mentioned_section, read_rows, read_section, read_upcards
from upcard.formats.sheets.layouts import Heading, is_row, parted, read_heading, read_label, straightened
from upcard.formats.sheets.moves import is_key_word, read_key, read_letters, tidy
from upcard.formats.sheets.sheet import MAX_CELLS, Line, Sheet, too_large
from upcard.strategy.rows import Row

_CAPTION = re.compile(r"((dealer|player|your|up|card|upcard|hand|shows|showing|s)\b\W*)+")
_FOR_THE_WHOLE_ROW = re.compile(r"always \w+( down)?|never split|((treat|play) )?(as|like) (hard )?\d+")


class WrittenRow(NamedTuple):
    """A hand as the file has it, and its text for each upcard. `table` numbers its heading and part."""

    sheet: Sheet
    line: Line
    table: tuple[int, int]
    title: str
    section: str | None
    label: str
    cells: list[tuple[int, str]]
    # A row is in a grid, or in a list under `columns`, or else loose, when it may turn out to be prose.
    in_grid: bool = False
    columns: Columns | None = None
    # Why the row cannot be read, which matters only if it is wanted.
    problem: str = ""
    # Read later: each cell's letters, and the rows of a chart that the label covers, if it is a hand.
    letters: Sequence[str] = ()
    hands: list[Row] | None = None


@dataclass
class TableFinder:
    """Charts and indices differ in what heads a list, and in a loose line's hands, upcards and texts.

    Whatever stands around the tables is added to the sheet's unused lines.
    """

    sheet: Sheet
    read_headings: Callable[[Line], list[Columns]]
    read_loose: Callable[[Line], list[tuple[str, str, str]]]
    rows: list[WrittenRow] = field(default_factory=list)
    grid: Heading | None = None
    lists: list[Columns] = field(default_factory=list)
    table: int = 0
    part: int = 0
    cells: int = 0
    title: str = ""
    section: str | None = None
    # Whether a section's title has come since the last row, to name the next table.
    is_titled: bool = False

    def find(self) -> list[WrittenRow]:
        for lines in straightened(self.sheet):
            self.grid, self.is_titled = None, False
            for before, line in pairwise([Line(0, []), *lines]):
                if heading := read_heading(line) or self._short_heading(line):
                    self._start_grid(heading, before)
                elif not AGAINST.search(tidy(line.text)) and (lists := self.read_headings(line)):
                    self._end_grid()
                    self.lists, self.table, self.title = lists, self.table + 1, line.text
                    self.section = mentioned_section(lists[0].text(line, "hand")) or self.section
                elif section := _titled_section(line, before):
                    self.section, self.is_titled = section, True
                    self.table, self.title = self.table + 1, line.text
                elif line.is_comment or not (self._in_grid(line) or self._in_list(line) or self._loose(line)):
                    self._leave(line)
        return self.rows

    def _start_grid(self, heading: Heading, before: Line) -> None:
        self.grid, self.lists, self.table = heading, [], self.table + 1
        if not self.is_titled:
            is_text = self.sheet.unused[-1:] == [before] and not any(read_key(before.cells))
            section = mentioned_section(before.text) if is_text else None
            self.section = None if section == "surrender" and len(before.text) > 40 else section
        self.section = mentioned_section(heading.corner) or self.section
        if any(read_key(heading.margin)):
            self.sheet.unused.append(Line(heading.line.number, heading.margin))

    def _end_grid(self) -> None:
        if self.grid and not self.is_titled:
            self.section = None
        self.grid = None

    def _short_heading(self, line: Line) -> Heading | None:
        """A surrender table often has only the few upcards that matter."""
        heading = read_heading(line, fewest=1)
        title = self.section if self.is_titled else None if self.rows else self.sheet.named_section
        if not heading or heading.margin or re.search(r"(?i)\d|ins", heading.corner):
            return None
        return heading if (read_section(heading.corner) or title) == "surrender" else None

    def _in_grid(self, line: Line) -> bool:
        is_key = any(read_key(line.cells)) and not any(map(read_rows, line.filled))
        if not self.grid or is_key or tidy(line.filled[0]).strip(":") in ("key", "legend"):
            return False
        try:
            labels, texts, margin = parted(line, self.grid)
        except UnreadableError as error:
            return self._add(line, self.section, "", [], in_grid=True, problem=str(error))
        section, label = read_label(labels, self.section)
        if not any(texts[1:]) and _FOR_THE_WHOLE_ROW.fullmatch(tidy(texts[0])):
            texts = [texts[0] if read_letters(texts[0]) else "N"] * len(texts)
        elif not is_row(label, texts, section):
            return False
        self.section = section
        if any(read_key(list(margin.values()))) or all(map(is_key_word, margin.values())):
            self.sheet.unused += [Line(line.number, list(margin.values()))] if margin else []
            margin = {}
        spare = [cell for cell in labels if not (cell in label or cell.isdecimal() or read_section(cell))]
        for place in [*margin, *map(line.cells.index, spare)]:
            self.sheet.leave_column(place, self.grid.line.cell(place))
        groups = zip(self.grid.columns.values(), texts, strict=True)
        cells = [(up, text) for ups, text in groups for up in ups]
        return self._add(line, section, label, cells, in_grid=True)

    def _in_list(self, line: Line) -> bool:
        if not (self.lists and self.lists[0].fits(line)):
            return False
        for columns in self.lists:
            if (part := columns.own_part(line)).filled:
                columns.leave_the_rest(part, self.sheet)
                try:
                    play = columns.play(part, self.section)
                except UnreadableError as error:
                    self._add(part, self.section, "", [], columns=columns, problem=str(error))
                else:
                    self._add_play(part, *play, columns.text(part, "move"), columns=columns)
        return True

    def _loose(self, line: Line) -> bool:
        plays = self.read_loose(line)
        for label, up, text in plays:
            if label != "insurance":
                self._end_grid()
            self._add_play(line, self.section, label, up, text)
        return bool(plays or _CAPTION.fullmatch(tidy(line.text)))

    def _add_play(self, line: Line, section: str | None, label: str, up: str, text: str, **more: Any) -> None:
        cells = [(each, text) for each in read_upcards(up)]
        problem = "" if cells else f"{quoted(up)} is not an upcard. Write 2 to 10, or A."
        self._add(line, section, label, cells or [(0, text)], problem=problem, **more)

    def _add(self, line: Line, *written: Any, **more: Any) -> bool:
        row = WrittenRow(self.sheet, line, (self.table, self.part), self.title, *written, **more)
        self.rows.append(row)
        self.is_titled = False
        # A cell for `2-6` in a row for `13-16` is twenty cells' work.
        self.cells += len(row.cells) * len(read_rows(row.label) or [row.label])
        if self.cells > MAX_CELLS:
            with located(self.sheet.name):
                raise too_large(line.number)
        return True

    def _leave(self, line: Line) -> None:
        """A line that is no row ends a table, though the next may go on under the same heading."""
        self.sheet.unused.append(line)
        self.part, self.title = self.part + 1, line.text
        # Another title ends a list's section, once that has had its plays.
        is_title = len(line.filled) == 1 and (line.is_comment or len(line.text.split()) <= 3)
        if is_title and self.section not in (None, "hard") and not (self.grid or self.is_titled):
            self.sheet.assumptions.append(f"the title on line {line.number} ends the {self.section} plays")
            self.section = None
        if line.text.startswith("##") and (self.grid or not self.rows):
            self.is_titled = False
        # After a gap, cells with no number in them head some other table.
        follows_a_row = self.rows and self.rows[-1].line.number == line.number - 1
        if len(line.filled) > 1 and not re.search(r"\d", line.text) and not follows_a_row:
            self.lists = []


def _titled_section(line: Line, before: Line) -> str | None:
    # `Split` under `Double` is part of a key, not a title.
    is_key = any(read_key(line.cells)) or (read_letters(before.text) and read_letters(line.text))
    words = list(dict.fromkeys(line.filled))
    if is_key or AGAINST.search(tidy(line.text)) or any(map(read_rows, words)):
        return None
    is_heading = line.text.startswith("##") or (line.is_comment and len(line.text) <= 40)
    return read_section(" ".join(words)) or (mentioned_section(line.text) if is_heading else None)
