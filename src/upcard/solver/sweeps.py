"""The solver's two sweeps over every hand: backwards for best play, and forwards for a given policy.

A `hand` is a place in the lattice, which knows its cards, and a `kind` is its class, which knows its moves
and its pay. No rule is written here. Values are per unit of the opening bet, before any peek.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.jit import compiled, inlined, internal
from upcard.rules.compiled import BLACKJACK, BUST, DOUBLE, ENDS, HIT, NONE, STAND, SURRENDER, Classes, Flags
from upcard.solver.dealer import Bytes, Dealer, Floats, dealer_ends

Places = NDArray[np.int16]
# Values closer than this are equal but for rounding.
TIE = 1e-13


class Lattice(NamedTuple):
    """For each hand: how many it holds of each value, and the hand that each makes, or -1 for a bust."""

    counts: Bytes
    after: Places


class ClassRules(NamedTuple):
    """The compiled rules against one upcard, with `payout` in opening bets."""

    next: Classes
    doubled: Classes
    surrendered: Classes
    legal: NDArray[np.uint8]
    waits: Flags
    payout: Floats


class Policy(NamedTuple):
    """For each hand: its first and second choice of move, and which cards it rescues a double after."""

    moves: Bytes
    rescues: Flags


@compiled
def classify(after: Places, next_class: Classes, first: int, kind: int) -> Classes:
    """The class of each hand that the hand `first`, of class `kind`, can grow into; `NONE` for the rest."""
    classes = np.full(len(after), NONE, np.int16)
    classes[first] = kind
    for hand in range(first, len(after)):
        if classes[hand] != NONE:
            for value in range(10):
                if after[hand, value] >= 0:
                    classes[after[hand, value]] = next_class[classes[hand], value]
    return classes


@compiled
def ends_against_hands(dealer: Dealer, counts: Bytes) -> tuple[Floats, Places]:
    """The dealer's chances against each hand that the shoe can make; and each hand's row, or -1."""
    rows, removed, found = np.empty(len(counts), np.int16), np.empty((len(counts), 10), np.int8), 0
    for hand in range(len(counts)):
        fits = True
        for value in range(10):
            removed[found, value] = counts[hand, value]
            fits &= counts[hand, value] <= dealer.shoe[value]
        rows[hand] = found if fits else -1
        found += fits
    return dealer_ends(dealer, removed[:found]), rows


@inlined
def _may(rules: ClassRules, kind: int, move: int) -> bool:
    return bool(rules.legal[kind] >> move & 1)


@inlined
def _paid(payout: Floats, kind: int, chances: Floats, row: int) -> float:
    paid = 0.0
    for end in range(ENDS):
        paid += payout[kind, end] * chances[row, end]
    return paid


@inlined
def _paid_at_once(payout: Floats, kind: int, blackjack_chance: float) -> float:
    """For a hand that the dealer need not draw for, such as a bust."""
    paid: float = payout[kind, BUST] + blackjack_chance * (payout[kind, BLACKJACK] - payout[kind, BUST])
    return paid


@compiled
def best_play(
    dealer: Dealer, chances: Floats, rows: Places, lattice: Lattice, rules: ClassRules, classes: Classes
) -> tuple[Floats, Policy]:
    """For every hand, the value of hitting, standing and doubling, each followed by best play."""
    values = np.zeros((len(classes), 3))
    policy = Policy(np.full((len(classes), 2), STAND, np.int8), np.zeros((len(classes), 10), np.bool_))
    _sweep_backwards(dealer, chances, rows, lattice, rules, classes, values, policy)
    return values, policy


@internal
def _sweep_backwards(
    dealer: Dealer,
    chances: Floats,
    rows: Places,
    lattice: Lattice,
    rules: ClassRules,
    classes: Classes,
    values: Floats,
    policy: Policy,
) -> None:
    (shoe, _, blackjack_card), (counts, after) = dealer, lattice
    for hand in range(len(classes) - 1, -1, -1):
        kind = classes[hand]
        if kind == NONE or rows[hand] < 0:
            continue
        values[hand, STAND] = best = _paid(rules.payout, kind, chances, rows[hand])
        may_hit, may_double = _may(rules, kind, HIT), _may(rules, kind, DOUBLE)
        if not (may_hit or may_double):
            continue

        cards, hit, double = 0.0, 0.0, 0.0
        for value in range(10):
            cards += shoe[value] - counts[hand, value]
        blackjacks = shoe[blackjack_card] - counts[hand, blackjack_card] if blackjack_card >= 0 else 0.0
        share_after = 1.0 / max(1.0, cards - 1)
        for value in range(10):
            left, drawn = shoe[value] - counts[hand, value], after[hand, value]
            if left == 0:
                continue
            if drawn < 0:
                blackjack_chance = (blackjacks - (value == blackjack_card)) * share_after
                hit += left * _paid_at_once(rules.payout, rules.next[kind, value], blackjack_chance)
                if may_double:
                    double += left * _paid_at_once(rules.payout, rules.doubled[kind, value], blackjack_chance)
                continue
            hit += left * values[drawn, policy.moves[drawn, 0]]
            if may_double:
                doubled = rules.doubled[kind, value]
                worth = _paid(rules.payout, doubled, chances, rows[drawn])
                if _may(rules, doubled, SURRENDER):
                    rescued = _paid(rules.payout, rules.surrendered[doubled], chances, rows[drawn])
                    policy.rescues[hand, value], worth = rescued > worth + TIE, max(worth, rescued)
                double += left * worth

        values[hand, HIT], values[hand, DOUBLE] = hit / max(1.0, cards), double / max(1.0, cards)
        if may_hit and values[hand, HIT] > best + TIE:
            policy.moves[hand, 0] = policy.moves[hand, 1] = HIT
            best = values[hand, HIT]
        if may_double and values[hand, DOUBLE] > best + TIE:
            policy.moves[hand, 0] = DOUBLE


class _Flows(NamedTuple):
    """The forward sweep's workings. A `layer` is the shoe with that many more pair cards gone.

    `live[hand, layer]` is the chance of holding the hand with a move to make. A hand that waits for the
    dealer gets a row, numbered in `rows[hand, layer]`: the cards `removed`, and what is `owed` at each end.
    """

    live: Floats
    reached: Flags
    rows: NDArray[np.int32]
    removed: Bytes
    owed: Floats


@compiled
def policy_value(
    dealer: Dealer,
    lattice: Lattice,
    rules: ClassRules,
    classes: Classes,
    policy: Policy,
    starts: Places,
    weights: Floats,
    pair: int,
) -> float:
    """The weighted sum of the values of the hands in `starts`, each played by `policy`.

    Column k of `weights` is for the shoe with k more cards of index `pair` gone. For example, to value
    10-2 alone, hitting to 13: its weight of 1 flows to 10-2-A, 10-2-2 and so on, by each card's chance.
    The share that draws a ten is paid as a bust there and then. The nine hands that stand each get a row,
    and only those rows need the dealer's chances, which is where the time goes.
    """
    hands, layers = len(classes), weights.shape[1]
    flows = _Flows(
        np.empty((hands, layers)),
        np.zeros(hands, np.bool_),
        np.empty((hands, layers), np.int32),
        np.empty((hands * layers, 10), np.int8),
        np.empty((hands * layers, ENDS)),
    )
    for start in range(len(starts)):
        _reach(flows, starts[start])
        for layer in range(layers):
            flows.live[starts[start], layer] += weights[start, layer]

    value, waiting = _sweep_forwards(dealer, lattice, rules, classes, policy, pair, flows)
    chances = dealer_ends(dealer, flows.removed[:waiting])
    for row in range(waiting):
        value += _paid(flows.owed, row, chances, row)
    return value


@inlined
def _reach(flows: _Flows, hand: int) -> None:
    """Few hands are ever reached, so each is cleared only when it first is."""
    if not flows.reached[hand]:
        flows.reached[hand] = True
        for layer in range(flows.live.shape[1]):
            flows.live[hand, layer], flows.rows[hand, layer] = 0.0, -1


@inlined
def _wait_for_dealer(
    flows: _Flows,
    waiting: int,
    lattice: Lattice,
    hand: int,
    layer: int,
    pair: int,
    pay: Floats,
    chance: float,
) -> int:
    """Owe `pay` with this chance. Returns how many rows there now are."""
    counts, after = lattice
    # A pair card leaves the dealer the same shoe whichever hand it went to, so such hands share a row.
    while layer and after[hand, pair] >= 0:
        hand, layer = after[hand, pair], layer - 1
    _reach(flows, hand)
    if flows.rows[hand, layer] < 0:
        flows.rows[hand, layer] = waiting
        for value in range(10):
            flows.removed[waiting, value] = counts[hand, value] + layer * (value == pair)
        for end in range(ENDS):
            flows.owed[waiting, end] = 0.0
        waiting += 1
    row = flows.rows[hand, layer]
    for end in range(ENDS):
        flows.owed[row, end] += chance * pay[end]
    return waiting


@internal
def _sweep_forwards(
    dealer: Dealer,
    lattice: Lattice,
    rules: ClassRules,
    classes: Classes,
    policy: Policy,
    pair: int,
    flows: _Flows,
) -> tuple[float, int]:
    """The value of the hands that end without the dealer, and the number of rows that wait."""
    (shoe, _, blackjack_card), (counts, after) = dealer, lattice
    settled, waiting = 0.0, 0
    for hand in range(len(classes)):
        if not flows.reached[hand]:
            continue
        kind, (first, second) = classes[hand], policy.moves[hand]
        move = first if _may(rules, kind, first) else second if _may(rules, kind, second) else STAND
        unseen = 0.0
        for value in range(10):
            unseen += shoe[value] - counts[hand, value]

        for layer in range(flows.live.shape[1]):
            weight, cards = flows.live[hand, layer], unseen - layer
            if weight == 0.0:
                continue
            blackjacks = 0.0
            if blackjack_card >= 0:
                blackjacks = (
                    shoe[blackjack_card] - counts[hand, blackjack_card] - layer * (blackjack_card == pair)
                )
            if move == STAND:
                if rules.waits[kind]:
                    waiting = _wait_for_dealer(
                        flows, waiting, lattice, hand, layer, pair, rules.payout[kind], weight
                    )
                else:
                    settled += weight * _paid_at_once(rules.payout, kind, blackjacks / max(1.0, cards))
                continue

            share, share_after = weight / max(1.0, cards), 1.0 / max(1.0, cards - 1)
            for value in range(10):
                flow = share * (shoe[value] - counts[hand, value] - layer * (value == pair))
                drawn = after[hand, value]
                if move == HIT and drawn >= 0:
                    _reach(flows, drawn)
                    flows.live[drawn, layer] += flow
                    continue
                final = rules.next[kind, value] if move == HIT else rules.doubled[kind, value]
                if _may(rules, final, SURRENDER) and policy.rescues[hand, value]:
                    final = rules.surrendered[final]
                if not rules.waits[final]:
                    blackjack_chance = (blackjacks - (value == blackjack_card)) * share_after
                    settled += flow * _paid_at_once(rules.payout, final, blackjack_chance)
                elif flow != 0.0:
                    waiting = _wait_for_dealer(
                        flows, waiting, lattice, drawn, layer, pair, rules.payout[final], flow
                    )
    return settled, waiting
