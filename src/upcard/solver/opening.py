"""The value of a whole round against one upcard: under best play, or under a chart's column."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.rules.cards import ACE, TEN
from upcard.rules.hand import Move
from upcard.solver.kernels import DOUBLE, HIT, STAND, Bytes, Links
from upcard.solver.lattice import VALUES, player_hands
from upcard.solver.matchup import ACTIONS, Matchup, may_double
from upcard.strategy.chart import CODES, ROWS, Row, total_row

Column = Mapping[Row, str]
_FIRSTS, _SECONDS = np.array(list(combinations_with_replacement(range(TEN), 2))).T


class PairDeal(NamedTuple):
    """Being dealt a pair that `matching` cards left would pair again."""

    value: int
    hand: int
    matching: int
    chance: float


@cache
def hand_rows() -> NDArray[np.intp]:
    """For each hand, the place in `ROWS` of its total."""
    hands, places = player_hands(), {row: place for place, row in enumerate(ROWS)}
    return np.array([places.get(total_row(*key), 0) for key in zip(hands.totals, hands.soft, strict=True)])


class Opening:
    """The first two cards against an upcard. `chances` are of `starts`, less blackjacks and `pairs`."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self.rules = matchup, matchup.rules
        shoe, after = matchup.shoe, matchup.hands.after
        self._orders = float(shoe.sum() * (shoe.sum() - 1))
        chances = shoe[_FIRSTS] * np.where(_FIRSTS == _SECONDS, shoe[_FIRSTS] - 1, 2 * shoe[_SECONDS])
        chances /= self._orders
        self.starts: Links = after[after[0, _FIRSTS], _SECONDS]

        natural = self.starts == matchup.hands.place(ACE, TEN)
        self.chances = np.where(natural, 0.0, chances)
        lost_to_peek = self.chances @ (1 - matchup.played[self.starts])
        self._settled = float(chances[natural].sum() * matchup.natural_value() - lost_to_peek)

        self.pairs = [deal for value in VALUES for deal in self._pair_deals(value)]
        self.chances[_FIRSTS == _SECONDS] = 0.0
        if self.rules.split_by == "rank":
            self.chances[-1] = chances[-1] - sum(deal.chance for deal in self.pairs if deal.value == TEN)
        self._split_values: dict[tuple[PairDeal, bytes], float] = {}

    def best_value(self) -> float:
        matchup, rules = self.matchup, self.rules
        hands = np.concatenate([self.starts, np.array([deal.hand for deal in self.pairs], np.int16)])
        best = np.maximum(matchup.values(hands, Move.STAND), matchup.values(hands, Move.HIT))
        doubled = np.where(may_double(rules.double_totals)[hands], matchup.values(hands, Move.DOUBLE), best)
        best = np.maximum(best, doubled)
        if rules.surrender == "late":
            best = np.maximum(best, matchup.values(hands, Move.SURRENDER))
        total = self._settled + float(self.chances @ best[: len(self.starts)])
        for deal, unsplit in zip(self.pairs, best[len(self.starts) :].tolist(), strict=True):
            split = self.split_value(deal) if rules.max_hands > 1 else unsplit
            total += deal.chance * max(unsplit, split)
        return total

    def split_value(self, deal: PairDeal, policy: Bytes | None = None) -> float:
        key = (deal, b"" if policy is None else policy.tobytes())
        if key not in self._split_values:
            self._split_values[key] = self.matchup.split_value(
                deal.value, deal.matching, self.rules.max_hands, policy
            )
        return self._split_values[key]

    def legal_moves(self, hand: int, *, pair: bool) -> list[Move]:
        allowed = {
            Move.STAND: True,
            Move.HIT: True,
            Move.DOUBLE: may_double(self.rules.double_totals)[hand],
            Move.SPLIT: pair and self.rules.max_hands > 1,
            Move.SURRENDER: self.rules.surrender == "late",
        }
        return [move for move, is_allowed in allowed.items() if is_allowed]

    def chart_value(self, column: Column) -> float:
        matchup, rows = self.matchup, hand_rows()
        wishes = [CODES[column[row]] for row in ROWS]
        hits = np.array(
            [moves[-1] is Move.HIT and row.number < 21 for row, moves in zip(ROWS, wishes, strict=True)]
        )
        later = np.where(hits, HIT, STAND).astype(np.int8)[rows]
        doubles = np.array([moves[0] is Move.DOUBLE for moves in wishes])[rows]
        first = np.where(doubles & may_double(self.rules.double_totals), np.int8(DOUBLE), later)

        surrenders = np.array([moves[0] is Move.SURRENDER for moves in wishes])[rows[self.starts]]
        given_up = self.chances * (surrenders & (self.rules.surrender == "late"))
        total = self._settled + float(given_up @ matchup.values(self.starts, Move.SURRENDER))
        total += matchup.policy_value(first, self.starts, self.chances - given_up)

        after_split = first if self.rules.double_after_split else later
        unsplit, chances = first.copy(), defaultdict[int, float](float)
        for deal in self.pairs:
            row, legal = Row("pairs", deal.value), self.legal_moves(deal.hand, pair=True)
            move = next(move for move in CODES[column[row]] + CODES[column[row.as_total]] if move in legal)
            if move is Move.SPLIT:
                total += deal.chance * self.split_value(deal, after_split)
            elif move is Move.SURRENDER:
                total += deal.chance * float(matchup.values(deal.hand, move))
            else:
                unsplit[deal.hand] = ACTIONS[move]
                chances[deal.hand] += deal.chance
        starts = np.array(list(chances), np.int16)
        return total + matchup.policy_value(unsplit, starts, np.array(list(chances.values()), float))

    def _pair_deals(self, value: int) -> list[PairDeal]:
        matchup = self.matchup
        # Each way that the shoe can stand after the upcard: cards of the pair's kind, and the chance of that.
        ways = [(int(matchup.shoe[value - 1]), 1.0)]
        if value == TEN and self.rules.split_by == "rank":
            tens = matchup.by_rank[9:]
            showing = [count / sum(tens) if matchup.up == TEN else 0.0 for count in tens]
            ways = [(count - 1, chance) for count, chance in zip(tens, showing, strict=True)]
            ways += [(count, 1 - chance) for count, chance in zip(tens, showing, strict=True)]
        chances: dict[int, float] = {}
        for count, chance in ways:
            if count >= 2 and chance:
                chances[count - 2] = chances.get(count - 2, 0.0) + chance * count * (count - 1) / self._orders
        return [PairDeal(value, matchup.hands.place(value, value), *item) for item in chances.items()]
