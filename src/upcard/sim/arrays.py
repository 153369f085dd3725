"""Turns the compiled rules and a scenario into the arrays that the kernels read."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from upcard.engine.round import deal_order
from upcard.kernels.binding import UInt8s, UInt64s
from upcard.kernels.dealer import FIRST_SEAT, GENERATOR_WORDS, MOST_OPENING_CARDS, MOST_SEATS, UP, RuleTables
from upcard.kernels.fast_path import Walks
from upcard.kernels.player import CountMap, Seating, TableSetup
from upcard.rules import Card, Rules
from upcard.rules.compiled import NONE, CompiledRules, compile_rules
from upcard.rules.deck import shoe_of
from upcard.sim.playbook import tabulate
from upcard.sim.scenario import Scenario
from upcard.sim.walks import build_walks
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.ramp import MAX_COUNT, Ramp
from upcard.strategy.strategy import Strategy


@lru_cache(maxsize=4)
def compile_scenario(scenario: Scenario) -> tuple[TableSetup, Walks]:
    """The slow part depends only on how hands are played, so runs that differ in their bets share it."""
    flat_betting = replace(scenario.strategy, ramp=Ramp())
    table, walks = _compile_play(Scenario(scenario.rules, flat_betting, own_plays=scenario.own_plays))
    return replace(table, seating=_seating(scenario), cut=scenario.cut), walks


def set_up_table(scenario: Scenario, *, can_run_short: bool = False) -> TableSetup:
    strategy = scenario.strategy
    if scenario.own_plays:
        compiled, playbook = scenario.own_plays.compiled, scenario.own_plays.playbook
    else:
        compiled = compile_rules(scenario.rules)
        playbook = tabulate(compiled, strategy, Strategy(strategy.chart), scenario.counts, can_run_short)
    rules = rule_tables(compiled)
    counts = _map_counts(strategy.counting, scenario.rules.decks, compiled.kinds, rules.shoe)
    return TableSetup(rules, playbook, counts, _seating(scenario), scenario.cut)


def generator_states(seed: int, chunk: int, generators: int) -> UInt64s:
    """A row for each generator. They are independent of each other, and of every other chunk's."""
    # NumPy takes no negative seed.
    sequence = np.random.SeedSequence(seed % 2**128, spawn_key=(chunk,))
    words = sequence.generate_state(generators * GENERATOR_WORDS, np.uint64)
    return words.astype(np.uint64).reshape(generators, GENERATOR_WORDS)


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


@lru_cache(maxsize=4)
def _compile_play(scenario: Scenario) -> tuple[TableSetup, Walks]:
    table = set_up_table(scenario)
    return table, build_walks(table)


def _seating(scenario: Scenario) -> Seating:
    becomes = [
        2 * scenario.counts.index(count) + scenario.watches(count, was_watching)
        for count, was_watching in scenario.situations
    ]
    hands = scenario.hands
    return Seating(np.array(becomes, np.uint8), np.array(hands, np.uint8), scenario.seats - 1, max(hands))


def _map_counts(counting: CountKeeping | None, decks: int, kinds: tuple[Card, ...], shoe: UInt8s) -> CountMap:
    if counting is None:
        return CountMap(np.zeros(len(kinds), np.int32), np.zeros(1, np.uint8), top=0, width=0)
    points = np.array([counting.system.tag(card) for card in kinds])
    columns_a_point = 2 if np.any(points % 1) else 1
    tags = (points * columns_a_point).astype(np.int32)
    lowest, highest = int(np.minimum(tags[shoe], 0).sum()), int(np.maximum(tags[shoe], 0).sum())
    points_seen = np.arange(lowest, highest + 1) / columns_a_point
    running = counting.running_with(decks, points[shoe].sum()) + points_seen
    counts = np.array([counting.rounded(running, unseen) for unseen in range(len(shoe), -1, -1)])
    slots = np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT
    return CountMap(tags + len(running), slots.astype(np.uint8).ravel(), top=-lowest, width=len(running))


def _deal_order(rules: Rules) -> UInt8s:
    places = np.zeros((MOST_SEATS + 1, MOST_OPENING_CARDS), np.uint8)
    for seats in range(1, MOST_SEATS + 1):
        order = deal_order(rules, seats)
        for turn, seat in enumerate(order):
            first = UP if seat is None else FIRST_SEAT + 2 * seat
            places[seats, turn] = first + order[:turn].count(seat)
    return places
