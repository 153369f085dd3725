"""Every hand once, with its cards unordered: the player's and the dealer's. No shoe is involved."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.rules.cards import ACE, TEN, best_total
from upcard.rules.rules import Rules
from upcard.solver.kernels import NO_OUTCOME, Tree

VALUES = range(ACE, TEN + 1)
Values = tuple[int, ...]


class Hands(NamedTuple):
    """Hands that have not bust, each before any that it can become. `after` is -1 for a bust."""

    counts: NDArray[np.int8]
    after: NDArray[np.int16]
    totals: NDArray[np.int8]
    soft: NDArray[np.bool_]
    sizes: NDArray[np.int8]
    places: dict[Values, int]

    def place(self, *values: int) -> int:
        return self.places[tuple(sorted(values))]


def _total(hand: Values) -> tuple[int, bool]:
    return best_total(sum(hand), ACE in hand)


@cache
def player_hands() -> Hands:
    hands: list[Values] = [()]
    for hand in hands:
        hands += [(*hand, value) for value in range(max(hand, default=ACE), min(TEN, 21 - sum(hand)) + 1)]
    places = {hand: place for place, hand in enumerate(hands)}
    after = np.full((len(hands), TEN), -1, np.int16)
    for hand, place in places.items():
        for position, value in enumerate(hand):
            after[places[hand[:position] + hand[position + 1 :]], value - 1] = place
    totals, soft = zip(*map(_total, hands), strict=True)
    return Hands(
        np.array([[hand.count(value) for value in VALUES] for hand in hands], np.int8),
        after,
        np.array(totals, np.int8),
        np.array(soft),
        np.array([len(hand) for hand in hands], np.int8),
        places,
    )


@cache
def dealer_tree(up: int, hit_soft_17: bool) -> Tree:
    """The sets of cards that finish the dealer's hand, as a tree in depth-first order.

    The chance of drawing a set in one given order is a product that depends on the set alone, and
    sets that share a sorted prefix share that part of it. A row is: the cards before this one, its index,
    how many like it came before, the outcome if the set ends here, and in how many orders the dealer
    would draw that set. Blackjacks and busts are left out.
    """
    rules = Rules(hit_soft_17=hit_soft_17)
    finished: Counter[Values] = Counter()
    drawing: Counter[Values] = Counter({(): 1})
    while drawing:
        growing, drawing = drawing, Counter()
        for drawn, orders in growing.items():
            for value in VALUES:
                longer = tuple(sorted((*drawn, value)))
                total, soft = _total((up, *longer))
                if total <= 21:
                    (drawing if rules.dealer_draws(total, soft) else finished)[longer] += orders
    if up in (ACE, TEN):
        del finished[(ACE + TEN - up,)]

    branches = {(drawn[:length], NO_OUTCOME) for drawn in finished for length in range(1, len(drawn))}
    leaves = {(drawn, _total((up, *drawn))[0] - 17) for drawn in finished}
    rows = [
        (len(drawn) - 1, drawn[-1] - 1, drawn.count(drawn[-1]) - 1, outcome, finished[drawn])
        for drawn, outcome in sorted(branches | leaves)
    ]
    return np.array(rows, np.uint32)
