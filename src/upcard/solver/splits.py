"""A split with resplits, as a weighted sum of single hands.

Every split hand follows a fixed strategy, so the cards that other hands draw do not change its
value, except for their second cards, which decide the resplits. Each of those is known to be a
pair card or not. "Not a pair card" is "any card" less "a pair card", and an unknown card can be put
back. So every term is one hand dealt from the shoe with some more pair cards gone.
"""

from enum import IntEnum, auto
from functools import cache, lru_cache
from math import comb

import numpy as np

from upcard.kernels.binding import Floats
from upcard.kernels.ends import LAYERS


class Origin(IntEnum):
    """Which card a split hand starts from. Hands of different origins may differ in stake or in suit."""

    FIRST_CARD = auto()
    SECOND_CARD = auto()
    RESPLIT = auto()


Origins = tuple[Origin, ...]


@cache
def _terms(most_hands: int, counted: Origins) -> tuple[tuple[int, int], ...]:
    """By extra pair cards gone: how many hands take any second card, and how many any but a pair card."""
    free, unpaired = [0] * (2 * most_hands - 3), [0] * (2 * most_hands - 3)

    def add(terms: list[int], hands: Origins, pairs: int, others: int) -> None:
        count = sum(origin in counted for origin in hands)
        for turned in range(others + 1 if count else 0):
            terms[pairs + turned] += count * (-1) ** turned * comb(others, turned)

    def deal(waiting: Origins, played: Origins) -> None:
        pairs = len(waiting) + len(played) - 2
        if waiting and 2 + pairs < most_hands:
            deal((waiting[0], Origin.RESPLIT, *waiting[1:]), played)
            deal(waiting[1:], (*played, waiting[0]))
        else:
            add(free, waiting, pairs, len(played))
            add(unpaired, played, pairs, len(played) - 1)

    deal((Origin.FIRST_CARD, Origin.SECOND_CARD), ())
    return tuple(zip(free, unpaired, strict=True))


def second_card_weights(shoe: Floats, pair: int, matching: int, most_hands: int, counted: Origins) -> Floats:
    """A weight for each second card of the hands `counted`, by the pair cards gone besides the hand's own.

    `shoe` still holds the pair, whose index is `pair`; `matching` more cards would pair with it.
    """
    scales, corrections = _scales(sum(shoe.tolist()) - 2, matching, most_hands, counted)
    weights: Floats = shoe[:, None] * scales
    weights[pair] -= corrections
    return weights


@lru_cache(maxsize=256)
def _scales(cards: float, matching: int, most_hands: int, counted: Origins) -> tuple[Floats, Floats]:
    # The first column stays empty, as the pair's other card is always gone.
    scales, corrections, chance = [0.0], [0.0], 1.0
    for gone, (free, unpaired) in enumerate(_terms(most_hands, counted)[: matching + 1]):
        share = chance / (cards - gone)
        scales.append(share * (free + unpaired))
        corrections.append(scales[-1] * (2 + gone) + share * unpaired * (matching - gone))
        chance = share * (matching - gone)
    unused = [0.0] * (LAYERS - len(scales))
    return np.array(scales + unused), np.array(corrections + unused)
