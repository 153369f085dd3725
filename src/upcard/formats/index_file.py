"""Reading a player's own indices."""

import re
from collections.abc import Iterable, Iterator

from upcard.errors import Tell, UnreadableError, quoted
from upcard.files import FilePath
from upcard.formats.index_lines import count_under, read_headings, read_loose, without_numbering
from upcard.formats.sheets.hands import not_a_hand, with_hands
from upcard.formats.sheets.index_words import (
    Rule,
    other_counts,
    read_move,
    read_rule,
    take_key,
    unknown_words,
)
from upcard.formats.sheets.labels import INSURANCE
from upcard.formats.sheets.moves import MOVE_WORD, read_letters, tidy
from upcard.formats.sheets.sheet import Sheet, report
from upcard.formats.sheets.sources import file_paths, read_sheets, text_sheet
from upcard.formats.sheets.tables import TableFinder, WrittenRow
from upcard.rules import Move
from upcard.strategy.indices import BUILT_IN, Index, built_in_name
from upcard.strategy.rows import KINDS, Cell, Row

TEMPLATE = """A file to start from:
  hand,up,index,move
  insurance,A,3,insure
  16,T,0,stand
  soft 19,6,1,double
  12,4,<0,hit"""
_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
_MOVE_IN_LABEL = re.compile(rf"^{MOVE_WORD.pattern}(?: down| on| with)*[ :,]+|\(({MOVE_WORD.pattern}.*)\)$")
_Found = dict[tuple[Cell | None, Move], Index]


def read_indices(sources: Iterable[FilePath], *, tell: Tell | None = None) -> tuple[Index, ...]:
    """Built-in sets by name, and files. A later source overrides an earlier one."""
    found: _Found = {}
    for source in file_paths(sources):
        name = built_in_name(source)
        sheets = [text_sheet(BUILT_IN[name], name)] if name else read_sheets(source)
        found |= _read(sheets, source)
        report(sheets, tell)
    return tuple(found.values())


def indices_in(text: str, name: str, *, tell: Tell | None = None) -> tuple[Index, ...]:
    """The indices in some text, such as part of another file. `name` is for messages only."""
    found = _read(sheets := [text_sheet(text, name)], name)
    report(sheets, tell)
    return tuple(found.values())


def _read(sheets: list[Sheet], source: FilePath) -> _Found:
    found: _Found = {}
    signs = {mark: sign for sheet in sheets for mark, sign in take_key(sheet).items()}
    for sheet in sheets:
        sheet.lines = without_numbering(sheet.lines)
        rows = with_hands(list(map(_tidied, TableFinder(sheet, read_headings, read_loose).find())))
        has_table = any(row.in_grid or row.columns for row in rows)
        for row in rows:
            try:
                with sheet.at(row.line):
                    for index in list(_indices(row, signs)):
                        if found.setdefault((index.cell, index.move), index).counts != index.counts:
                            raise UnreadableError("an earlier line gives this play another index. Keep one.")
            except UnreadableError:
                # Beside a table, a loose line may be prose. In a grid, a row such as `Hi-Lo` is no play.
                if row.columns or not has_table or (row.in_grid and not unknown_words(row.label)):
                    raise
                sheet.unused.append(row.line)
        if rows and sheet.named_section not in (None, "hard"):
            sheet.assumptions.append(f"by its name, untitled plays are read as {sheet.named_section} plays")
    if not found:
        is_json = any(sheet.lines[0].text.startswith(("{", "[")) for sheet in sheets if sheet.lines)
        cause = "It looks like JSON, whose layout cannot be guessed." if is_json else "No index was found."
        raise UnreadableError(f"{source}: {cause} {TEMPLATE}")
    return found


def _tidied(row: WrittenRow) -> WrittenRow:
    """With any move in its label, as in `Split tens` or `10,10 (split)`, put with the rest of its rule."""
    label, section = tidy(row.label), row.section or row.sheet.named_section
    if INSURANCE.search(label if row.in_grid or not row.cells else f"{label} {tidy(row.cells[0][1])}"):
        return row._replace(label="insurance")
    if not (move := _MOVE_IN_LABEL.search(label)):
        return row._replace(label=label, section=section)
    cells = [(up, f"{move[1] or move[2]} ; {text}") for up, text in row.cells]
    section = "pairs" if "split" in (move[1], move[3]) else section
    return row._replace(label=label.replace(move[0], "").strip(), section=section, cells=cells)


def _indices(row: WrittenRow, signs: dict[str, str]) -> Iterator[Index]:
    if row.problem and row.label != "insurance":
        raise UnreadableError(row.problem)
    for up, text in row.cells:
        if row.in_grid and not re.search(r"\d", text):
            if text.strip("-. "):
                row.sheet.omissions.append("the cells with no count" if read_letters(text) else quoted(text))
        elif row.label == "insurance":
            yield _insurance(_rule(text, row, signs))
        else:
            hands, rule = _hands(row), _rule(text, row, signs)
            yield from (_index(Cell(hand, up), rule, row) for hand in hands)


def _hands(row: WrittenRow) -> list[Row]:
    label = quoted(row.label)
    if not row.hands or row.hands[0].kind not in KINDS:
        raise UnreadableError(not_a_hand(row.label))
    if len(row.hands) == 2 and re.fullmatch(r"(10|\d)\W+(10|\d)", row.label):
        raise UnreadableError(f"{label} could be two cards or two totals. Write one total a line.")
    return row.hands


def _rule(text: str, row: WrittenRow, signs: dict[str, str]) -> Rule:
    below = ""
    if columns := row.columns:
        if columns.roles["move"] and not text and row.label != "insurance":
            raise UnreadableError("the move is missing. Write hit, stand, double, split or surrender.")
        text, below = f"{count_under(row.line, columns)} ; {text}", read_move(columns.text(row.line, "below"))
    for remark in filter(unknown_words, re.findall(r"\([^()]*\)", text)):
        text = text.replace(remark, " ")
        row.sheet.omissions.append(f"the remark {quoted(remark)}")
    rule = read_rule(text, signs)
    return rule._replace(is_signed=True, otherwise=below) if below else rule


def _insurance(rule: Rule) -> Index:
    if rule.move not in ("", "Y", "N"):
        raise UnreadableError(f"{_MOVES[rule.move]} is not an answer to insurance. Write insure or decline.")
    if rule.move == "N" and not rule.is_signed:
        raise _which_side(Move.DECLINE, rule.counts.start)
    return Index(None, Move.INSURE, other_counts(rule.counts) if rule.move == "N" else rule.counts)


def _index(cell: Cell, rule: Rule, play: WrittenRow) -> Index:
    basic = tidy(play.columns.text(play.line, "basic")) if play.columns else ""
    upwards = max(rule.counts, other_counts(rule.counts), key=lambda counts: counts.start)
    if not rule.move:
        play.sheet.assumptions.append(
            "where no move is given, higher counts split a pair, stand on hard 12 and up, "
            "double anything else, or surrender under that title"
        )
        return Index(cell, Move.SURRENDER if play.section == "surrender" else _usual_move(cell), upwards)
    move = _move(rule.move, cell.row, play.section)
    # Low counts call for a hit, unless against a surrender, and for a stand where the chart stakes more.
    backs_off = move is Move.STAND and re.match(r"d|p|sp", basic) and rule.counts.start <= 0
    if not rule.is_signed and ((move is Move.HIT and rule.otherwise != "R") or backs_off):
        if not basic:
            raise _which_side(move, rule.counts.start)
        play.sheet.assumptions.append("a move more timid than the basic play is made below its index")
        rule = rule._replace(counts=other_counts(rule.counts))
    if not rule.otherwise:
        return Index(cell, move, rule.counts)
    other = _move(rule.otherwise, cell.row, play.section)
    return Index(cell, move, upwards, other) if rule.counts == upwards else Index(cell, other, upwards, move)


def _usual_move(cell: Cell) -> Move:
    kind, total = cell.row.kind, cell.row.number
    if kind == "pairs":
        return Move.DOUBLE if total == 5 else Move.SPLIT
    stands = total >= 12 if kind == "hard" else total >= 18 and cell.up not in range(2, 7)
    return Move.STAND if stands else Move.DOUBLE


def _move(letter: str, row: Row, section: str | None) -> Move:
    if letter == "Y" and (section == "surrender" or row.kind == "pairs"):
        letter = "R" if section == "surrender" else "P"
    if letter not in _MOVES:
        raise UnreadableError(f"yes or no is not a move. Write {', '.join(_MOVES.values())}.")
    if letter == "P" and row.kind != "pairs":
        raise UnreadableError(f"{row} cannot split. Write a pair, such as TT.")
    return _MOVES[letter]


def _which_side(move: Move, count: int) -> UnreadableError:
    return UnreadableError(f"{move} at {count} could mean above or below it. Write <{count} or >={count}.")
