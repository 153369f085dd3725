"""A strategy as bits: what the player wishes in each cell, at each count."""

import numpy as np

from upcard.rules.cards import ACE, RANKS, TEN, Card
from upcard.rules.hand import INSURANCE_MOVES, Hand, Move
from upcard.sim.layout import DOUBLE, INSURE, PAIR_ROWS, ROW_COUNT, SOFT_ROWS, SPLIT, STAND, SURRENDER, Bytes
from upcard.sim.scenario import Scenario
from upcard.strategy.chart import ROWS, UPCARDS, Row
from upcard.strategy.strategy import Strategy

_BITS = {Move.SURRENDER: SURRENDER, Move.SPLIT: SPLIT, Move.DOUBLE: DOUBLE, Move.STAND: STAND}


def wishes_by_count(scenario: Scenario) -> Bytes:
    """By count, row and upcard. After the counts comes the plain chart, for the other seats."""
    rules, strategy, counts = scenario.rules, scenario.strategy, scenario.counts
    plays = np.zeros((len(counts) + 1, ROW_COUNT, TEN + 1), np.uint8)

    def wishes(player: Strategy, count: int, row: Row, up: Card) -> int:
        legal, bits = [move for move in _BITS if move is not Move.SPLIT or row.kind == "pairs"], 0
        for move in legal.copy():
            chosen = player.move_at(count, rules, _example(row), up, [*legal, Move.HIT])
            bits |= _BITS[move] * (chosen is move)
            legal.remove(move)
        return bits

    for row in ROWS:
        for value in UPCARDS:
            hand, up = _example(row), Card(RANKS[value - 1])
            for count in sorted({counts[0], *strategy.turning_points(rules, hand, up)} & set(counts)):
                plays[counts.index(count) : -1, _place(row), value] = wishes(strategy, count, row, up)
            plays[-1, _place(row), value] = wishes(Strategy(strategy.chart), 0, row, up)
    for slot, count in enumerate(counts):
        answer = strategy.move_at(count, rules, Hand(), Card("A"), INSURANCE_MOVES)
        plays[slot, 0, ACE] = INSURE * (rules.insurance and answer is Move.INSURE)
    return plays


def _example(row: Row) -> Hand:
    values = [row.number] * 2 if row.kind == "pairs" else [ACE, row.number - 11]
    if row.kind == "hard":
        values = [min(TEN, row.number - 2)]
        values += [row.number - values[0]] if row.number < 20 else [row.number - 12, 2]
    return Hand(tuple(Card(RANKS[value - 1]) for value in values))


def _place(row: Row) -> int:
    return row.number + {"hard": 0, "soft": SOFT_ROWS, "pairs": PAIR_ROWS}[row.kind]
