"""A scenario as the arrays that the compiled dealer reads."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.engine.round import deal_order
from upcard.errors import IllegalError
from upcard.rules.compiled import BET, Classes, CompiledRules, Flags, Tenths
from upcard.rules.deck import shoe_of
from upcard.sim.count_map import CountMap, map_counts
from upcard.sim.layout import PAYLOAD, Bytes, ResultSlots
from upcard.sim.playbook import Playbook, tabulate
from upcard.sim.scenario import Scenario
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
    # [card]: its value less one.
    values: Bytes
    # Who gets each opening card: a seat, or `seats` for the dealer.
    deal_order: Bytes
    seats: int
    shoe_size: int
    cut: int


def shoe_cards(scenario: Scenario, compiled: CompiledRules) -> Bytes:
    return np.array([compiled.kind_of(card) for card in shoe_of(scenario.rules)], np.uint8)


def build_house(scenario: Scenario, compiled: CompiledRules, *, can_run_short: bool = False) -> House:
    rules, strategy, seats = scenario.rules, scenario.strategy, scenario.seats
    if scenario.own_plays:
        playbook = scenario.own_plays.playbook
    else:
        playbook = tabulate(compiled, strategy, Strategy(strategy.chart), scenario.counts, can_run_short)
    return House(
        rules=RuleArrays(*(getattr(compiled, name) for name in RuleArrays._fields)),
        playbook=playbook,
        counts=map_counts(strategy.counting, rules.decks, compiled.kinds, shoe_cards(scenario, compiled)),
        values=np.array([card.value - 1 for card in compiled.kinds], np.uint8),
        deal_order=np.array([seats if seat is None else seat for seat in deal_order(rules, seats)], np.uint8),
        seats=seats,
        shoe_size=rules.shoe_size,
        cut=scenario.cut,
    )


def result_slots(compiled: CompiledRules) -> ResultSlots:
    """Room for every hand of a split to get the worst pay there is, or the best, with insurance on top."""
    most_hands, pay = compiled.legal.shape[-1], np.concatenate([compiled.payout, compiled.later_payout])
    worst = most_hands * int(pay.min()) + int(compiled.insurance_net.min())
    best = most_hands * int(pay.max()) + int(compiled.insurance_net.max())
    if best - worst > PAYLOAD:
        raise IllegalError(
            f"A round at this table can end from {worst / BET:g} to {best / BET:+g} bets, and the simulator "
            f"holds a range of {PAYLOAD // BET}. Lower max_hands or the payouts."
        )
    return ResultSlots(worst, best - worst + 1)
