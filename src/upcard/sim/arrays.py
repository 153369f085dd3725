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
from upcard.strategy.count_keeping import CountKeeping, aces_in
from upcard.strategy.ramp import MAX_COUNT, Ramp
from upcard.strategy.strategy import Strategy


@lru_cache(maxsize=4)
def compile_scenario(scenario: Scenario) -> tuple[TableSetup, Walks]:
    """The slow part depends only on how hands are played, so runs that differ in their bets share it."""
    counting = scenario.strategy.counting
    playing = replace(scenario.strategy, counting=counting and CountKeeping(counting.system), ramp=Ramp())
    table, walks = _compile_play(Scenario(scenario.rules, playing, own_plays=scenario.own_plays))
    counts = _map_counts(counting, scenario.rules, table.rules)
    return replace(table, counts=counts, seating=_seating(scenario), cut=scenario.cut), walks


def set_up_table(scenario: Scenario, *, can_run_short: bool = False) -> TableSetup:
    strategy = scenario.strategy
    if scenario.own_plays:
        compiled, playbook = scenario.own_plays.compiled, scenario.own_plays.playbook
    else:
        compiled = compile_rules(scenario.rules)
        playbook = tabulate(compiled, strategy, Strategy(strategy.chart), scenario.counts, can_run_short)
    rules = rule_tables(
        compiled.telling_apart(strategy.counting.system.suited_cards if strategy.counting else ())
    )
    counts = _map_counts(strategy.counting, scenario.rules, rules)
    return TableSetup(rules, playbook, counts, _seating(scenario), scenario.cut)


def depth_bands(scenario: Scenario) -> UInt8s:
    """By the cards dealt before a round: the first of the scenario's `cuts` that lets it begin."""
    return np.searchsorted(scenario.cuts[:-1], np.arange(scenario.rules.shoe_size), "right").astype(np.uint8)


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
    return Seating(
        np.array(becomes, np.uint8),
        np.array(hands, np.uint8),
        others=scenario.seats - 1,
        most_hands=max(hands),
        leaves_below=sum(map(scenario.leaves, scenario.counts)),
        walk=scenario.walk or 0,
    )


def _map_counts(counting: CountKeeping | None, rules: Rules, tables: RuleTables) -> CountMap:
    shoe, points = tables.shoe, np.zeros(tables.kinds)
    if counting is None:
        one_slot = np.zeros(1, np.uint8)
        return CountMap(points.astype(np.int32), one_slot, one_slot, top=0, width=0, ace_weight=0)
    points[shoe] = [counting.system.tag(card) for card in shoe_of(rules)]
    columns_a_point = 2 if np.any(points % 1) else 1
    tags, ace_weight = (points * columns_a_point).astype(np.int32), int(counting.ace_weight * columns_a_point)
    lowest = int(np.minimum(tags[shoe], 0).sum()) - ace_weight * aces_in(rules)
    highest = int(np.maximum(tags[shoe], 0).sum())
    running = counting.after_a_shuffle(rules) + np.arange(lowest, highest + 1) / columns_a_point

    def slots(aces_unseen: int | None) -> UInt8s:
        counts = [counting.rounded(running, unseen, aces_unseen) for unseen in range(len(shoe), -1, -1)]
        return np.asarray(np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT, np.uint8).ravel()

    # The bets' grid is for a shoe with all its aces. Each one seen moves the reading along it.
    for_plays = slots(None)
    for_bets = slots(aces_in(rules)) if ace_weight else for_plays
    return CountMap(tags + len(running), for_plays, for_bets, -lowest, len(running), ace_weight)


def _deal_order(rules: Rules) -> UInt8s:
    places = np.zeros((MOST_SEATS + 1, MOST_OPENING_CARDS), np.uint8)
    for seats in range(1, MOST_SEATS + 1):
        order = deal_order(rules, seats)
        for turn, seat in enumerate(order):
            first = UP if seat is None else FIRST_SEAT + 2 * seat
            places[seats, turn] = first + order[:turn].count(seat)
    return places
