"""Shoes typical of each richness, and how often each richness is met at each count."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.binding import Floats
from upcard.rules import DECK_SIZE, Card, Rules
from upcard.rules.cards import RANKS
from upcard.rules.deck import shoe_of
from upcard.solver.shoes import Counts, read_shoe
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import CountingSystem
from upcard.strategy.ramp import MAX_COUNT

SHOES, DEGREE, POINTS = 48, 5, 81
# At the far ends, the ranks with the largest tags are thinned or swollen by this share.
MOST_TILT = 0.4
DEPTHS = 40
# A decision is made with at least these more cards seen than the bet was.
CARDS_DEALT = 3


class TypicalShoes(NamedTuple):
    """Shoes of the full size whose ranks are thinned in step with their tags, from poor to rich.

    They must hold whole cards. `smoothing @ figures`, for one figure a shoe, is a least-squares curve
    through the figures at `POINTS` even steps, with what that rounding did taken out.
    """

    shoes: list[Counts]
    smoothing: Floats


class Occasions(NamedTuple):
    """The states that a shoe is met in: each one's `chance`, its `richness`, the whole `counts` that a
    player makes of them, and those `unrounded`."""

    chance: Floats
    richness: Floats
    counts: NDArray[np.int64]
    unrounded: Floats


def tags_by_rank(system: CountingSystem) -> Floats:
    return np.array([system.tag(Card(rank)) for rank in RANKS], float)


def typical_shoes(rules: Rules, system: CountingSystem) -> TypicalShoes:
    full, tags = np.array(read_shoe(rules, None), float), tags_by_rank(system)
    leaning = (full @ tags / full.sum() - tags) * (full > 0)
    steps = np.cos(np.linspace(np.pi, 0, SHOES))
    wanted = full * (1 + MOST_TILT * steps[:, None] * leaning / np.abs(leaning).max())
    # Rounding up or down by chance, from a fixed seed, keeps the errors unrelated to the richness.
    whole = np.floor(wanted + np.random.default_rng(0).random(wanted.shape))
    errors = whole - wanted
    by_value = np.column_stack([errors[:, :9], errors[:, 9:].sum(axis=1)])
    fit = np.linalg.pinv(np.column_stack([np.vander(steps, DEGREE + 1), by_value]))
    smoothing = np.vander(np.linspace(-1, 1, POINTS), DEGREE + 1) @ fit[: DEGREE + 1]
    return TypicalShoes([tuple(shoe) for shoe in whole.astype(int).tolist()], smoothing)


def occasions(rules: Rules, keeping: CountKeeping) -> Occasions:
    """Rounds begin evenly from the shuffle to the cut, and at each depth the running count is near normal."""
    full, tags = np.array(read_shoe(rules, None), float), tags_by_rank(keeping.system)
    size, mean = rules.shoe_size, float(full @ tags / full.sum())
    spread, step = float(np.var([keeping.system.tag(card) for card in shoe_of(rules)])), keeping.system.step
    # A count that goes by colour too is partly noise, and only the rest of it tells of the shoe.
    signal = float(full @ (tags - mean) ** 2 / size) / spread
    cut = max(0, size - rules.reshuffle_point - 1)
    parts = []
    for depth in np.linspace(0, cut, DEPTHS).round().astype(int).tolist():
        unseen = max(CARDS_DEALT, size - depth - CARDS_DEALT)
        middle, deviation = mean * unseen, np.sqrt(spread * unseen * (size - unseen) / (size - 1))
        tags_unseen = step * np.arange((middle - 5 * deviation) // step, (middle + 5 * deviation) // step + 2)
        chance = np.exp(-0.5 * ((tags_unseen - middle) / deviation) ** 2)
        running = keeping.running_with(rules.decks, tags_unseen)
        count = np.clip(keeping.rounded(running, unseen), -MAX_COUNT, MAX_COUNT).astype(np.int64)
        unrounded = running if keeping.system.imbalance else running * DECK_SIZE / unseen
        parts.append(
            (
                chance / chance.sum() / DEPTHS,
                -(middle + signal * (tags_unseen - middle)) / unseen,
                count,
                unrounded,
            )
        )
    return Occasions(*map(np.concatenate, zip(*parts, strict=True)))
