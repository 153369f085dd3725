"""The solver's hottest loop: how the dealer's hand ends, for many shoes at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.jit import compiled, inlined
from upcard.rules.compiled import BLACKJACK, BUST, ENDS

Floats = NDArray[np.float64]
Bytes = NDArray[np.int8]
Tree = NDArray[np.uint32]

# In place of an end, for a node of the tree that the dealer draws on from.
BRANCH = ENDS
MOST_DRAWN = 13
# Shoes are worked side by side in the processor's vector lanes, in blocks that fit its first cache.
BLOCK = 64


class Dealer(NamedTuple):
    """`shoe` is ten counts, less the upcard. `blackjack_card` is the hole card's index for one, or -1."""

    shoe: Floats
    tree: Tree
    blackjack_card: int


@inlined
def _aligned_rows(rows: int) -> Floats:
    """Rows that start on a cache line, so that no vector straddles two."""
    spare = np.empty(rows * BLOCK + 8)
    skip = 8 - np.int64(spare.ctypes.data) % 64 // 8
    return spare[skip : skip + rows * BLOCK].reshape((rows, BLOCK))


@compiled
def dealer_ends(dealer: Dealer, removed: Bytes) -> Floats:
    """The chance of each of the dealer's ends, for the shoe less each row of `removed`."""
    shoe, tree, blackjack_card = dealer
    count = len(removed)
    chances = np.empty((count, ENDS))
    left, sums, sizes = _aligned_rows(10), _aligned_rows(BUST), np.empty(BLOCK)
    shares, products = _aligned_rows(MOST_DRAWN), _aligned_rows(MOST_DRAWN)
    for start in range(0, count, BLOCK):
        lanes = min(BLOCK, count - start)
        for lane in range(BLOCK):
            row, cards = start + min(lane, lanes - 1), 0.0
            for value in range(10):
                left[value, lane] = shoe[value] - removed[row, value]
                cards += left[value, lane]
            products[0, lane], sizes[lane] = 1.0 / max(1.0, cards), cards
        for drawn in range(MOST_DRAWN):
            for lane in range(BLOCK):
                shares[drawn, lane] = 1.0 / max(1.0, sizes[lane] - drawn - 1)
        sums.fill(0.0)

        for node in range(len(tree)):
            depth, card, end = tree[node, 0], tree[node, 1], tree[node, 3]
            copies, orders = float(tree[node, 2]), float(tree[node, 4])
            if end == BRANCH:
                for lane in range(BLOCK):
                    chance = products[depth, lane] * (left[card, lane] - copies)
                    products[depth + 1, lane] = chance * shares[depth, lane]
            else:
                for lane in range(BLOCK):
                    sums[end, lane] += orders * products[depth, lane] * (left[card, lane] - copies)

        # Most of the dealer's hands are busts, so they are taken as whatever is left over.
        for lane in range(lanes):
            blackjack = 0.0 if blackjack_card < 0 else left[blackjack_card, lane] * products[0, lane]
            bust = 1.0 - blackjack
            for listed in range(BUST):
                chances[start + lane, listed] = sums[listed, lane]
                bust -= sums[listed, lane]
            chances[start + lane, BUST], chances[start + lane, BLACKJACK] = max(0.0, bust), blackjack
    return chances
