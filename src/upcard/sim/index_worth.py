"""Where an index gains at a table, from the solver's exact values on shoes typical of each count."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.rules import ACE, DECK_SIZE, TEN, Card, Hand, Move, Rules
from upcard.rules.cards import RANKS, rank_counts, value_counts
from upcard.rules.legality import first_moves, offers_early_surrender
from upcard.solver.decision import insurance_value, value_moves
from upcard.solver.shoes import Counts, read_shoe
from upcard.strategy.chart import Chart
from upcard.strategy.counting import CountingSystem
from upcard.strategy.indices import Index
from upcard.strategy.ramp import COUNTS, MAX_COUNT
from upcard.strategy.strategy import Strategy

# An index is priced on the likeliest hands that it changes, of up to so many cards.
HANDS_PRICED, MOST_CARDS = 24, 4
# A play that gains only past this true count is not worth keeping.
FARTHEST_COUNT = 10
# A typical shoe has fractions of a card, so it is made this large before they are rounded.
TYPICAL_SIZE = 400
# A card of each value, with a king for the tens, since a Spanish deck has no ten-spots.
_CARDS = [Card(rank) for rank in (*RANKS[: TEN - 1], "K")]


class Departure(NamedTuple):
    """A hand that an index plays otherwise than the chart."""

    chance: float
    hand: Hand
    up: Card
    by_chart: Move
    by_index: Move


def does_nothing(rules: Rules, chart: Chart, index: Index) -> bool:
    return not any(_departures(rules, chart, index, count) for count in (COUNTS[0], COUNTS[-1]))


@lru_cache(maxsize=256)
def without_losses(rules: Rules, chart: Chart, system: CountingSystem, index: Index) -> Index | None:
    """A true-count index, drawn back from the counts at which it loses; None if it loses at all usual ones.

    Editions differ by a point, so an index that is no further out than that stays as it is.
    """
    start = index.counts.start
    for nearest, outwards in ((start, 1), (start - 1, -1)):
        departures = _departures(rules, chart, index, nearest)[:HANDS_PRICED]
        count = nearest + outwards
        if _gain(rules, system, departures, count) >= 0:
            continue
        while abs(count := count + outwards) <= FARTHEST_COUNT:
            if _gain(rules, system, departures, count) > 0:
                return index._replace(counts=range(count + (outwards < 0), MAX_COUNT + 1))
        return None
    return index


def _departures(rules: Rules, chart: Chart, index: Index, count: int) -> list[Departure]:
    """What the index changes at a count, the likeliest hand first."""
    if index.cell is None:
        insures = rules.insurance and count in index.counts
        return [Departure(1, Hand(), _CARDS[ACE - 1], Move.DECLINE, Move.INSURE)] if insures else []
    up, found = _CARDS[index.cell.up - 1], []
    strategies = Strategy(chart), Strategy(chart, indices=(index,))
    for hand, chance in _hands_reached(rules, chart, up)[index.cell.row.as_total.number].items():
        dealt = first_moves(rules, hand, up)
        # After a split, or another index's ruling, the same cards are played with no surrender.
        choices = {tuple(move for move in dealt if move is not Move.SURRENDER): 0.0} | {dealt: chance}
        for legal, weight in choices.items():
            by_chart, by_index = (strategy.move_at(count, rules, hand, up, legal) for strategy in strategies)
            if by_index is not by_chart:
                found.append(Departure(weight, hand, up, by_chart, by_index))
    return sorted(found, key=lambda departure: -departure.chance)


def _gain(rules: Rules, system: CountingSystem, departures: list[Departure], count: int) -> float:
    gain = 0.0
    for chance, hand, up, by_chart, by_index in departures:
        # A floored count stands for the half-way point to the next.
        unseen = _typical_shoe(rules, system, (*hand.cards, up), count + 0.5)
        if by_index is Move.INSURE:
            gain += insurance_value(unseen)
        elif chance:
            peeked = not offers_early_surrender(rules, hand, up)
            values = value_moves(rules, hand, up, unseen, (by_chart, by_index), peeked=peeked).ev
            gain += chance * (values[by_index] - values[by_chart])
    return gain


@lru_cache(maxsize=TEN)
def _hands_reached(rules: Rules, chart: Chart, up: Card) -> dict[int, dict[Hand, float]]:
    """By total, the unsplit hands that have a choice, each with its rough chance when playing the chart.

    A hand that the chart never reaches is kept with no chance, since another index may lead to it.
    """
    shoe, strategy = value_counts(read_shoe(rules, None)), Strategy(chart)
    shares = {card: count / sum(shoe) for card, count in zip(_CARDS, shoe, strict=True)}
    by_total: dict[int, dict[Hand, float]] = defaultdict(dict)
    drawing = {Hand((card,)): share for card, share in shares.items()}
    for _ in range(MOST_CARDS - 1):
        grown: dict[tuple[Card, ...], float] = defaultdict(float)
        for hand, chance in drawing.items():
            for card, share in shares.items():
                grown[tuple(sorted((*hand.cards, card)))] += chance * share
        drawing = {}
        for cards, chance in grown.items():
            if (hand := Hand(cards)).total < 21:
                by_total[hand.total][hand] = chance
                hits = (
                    chance and strategy.move_at(0, rules, hand, up, first_moves(rules, hand, up)) is Move.HIT
                )
                drawing[hand] = chance * hits
    return by_total


def _typical_shoe(rules: Rules, system: CountingSystem, shown: tuple[Card, ...], true_count: float) -> Counts:
    """The shoe less the cards shown, with each rank thinned in step with its tag until it has this count."""
    cards = np.array(read_shoe(rules, None), float)
    *gone, tens_gone = value_counts(rank_counts(shown))
    tens = cards[TEN - 1 :]
    shares = np.maximum(0, cards - [*gone, *tens_gone * tens / tens.sum()])
    shares /= shares.sum()
    tags = np.array([system.tag(Card(rank)) for rank in RANKS])
    mean_tag, wanted = shares @ tags, -true_count / DECK_SIZE
    shares *= 1 + (tags - mean_tag) * (wanted - mean_tag) / (shares @ (tags - mean_tag) ** 2)
    # Rounding the running sum keeps the low, middle and high cards each within a card of their share.
    sums = np.round(np.cumsum([0, *shares]) * TYPICAL_SIZE)
    return tuple(int(count) for count in np.diff(sums))
