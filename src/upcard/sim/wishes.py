"""A chart and its indices as bits: what the player wishes in each cell, at each count."""

import numpy as np

from upcard.errors import IllegalError
from upcard.rules.cards import TEN
from upcard.rules.hand import Move
from upcard.sim.layout import DOUBLE, INSURE, PAIR_ROWS, ROW_COUNT, SOFT_ROWS, SPLIT, STAND, SURRENDER, Bytes
from upcard.sim.scenario import Scenario
from upcard.strategy.chart import CELLS, CODES, ROWS, Cell, Row

_BITS = {
    Move.HIT: 0,
    Move.STAND: STAND,
    Move.DOUBLE: DOUBLE,
    Move.SPLIT: SPLIT,
    Move.SURRENDER: SURRENDER,
    Move.INSURE: INSURE,
}


def wishes_by_count(scenario: Scenario) -> Bytes:
    """By count, row and upcard. After the counts comes the plain chart, for the other seats."""
    plays = np.zeros((len(scenario.counts) + 1, ROW_COUNT, TEN + 1), np.uint8)
    for (row, up), code in zip(CELLS, scenario.chart.codes, strict=True):
        plays[:, _place(row), up] = sum(_BITS[move] for move in CODES[code])

    # Pairs go last, so that their own indices override those that they take from their totals.
    indices = scenario.counting.indices if scenario.counting else ()
    for cell, move, counts in sorted(
        indices, key=lambda index: bool(index.cell and index.cell.row.kind == "pairs")
    ):
        if cell is None:
            plays[:-1, 0, 1] = np.isin(scenario.counts, counts) * INSURE * scenario.rules.insurance
            continue
        if (
            move is Move.HIT
            and scenario.rules.surrender == "late"
            and Move.SURRENDER in CODES[scenario.chart[cell]]
        ):
            raise IllegalError(
                f"The chart surrenders {cell}, so an index to hit could mean two things. "
                "Write it as an index to surrender, or one to stand."
            )
        for row in _rows_covered(scenario, cell):
            own, as_total = plays[:, _place(row), cell.up], plays[:, _place(row.as_total), cell.up]
            for slot, count in enumerate(scenario.counts):
                wishes = int(own[slot])
                own[slot] = (
                    _making(wishes, move)
                    if count in counts
                    else _avoiding(wishes, move, int(own[-1]), int(as_total[slot]))
                )
    return plays


def _rows_covered(scenario: Scenario, cell: Cell) -> set[Row]:
    """The cell's row, and any pair of that total which the chart plays in the same way."""
    alike = (row for row in ROWS if scenario.chart[Cell(row, cell.up)] == scenario.chart[cell])
    return {cell.row, *(row for row in alike if row.as_total == cell.row)}


def _making(wishes: int, move: Move) -> int:
    """Surrender comes before any other move, so only its own index changes it."""
    if move in (Move.HIT, Move.STAND):
        return wishes & SURRENDER | _BITS[move]
    return wishes & ~(SPLIT * (move is Move.DOUBLE)) | _BITS[move]


def _avoiding(wishes: int, move: Move, chart: int, as_total: int) -> int:
    """The chart's play, unless that is the very move."""
    if move in (Move.HIT, Move.STAND):
        return wishes & ~STAND | (STAND - _BITS[move]) if chart & ~SURRENDER == _BITS[move] else wishes
    return as_total if move is Move.SPLIT and wishes & SPLIT else wishes & ~_BITS[move]


def _place(row: Row) -> int:
    return row.number + {"hard": 0, "soft": SOFT_ROWS, "pairs": PAIR_ROWS}[row.kind]
