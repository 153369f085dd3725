"""Reading a player's own indices."""

import re
from collections.abc import Iterable

from upcard.errors import Tell, UnreadableError, quoted
from upcard.files import FilePath
from upcard.rules.hand import Move
from upcard.strategy.files.hands import Hands, named_section
from upcard.strategy.files.index_rows import WrittenIndex, written_indices
from upcard.strategy.files.index_words import INSURANCE, VERSUS, Rule, read_move, read_rule, unknown_words
from upcard.strategy.files.labels import read_upcards
from upcard.strategy.files.moves import MOVE_WORD, tidy
from upcard.strategy.files.sheet import Sheet, report
from upcard.strategy.files.sources import file_paths, read_sheets, text_sheet
from upcard.strategy.indices import BUILT_IN, Index, built_in_name
from upcard.strategy.ramp import MAX_COUNT
from upcard.strategy.rows import Cell, Row

TEMPLATE = """A file to start from:
  hand,up,index,move
  insurance,A,3,insure
  16,T,0,stand
  soft 19,6,1,double
  12,4,<0,hit"""
_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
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
    sheet = text_sheet(text, name)
    sheet.titles = ()
    found = _read([sheet], name)
    report([sheet], tell)
    return tuple(found.values())


def _read(sheets: list[Sheet], source: FilePath) -> _Found:
    found: _Found = {}
    for sheet in sheets:
        plays = list(map(_with_upcard, written_indices(sheet)))
        hands = Hands(sheet, [(play.hand, play.section) for play in plays])
        has_table = not all(play.is_loose for play in plays)
        for play in plays:
            try:
                with sheet.at(play.line):
                    _add(found, _indices(play, hands, sheet))
            except UnreadableError:
                if not (play.is_loose and has_table):
                    raise
                sheet.unused.append(play.line)
        if plays and (named := named_section(sheet)) not in (None, "hard"):
            sheet.assumptions.append(f"by its name, untitled plays are read as {named} plays")
    if not found:
        is_json = any(sheet.lines[0].text.startswith(("{", "[")) for sheet in sheets if sheet.lines)
        cause = "It looks like JSON, whose layout cannot be guessed." if is_json else "No index was found."
        raise UnreadableError(f"{source}: {cause} {TEMPLATE}")
    return found


def _add(found: _Found, indices: list[Index]) -> None:
    for index in indices:
        if found.setdefault((index.cell, index.move), index).counts != index.counts:
            raise UnreadableError("an earlier line gives this play another index. Keep one.")


def _with_upcard(play: WrittenIndex) -> WrittenIndex:
    """Part `16 vs 10`, and move any remark such as `(split)` or `(soft)` to where it is read."""
    hand, up, rule = tidy(play.hand), play.up, play.rule
    if INSURANCE.search(hand) or INSURANCE.search(tidy(rule)):
        return play._replace(hand="insurance")
    if move := re.search(rf"^{MOVE_WORD.pattern}(?: on)? |\({MOVE_WORD.pattern}\)$", hand):
        hand, rule = hand.replace(move[0], "").strip(), f"{rule} ; {move[1] or move[2]}"
        play = play._replace(section="pairs") if "split" in move[0] else play
    if not up:
        hand, up = [*VERSUS.split(hand, maxsplit=1), ""][:2]
    return play._replace(hand=hand.strip(" _-"), up=up.strip(), rule=rule)


def _indices(play: WrittenIndex, hands: Hands, sheet: Sheet) -> list[Index]:
    if play.hand == "insurance":
        return [_insurance(_rule(play, sheet))]
    rows, ups = hands.rows(play.hand, play.section), read_upcards(play.up)
    if not rows:
        raise UnreadableError(f"{quoted(play.hand)} is not a hand. Write it like 16, A7, TT or insurance.")
    if len(rows) == 2 and re.fullmatch(r"(10|\d)\W+(10|\d)", play.hand):
        raise UnreadableError(
            f"{quoted(play.hand)} could be two cards or two totals. Write one total a line."
        )
    if not ups:
        raise UnreadableError(f"{quoted(play.up)} is not an upcard. Write 2 to 10, or A.")
    rule = _rule(play, sheet)
    return [_index(Cell(row, up), rule, play, sheet) for row in rows for up in ups]


def _rule(play: WrittenIndex, sheet: Sheet) -> Rule:
    text = play.rule
    for remark in re.findall(r"\([^()]*\)", text):
        if unknown_words(remark):
            text = text.replace(remark, " ")
            sheet.omissions.append(f"the remark {quoted(remark)}")
    rule = read_rule(" ".join(text.replace(";", " ").split()))
    return rule._replace(otherwise=read_move(play.below) or rule.otherwise)


def _insurance(rule: Rule) -> Index:
    if rule.move not in ("", "Y", "N"):
        raise UnreadableError(f"{_MOVES[rule.move]} is not an answer to insurance. Write insure or decline.")
    if rule.move == "N" and not rule.sign and not rule.otherwise:
        raise _which_side(Move.DECLINE, rule.at)
    return Index(None, Move.INSURE, _other_counts(rule) if rule.move == "N" else _counts(rule))


def _index(cell: Cell, rule: Rule, play: WrittenIndex, sheet: Sheet) -> Index:
    if not rule.move:
        sheet.assumptions.append(
            "where no move is given, higher counts split a pair, stand on hard 12 and up, "
            "double anything else, or surrender under that title"
        )
        counts = _other_counts(rule) if rule.sign.startswith("<") else _counts(rule)
        return Index(cell, Move.SURRENDER if play.section == "surrender" else _usual_move(cell), counts)
    move = _move(rule.move, cell.row, play.section)
    if rule.otherwise:
        other = _move(rule.otherwise, cell.row, play.section)
        if rule.sign.startswith("<"):
            return Index(cell, other, _other_counts(rule), move)
        return Index(cell, move, _counts(rule), other)
    if not rule.sign and _is_retreat(move, rule, play):
        if not play.basic:
            raise _which_side(move, rule.at)
        sheet.assumptions.append("a more timid move than the basic play is made below its index, not at it")
        rule = rule._replace(sign="<")
    return Index(cell, move, _counts(rule))


def _is_retreat(move: Move, rule: Rule, play: WrittenIndex) -> bool:
    """Low counts call for a hit, and for standing where the chart would stake more."""
    stakes_more = bool(re.match(r"d|p|sp", tidy(play.basic)))
    return move is Move.HIT or (move is Move.STAND and stakes_more and rule.at <= 0)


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


def _counts(rule: Rule) -> range:
    if rule.sign.startswith("<"):
        return range(-MAX_COUNT, rule.at + (rule.sign == "<="))
    return range(rule.at + (rule.sign == ">"), MAX_COUNT + 1)


def _other_counts(rule: Rule) -> range:
    counts = _counts(rule)
    return range(-MAX_COUNT, counts.start) or range(counts.stop, MAX_COUNT + 1)


def _which_side(move: Move, count: int) -> UnreadableError:
    return UnreadableError(f"{move} at {count} could mean above or below it. Write <{count} or >={count}.")
