"""A whole round off the top: the house edge, the best chart, and the price of another."""

import time
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from upcard.arguments import require
from upcard.errors import IllegalError
from upcard.rules import KEYS, TEN, Card, Rules
from upcard.rules.cards import RANKS, value_counts
from upcard.rules.key import Group
from upcard.solver.charting import best_column
from upcard.solver.game import game_of
from upcard.solver.lattice import VALUES
from upcard.solver.matchup import Matchup
from upcard.solver.opening import Column, Opening
from upcard.solver.results import Edge, RuleEffect
from upcard.solver.shoes import Counts, ShoeSpec, cards_less, deep_enough, read_shoe, without
from upcard.solver.side_bets import side_bet_values
from upcard.solver.sweeps import TIE
from upcard.strategy.chart import Chart
from upcard.strategy.codes import code_at
from upcard.strategy.rows import UPCARDS, Cell, rows_at, value_name
from upcard.strategy.tabulating import without_repeats

CARDS_IN_A_DEAL = 4

# These have no say in one round off the top, and could clash with `classic`'s own on the way.
_ASIDE = {
    "reshuffle_at",
    *(name for name, key in KEYS.items() if key.group in (Group.TABLE, Group.SIDE_BETS)),
}


class Leak(NamedTuple):
    """A cell of a chart, and how much a round would gain if it alone had the best chart's code."""

    cell: Cell
    code: str
    best: str
    cost: float


class Analysis:
    """`cards_left` says how the shoe's ranks fall into suits: unless it is given, as in a full shoe."""

    def __init__(self, rules: Rules, shoe: Counts, cards_left: Sequence[int] = ()) -> None:
        if sum(shoe) < CARDS_IN_A_DEAL:
            raise IllegalError(f"A deal takes {CARDS_IN_A_DEAL} cards, and the shoe has {sum(shoe)}.")
        game, cards_left = game_of(rules), cards_left or cards_less(rules, ())
        deep = deep_enough(game, shoe, VALUES)
        self.rules, self.exact = rules, deep == shoe
        self.up_chances = {
            up: count / sum(deep) for up, count in zip(VALUES, value_counts(deep), strict=True) if count
        }
        self.openings = {up: Opening(Matchup(game, deep, up, cards_left)) for up in self.up_chances}

    def best_value(self) -> float:
        return sum(chance * self.openings[up].best_value() for up, chance in self.up_chances.items())

    def chart_value(self, chart: Chart) -> float:
        return sum(
            chance * self.openings[up].chart_value(self.column(chart, up))
            for up, chance in self.up_chances.items()
        )

    def best_chart(self) -> Chart:
        columns = {up: best_column(opening) for up, opening in self.openings.items()}
        # An upcard that the shoe lacks never comes, so any column will do for it.
        spare = next(iter(columns.values()))
        codes = {Cell(row, up): code for up in UPCARDS for row, code in columns.get(up, spare).items()}
        return Chart.of(without_repeats(self.rules, codes))

    def column(self, chart: Chart, up: int) -> Column:
        return {row: chart[Cell(row, up)] for row in rows_at(self.rules)}


def best_value(rules: Rules) -> float:
    return Analysis(rules, read_shoe(rules, None)).best_value()


def edge(rules: Rules, shoe: ShoeSpec = None) -> Edge:
    """What a round is worth, dealt from a full shoe or from ten or thirteen counts of cards.

    >>> round(edge(Rules.preset("videocart")).ev, 6)
    -0.006162
    """
    counts = read_shoe(rules, shoe)
    game_of(rules).prepare()
    started = time.perf_counter()
    analysis = Analysis(rules, counts)
    ev = analysis.best_value()
    seconds = time.perf_counter() - started
    side_bets = side_bet_values(rules, counts, cards_less(rules, ()))
    return Edge(ev, analysis.chart_value(analysis.best_chart()), seconds, analysis.exact, side_bets)


def removal_effects(rules: Rules, shoe: ShoeSpec = None) -> dict[str, float]:
    """How best play's value changes when one card of each value is taken out of the shoe."""
    counts = read_shoe(rules, shoe)
    if sum(counts) <= CARDS_IN_A_DEAL:
        raise IllegalError(f"With a card removed the shoe must still hold the {CARDS_IN_A_DEAL} of a deal.")
    whole = Analysis(rules, counts).best_value()
    commonest_ten = RANKS[9 + counts[9:].index(max(counts[9:]))]
    cards = {value_name(up): Card(commonest_ten if up == TEN else value_name(up)) for up in VALUES}
    return {
        name: Analysis(rules, without(counts, [card])).best_value() - whole
        for name, card in cards.items()
        if counts[RANKS.index(card.rank)]
    }


def best_chart(rules: Rules) -> Chart:
    """The best chart found for a full shoe.

    >>> best_chart(Rules()).to_dict()["soft"]["18"]["3"]
    'Ds'
    """
    return _best_chart(require("rules", rules, Rules))


def chart_ev(rules: Rules, chart: Chart) -> float:
    """The exact value of a round played by this chart from a full shoe."""
    return Analysis(rules, read_shoe(rules, None)).chart_value(require("chart", chart, Chart))


def leaks(rules: Rules, chart: Chart) -> list[Leak]:
    """The cells in which a chart loses to the best one, the costliest first."""
    analysis, best = Analysis(rules, read_shoe(rules, None)), best_chart(rules)
    # A row that neither chart has is no cell of its own: it changes with the row that it falls back on.
    rows = [row for row in rows_at(rules) if row in chart.rows or row in best.rows]
    found = []
    for up in UPCARDS:
        opening, codes = analysis.openings[up], {Cell(row, up): chart[Cell(row, up)] for row in rows}
        value = opening.chart_value(analysis.column(chart, up))
        for cell, code in codes.items():
            if (better := best[cell]) != code:
                mended = codes | {cell: better}
                column = {row: code_at(mended, Cell(row, up)) for row in rows_at(rules)}
                found.append(
                    Leak(cell, code, better, (opening.chart_value(column) - value) * analysis.up_chances[up])
                )
    return sorted((leak for leak in found if leak.cost > TIE), key=lambda leak: -leak.cost)


def explain(rules: Rules) -> list[RuleEffect]:
    """Rules are changed one at a time, so the effects add up to the whole difference in best play's value."""
    so_far, effects = Rules(), []
    value = best_value(so_far)
    for name, key in KEYS.items():
        if name not in _ASIDE and (chosen := getattr(rules, name)) != key.default:
            so_far = so_far.replace(**{name: chosen})
            before, value = value, best_value(so_far)
            if abs(value - before) > TIE:
                words = key.phrase(rules) or f"{key.label.lower()}: {'no' if chosen is False else chosen}"
                effects.append(RuleEffect(name, words, value - before))
    return effects


@lru_cache(maxsize=64)
def _best_chart(rules: Rules) -> Chart:
    return Analysis(rules, read_shoe(rules, None)).best_chart()
