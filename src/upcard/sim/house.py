"""A scenario as the arrays that the compiled dealer reads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine.round import deal_order
from upcard.rules.compiled import Classes, CompiledRules, Flags, Tenths
from upcard.rules.deck import shoe_of
from upcard.rules.rules import Rules
from upcard.sim.count_map import CountMap, map_counts
from upcard.sim.layout import PLACES, Bytes
from upcard.sim.playbook import Playbook, tabulate
from upcard.sim.scenario import Scenario
from upcard.sim.seating import Seating, seating_of
from upcard.strategy.strategy import Strategy


class RuleArrays(NamedTuple):
    """The arrays of `CompiledRules` that are left to look up once a playbook has settled what is legal."""

    next: Classes
    doubled: Classes
    surrendered: Classes
    split: Classes
    price: Tenths
    payout: Tenths
    later_payout: Tenths
    waits: Flags
    dealer_next: Classes
    dealer_end: NDArray[np.int8]
    peeks: Flags
    insurance_net: Tenths


class House(NamedTuple):
    """All that stays the same from round to round."""

    rules: RuleArrays
    playbook: Playbook
    counts: CountMap
    seating: Seating
    # [card]: its value less one.
    values: Bytes
    # [seats, turn]: who gets each opening card: a seat, or `seats` for the dealer.
    deal_orders: Bytes
    # The seats before the player's.
    others: int
    shoe_size: int
    cut: int


def shoe_cards(scenario: Scenario, compiled: CompiledRules) -> Bytes:
    return np.array([compiled.kind_of(card) for card in shoe_of(scenario.rules)], np.uint8)


def build_house(scenario: Scenario, compiled: CompiledRules, *, can_run_short: bool = False) -> House:
    rules, strategy = scenario.rules, scenario.strategy
    if scenario.own_plays:
        playbook = scenario.own_plays.playbook
    else:
        playbook = tabulate(compiled, strategy, Strategy(strategy.chart), scenario.counts, can_run_short)
    return House(
        rules=RuleArrays(*(getattr(compiled, name) for name in RuleArrays._fields)),
        playbook=playbook,
        counts=map_counts(strategy.counting, rules.decks, compiled.kinds, shoe_cards(scenario, compiled)),
        values=np.array([card.value - 1 for card in compiled.kinds], np.uint8),
        seating=seating_of(scenario),
        deal_orders=_deal_orders(rules),
        others=scenario.seats - 1,
        shoe_size=rules.shoe_size,
        cut=scenario.cut,
    )


def _deal_orders(rules: Rules) -> Bytes:
    orders = np.zeros((PLACES, 2 * PLACES), np.uint8)
    for seats in range(1, PLACES):
        order = [seats if seat is None else seat for seat in deal_order(rules, seats)]
        orders[seats, : len(order)] = order
    return orders
