"""The simulator's rounds, one by one."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from upcard.engine.round import deal_order
from upcard.kernels import simulator
from upcard.sim.arrays import compile_scenario, depth_bands, generator_states


class Played(NamedTuple):
    situation: int
    won: int
    in_pairs: bool
    cards: list[int]


def play_batch(scenario, rounds, seed=1, audited=0):
    """From the top of a shoe: the sums, and so many rounds in full."""
    table, walks = compile_scenario(scenario)
    sums = np.zeros((scenario.bands, len(scenario.situations), simulator.SUMS), np.int64)
    audit = np.zeros((audited, simulator.AUDIT_WIDTH), np.int32)
    # No result may depend on what the workspace held before.
    workspace = np.full(simulator.WORKSPACE_WORDS, 2**64 - 1, np.uint64)
    seeds = generator_states(seed, 0, simulator.GENERATORS)
    simulator.play_batch(table, walks, seeds, rounds, True, depth_bands(scenario), workspace, sums, audit)
    return sums if scenario.bands > 1 else sums[0], audit[
        :, : simulator.AUDIT_HEADER + audit[:, simulator.AUDIT_CARDS].max(initial=0)
    ]


def audited(scenario, rounds, seed=1):
    """Each shoe's rounds, in the order that the shoes were begun."""
    shoes, (_, audit) = defaultdict(list), play_batch(scenario, rounds, seed, audited=rounds)
    for shoe, situation, won, in_pairs, size, *cards in audit.tolist():
        if size:  # Rounds spent walking leave rows unfilled.
            shoes[shoe].append(Played(situation, won, bool(in_pairs), cards[:size]))
    return [shoes[number] for number in sorted(shoes)]


def in_table_order(scenario, played):
    """The fast path takes the opening cards in pairs, the dealer's first. A table deals them round."""
    if not played.in_pairs:
        return list(played.cards)
    seats, cards = scenario.seats - 1 + scenario.hands[played.situation], iter(played.cards)
    pairs = {holder: iter([next(cards), next(cards)]) for holder in (None, *range(seats))}
    return [*(next(pairs[holder]) for holder in deal_order(scenario.rules, seats)), *cards]
