"""The value of a whole round against one upcard: under best play, or under a chart's column."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from upcard.kernels.binding import Floats, Int8s, UInt8s
from upcard.kernels.sweeps import Policy
from upcard.rules import TEN, Move
from upcard.rules.compiled import MOVES, NO_CARDS, SPLIT, STAND, SURRENDER, Classes, Flags, moves_in
from upcard.solver.game import Game, Position
from upcard.solver.lattice import VALUES
from upcard.solver.matchup import Matchup, Policies
from upcard.solver.sweeps import Places
from upcard.strategy.codes import CODES, first_legal
from upcard.strategy.rows import Row

# A code for every row of the game.
Column = Mapping[Row, str]
_FIRSTS, _SECONDS = np.array(list(combinations_with_replacement(range(TEN), 2))).T
_PAIR_STARTS = np.flatnonzero(_FIRSTS == _SECONDS).tolist()
# A code's first and last choice, as numbers.
_CHOICES = {code: (MOVES.index(moves[0]), MOVES.index(moves[-1])) for code, moves in CODES.items()}


class PairDeal(NamedTuple):
    """Being dealt a pair, at this index of `starts`, that `matching` cards left would pair again."""

    value: int
    start: int
    matching: int
    chance: float


class Opening:
    """The first two cards against an upcard. `chances` are of `starts`, less those dealt as `pairs`."""

    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self.game = matchup, matchup.game
        self.starts, self._kinds, self.legal, self._unsplit_moves = _first_two_cards(self.game, matchup.up)
        shoe = matchup.shoe
        cards = sum(shoe.tolist())
        self._orders = cards * (cards - 1)
        self.chances: Floats = shoe[_FIRSTS] * shoe[_SECONDS] * (2 / self._orders)
        self.chances[_PAIR_STARTS] = 0.0
        self.pairs = [
            deal
            for value, start in zip(VALUES, _PAIR_STARTS, strict=True)
            for deal in self._pair_deals(value, start)
        ]
        if self.game.rules.split_by == "rank":
            # What is left of two ten-cards is a plain 20.
            paired = sum(deal.chance for deal in self.pairs if deal.value == TEN)
            self.chances[-1] = shoe[-1] * (shoe[-1] - 1) / self._orders - paired
        self._split_values: dict[tuple[PairDeal, bytes], float] = {}

    @cached_property
    def values(self) -> Floats:
        """By start and move's number, with best play after it. A split's is `split_value`."""
        return self.matchup.move_values(self.matchup.best_play(), self.starts)

    def best_value(self) -> float:
        best = np.where(self._unsplit_moves, self.values, -np.inf).max(axis=1)
        total = float(self.chances @ best)
        for deal in self.pairs:
            unsplit = best.item(deal.start)
            may_split = self.legal.item(deal.start) >> SPLIT & 1
            total += deal.chance * (max(unsplit, self.split_value(deal)) if may_split else unsplit)
        return total

    def split_value(self, deal: PairDeal, policies: Policies | None = None, name: bytes = b"") -> float:
        """By CDZ-, or by some `policies` that are told from any others by `name`."""
        if (deal, name) not in self._split_values:
            self._split_values[deal, name] = self._split(deal, self.game.most_hands(deal.value), policies)
        return self._split_values[deal, name]

    def best_split_value(self, deal: PairDeal) -> float:
        """With only as many resplits as pay."""
        return max(self._split(deal, limit) for limit in self.game.split_limits(deal.value))

    def _split(self, deal: PairDeal, most_hands: int, policies: Policies | None = None) -> float:
        pair = Position(self.starts.item(deal.start), self._kinds.item(deal.start))
        return self.matchup.split_value(pair, deal.value, deal.matching, most_hands, policies)

    def chart_value(self, column: Column) -> float:
        # The last entry is for the classes that have no row.
        choices = np.array(
            [*(_CHOICES[column[row]] for row in self.game.chart_rows), (STAND, STAND)], np.int8
        )
        by_class = choices.take(self.game.rows, axis=0)
        surrenders = by_class[:, 0] == SURRENDER
        # From here on a surrender is dealt with apart, and a hand that plays on makes its other choice.
        by_class[surrenders, 0] = by_class[surrenders, 1]
        rescues = surrenders & self.game.may_rescue
        policies = cache(partial(self._policy, by_class, rescues))

        given_up = self.chances * (surrenders[self._kinds] & (self.legal >> SURRENDER & 1))
        total = float(given_up @ self.values[:, SURRENDER])
        total += self.matchup.policy_value(policies(NO_CARDS), self.starts, self.chances - given_up)
        return total + self._pairs_value(column, policies, by_class.tobytes() + rescues.tobytes())

    def _policy(self, by_class: Int8s, rescues: Flags, start: int) -> Policy:
        classes = self.game.classes(start)
        after_double = (
            rescues[self.game.compiled.doubled[classes, :TEN]] if rescues.any() else _never(len(classes))
        )
        return Policy(by_class.take(classes, axis=0), after_double)

    def _pairs_value(self, column: Column, policies: Policies, name: bytes) -> float:
        total, policy = 0.0, policies(NO_CARDS)
        unsplit, chances = policy.moves.copy(), defaultdict[int, float](float)
        for deal in self.pairs:
            row, hand = Row("pairs", deal.value), int(self.starts[deal.start])
            move = first_legal(column[row], column[row.as_total], moves_in(int(self.legal[deal.start])))
            if move is Move.SPLIT:
                total += deal.chance * self.split_value(deal, policies, name)
            elif move is Move.SURRENDER:
                total += deal.chance * float(self.values[deal.start, SURRENDER])
            else:
                unsplit[hand] = MOVES.index(move)
                chances[hand] += deal.chance
        starts, weights = np.array(list(chances), np.int16), np.array(list(chances.values()), float)
        return total + self.matchup.policy_value(Policy(unsplit, policy.rescues), starts, weights)

    def _pair_deals(self, value: int, start: int) -> list[PairDeal]:
        matchup = self.matchup
        # Each way that the shoe can stand after the upcard: cards of the pair's kind, and the chance of that.
        ways = [(int(matchup.shoe.item(value - 1)), 1.0)]
        if value == TEN and self.game.rules.split_by == "rank":
            tens = matchup.by_rank[9:]
            showing = [count / sum(tens) if matchup.up == TEN else 0.0 for count in tens]
            ways = [(count - 1, chance) for count, chance in zip(tens, showing, strict=True)]
            ways += [(count, 1 - chance) for count, chance in zip(tens, showing, strict=True)]
        chances: dict[int, float] = {}
        for count, chance in ways:
            if count >= 2 and chance:
                chances[count - 2] = chances.get(count - 2, 0.0) + chance * count * (count - 1) / self._orders
        return [PairDeal(value, start, *item) for item in chances.items()]


@lru_cache(maxsize=128)
def _first_two_cards(game: Game, up: int) -> tuple[Places, Classes, UInt8s, Flags]:
    """Each hand's place, its class, the bits of its moves, and a flag for each move but a split."""
    after = game.hands.after
    starts = after[after[0, _FIRSTS], _SECONDS]
    kinds = game.classes()[starts]
    legal = game.opening_moves(kinds, up)
    unsplit = (legal[:, None] & ~np.uint8(1 << SPLIT)) >> np.arange(SURRENDER + 1) & 1
    return starts, kinds, legal, unsplit.astype(bool)


@cache
def _never(hands: int) -> Flags:
    return np.zeros((hands, TEN), np.bool_)
