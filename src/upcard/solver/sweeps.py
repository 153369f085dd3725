"""Runs the kernels for one shoe and upcard, with the arrays that they need."""

from typing import NamedTuple

import numpy as np

from upcard.kernels import ends, sweeps
from upcard.kernels.binding import Floats, Int16s
from upcard.kernels.ends import LANES, LAYERS, DealerHands, DealerShoe
from upcard.kernels.sweeps import ClassRules, Deal, Lattice, Policy
from upcard.rules import ACE, TEN
from upcard.rules.compiled import DOUBLE, ENDS, NONE, Classes

Places = Int16s
# Values closer than this are equal but for rounding.
TIE = 1e-13
_CACHE_LINE = 64


class BestPlay(NamedTuple):
    """`values[hand, move]` is for hitting, standing and doubling, and leaves out what is sunk."""

    classes: Classes
    values: Floats
    policy: Policy


def deal_from(shoe: Floats, up: int, dealer_hands: DealerHands, lattice: Lattice) -> Deal:
    """`shoe` is ten counts, less the upcard."""
    blackjack_card = TEN - up if up in (ACE, TEN) else NONE
    parts, sizes = dealer_hands.parts, dealer_hands.sizes
    rows = _aligned_rows(parts + sizes * sizes + sizes + LAYERS)
    ways, shares, stock = rows[:parts], rows[parts : parts + sizes * sizes], rows[parts + sizes * sizes :]
    dealer = DealerShoe(dealer_hands, shoe, blackjack_card, ways, shares.reshape(sizes, sizes, LANES), stock)
    chances, possible = np.empty((lattice.hands, ENDS)), np.empty(lattice.hands, bool)
    ends.ends_against_hands(dealer, lattice.counts, chances, possible)
    live, reached = np.empty((lattice.hands, LAYERS)), np.empty(lattice.hands, bool)
    return Deal(dealer, lattice, chances, possible, live, reached)


def best_play(deal: Deal, rules: ClassRules, classes: Classes) -> BestPlay:
    hands = len(classes)
    values, best = np.empty((hands, DOUBLE + 1)), np.empty(hands)
    moves, rescues = np.empty((hands, 2), np.int8), np.zeros((hands, TEN), bool)
    sweeps.best_play(deal, rules, classes, TIE, values, best, moves, rescues)
    return BestPlay(classes, values, Policy(moves, rescues))


def _aligned_rows(rows: int) -> Floats:
    """Rows that start on a cache line, so that no vector straddles two."""
    spare = np.empty(rows * LANES + _CACHE_LINE)
    skip = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[skip : skip + rows * LANES].reshape(rows, LANES)
