"""The solver's hot loops. A shoe here is ten counts, from which the upcard has already been taken.

They work in what a bet *returns*: 2 for a win, 1 for a push and nothing otherwise, with a dealer's
blackjack as nothing. Returns are the same with a peek or without; only the cost of a bet differs,
since at a peeking table it is made only when the dealer has no blackjack.
"""

import numpy as np
from numpy.typing import NDArray

from upcard.jit import compiled, inlined

Floats = NDArray[np.float64]
Bytes = NDArray[np.int8]
Links = NDArray[np.int16]
Tree = NDArray[np.uint32]

STAND, HIT, DOUBLE = 0, 1, 2
# A dealer's outcomes are 17 to 21, and then a bust.
BUST, OUTCOMES = 5, 6
NO_OUTCOME = OUTCOMES
MOST_DRAWN = 13
# Shoes are worked side by side in the processor's vector lanes, in blocks that fit its first cache.
BLOCK = 64
# Values closer than this are equal but for rounding.
TIE = 1e-13


@inlined
def _aligned_rows(rows: int) -> Floats:
    """Rows that start on a cache line, so that no vector straddles two."""
    spare = np.empty(rows * BLOCK + 8)
    skip = 8 - np.int64(spare.ctypes.data) % 64 // 8
    return spare[skip : skip + rows * BLOCK].reshape((rows, BLOCK))


@compiled
def dealer_outcomes(shoe: Floats, removed: Bytes, tree: Tree, blackjack_card: int) -> Floats:
    """The chance of each dealer's outcome, for the shoe less each row of `removed`.

    `blackjack_card` is the index of the hole card that makes a blackjack, or -1.
    """
    count = len(removed)
    chances = np.empty((count, OUTCOMES))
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
            depth, card, outcome = tree[node, 0], tree[node, 1], tree[node, 3]
            copies, orders = float(tree[node, 2]), float(tree[node, 4])
            if outcome == NO_OUTCOME:
                for lane in range(BLOCK):
                    chance = products[depth, lane] * (left[card, lane] - copies)
                    products[depth + 1, lane] = chance * shares[depth, lane]
            else:
                for lane in range(BLOCK):
                    sums[outcome, lane] += orders * products[depth, lane] * (left[card, lane] - copies)

        # Most of the dealer's hands are busts, so they are taken as whatever is left over.
        for lane in range(lanes):
            bust = 1.0 if blackjack_card < 0 else 1.0 - left[blackjack_card, lane] * products[0, lane]
            for total in range(BUST):
                chances[start + lane, total] = sums[total, lane]
                bust -= sums[total, lane]
            chances[start + lane, BUST] = max(0.0, bust)
    return chances


@inlined
def _standing_return(chances: Floats, row: int, total: int) -> float:
    paid: float = 2.0 * chances[row, BUST]
    for outcome in range(total - 16):
        paid += chances[row, outcome] * (1.0 if outcome == total - 17 else 2.0)
    return paid


@compiled
def best_returns(
    shoe: Floats, tree: Tree, blackjack_card: int, peek: bool, counts: Bytes, after: Links, totals: Bytes
) -> tuple[Floats, Floats]:
    """For every hand: the return of each action followed by best play, and the cost of a bet.

    A double's return is net of its second bet.
    """
    hands = len(counts)
    possible, removed, found = np.empty(hands, np.int64), np.empty((hands, 10), np.int8), 0
    for hand in range(hands):
        fits = True
        for value in range(10):
            removed[found, value] = counts[hand, value]
            fits &= counts[hand, value] <= shoe[value]
        possible[found] = hand
        found += fits
    chances = dealer_outcomes(shoe, removed[:found], tree, blackjack_card)

    returns, costs = np.zeros((hands, 3)), np.zeros(hands)
    for row in range(found - 1, -1, -1):
        hand, cards, hit, doubled = possible[row], 0.0, 0.0, 0.0
        for value in range(10):
            left, drawn = shoe[value] - counts[hand, value], after[hand, value]
            cards += left
            if drawn >= 0:
                hit += left * max(returns[drawn, STAND], returns[drawn, HIT])
                doubled += left * returns[drawn, STAND]
        share = 1.0 / max(1.0, cards)
        costs[hand] = 1.0
        if peek and blackjack_card >= 0:
            costs[hand] = (cards - shoe[blackjack_card] + counts[hand, blackjack_card]) * share
        returns[hand, STAND] = _standing_return(chances, row, totals[hand])
        if totals[hand] < 21:
            returns[hand, HIT] = hit * share
            returns[hand, DOUBLE] = 2.0 * doubled * share - costs[hand]
    return returns, costs


@compiled
def policy_value(
    shoe: Floats,
    tree: Tree,
    blackjack_card: int,
    peek: bool,
    counts: Bytes,
    after: Links,
    totals: Bytes,
    policy: Bytes,
    starts: Links,
    weights: Floats,
    pair: int,
) -> float:
    """The weighted sum of the values of the hands in `starts`, each played by `policy`.

    Column k of `weights` is for the shoe with k more cards of index `pair` gone. Only the hands that
    the policy reaches and stands on need the dealer's chances.
    """
    hands, layers, size = len(counts), weights.shape[1], shoe.sum()
    live, stood = np.zeros((hands, layers)), np.zeros((hands, layers))
    reached = np.zeros(hands, np.bool_)
    for start in range(len(starts)):
        reached[starts[start]] = True
        for layer in range(layers):
            live[starts[start], layer] = weights[start, layer]

    removed = np.empty((hands * layers, 10), np.int8)
    stakes, standing = np.empty(hands * layers), np.empty(hands * layers, np.int8)
    found, cost = 0, 0.0
    for hand in range(hands):
        if not reached[hand]:
            continue
        action, held = policy[hand], counts[hand].sum()
        for layer in range(layers):
            weight, share = live[hand, layer], 1.0 / max(1.0, size - held - layer)
            if held == 2:
                ruled_out = 0.0
                if peek and blackjack_card >= 0:
                    ruled_out = (
                        shoe[blackjack_card] - counts[hand, blackjack_card] - layer * (blackjack_card == pair)
                    )
                cost += weight * (1.0 - ruled_out * share) * (2.0 if action == DOUBLE else 1.0)
            if action == STAND:
                stood[hand, layer] += weight
            elif weight != 0.0:
                for value in range(10):
                    drawn = after[hand, value]
                    if drawn < 0:
                        break
                    flow = weight * share * (shoe[value] - counts[hand, value] - layer * (value == pair))
                    reached[drawn] = True
                    if action == HIT:
                        live[drawn, layer] += flow
                    else:
                        stood[drawn, layer] += 2.0 * flow
            if stood[hand, layer] != 0.0:
                for value in range(10):
                    removed[found, value] = counts[hand, value] + layer * (value == pair)
                stakes[found], standing[found] = stood[hand, layer], totals[hand]
                found += 1

    chances = dealer_outcomes(shoe, removed[:found], tree, blackjack_card)
    paid = 0.0
    for row in range(found):
        paid += stakes[row] * _standing_return(chances, row, standing[row])
    return paid - cost
