"""Every hand once, with its cards unordered: the player's and the dealer's. No shoe is involved."""

from collections import defaultdict
from functools import cache

import numpy as np

from upcard.kernels.binding import Int64s
from upcard.kernels.ends import DealerHands
from upcard.kernels.sweeps import Lattice
from upcard.rules import ACE, TEN
from upcard.rules.compiled import BUST, NO_CARDS, NONE, TWENTY_TWO, CompiledRules

VALUES = range(ACE, TEN + 1)
Values = tuple[int, ...]
# A set of cards is one number, with this many bits to count each value. To add a card, add its entry here.
_BITS = 5
_CARDS = [1 << _BITS * index for index in range(TEN)]
# The dealer's sets are cut in two just below the 3s, which leaves the fewest different parts.
_LOW_CARDS = _CARDS[2] - 1


@cache
def player_hands() -> Lattice:
    """Hands that have not bust, each before any that it can become."""
    pips = {0: 0}
    for value, card in zip(VALUES[::-1], _CARDS[::-1], strict=True):
        pips = {
            hand + copies * card: held + copies * value
            for hand, held in pips.items()
            for copies in range((21 - held) // value + 1)
        }
    hands = np.array(sorted(pips), np.int64)
    longer = hands[:, None] + _CARDS
    places = np.searchsorted(hands, longer).clip(max=len(hands) - 1)
    return Lattice(
        _counts(hands).astype(np.int8), np.where(hands[places] == longer, places, NONE).astype(np.int16)
    )


@cache
def place_of(*values: int) -> int:
    """Where the hand with these cards is in `player_hands`."""
    return int(player_hands().after[place_of(*values[1:]), values[0] - 1]) if values else 0


def dealer_hands(compiled: CompiledRules, up: int) -> DealerHands:
    """Blackjacks and busts are left out, and so is 22 unless it is paid differently."""
    counts_22 = bool(np.any(compiled.payout[:, TWENTY_TWO] != compiled.payout[:, BUST]))
    next_states = tuple(map(tuple, compiled.dealer_next.tolist()))
    return _dealer_hands(next_states, tuple(compiled.dealer_end.tolist()), up, TWENTY_TWO + counts_22)


@cache
def _dealer_hands(next_states: tuple[Values, ...], ends: Values, up: int, ends_listed: int) -> DealerHands:
    found = sorted(item for item in _orders(next_states, ends, up).items() if item[0][0] < ends_listed)
    end, size, cards = np.array([hand for hand, _ in found], np.int64).T
    halves = np.column_stack([cards & _LOW_CARDS, cards & ~_LOW_CARDS])
    parts = _with_parents(halves)
    values = np.array([max(0, part.bit_length() - 1) // _BITS for part in parts.tolist()], np.int8)
    parents = parts - np.take(_CARDS, values)
    sizes, counts = size.max() + 1, _counts(cards).T.astype(np.int8, order="C")
    runs = np.bincount(end * sizes + size, minlength=BUST * sizes)
    return DealerHands(
        parents=np.searchsorted(parts, parents).astype(np.int16),
        values=values,
        copies=(parents >> _BITS * values).astype(float),
        halves=np.searchsorted(parts, halves).astype(np.int16),
        orders=np.array([orders for _, orders in found], float),
        counts=counts,
        most=counts.max(axis=1),
        last_sets=(runs.cumsum() - 1).reshape(BUST, -1).astype(np.int16),
    )


def _orders(next_states: tuple[Values, ...], ends: Values, up: int) -> dict[tuple[int, int, int], int]:
    """By end, size and set of cards: in how many orders the dealer would draw that set and then stop."""
    finished: dict[tuple[int, int, int], int] = defaultdict(int)
    drawing, size = {(0, next_states[NO_CARDS][up - 1]): 1}, 0
    while drawing:
        growing, drawing, size = drawing, defaultdict(int), size + 1
        for (drawn, state), orders in growing.items():
            for card, following in zip(_CARDS, next_states[state], strict=True):
                if ends[following] == NONE:
                    drawing[drawn + card, following] += orders
                elif ends[following] < BUST:
                    finished[ends[following], size, drawn + card] += orders
    return finished


def _with_parents(sets: Int64s) -> Int64s:
    """Each set once and in order, with all that it becomes as its highest cards are taken away."""
    found = {0}
    for cards in sets.ravel().tolist():
        while cards not in found:
            found.add(cards)
            cards -= _CARDS[(cards.bit_length() - 1) // _BITS]
    return np.array(sorted(found), np.int64)


def _counts(sets: Int64s) -> Int64s:
    return sets[:, None] >> _BITS * np.arange(TEN) & (1 << _BITS) - 1
