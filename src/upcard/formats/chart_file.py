"""Reading a player's own chart."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby

from upcard.arguments import require
from upcard.errors import Tell, UnreadableError, quoted
from upcard.files import FilePath
from upcard.formats.chart_assembly import TEMPLATE, Draft, WrittenCell
from upcard.formats.sheets.columns import FIRST_ROLES, LAST_ROLES, Columns
from upcard.formats.sheets.hands import not_a_hand, placed, with_hands
from upcard.formats.sheets.key import Key
from upcard.formats.sheets.labels import VERSUS, read_rows, read_upcards
from upcard.formats.sheets.moves import read_letters
from upcard.formats.sheets.sheet import Line, Sheet, line_numbers, report
from upcard.formats.sheets.sources import file_paths, read_sheets
from upcard.formats.sheets.tables import TableFinder, WrittenRow
from upcard.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Cell

MAX_FILES = 20
_ROLES = FIRST_ROLES | {"move": r"action|move|decision|code|strategy|play$|fallback|otherwise"} | LAST_ROLES
_OF_COUNTS = re.compile(r"deviation|indices|index|illustrious|\bcounts?\b|\btc\b", re.I)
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
    written = {sheet: TableFinder(sheet, _read_headings, _read_loose).find() for sheet in chain(*files)}
    key = Key(written)
    draft, spares = Draft(rules), list[list[WrittenRow]]()
    for each, sheets in zip(paths, files, strict=True):
        tables = [table for sheet in sheets for table in _tables(written[sheet], key)]
        is_key = any(written.values()) and all(sheet.lines and not sheet.unused for sheet in sheets)
        if not tables and not is_key:
            raise UnreadableError(f"{each}: No chart was found. {_why_not(sheets, written)} {TEMPLATE}")
        for place, table in enumerate(sorted(tables, key=_is_of_counts)):
            is_spare = place > 0 and draft.is_whole()
            _add(draft, table, is_spare=is_spare)
            spares += [table] if is_spare and not _is_of_counts(table) else []
    chart = draft.chart(", ".join(map(str, paths)), files[0][0])
    _refuse_another_chart(chart, spares, rules)
    report(written, tell)
    return chart


def _read_headings(line: Line) -> list[Columns]:
    columns = Columns.of(line, _ROLES)
    has_upcard = columns.roles["up"] or VERSUS.search(columns.text(line, "hand"))
    return [columns] if has_upcard and columns.roles["hand"] and columns.roles["move"] else []


def _read_loose(line: Line) -> list[tuple[str, str, str]]:
    """A hand, an upcard and a move. `14,10,3,surrender` has two hands, and so is an index."""
    words = line.filled if len(line.filled) > 1 else line.text.split()
    *labels, up, move = words if len(words) in (3, 4) else ["", ""]
    rows = read_rows(label := ",".join(labels)) or read_rows(label := " ".join(labels))
    is_cell = read_upcards(up) and ((rows and move.isalnum()) or read_letters(move))
    return [(label, up, move)] if is_cell and (len(labels) == 1 or len(rows or ()) == 1) else []


def _tables(rows: list[WrittenRow], key: Key) -> list[list[WrittenRow]]:
    rows = [row._replace(letters=[key.letters(text, row) for _, text in row.cells]) for row in rows]
    # A table with no moves is of something else: card tags, or chances.
    with_moves = {row.table for row in rows if any(row.letters) or not row.cells}
    has_grid, wanted = any(row.in_grid and row.table in with_moves for row in rows), []
    for row in rows:
        is_text = row.problem and row.cells and not any(row.letters)
        if row.table in with_moves and row.in_grid == has_grid and not is_text:
            wanted.append(row)
        # Beside a grid, a list is some example or exception, unless it says when to surrender.
        elif not row.problem and row.letters[0].startswith("R") and read_rows(row.label):
            wanted.append(row._replace(section="surrender"))
        else:
            row.sheet.unused.append(row.line)
    tables = groupby(with_hands(list(placed(wanted))), lambda row: (row.table, row.section))
    return [list(table) for _, table in tables]


def _is_of_counts(rows: list[WrittenRow]) -> bool:
    """Whether the table's title, its sheet's name or its cells speak of the count."""
    titles = [title for title in (rows[0].title, *rows[0].sheet.titles[:-1]) if len(title.split()) <= 8]
    cells = (cell for row in rows for cell in zip(row.cells, row.letters, strict=True))
    has_counts = any(re.search(r"\d", text) for (_, text), letters in cells if not letters)
    return has_counts or any(map(_OF_COUNTS.search, titles))


def _add(draft: Draft, rows: list[WrittenRow], *, is_spare: bool) -> None:
    """A spare table is left out if it does not fit, unless it is plainly a further part of the chart."""
    sheet, assumed = rows[0].sheet, len(rows[0].sheet.assumptions)
    table = f"the table on {line_numbers({row.line.number for row in rows})}"
    if is_spare and _is_of_counts(rows):
        sheet.omissions.append(f"{table}, which goes by the count")
        return
    try:
        draft.add([cell for row in rows for cell in _cells(row)])
    except UnreadableError as error:
        if not is_spare or rows[0].section == "surrender" or re.search(r"free|doubled|cards", rows[0].label):
            raise
        del sheet.assumptions[assumed:]
        cause = str(error).removeprefix(f"{sheet.name}: ").split(". ")[0]
        sheet.omissions.append(f"{table}, which does not fit the chart before it ({cause})")


def _refuse_another_chart(chart: Chart, spares: list[list[WrittenRow]], rules: Rules) -> None:
    """Two whole charts that differ may be for two tables, and only the player knows which is meant."""
    drafts: list[tuple[Draft, WrittenRow]] = []
    scratch = Sheet("", (), [])  # Takes the notes, since these tables have had theirs.
    for rows in spares:
        # A table goes on from those before it if it can, and otherwise may be the start of a chart.
        for draft, first in [*drafts[-1:], (Draft(rules), rows[0])]:
            with suppress(UnreadableError):
                draft.add([cell for row in rows for cell in _cells(row._replace(sheet=scratch))])
                drafts += [(draft, first)] if first is rows[0] else []
                break
    for draft, first in drafts:
        if draft.is_whole() and draft.chart(first.sheet.name, scratch) != chart:
            with first.sheet.at(first.line):
                raise UnreadableError(
                    "a second whole chart starts here, and differs from the first. "
                    "Keep the one for your table, or give each a file of its own."
                )


def _cells(row: WrittenRow) -> Iterator[WrittenCell]:
    # Aces that split are a pair, even among the soft hands.
    is_aces = row.label == "12" or read_rows(row.label) == read_rows("AA")
    splits_aces = row.section == "soft" and is_aces and {"P", "Y"} & set(row.letters)
    covered = read_rows("AA") if splits_aces else row.hands
    has_moves = 2 * sum(map(bool, row.letters)) > len(row.letters)
    if (row.problem or (covered is None and has_moves)) and not _NOT_HANDS.fullmatch(row.label):
        with row.sheet.at(row.line):
            raise UnreadableError(row.problem or not_a_hand(row.label))
    # A hand of 21 has no choice to make, so its row may say anything.
    covered = [each for each in covered or () if each.number < 21 or all(row.letters)]
    if not covered:
        row.sheet.unused.append(row.line)
    for each in covered:
        for (up, text), letters in zip(row.cells, row.letters, strict=True):
            yield WrittenCell(Cell(each, up), text, letters, row)


def _why_not(sheets: list[Sheet], tables: dict[Sheet, list[WrittenRow]]) -> str:
    lines = [line for sheet in sheets for line in sheet.lines]
    if not lines:
        return "It is empty."
    if lines[0].text.startswith(("{", "[")):
        return "It looks like JSON, whose layout cannot be guessed."
    texts = [text for sheet in sheets for row in tables[sheet] for _, text in row.cells if text]
    if texts:
        return f"Its cells, such as {quoted(texts[0])}, are not moves. Add a key like `0 = stand, 1 = hit`."
    return "It needs a heading row of the dealer's upcards (2 to 10 and A), and a hand before each row."
