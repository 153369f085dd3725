"""The codes in a chart's cells."""

from collections.abc import Collection, Mapping

from upcard.rules import Move
from upcard.strategy.rows import Cell, Row

# The moves that a code stands for, in order of preference.
CODES = {
    "H": (Move.HIT,),
    "S": (Move.STAND,),
    "P": (Move.SPLIT,),
    "Dh": (Move.DOUBLE, Move.HIT),
    "Ds": (Move.DOUBLE, Move.STAND),
    "Rh": (Move.SURRENDER, Move.HIT),
    "Rs": (Move.SURRENDER, Move.STAND),
    "Rp": (Move.SURRENDER, Move.SPLIT),
}
CODE_OF = {moves: code for code, moves in CODES.items()}


def first_legal(code: str, total_code: str, legal: Collection[Move]) -> Move:
    """The move of a hand's own code, or failing that of its total's code. Any hand can stand."""
    for move in CODES[code] + CODES[total_code]:
        if move in legal:
            return move
    return Move.STAND


def code_at(codes: Mapping[Cell, str], cell: Cell) -> str:
    """The cell's own code, or else that of the nearest more general row. A doubled hand stands."""
    if code := codes.get(cell):
        return code
    for section in cell.row.section.fallbacks:
        if code := codes.get(Cell(Row(section.kind, cell.row.number), cell.up)):
            return code
    if cell.row.section.base == "doubled":
        return "S"
    raise KeyError(cell)
