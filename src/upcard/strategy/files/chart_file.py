"""Reading a player's own chart."""

import re
from collections.abc import Iterator, Sequence

from upcard.arguments import require
from upcard.errors import Tell, UnreadableError, quoted
from upcard.files import FilePath
from upcard.rules.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.files.assembly import TEMPLATE, WrittenCell, assemble
from upcard.strategy.files.chart_rows import placed, written_rows
from upcard.strategy.files.grids import WrittenRow
from upcard.strategy.files.hands import Hands
from upcard.strategy.files.key import Key
from upcard.strategy.files.labels import read_rows
from upcard.strategy.files.moves import read_wishes
from upcard.strategy.files.sheet import Sheet, report
from upcard.strategy.files.sources import file_paths, read_sheets
from upcard.strategy.rows import UPCARDS, Cell

MAX_FILES = 20
_NOT_HANDS = re.compile(r"(bj|blackjack|natural|insurance|ins|bust(ed)?|a|ace|>21|22\+)( ?\(.*\))?")


def read_chart(path: FilePath | Sequence[FilePath], rules: Rules, *, tell: Tell | None = None) -> Chart:
    """A chart from a text file or workbook, or from several that each hold a part.

    The rules settle codes such as `Ph`. `tell` is given a sentence for whatever is assumed or left out;
    without it, data that is left out raises a warning.
    """
    paths = file_paths(path)
    if not 1 <= len(paths) <= MAX_FILES:
        raise UnreadableError(f"A chart is read from 1 to {MAX_FILES} files, not {len(paths)}.")
    require("rules", rules, Rules)
    if not (tell is None or callable(tell)):
        raise UnreadableError(f"tell must be a function, such as print, not {quoted(tell)}.")

    files = [read_sheets(each) for each in paths]
    tables = {sheet: written_rows(sheet) for sheets in files for sheet in sheets}
    key = Key(tables)
    cells = {sheet: list(_cells(sheet, rows, key)) for sheet, rows in tables.items()}
    has_key = {sheet for sheet in tables if sheet.lines and not sheet.unused}
    for each, sheets in zip(paths, files, strict=True):
        is_part = any(cells.values()) and has_key.issuperset(sheets)
        if not is_part and not any(cells[sheet] for sheet in sheets):
            raise UnreadableError(f"{each}: No chart was found. {_why_not(sheets, tables)} {TEMPLATE}")
    chart = assemble([cell for found in cells.values() for cell in found], rules, ", ".join(map(str, paths)))
    report(tables, tell)
    return chart


def _cells(sheet: Sheet, rows: list[WrittenRow], key: Key) -> Iterator[WrittenCell]:
    def decoded(row: WrittenRow) -> WrittenRow:
        return row._replace(
            cells=[(up, key.wishes(text, sheet, row.line.number) or "") for up, text in row.cells]
        )

    # A table with next to no moves is of something else: card tags, or chances.
    with_moves = {row.table for row in map(decoded, rows) if any(wishes for _, wishes in row.cells)}
    sheet.unused += [row.line for row in rows if row.table not in with_moves]
    rows = [row for row in rows if row.table in with_moves]
    read = placed(list(map(decoded, rows)), sheet)
    hands = Hands(sheet, [(row.label, row.section) for row in read])
    for written, row in zip(rows, read, strict=True):
        wishes = [wishes for _, wishes in row.cells]
        # Aces that split are a pair, even among the soft hands.
        is_aces = row.label == "12" or read_rows(row.label) == read_rows("AA")
        splits_aces = row.section == "soft" and is_aces and {"P", "Y"} & set(wishes)
        covered = read_rows("AA") if splits_aces else hands.chart_rows(row.label, row.section)
        if (
            covered is None
            and 2 * sum(map(bool, wishes)) > len(wishes)
            and not _NOT_HANDS.fullmatch(row.label)
        ):
            with sheet.at(row.line):
                raise UnreadableError(_not_a_hand(written.label))
        # A hand of 21 has no choice to make, so its row may say anything.
        covered = [each for each in covered or () if each.number < 21 or all(wishes)]
        if not covered:
            sheet.unused.append(row.line)
        for each in covered:
            for (up, text), wish in zip(written.cells, wishes, strict=True):
                yield WrittenCell(Cell(each, up), text, wish, row.section == "surrender", sheet, row.line)


def _not_a_hand(label: str) -> str:
    if not label or read_wishes(label):
        return f"the row has no label to say which hand it is for. {TEMPLATE}"
    return f"{quoted(label)} is not a hand. Write it like 16, 17+, A7, soft 18 or 8,8."


def _why_not(sheets: list[Sheet], tables: dict[Sheet, list[WrittenRow]]) -> str:
    lines = [line for sheet in sheets for line in sheet.lines]
    if not lines:
        return "It is empty."
    if lines[0].text.startswith(("{", "[")):
        return "It looks like JSON, whose layout cannot be guessed."
    texts = [text for sheet in sheets for row in tables[sheet] for _, text in row.cells if text]
    wide = [line.text.replace(",", " ").split()[-10:] for line in lines]
    wide = [words for words in wide if len(words) == len(UPCARDS)]
    if any(all(map(read_wishes, words)) for words in wide):
        return "Its moves have no labels: it needs a heading row of upcards, and a hand before each row."
    texts = texts or [word for words in wide if all(map(str.isdecimal, words)) for word in words][10:]
    if texts and all(re.fullmatch(r"\d", text) for text in texts):
        return "Its moves are digits, which cannot be guessed. Add a key, such as `0 = stand, 1 = hit`."
    if texts:
        return f"Its cells, such as {quoted(texts[0])}, are not moves. Write H, S, D, P or R, or add a key."
    return "It needs a heading row of the dealer's upcards (2 to 10 and A) over one row for each hand."
