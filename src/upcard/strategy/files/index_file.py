"""Reading a player's own indices."""

import re
from collections.abc import Iterable

from upcard.errors import Tell, UnreadableError, located, quoted
from upcard.files import FilePath, read_text
from upcard.rules.hand import Move
from upcard.strategy.chart import Cell
from upcard.strategy.files.labels import read_rows, read_upcard, read_wishes
from upcard.strategy.files.sheet import SEPARATORS, Line, named_columns, split_lines
from upcard.strategy.indices import BUILT_IN, Index, built_in_name
from upcard.strategy.ramp import MAX_COUNT

_MOVES = {"H": Move.HIT, "S": Move.STAND, "D": Move.DOUBLE, "P": Move.SPLIT, "R": Move.SURRENDER}
_FORM = "Write hand, upcard, index and move on each line: 16,T,0,stand"
_COLUMNS = {
    "index": r"index|count|\btc\b",
    "move": r"^(?!.*(basic|normal|default)).*(move|action|play\b|deviation)",
    "up": r"dealer|up",
    "hand": r"hand|player",
}


def read_indices(sources: Iterable[FilePath], *, tell: Tell | None = None) -> tuple[Index, ...]:
    """Built-in sets by name, and files. A later source overrides an earlier one."""
    found: dict[tuple[Cell | None, Move], Index] = {}
    for source in sources:
        name = built_in_name(source)
        text = BUILT_IN[name] if name else read_text(source)
        with located(source):
            found |= _read(text)
    return tuple(found.values())


def _read(text: str) -> dict[tuple[Cell | None, Move], Index]:
    found: dict[tuple[Cell | None, Move], Index] = {}
    places = {"hand": 0, "up": 1, "index": 2, "move": 3}
    for line in _lines(text):
        with located(f"Line {line.number}"):
            if heading := _heading(line):
                places = heading
            elif cells := _fields(line, places):
                for index in _indices(cells):
                    if found.setdefault((index.cell, index.move), index) != index:
                        raise UnreadableError("an earlier line gives this play another index. Keep one.")
    if not found:
        raise UnreadableError(f"No index was found. {_FORM}")
    return found


def _lines(text: str) -> list[Line]:
    """Split by whichever separator finds the most upcards. `16 vs 10` is two cells."""

    def split(separator: str | None) -> list[Line]:
        return split_lines(re.sub(r" (vs?\.?|against) ", separator or " ", text, flags=re.I), separator)

    def readable(lines: list[Line]) -> int:
        return sum(len(line.cells) > 1 and any(map(read_upcard, line.cells)) for line in lines)

    return max(map(split, SEPARATORS), key=readable)


def _heading(line: Line) -> dict[str, int]:
    places = named_columns(line, _COLUMNS)
    if places.keys() != _COLUMNS.keys():
        return {}
    if sum(bool(re.search(_COLUMNS["move"], cell.lower())) for cell in line.cells) > 1:
        raise UnreadableError("two columns could hold the move. Keep the one to make at the index.")
    return places


def _fields(line: Line, places: dict[str, int]) -> dict[str, str]:
    """The line's cells by name, or nothing for a title or a note."""
    cells = line.cells
    if _is_insurance(cells[0]) and len(cells) == 2:
        return {"hand": cells[0], "index": cells[1], "move": ""}
    # A hand such as A,8 or soft 18 may have been split in two.
    if (
        len(cells) > max(places.values()) + 1
        and places["hand"] == 0
        and read_wishes(cells[places["move"] + 1])
    ):
        cells = cells if read_wishes(cells[places["move"]]) else [" ".join(cells[:2]), *cells[2:]]
    fields = {name: cells[place] if place < len(cells) else "" for name, place in places.items()}
    if read_rows(fields["hand"]) or read_upcard(fields["up"]) or _is_insurance(fields["hand"]):
        return fields
    if re.search(r"\d\W+(hit|stand|double|split|surrender|insure|[hsdpr])\W*$", " ".join(cells).lower()):
        raise UnreadableError(f"it is not parted like the other lines. {_FORM}")
    return {}


def _is_insurance(hand: str) -> bool:
    return hand.lower().removeprefix("take ") in ("insurance", "insure", "ins")


def _insurance(index: str, move: str) -> Index:
    if move.lower() in ("", "insure", "insurance", "take", "take insurance", "y", "yes", "i"):
        return Index(None, Move.INSURE, _counts(index, Move.INSURE))
    if move.lower() not in ("decline", "no", "n"):
        raise UnreadableError(f"{quoted(move)} is not an answer to insurance. Write insure or decline.")
    declined = _counts(index, Move.DECLINE)
    below, above = range(-MAX_COUNT, declined.start), range(declined.stop, MAX_COUNT + 1)
    return Index(None, Move.INSURE, below or above)


def _indices(cells: dict[str, str]) -> list[Index]:
    if _is_insurance(cells["hand"]):
        return [_insurance(cells["index"], cells["move"])]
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
    return [Index(Cell(row, up), move, _counts(cells["index"], move)) for row in rows]


def _counts(text: str, move: Move) -> range:
    match = re.fullmatch(r"(>=|<=|[<>≥≤]|)([+-]?\d{1,9})(?:[.,]0+)?([+-]?)", text.replace(" ", ""))
    if not match or abs(int(match[2])) >= MAX_COUNT:
        raise UnreadableError(
            f"{quoted(text)} is not an index. Write a whole count between -{MAX_COUNT} and {MAX_COUNT}, "
            "such as 4 (and up) or <0."
        )
    sign, count = match[1] or match[3], int(match[2])
    if move in (Move.HIT, Move.DECLINE) and not sign:
        raise UnreadableError(f"{move} at {count} could mean above or below it. Write <{count} or >={count}.")
    if sign in ("<", "<=", "≤", "-"):
        return range(-MAX_COUNT, count + (sign != "<"))
    return range(count + (sign == ">"), MAX_COUNT + 1)
