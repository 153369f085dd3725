"""How widely each move's result scatters, for indices that allow for risk.

Scatter changes little with the count, so it is worked out once, as if cards were dealt with replacement.
"""

from functools import cache

import numpy as np

from upcard.kernels.binding import Floats
from upcard.rules import TEN, Card, Move, Rules
from upcard.rules.cards import value_counts
from upcard.rules.compiled import BET, BLACKJACK, ENDS, NO_CARDS, NONE, compile_rules, moves_in
from upcard.solver.shoes import read_shoe
from upcard.strategy.chart import Chart


class Swings:
    """Against one upcard, with the chart played after the first move. A pair is split only once."""

    def __init__(self, rules: Rules, chart: Chart, up: Card) -> None:
        self._rules, self._chart, self._up, self._compiled = rules, chart, up, compile_rules(rules)
        self._shares = np.array(value_counts(read_shoe(rules, None))) / rules.shoe_size
        self._played_on, self._ends_from = cache(self._by_the_chart), cache(self._dealer_ends)
        self._ends = self._ends_from(self._compiled.dealer_next.item(NO_CARDS, up.value - 1)).copy()
        if self._compiled.peeks[up.value - 1]:
            self._ends[BLACKJACK] = 0

    def mean_square(self, hand: int, move: Move) -> float:
        """Of the result, in opening bets, for a class of hand."""
        return float(np.average(self._moments(hand, move)[1], weights=self._ends))

    def _moments(self, hand: int, move: Move) -> Floats:
        """For each end of the dealer's, the mean result and its mean square."""
        compiled = self._compiled
        if move in (Move.HIT, Move.DOUBLE):
            after = (compiled.next if move is Move.HIT else compiled.doubled)[hand, :TEN].tolist()
            return np.asarray(np.tensordot(self._shares, np.array(list(map(self._played_on, after))), 1))
        if move is Move.SPLIT:
            card = compiled.kind_of(compiled.hands[hand].cards[0])
            first, second = (self._played_on(compiled.next.item(half, card)) for half in compiled.split[hand])
            # The two hands share the dealer's end, and nothing else.
            return np.array([first[0] + second[0], first[1] + second[1] + 2 * first[0] * second[0]])
        net = compiled.payout[compiled.surrendered[hand] if move is Move.SURRENDER else hand] / BET
        return np.array([net, net**2])

    def _by_the_chart(self, hand: int) -> Floats:
        move, *others = legal = moves_in(self._compiled.legal.item(hand, self._up.value - 1, -1))
        if others:
            move = self._chart.decide(self._rules, self._compiled.hands[hand], self._up, legal)
        return self._moments(hand, move)

    def _dealer_ends(self, state: int) -> Floats:
        if (end := self._compiled.dealer_end[state]) != NONE:
            return np.asarray(np.eye(ENDS)[end])
        after = self._compiled.dealer_next[state].tolist()
        return np.asarray(self._shares @ np.array(list(map(self._ends_from, after))))
