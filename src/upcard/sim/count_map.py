"""A player's count as arrays, so that keeping it costs one addition a card."""

from typing import NamedTuple

import numpy as np

from upcard.rules.cards import Card
from upcard.sim.layout import Bytes, Ints
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.ramp import MAX_COUNT


class CountMap(NamedTuple):
    """A grid with a row for each number of cards seen, and a column for each running count.

    A marker starts at `top`. Each card dealt moves it by that card's `steps`: a row down, and sideways
    by its tag. `slots` has the count at each place, as its slot among the scenario's counts.
    """

    steps: Ints
    slots: Bytes
    top: int


def map_counts(counting: CountKeeping | None, decks: int, kinds: tuple[Card, ...], shoe: Bytes) -> CountMap:
    if counting is None:
        return CountMap(np.zeros(len(kinds), np.int64), np.zeros(1, np.uint8), 0)
    points = np.array([counting.system.tag(card) for card in kinds])
    columns_a_point = 2 if np.any(points % 1) else 1
    tags = (points * columns_a_point).astype(np.int64)
    lowest, highest = int(np.minimum(tags[shoe], 0).sum()), int(np.maximum(tags[shoe], 0).sum())
    points_seen = np.arange(lowest, highest + 1) / columns_a_point
    running = counting.running_with(decks, points[shoe].sum()) + points_seen
    counts = np.array([counting.rounded(running, unseen) for unseen in range(len(shoe), -1, -1)])
    slots = np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT
    return CountMap(tags + len(running), slots.astype(np.uint8).ravel(), -lowest)
