"""Turns a plan into the arrays that the compiled loops read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.engine.cards import DECK_SIZE, TEN
from upcard.engine.hand import Move
from upcard.sim import layout
from upcard.sim.layout import Bytes, Game, Ints, Words
from upcard.sim.machine import Machine
from upcard.sim.plan import DECK_ESTIMATES, Counting, Plan
from upcard.strategy.chart import CELLS, CODES, ROWS, Cell, Row
from upcard.strategy.ramp import MAX_COUNT

_BITS = {
    Move.HIT: 0,
    Move.STAND: layout.STAND,
    Move.DOUBLE: layout.DOUBLE,
    Move.SPLIT: layout.SPLIT,
    Move.SURRENDER: layout.SURRENDER,
    Move.INSURE: layout.INSURE,
}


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
def compile_plan(plan: Plan) -> Tables:
    rules = plan.rules
    kinds = 13 if rules.split_by == "rank" else TEN
    cards = np.minimum(np.arange(rules.shoe_size) % 13 + 1, kinds).astype(np.uint8)
    steps, buckets, count_start = np.zeros(14, np.int64), np.zeros(1, np.uint8), 0
    if plan.counting:
        steps, buckets, count_start = _count_tables(plan.counting, cards)
    game = Game(
        size=rules.shoe_size,
        kinds=kinds,
        cut=1 if plan.fresh_shoe else max(1, rules.shoe_size - rules.reshuffle_point),
        seats=plan.seats,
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
        counting=plan.counting is not None,
        count_start=count_start,
    )
    plays = _plays(plan)
    unused = np.zeros(0, np.uint32), np.zeros((0, 0), np.uint32)
    entries, forks = Machine(game, plays).tables() if plan.seats == 1 else unused
    return Tables(game, cards, steps, buckets, plays, entries, forks)


def _count_tables(counting: Counting, cards: Bytes) -> tuple[Ints, Bytes, int]:
    """A row for each number of cards seen, and in it a place for each running count."""
    tags = np.array([0, *counting.system.tags, *counting.system.tags[-1:] * 3])
    scale = 2 if np.any(tags % 1) or counting.start % 1 else 1
    tags = (tags * scale).astype(np.int64)
    lowest, highest = int(np.minimum(tags[cards], 0).sum()), int(np.maximum(tags[cards], 0).sum())
    running = np.arange(lowest, highest + 1) + int(counting.start * scale)

    step = DECK_ESTIMATES[counting.deck_estimate]
    unseen = np.maximum(1, (len(cards) - np.arange(len(cards) + 1) + step // 2) // step) * step
    if counting.system.imbalance:
        unseen[:] = DECK_SIZE
    above, below = running[None, :] * DECK_SIZE, unseen[:, None] * scale
    if counting.rounding == "floor":
        counts = above // below
    elif counting.rounding == "nearest":
        counts = (2 * above + below) // (2 * below)
    else:
        counts = np.sign(above) * (abs(above) // below)
    buckets = np.clip(counts, -MAX_COUNT, MAX_COUNT) + MAX_COUNT
    return tags + len(running), buckets.astype(np.uint8).ravel(), -lowest


def _plays(plan: Plan) -> Bytes:
    """Wishes by count, row and upcard. After the counts comes the plain chart, for the other seats."""
    plays = np.zeros((len(plan.counts) + 1, layout.ROW_COUNT, TEN + 1), np.uint8)
    for (row, up), code in zip(CELLS, plan.chart.codes, strict=True):
        plays[:, _row(row), up] = sum(_BITS[move] for move in CODES[code])
    # A pair's own index is applied after, and so overrides, one that it takes from its total.
    indices = plan.counting.indices if plan.counting else ()
    for cell, move, counts in sorted(
        indices, key=lambda index: bool(index.cell and index.cell.row.kind == "pairs")
    ):
        wanted = np.isin(plan.counts, counts) * np.uint8(_BITS[move])
        if cell is None:
            plays[:-1, 0, 1] = wanted * plan.rules.insurance
            continue
        twins = [
            row
            for row in ROWS
            if row.as_total == cell.row and plan.chart[Cell(row, cell.up)] == plan.chart[cell]
        ]
        for row in {cell.row, *twins}:
            column = plays[:-1, _row(row), cell.up]
            if move is Move.SPLIT:
                # A pair that stops splitting plays as its total.
                stopped = (column & layout.SPLIT > 0) & (wanted == 0)
                column[stopped] = plays[:-1, _row(row.as_total), cell.up][stopped]
            elif move is not Move.SURRENDER and row.kind == "pairs":
                column[wanted > 0] &= ~np.uint8(layout.SPLIT)
            column[:] = column & ~np.uint8(_BITS[move]) | wanted
    return plays


def _row(row: Row) -> int:
    return row.number + {"hard": 0, "soft": layout.SOFT_ROWS, "pairs": layout.PAIR_ROWS}[row.kind]
