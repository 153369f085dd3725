"""Every hand against one upcard, from one shoe."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from upcard.rules.cards import ACE, TEN, value_counts
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.solver import kernels
from upcard.solver.kernels import DOUBLE, HIT, STAND, TIE, Bytes, Floats, Links
from upcard.solver.lattice import dealer_tree, player_hands
from upcard.solver.shoes import Counts, hand_limit
from upcard.solver.splits import second_card_weights

ACTIONS = {Move.STAND: STAND, Move.HIT: HIT, Move.DOUBLE: DOUBLE}


@cache
def may_double(totals: range) -> NDArray[np.bool_]:
    hands = player_hands()
    return np.asarray((hands.sizes == 2) & np.isin(hands.totals, totals))


class Matchup:
    """`shoe` still holds the upcard and the player's cards.

    A value here is weighted by the chance that the hand gets played at all, which at a peeking table
    is the chance of no dealer's blackjack. Divide by `played` for the value given that.
    """

    def __init__(self, rules: Rules, shoe: Counts, up: int) -> None:
        self.rules, self.up, self.by_rank = rules, up, shoe
        self.hands = player_hands()
        self.shoe = np.array(value_counts(shoe), np.float64)
        self.shoe[up - 1] -= 1
        self._tree = dealer_tree(up, rules.hit_soft_17)
        self._blackjack_card = TEN - up if up in (ACE, TEN) else -1
        lattice = (self.hands.counts, self.hands.after, self.hands.totals)
        self._world = (self.shoe, self._tree, self._blackjack_card, rules.peek, *lattice)
        self.returns, self.played = kernels.best_returns(*self._world)

    def blackjack_chance(self, hands: Links | int) -> Floats:
        """The chance of a dealer's blackjack against each of these hands."""
        if self._blackjack_card < 0:
            return np.zeros(np.shape(hands))
        left = self.shoe[self._blackjack_card] - self.hands.counts[hands, self._blackjack_card]
        return np.asarray(left / (self.shoe.sum() - self.hands.sizes[hands]))

    def values(self, hands: Links | int, move: Move) -> Floats:
        """The value of a move other than a split, followed by best play."""
        if move is Move.SURRENDER:
            return np.asarray((1 - self.blackjack_chance(hands)) / 2 - self.played[hands])
        return np.asarray(self.returns[hands, ACTIONS[move]] - self.played[hands])

    def natural_value(self) -> float:
        return float(self.rules.blackjack_payout) * float(
            1 - self.blackjack_chance(self.hands.place(ACE, TEN))
        )

    def dealer_chances(self, hand: int) -> Floats:
        """17 to 21, then a bust. What is missing from 1 is a blackjack."""
        removed = self.hands.counts[hand : hand + 1]
        return np.asarray(kernels.dealer_outcomes(self.shoe, removed, self._tree, self._blackjack_card)[0])

    def policy_value(self, policy: Bytes, starts: Links, chances: Floats) -> float:
        """The total value of two-card hands, each with its chance, played by a fixed action for each hand."""
        return kernels.policy_value(*self._world, policy, starts, chances.reshape(-1, 1).copy(), 0)

    def split_value(self, value: int, matching: int, most_hands: int, policy: Bytes | None = None) -> float:
        """The value of splitting a pair that `matching` cards left would pair again."""
        if value == ACE and not self.rules.hit_split_aces:
            policy = np.full(len(self.played), STAND, np.int8)
        elif policy is None:
            policy = self.best_split_policy
        weights = second_card_weights(
            self.shoe, value - 1, matching, hand_limit(self.rules, value, most_hands)
        )
        starts = self.hands.after[self.hands.place(value)]
        return kernels.policy_value(*self._world, policy, starts, weights, value - 1)

    @cached_property
    def best_split_policy(self) -> Bytes:
        """CDZ-: a split hand does what is best for an unsplit hand of the same cards."""
        stand, hit, double = self.returns.T
        policy = np.where(hit > stand + TIE, HIT, STAND).astype(np.int8)
        if self.rules.double_after_split:
            policy[may_double(self.rules.double_totals) & (double > np.maximum(stand, hit) + TIE)] = DOUBLE
        return policy


def best_of(values: Iterable[tuple[Move, float]]) -> Move:
    """The move worth most. A tie goes to standing, and then to the earlier move."""
    ranked = sorted(values, key=lambda pair: pair[0] is not Move.STAND)
    highest = max(value for _, value in ranked)
    return next(move for move, value in ranked if value >= highest - TIE)
