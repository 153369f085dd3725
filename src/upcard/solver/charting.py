"""Finds the best column of a chart against one upcard."""

from itertools import product
from typing import NamedTuple

import numpy as np

from upcard.rules.hand import Move
from upcard.solver.kernels import HIT, STAND, TIE
from upcard.solver.matchup import best_of
from upcard.solver.opening import Opening, hand_rows
from upcard.strategy.chart import CODES, ROWS, Row

_BY_MOVES = {moves: code for code, moves in CODES.items()}
_PAIRS_BY_TOTAL = {row.as_total: row for row in ROWS if row.kind == "pairs"}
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


class Member(NamedTuple):
    """A two-card hand in a row, with each legal move's value as a `Matchup` weights it."""

    chance: float
    played: float
    values: dict[Move, float]


def row_values(opening: Opening, row: Row, *, splitting: bool = True) -> list[Member]:
    matchup = opening.matchup

    def member(hand: int, chance: float) -> Member:
        values = {move: float(matchup.values(hand, move)) for move in opening.legal_moves(hand, pair=False)}
        return Member(float(chance), float(matchup.played[hand]), values)

    if row.kind != "pairs":
        mine = (hand_rows()[opening.starts] == ROWS.index(row)) & (opening.chances > 0)
        return list(map(member, opening.starts[mine], opening.chances[mine]))
    members = []
    for deal in opening.pairs:
        if deal.value == row.number:
            members.append(member(deal.hand, deal.chance))
            if splitting and opening.rules.max_hands > 1:
                members[-1].values[Move.SPLIT] = opening.split_value(deal)
    return members


def _candidates(opening: Opening, row: Row) -> list[str]:
    """The codes worth trying in a row, the likeliest first."""
    members = row_values(opening, row)
    if not members and row in _PAIRS_BY_TOTAL:
        members = row_values(opening, _PAIRS_BY_TOTAL[row], splitting=False)
    if not members:
        return ["S" if row.as_total.number >= 17 + (row.as_total.kind == "soft") else "H"]

    likeliest = _code({move: sum(m.chance * m.values[move] for m in members) for move in members[0].values})
    firsts = {
        move
        for _, _, values in members
        for move in values
        if values[move] > max(values.values()) - WORTH_TRYING
    }
    laters = {CODES[likeliest][-1]}
    if row.kind != "pairs":
        returns = opening.matchup.returns[hand_rows() == ROWS.index(row)]
        gains = returns[:, HIT] - returns[:, STAND]
        laters |= {move for move, sign in ((Move.HIT, 1), (Move.STAND, -1)) if np.any(sign * gains > TIE)}
    plans = [*((move,) for move in firsts | laters), *product(firsts, laters)]
    return [likeliest, *sorted({_BY_MOVES[plan] for plan in plans if plan in _BY_MOVES} - {likeliest})]


def _code(values: dict[Move, float]) -> str:
    best = best_of(values.items())
    if (best,) in _BY_MOVES:
        return _BY_MOVES[(best,)]
    return _BY_MOVES[best, best_of(item for item in values.items() if (best, item[0]) in _BY_MOVES)]
