"""Finds the count at which each choice tips, and what knowing it earns."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.errors import IllegalError
from upcard.kernels.binding import Floats
from upcard.rules import ACE, TEN, Card, Move, Rules
from upcard.rules.cards import value_counts
from upcard.rules.compiled import MOVES
from upcard.solver.analysis import Analysis, removal_effects
from upcard.solver.decision import insurance_value
from upcard.solver.game import game_of
from upcard.solver.indices.choices import CHANCE, RICHNESS, Choice, ColumnChoices
from upcard.solver.indices.richness import Occasions, occasions, typical_shoes
from upcard.solver.lattice import VALUES
from upcard.solver.shoes import Counts, read_shoe, without
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import CountingSystem
from upcard.strategy.indices import IndexSet, RankedIndex
from upcard.strategy.ramp import COUNTS, MAX_COUNT, Ramp
from upcard.strategy.rows import Cell
from upcard.threads import thread_pool

# An index that gains less than this a round, betting flat, is not worth a line: 1 unit in five million.
LEAST_GAIN = 2e-7
# With no ramp given, a unit is bet for each so much of an edge, from 1 to the spread.
EDGE_FOR_A_UNIT, USUAL_SPREAD = 0.0025, 8


class Curves(NamedTuple):
    """What a choice's moves add to a round, along the `richness` it is met at. Insurance has no cell."""

    cell: Cell | None
    richness: Floats
    values: dict[Move, Floats]
    move: Move
    by_chart: Move

    def at(self, move: Move, richness: Floats) -> Floats:
        return np.interp(richness, self.richness, self.values[move])


class Survey(NamedTuple):
    """Every choice's curves, and the worth of a whole round along the richness before the deal."""

    curves: list[Curves]
    richness: Floats
    edge: Floats


def generate_indices(rules: Rules, chart: Chart, keeping: CountKeeping, ramp: Ramp | None) -> IndexSet:
    """Departures from `chart`. The ramp ranks them but does not move them."""
    if len(set(keeping.system.tags)) == 1:
        raise IllegalError("A count whose tags are all alike tells nothing. Give some cards other tags.")
    # The cut changes only how often each shoe is met, so one survey serves every penetration.
    found, met = survey(rules.replace(reshuffle_at=None), chart, keeping.system), occasions(rules, keeping)
    ramp = ramp or _usual_ramp(found, met)
    bets = np.array([ramp.total(count) for count in COUNTS])
    ranked = sorted(
        filter(None, (_index(curves, met, bets) for curves in found.curves)), key=lambda i: -i.gain
    )
    # A cell can hold one index for each move, so of two the better stays.
    distinct: dict[tuple[Cell | None, Move], RankedIndex] = {}
    for index in ranked:
        distinct.setdefault((index.cell, index.above), index)
    return IndexSet(tuple(distinct.values()), ramp, *correlations(rules, keeping.system))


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

    choices = [choice for column in columns.values() for choice in column.choices]
    smooth = np.einsum("ps,scf->cfp", typical.smoothing, np.array(figures))
    curves = [_curves(*each) for each in zip(choices, smooth, strict=True) if each[1][CHANCE].min() > 0]
    edge, insuring, before_the_deal, ace_up = (typical.smoothing @ np.array(rounds)).T
    if rules.insurance:
        values = {Move.INSURE: insuring, Move.DECLINE: np.zeros_like(insuring)}
        curves.append(Curves(None, ace_up, values, Move.INSURE, Move.DECLINE))
    return Survey(curves, before_the_deal, edge)


def _curves(choice: Choice, figures: Floats) -> Curves:
    values = {move: figures[MOVES.index(move)] for move in (choice.move, *choice.rivals)}
    richness = np.maximum.accumulate(figures[RICHNESS] / figures[CHANCE])
    return Curves(choice.cell, richness, values, choice.move, choice.by_chart)


def _index(curves: Curves, met: Occasions, bets: Floats) -> RankedIndex | None:
    """The best of all the ways to play the choice's move on one side of a count, and a rival on the other."""
    by_count = {
        move: np.bincount(met.counts + MAX_COUNT, met.chance * curves.at(move, met.richness), len(COUNTS))
        for move in curves.values
    }
    gains = {move: worth - by_count[curves.by_chart] for move, worth in by_count.items()}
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
    places = met.counts + MAX_COUNT
    chances = np.bincount(places, met.chance, len(COUNTS))
    won = np.bincount(places, met.chance * np.interp(met.richness, found.richness, found.edge), len(COUNTS))
    units = np.clip(np.round(won / np.maximum(chances, 1e-300) / EDGE_FOR_A_UNIT), 1, USUAL_SPREAD)
    rising = np.maximum.accumulate(units).tolist()
    return Ramp.of(lambda count: rising[count + MAX_COUNT])


def correlations(rules: Rules, system: CountingSystem) -> tuple[float, float]:
    """Of the tags, card by card through a deck, with the effects of removal on the round and on insurance."""
    cards = value_counts(read_shoe(rules, None))
    betting, insurance = list(removal_effects(rules).values()), [-(value == TEN) for value in VALUES]
    tags, *effects = (np.repeat(figures, cards) for figures in (system.tags, betting, insurance))
    return float(np.corrcoef(tags, effects[0])[0, 1]), float(np.corrcoef(tags, effects[1])[0, 1])
