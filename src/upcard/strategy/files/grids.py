"""Finds the rows of a sheet's grids: tables with a heading of upcards."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from upcard.strategy.files.alignment import parted
from upcard.strategy.files.columns import LAST_ROLES, Columns
from upcard.strategy.files.hands import named_section
from upcard.strategy.files.labels import mentioned_section, read_rows, read_section
from upcard.strategy.files.layouts import FEWEST_UPCARDS, Heading, read_heading, straightened
from upcard.strategy.files.moves import is_key_word, read_key, read_wishes, tidy
from upcard.strategy.files.sheet import Line, Sheet


class WrittenRow(NamedTuple):
    """A hand as the file has it, and the text under each upcard. Rows of one table share its number."""

    line: Line
    label: str
    section: str | None
    cells: list[tuple[int, str]]
    table: int = 0


def grid_rows(sheet: Sheet) -> list[WrittenRow]:
    """Whatever stands around the grids is added to the sheet's unused lines."""
    reader = _GridReader(sheet)
    for block in straightened(sheet):
        reader.read(block)
    return reader.rows


@dataclass
class _GridReader:
    sheet: Sheet
    rows: list[WrittenRow] = field(default_factory=list)
    heading: Heading | None = None
    section: str | None = None
    # Whether a title has come since the last row, to name the next table.
    titled: bool = False
    table: int = 0

    def read(self, lines: list[Line]) -> None:
        self.heading, self.titled = None, False
        before = None
        for line in lines:
            if heading := read_heading(line) or self._short_heading(line):
                self._start_table(heading, before)
            elif section := self._title(line, before):
                self.section, self.titled = section, True
                self.table += 1
            elif _heads_a_list(line):
                self.heading = None
                self.sheet.unused.append(line)
            elif not self._read_row(line) and not _is_caption(line):
                self.sheet.unused.append(line)
            before = line

    def _start_table(self, heading: Heading, before: Line | None) -> None:
        self.heading = heading
        self.table += 1
        if cornered := mentioned_section(heading.corner):
            self.section = cornered
        elif not self.titled:
            is_text = before and self.sheet.unused[-1:] == [before] and not any(read_key(before.cells))
            self.section = mentioned_section(before.text) if before and is_text else None
            if self.section == "surrender" and before and len(before.text) > 40:
                self.section = None
        margin = heading.line.cells[max(heading.columns) + 1 :]
        if any(read_key(margin)):
            self.sheet.unused.append(Line(heading.line.number, margin))

    def _title(self, line: Line, before: Line | None) -> str | None:
        # `Split` under `Double` is part of a key, not a title.
        if any(read_key(line.cells)) or (before and read_wishes(before.text) and read_wishes(line.text)):
            return None
        if line.is_comment and not read_section(line.text) and line.text.startswith("##"):
            self.titled = False
            return mentioned_section(line.text)
        words = list(dict.fromkeys(line.filled))
        return None if any(map(read_rows, words)) else read_section(" ".join(words))

    def _short_heading(self, line: Line) -> Heading | None:
        """A surrender table often has only the few upcards that matter."""
        heading = read_heading(line, fewest=1)
        if (
            not heading
            or re.search(r"\d", heading.corner)
            or max(heading.columns) + 1 < len(heading.line.cells)
        ):
            return None
        title = read_section(heading.corner) or (self.section if self.titled else None)
        if not self.rows and not title:
            title = named_section(self.sheet)
        return heading if title == "surrender" else None

    def _read_row(self, line: Line) -> bool:
        if not self.heading or line.is_comment or tidy(line.filled[0]).strip(":") in ("key", "legend"):
            return False
        with self.sheet.at(line):
            labels, texts, margin = parted(line, self.heading)
        filled = list(filter(None, texts))
        section, labels = _beside(labels)
        label = _label(labels, section or self.section)
        if len(filled) == 1 and _speaks_for_the_row(filled[0]) and texts[0]:
            texts = ["N" if read_wishes(filled[0]) is None else filled[0]] * len(texts)
        elif not _is_row(label, filled, len(texts), section or self.section):
            return False
        if section and section != self.section:
            self.section = section
            self.table += 1
        if any(read_key(list(margin.values()))) or all(map(is_key_word, margin.values())):
            self.sheet.unused += [Line(line.number, list(margin.values()))] if margin else []
        else:
            for place in margin:
                self.sheet.leave_column(place, self.heading.line.cell(place))
        for place, cell in enumerate(line.cells[: min(self.heading.columns)]):
            if cell in labels and cell not in label and not cell.isdecimal():
                self.sheet.leave_column(place, self.heading.line.cell(place))
        ups = self.heading.columns.values()
        cells = [(up, text) for group, text in zip(ups, texts, strict=True) for up in group]
        self.rows.append(WrittenRow(line, label, self.section, cells, self.table))
        self.titled = False
        return True


def _is_caption(line: Line) -> bool:
    """Such as `Dealer's upcard`, over the heading."""
    return bool(
        re.fullmatch(r"((dealer|player|your|up|card|upcard|hand|shows|showing|s)\b\W*)+", tidy(line.text))
    )


def _heads_a_list(line: Line) -> bool:
    return Columns.of(line, LAST_ROLES).roles.keys() == LAST_ROLES.keys() and not _is_caption(line)


def _speaks_for_the_row(text: str) -> bool:
    return bool(
        re.fullmatch(r"always \w+( down)?|never split|((treat|play) )?(as|like) (hard )?\d+", tidy(text))
    )


def _is_row(label: str, filled: list[str], width: int, section: str | None) -> bool:
    """Not a footnote, a line of a key, or prose with commas in it."""
    moves = sum(bool(read_wishes(text)) for text in filled)
    if read_rows(label, section) is not None and (moves or section == "surrender"):
        return width < FEWEST_UPCARDS or len(filled) > 1 or section == "surrender" or len(filled[0]) <= 3
    return 2 * sum(len(text.split()) == 1 for text in filled) > width or 2 * moves > width


def _beside(labels: list[str]) -> tuple[str | None, list[str]]:
    """The section that is written beside a row's hand, and the labels without it."""
    for place, cell in enumerate(labels):
        if len(labels) > 1 and not read_rows(cell) and (section := read_section(cell)):
            return section, labels[:place] + labels[place + 1 :]
    return None, labels


def _label(labels: list[str], section: str | None) -> str:
    """A hand may fill two cells, as A,7 does, or stand beside a row's number or its total."""
    whole = ",".join(labels)
    rows = read_rows(whole, section)
    if len(labels) < 2 or (rows and len(rows) == 1):
        return whole
    hands = [cell for cell in labels if read_rows(cell, section) is not None]
    return next((cell for cell in hands if not cell.isdecimal()), (hands or [whole])[-1])
