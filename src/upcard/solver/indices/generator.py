"""Finds the count at which each choice tips, and what knowing it earns."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.errors import IllegalError
from upcard.kernels.binding import Floats
from upcard.rules import ACE, TEN, Card, Move, Rules
from upcard.rules.cards import RANKS, value_counts
from upcard.rules.compiled import MOVES
from upcard.rules.deck import shoe_of
from upcard.solver.analysis import Analysis, removal_effects
from upcard.solver.decision import insurance_value
from upcard.solver.game import game_of
from upcard.solver.indices.choices import CHANCE, RICHNESS, Choice, ColumnChoices
from upcard.solver.indices.richness import Occasions, occasions, typical_shoes
from upcard.solver.indices.swings import Swings
from upcard.solver.lattice import VALUES
from upcard.solver.shoes import Counts, without
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import CountingSystem
from upcard.strategy.indices import Index, IndexSet, RankedIndex
from upcard.strategy.ramp import COUNTS, MAX_COUNT, Ramp
from upcard.strategy.rows import Cell
from upcard.threads import thread_pool

# An index that gains less than this a round, betting flat, is not worth a line: 1 unit in five million.
LEAST_GAIN = 2e-7
# With no ramp given, a unit is bet for each so much of an edge, from 1 to the spread.
EDGE_FOR_A_UNIT, USUAL_SPREAD = 0.0025, 8
VARIANCE_OF_A_HAND = 1.3


class Curves(NamedTuple):
    """What a choice's moves add to a round, along the `richness` it is met at. Insurance has no cell.

    `squares` are what the moves add to a round's mean square. Insurance has none: it adds about as much
    swing as it hedges.
    """

    cell: Cell | None
    richness: Floats
    values: dict[Move, Floats]
    squares: dict[Move, Floats]
    move: Move
    by_chart: Move

    def at(self, move: Move, richness: Floats) -> Floats:
        return np.interp(richness, self.richness, self.values[move])

    def gains(self, met: Occasions, stakes: Floats | float = 0) -> dict[Move, Floats]:
        """For each move and count, what it adds to a round over the chart's move.

        To one who bets `stakes` of a bankroll, a result is worth its mean less that times half its square.
        """
        by_count = {}
        for move in self.values:
            square = np.interp(met.richness, self.richness, self.squares[move]) if self.squares else 0
            by_count[move] = _by_count(met, self.at(move, met.richness) - stakes * square / 2)
        return {move: worth - by_count[self.by_chart] for move, worth in by_count.items()}


class Survey(NamedTuple):
    """Every choice's curves, and the worth of a whole round along the richness before the deal."""

    curves: list[Curves]
    richness: Floats
    edge: Floats


def generate_indices(
    rules: Rules, chart: Chart, keeping: CountKeeping, ramp: Ramp | None, risk_averse: bool = False
) -> IndexSet:
    """Departures from `chart`. The ramp ranks them but does not move them.

    If `risk_averse`, each is where it does most for the growth of a bankroll that is bet by Kelly's rule.
    """
    if len(set(keeping.system.tags)) == 1:
        raise IllegalError("A count whose tags are all alike tells nothing. Give some cards other tags.")
    # The cut changes only how often each shoe is met, so one survey serves every penetration.
    found, met = (
        survey(rules.replace(reshuffle_at=None), chart, keeping.system.unnamed),
        occasions(rules, keeping),
    )
    usual = _usual_ramp(found, met)
    ramp = ramp or usual
    kelly_stakes = np.array([usual.units(count) for count in COUNTS]) * EDGE_FOR_A_UNIT / VARIANCE_OF_A_HAND
    stakes = kelly_stakes[met.counts + MAX_COUNT] if risk_averse else 0
    bets = np.array([ramp.total(count) for count in COUNTS])
    ranked = sorted(
        filter(None, (_index(curves, met, bets, stakes) for curves in found.curves)), key=lambda i: -i.gain
    )
    # A cell can hold one index for each move, so of two the better stays.
    distinct: dict[tuple[Cell | None, Move], RankedIndex] = {}
    for index in ranked:
        distinct.setdefault((index.cell, index.above), index)
    return IndexSet(tuple(distinct.values()), ramp, *correlations(rules, keeping.system, keeping.ace_weight))


def worth_by_count(rules: Rules, chart: Chart, keeping: CountKeeping, indices: Iterable[Index]) -> Floats:
    """What these indices add to a bet of 1, in a round at each count."""
    found, met = (
        survey(rules.replace(reshuffle_at=None), chart, keeping.system.unnamed),
        occasions(rules, keeping),
    )
    total = np.zeros(len(COUNTS))
    for index in indices:
        about_it = [each for each in found.curves if each.cell == index.cell and index.move in each.values]
        # Of a cell's choices, the index's is the one about its own move, or failing that the move below it.
        if curves := min(
            about_it,
            key=lambda each: (each.move is not index.move, each.move is not index.below),
            default=None,
        ):
            gains, applies = curves.gains(met), np.isin(COUNTS, index.counts)
            rivals = [gain for move, gain in gains.items() if move is not index.move]
            otherwise = np.max(rivals, axis=0) if index.move is curves.by_chart else 0
            total += np.where(
                applies, gains[index.move], gains.get(index.below, otherwise) if index.below else otherwise
            )
    return total / np.maximum(_by_count(met, 1), 1e-300)


@lru_cache(maxsize=8)
def survey(rules: Rules, chart: Chart, system: CountingSystem) -> Survey:
    typical, tags = typical_shoes(rules, system), np.array(system.tags, float)
    columns = {up: ColumnChoices(game_of(rules), chart, up) for up in VALUES}

    def measure(shoe: Counts) -> tuple[Floats, list[float]]:
        analysis = Analysis(rules, shoe)
        by_up = (analysis.up_chances[up] * columns[up].figures(analysis.openings[up], tags) for up in VALUES)
        under_an_ace = without(shoe, [Card("A")])
        insuring = analysis.up_chances[ACE] * insurance_value(under_an_ace)
        richness = (-np.average(tags, weights=value_counts(each)) for each in (shoe, under_an_ace))
        return np.concatenate(list(by_up)), [analysis.best_value(), insuring, *richness]

    # About half of the work is in C, so a second thread helps and a third does not.
    with thread_pool(2) as pool:
        figures, rounds = zip(*pool.map(measure, typical.shoes), strict=True)

    swings = {up: Swings(rules, chart, Card(RANKS[up - 1])) for up in VALUES}
    choices = [
        pair for column in columns.values() for pair in zip(column.choices, column.examples, strict=True)
    ]
    smooth = np.einsum("ps,scf->cfp", typical.smoothing, np.array(figures))
    curves = [
        _curves(choice, each, swings[choice.cell.up], hand)
        for (choice, hand), each in zip(choices, smooth, strict=True)
        if each[CHANCE].min() > 0
    ]
    edge, insuring, before_the_deal, ace_up = (typical.smoothing @ np.array(rounds)).T
    if rules.insurance:
        values = {Move.INSURE: insuring, Move.DECLINE: np.zeros_like(insuring)}
        curves.append(Curves(None, ace_up, values, {}, Move.INSURE, Move.DECLINE))
    return Survey(curves, before_the_deal, edge)


def _curves(choice: Choice, figures: Floats, swings: Swings, hand: int) -> Curves:
    values = {move: figures[MOVES.index(move)] for move in (choice.move, *choice.rivals)}
    richness = np.maximum.accumulate(figures[RICHNESS] / figures[CHANCE])
    squares = {move: figures[CHANCE] * swings.mean_square(hand, move) for move in values}
    return Curves(choice.cell, richness, values, squares, choice.move, choice.by_chart)


def _by_count(met: Occasions, figures: Floats | float) -> Floats:
    return np.asarray(np.bincount(met.counts + MAX_COUNT, met.chance * figures, len(COUNTS)), float)


def _index(curves: Curves, met: Occasions, bets: Floats, stakes: Floats | float) -> RankedIndex | None:
    """The best of all the ways to play the choice's move on one side of a count, and a rival on the other."""
    gains = curves.gains(met, stakes)
    best, most = None, LEAST_GAIN
    for rival in list(gains)[1:]:
        # Where the chart makes a rival, that is the one to weigh: any other has a choice of its own.
        if curves.by_chart not in (curves.move, rival):
            continue
        for above, below in ((curves.move, rival), (rival, curves.move)):
            by_index = np.cumsum(gains[above][::-1])[::-1][1:] + np.cumsum(gains[below])[:-1]
            if by_index.max() > most and above is not Move.DECLINE:
                most, best = by_index.max(), (above, below, int(by_index.argmax()) + 1)
    if best is None:
        return None
    above, below, place = best
    # A move that is better at every count is a fault in the chart, or a rare one's noise, and no index.
    if not met.counts.min() < COUNTS[place] <= met.counts.max():
        return None
    gain = float(bets[place:] @ gains[above][place:] + bets[:place] @ gains[below][:place])
    lead = curves.at(above, met.richness) - curves.at(below, met.richness)
    return RankedIndex(curves.cell, COUNTS[place], above, below, gain, _break_even(lead, met, COUNTS[place]))


def _break_even(lead: Floats, met: Occasions, index: int) -> float:
    """Where a straight line through the counts near the index finds the two moves level."""
    near = np.abs(met.counts - index + 0.5) < 3
    slope, height = np.polyfit(met.unrounded[near], lead[near], 1, w=np.sqrt(met.chance[near]))
    return float(-height / slope) if slope > 0 else float(index)


def _usual_ramp(found: Survey, met: Occasions) -> Ramp:
    chances, won = _by_count(met, 1), _by_count(met, np.interp(met.richness, found.richness, found.edge))
    units = np.clip(np.round(won / np.maximum(chances, 1e-300) / EDGE_FOR_A_UNIT), 1, USUAL_SPREAD)
    rising = np.maximum.accumulate(units).tolist()
    return Ramp.of(lambda count: rising[count + MAX_COUNT])


def correlations(rules: Rules, system: CountingSystem, ace_weight: float = 0) -> tuple[float, float]:
    """Of the tags, card by card through a shoe, with the effects of removal on the round and on insurance.

    A side count takes `ace_weight` off the ace's tag, for bets alone.
    """
    values, tags = np.array([(card.value, system.tag(card)) for card in shoe_of(rules)]).T
    effects = np.array(list(removal_effects(rules).values()))[values.astype(int) - 1]
    betting = np.corrcoef(tags - ace_weight * (values == ACE), effects)
    return float(betting[0, 1]), float(np.corrcoef(tags, values != TEN)[0, 1])
