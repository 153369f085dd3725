"""Finds the best column of a chart against one upcard."""

from itertools import product

import numpy as np

from upcard.engine.hand import Move
from upcard.solver.kernels import HIT, STAND, TIE
from upcard.solver.matchup import best_of
from upcard.solver.opening import Opening, hand_rows
from upcard.strategy.chart import CODES, ROWS, Row

_BY_MOVES = {moves: code for code, moves in CODES.items()}
# A move this close to the best for some hand of a row is tried in that row's cell.
WORTH_TRYING = 0.02


def best_column(opening: Opening) -> dict[Row, str]:
    """Start from what is best for two-card hands, then change single cells while the exact value rises."""
    candidates = {row: _candidates(opening, row) for row in ROWS}
    column = {row: codes[0] for row, codes in candidates.items()}
    value, improving = opening.chart_value(column), True
    while improving:
        improving = False
        for row, codes in candidates.items():
            for code in codes:
                if code != column[row] and (tried := opening.chart_value(column | {row: code})) > value + TIE:
                    column[row], value, improving = code, tried, True
    return column


def row_values(opening: Opening, row: Row) -> list[tuple[float, dict[Move, float]]]:
    """For each two-card hand in the row: its chance, and the value of each legal move under best play."""
    matchup, is_pair = opening.matchup, row.kind == "pairs"
    deals = {deal.hand: deal for deal in opening.pairs}
    if is_pair:
        members = [(deal.hand, deal.chance) for deal in opening.pairs if deal.value == row.number]
    else:
        mine = hand_rows()[opening.starts] == ROWS.index(row)
        members = [
            (hand, chance)
            for hand, chance in zip(opening.starts[mine], opening.chances[mine], strict=True)
            if chance > 0
        ]
    return [
        (
            float(chance),
            {
                move: opening.split_value(deals[hand])
                if move is Move.SPLIT
                else float(matchup.values(hand, move))
                for move in opening.legal_moves(hand, pair=is_pair)
            },
        )
        for hand, chance in members
    ]


def _candidates(opening: Opening, row: Row) -> list[str]:
    """The codes worth trying in a row, the likeliest first."""
    members = row_values(opening, row)
    if not members and (pair := next((other for other in ROWS if other != row == other.as_total), None)):
        members = [
            (chance, {m: v for m, v in values.items() if m is not Move.SPLIT})
            for chance, values in row_values(opening, pair)
        ]
    if not members:
        return ["S" if row.as_total.number >= 17 + (row.as_total.kind == "soft") else "H"]

    average = {move: sum(chance * values[move] for chance, values in members) for move in members[0][1]}
    codes = [_code(average)]
    firsts = {
        move for _, values in members for move in values if values[move] > max(values.values()) - WORTH_TRYING
    }
    laters = {CODES[codes[0]][-1]}
    if row.kind != "pairs":
        returns = opening.matchup.returns[hand_rows() == ROWS.index(row)]
        gains = returns[:, HIT] - returns[:, STAND]
        laters |= {move for move, sign in ((Move.HIT, 1), (Move.STAND, -1)) if np.any(sign * gains > TIE)}
    for moves in [(move,) for move in firsts | laters] + list(product(firsts, laters)):
        if moves in _BY_MOVES:
            codes.append(_BY_MOVES[moves])
    return [codes[0], *sorted(set(codes) - {codes[0]})]


def _code(values: dict[Move, float]) -> str:
    best = best_of(values.items())
    if (best,) in _BY_MOVES:
        return _BY_MOVES[(best,)]
    return _BY_MOVES[best, best_of(item for item in values.items() if (best, item[0]) in _BY_MOVES)]
