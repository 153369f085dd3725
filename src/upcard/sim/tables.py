"""Turns a scenario into the arrays that the compiled loops read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.rules.cards import TEN
from upcard.sim.layout import Bytes, Game, Ints, Words
from upcard.sim.machine import Machine
from upcard.sim.scenario import Scenario
from upcard.sim.wishes import wishes_by_count
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.ramp import MAX_COUNT


class Tables(NamedTuple):
    """Dealing a card adds its `steps` to a place in `buckets`, which gives the count there."""

    game: Game
    cards: Bytes
    steps: Ints
    buckets: Bytes
    plays: Bytes
    entries: Words
    forks: Words


@lru_cache(maxsize=4)
def compile_scenario(scenario: Scenario) -> Tables:
    rules = scenario.rules
    kinds = 13 if rules.split_by == "rank" else TEN
    cards = np.minimum(np.arange(rules.shoe_size) % 13 + 1, kinds).astype(np.uint8)
    steps, buckets, count_start = np.zeros(14, np.int64), np.zeros(1, np.uint8), 0
    if scenario.strategy.counting:
        steps, buckets, count_start = _count_tables(scenario.strategy.counting, cards)
    game = Game(
        size=rules.shoe_size,
        kinds=kinds,
        cut=scenario.cut,
        seats=scenario.seats,
        dealer_first=rules.deal_order == "dealer_first",
        hit_soft_17=rules.hit_soft_17,
        peek=rules.peek,
        blackjack_pays=int(rules.blackjack_payout * 10),
        double_from=rules.double_totals.start,
        double_to=rules.double_totals.stop - 1,
        double_after_split=rules.double_after_split,
        max_hands=rules.max_hands,
        resplit_aces=rules.resplit_aces,
        hit_split_aces=rules.hit_split_aces,
        surrender=rules.surrender == "late",
        counting=scenario.strategy.counting is not None,
        count_start=count_start,
    )
    plays = wishes_by_count(scenario)
    unused = np.zeros(0, np.uint32), np.zeros((0, 0), np.uint32)
    entries, forks = Machine(game, plays).tables() if scenario.seats == 1 else unused
    return Tables(game, cards, steps, buckets, plays, entries, forks)


def _count_tables(counting: CountKeeping, cards: Bytes) -> tuple[Ints, Bytes, int]:
    """A row for each number of cards seen, and in it a place for each running count."""
    tags = np.array([0, *counting.system.tags, *counting.system.tags[-1:] * 3])
    scale = 2 if np.any(tags % 1) or counting.start % 1 else 1
    tags = (tags * scale).astype(np.int64)
    lowest, highest = int(np.minimum(tags[cards], 0).sum()), int(np.maximum(tags[cards], 0).sum())
    running = np.arange(lowest, highest + 1) / scale + counting.start
    counts = np.array([counting.rounded(running, unseen) for unseen in range(len(cards), -1, -1)])
    buckets = np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT
    return tags + len(running), buckets.astype(np.uint8).ravel(), -lowest
