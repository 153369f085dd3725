"""Plays that change with the count."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from upcard.engine.hand import Move
from upcard.errors import UnreadableError, quoted
from upcard.files import FilePath, read_text
from upcard.strategy.chart import Cell
from upcard.strategy.notation import read_rows, read_upcard, read_wishes
from upcard.strategy.ramp import MAX_COUNT
from upcard.strategy.sheet import SEPARATORS, Line, named_columns, split_lines

# Don Schlesinger's Hi-Lo sets, with the indices usual for a shoe game.
_ILLUSTRIOUS_18 = """
    insurance A 3 insure
    16 T 0 stand
    15 T 4 stand
    TT 5 5 split
    TT 6 4 split
    10 T 4 double
    12 3 2 stand
    12 2 3 stand
    11 A 1 double
    9 2 1 double
    10 A 4 double
    9 7 3 double
    16 9 5 stand
    13 2 -1 stand
    12 4 0 stand
    12 5 -2 stand
    12 6 -1 stand
    13 3 -2 stand
"""
_FAB_4 = """
    14 T 3 surrender
    15 T 0 surrender
    15 9 2 surrender
    15 A 1 surrender
"""
BUILT_IN = {"illustrious-18": _ILLUSTRIOUS_18, "fab-4": _FAB_4}
_SHORT_NAMES = {"i18": "illustrious-18", "illustrious18": "illustrious-18", "fab4": "fab-4"}
_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
_COLUMNS = {
    "index": r"index|count|\btc\b",
    "move": r"move|action|play\b|deviation",
    "up": r"dealer|up",
    "hand": r"hand|player",
}


class Index(NamedTuple):
    """Make the move at these counts and at no others. Insurance has no cell, and hitting is not standing."""

    cell: Cell | None
    move: Move
    counts: range


def built_in_name(source: FilePath) -> str | None:
    name = str(source).strip().lower()
    return name if name in BUILT_IN else _SHORT_NAMES.get(name)


def read_indices(sources: Iterable[FilePath]) -> tuple[Index, ...]:
    """Built-in sets by name, and files. A later source overrides an earlier one."""
    found: dict[tuple[Cell | None, Move], Index] = {}
    for source in sources:
        name = built_in_name(source)
        text = BUILT_IN[name] if name else read_text(source)
        try:
            found |= _read(text)
        except UnreadableError as error:
            raise UnreadableError(f"{source}: {error}") from None
    return tuple(found.values())


def _read(text: str) -> dict[tuple[Cell | None, Move], Index]:
    def readable(lines: list[Line]) -> int:
        return sum(len(line.cells) > 2 and any(map(read_upcard, line.cells)) for line in lines)

    found: dict[tuple[Cell | None, Move], Index] = {}
    places = {"hand": 0, "up": 1, "index": 2, "move": 3}
    for line in max((split_lines(text, separator) for separator in (*SEPARATORS, None)), key=readable):
        if (heading := named_columns(line, _COLUMNS)).keys() == _COLUMNS.keys():
            places = heading
            continue
        cells = {name: line.cells[place] if place < len(line.cells) else "" for name, place in places.items()}
        if not (read_rows(cells["hand"]) or read_upcard(cells["up"]) or _is_insurance(cells["hand"])):
            continue
        try:
            for index in _indices(cells):
                if found.setdefault((index.cell, index.move), index) != index:
                    raise UnreadableError("an earlier line gives this play another index. Keep one.")
        except UnreadableError as error:
            raise UnreadableError(f"Line {line.number}: {error}") from None
    if not found:
        raise UnreadableError(
            "No index was found. Write hand, upcard, index and move on each line: 16,T,0,stand"
        )
    return found


def _is_insurance(hand: str) -> bool:
    return hand.lower() in ("insurance", "insure", "ins")


def _indices(cells: dict[str, str]) -> list[Index]:
    if _is_insurance(cells["hand"]):
        return [Index(None, Move.INSURE, _counts(cells["index"], Move.INSURE))]
    rows, up, wishes = read_rows(cells["hand"]), read_upcard(cells["up"]), read_wishes(cells["move"])
    if not rows:
        raise UnreadableError(
            f"{quoted(cells['hand'])} is not a hand. Write it like 16, A7, TT or insurance."
        )
    if not up:
        raise UnreadableError(f"{quoted(cells['up'])} is not an upcard. Write 2 to 10, or A.")
    if not wishes or wishes[0] not in _MOVES:
        raise UnreadableError(f"{quoted(cells['move'])} is not a move. Write {', '.join(_MOVES.values())}.")
    move = _MOVES[wishes[0]]
    if move is Move.SPLIT and rows[0].kind != "pairs":
        raise UnreadableError(f"{rows[0]} cannot split. Write a pair, such as TT.")
    counts = _counts(cells["index"], move)
    if move is Move.HIT:
        others = (
            range(counts.stop, MAX_COUNT + 1)
            if counts.start == -MAX_COUNT
            else range(-MAX_COUNT, counts.start)
        )
        move, counts = Move.STAND, others
    return [Index(Cell(row, up), move, counts) for row in rows]


def _counts(text: str, move: Move) -> range:
    match = re.fullmatch(r"(>=|<=|[<>≥≤]|)([+-]?\d{1,9})(?:[.,]0+)?([+-]?)", text.replace(" ", ""))
    if not match or abs(int(match[2])) >= MAX_COUNT:
        raise UnreadableError(
            f"{quoted(text)} is not an index. Write a whole count between -{MAX_COUNT} and {MAX_COUNT}, "
            "such as 4 (and up) or <0."
        )
    sign, count = match[1] or match[3], int(match[2])
    if move is Move.HIT and not sign:
        raise UnreadableError(f"hit at {count} could mean above or below it. Write <{count} or >={count}.")
    if sign in ("<", "<=", "≤", "-"):
        return range(-MAX_COUNT, count + (sign != "<"))
    return range(count + (sign == ">"), MAX_COUNT + 1)
