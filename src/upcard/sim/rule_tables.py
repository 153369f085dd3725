"""The compiled rules in the form that the compiled dealer reads."""

from collections.abc import Sequence

import numpy as np

from upcard.engine.round import deal_order
from upcard.kernels.binding import UInt8s
from upcard.kernels.dealer import FIRST_SEAT, MOST_OPENING_CARDS, MOST_SEATS, UP, RuleTables
from upcard.rules.cards import Card
from upcard.rules.compiled import NONE, CompiledRules
from upcard.rules.deck import shoe_of
from upcard.rules.rules import Rules


def rule_tables(compiled: CompiledRules, cards: Sequence[Card] | None = None) -> RuleTables:
    """A card in the shoe is its place in `cards`. Without them it is just its kind."""
    shoe = shoe_of(compiled.rules)
    number = {card: cards.index(card) if cards else compiled.kind_of(card) for card in set(shoe)}
    return RuleTables(
        next=compiled.next.clip(0).astype(np.uint16),
        doubled=compiled.doubled.clip(0).astype(np.uint16),
        surrendered=compiled.surrendered.clip(0).astype(np.uint16),
        split=compiled.split.clip(0).astype(np.uint16),
        legal=compiled.legal,
        price=compiled.price,
        early_surrender=compiled.early_surrender,
        payout=compiled.payout,
        later_payout=compiled.later_payout,
        waits=compiled.waits,
        dealer_next=compiled.dealer_next.clip(0).astype(np.uint8),
        dealer_end=compiled.dealer_end.clip(0).astype(np.uint8),
        dealer_draws=compiled.dealer_end == NONE,
        peeks=compiled.peeks,
        insurance=compiled.insurance,
        insurance_net=compiled.insurance_net,
        deal_order=_deal_order(compiled.rules),
        shoe=np.array([number[card] for card in shoe], np.uint8),
        card_kinds=np.array([compiled.kind_of(card) for card in cards or compiled.kinds], np.uint8),
        values=np.array([card.value - 1 for card in compiled.kinds], np.uint8),
    )


def _deal_order(rules: Rules) -> UInt8s:
    places = np.zeros((MOST_SEATS + 1, MOST_OPENING_CARDS), np.uint8)
    for seats in range(1, MOST_SEATS + 1):
        order = deal_order(rules, seats)
        for turn, seat in enumerate(order):
            first = UP if seat is None else FIRST_SEAT + 2 * seat
            places[seats, turn] = first + order[:turn].count(seat)
    return places
