"""Every hand once, with its cards unordered: the player's and the dealer's. No shoe is involved."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.rules.cards import ACE, TEN
from upcard.rules.compiled import BUST, NO_CARDS, NONE, TWENTY_TWO, CompiledRules
from upcard.solver.dealer import BRANCH, Tree

VALUES = range(ACE, TEN + 1)
Values = tuple[int, ...]
NO_VALUES: Values = ()


class Hands(NamedTuple):
    """Hands that have not bust, each before any that it can become. `after` is -1 for a bust."""

    counts: NDArray[np.int8]
    after: NDArray[np.int16]
    places: dict[Values, int]

    def place(self, *values: int) -> int:
        return self.places[tuple(sorted(values))]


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
    return Hands(
        np.array([[hand.count(value) for value in VALUES] for hand in hands], np.int8), after, places
    )


def dealer_tree(compiled: CompiledRules, up: int) -> Tree:
    """The sets of cards that finish the dealer's hand, as a tree in depth-first order.

    The chance of drawing a set in one given order is a product that depends on the set alone, and
    sets that share a sorted prefix share that part of it. A row is: the cards before this one, its index,
    how many like it came before, the end if the set finishes here, and in how many orders the dealer
    would draw that set. Blackjacks and busts are left out, and so is 22 unless it is paid differently.
    """
    counts_22 = bool(np.any(compiled.payout[:, TWENTY_TWO] != compiled.payout[:, BUST]))
    next_states = tuple(map(tuple, compiled.dealer_next.tolist()))
    return _dealer_tree(next_states, tuple(compiled.dealer_end.tolist()), up, TWENTY_TWO + counts_22)


@cache
def _dealer_tree(next_states: tuple[Values, ...], ends: Values, up: int, ends_listed: int) -> Tree:
    finished: Counter[tuple[Values, int]] = Counter()
    drawing = Counter({(NO_VALUES, next_states[NO_CARDS][up - 1]): 1})
    while drawing:
        growing, drawing = drawing, Counter()
        for (drawn, state), orders in growing.items():
            for value, following in zip(VALUES, next_states[state], strict=True):
                longer = tuple(sorted((*drawn, value)))
                if ends[following] == NONE:
                    drawing[longer, following] += orders
                elif ends[following] < ends_listed:
                    finished[longer, ends[following]] += orders

    branches = {(drawn[:length], BRANCH) for drawn, _ in finished for length in range(1, len(drawn))}
    rows = [
        (len(drawn) - 1, drawn[-1] - 1, drawn.count(drawn[-1]) - 1, end, finished[drawn, end])
        for drawn, end in sorted(branches | set(finished))
    ]
    return np.array(rows, np.uint32)
