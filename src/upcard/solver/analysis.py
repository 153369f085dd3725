"""A whole round off the top: the house edge, the best chart, and the price of another."""

import time
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from upcard.errors import IllegalError
from upcard.rules.cards import RANKS, TEN, Card, value_counts
from upcard.rules.rules import Rules
from upcard.solver.charting import best_column
from upcard.solver.kernels import TIE
from upcard.solver.lattice import VALUES, dealer_tree
from upcard.solver.matchup import Matchup
from upcard.solver.opening import Opening
from upcard.solver.shoes import Counts, ShoeSpec, deep_enough, read_shoe, without
from upcard.strategy.chart import CELLS, ROWS, UPCARDS, Cell, Chart, value_name

CARDS_IN_A_DEAL = 4


@dataclass(frozen=True)
class Edge:
    """The player's expected value for a round without insurance, per unit of the opening bet.

    `ev` is for best play by the cards held, and `basic_ev` for play by the chart. `seconds` is how
    long `ev` took. `exact` is false if the shoe was so thin that cards had to be added to it.
    """

    ev: float
    basic_ev: float
    seconds: float
    exact: bool


class Leak(NamedTuple):
    """A cell of a chart, and how much a round would gain if it alone had the best chart's code."""

    cell: Cell
    code: str
    best: str
    cost: float


class Analysis:
    def __init__(self, rules: Rules, shoe: Counts) -> None:
        if sum(shoe) < CARDS_IN_A_DEAL:
            raise IllegalError(f"A deal takes {CARDS_IN_A_DEAL} cards, and the shoe has {sum(shoe)}.")
        deep = deep_enough(rules, shoe, VALUES, rules.max_hands)
        self.exact = deep == shoe
        self.up_chances = {
            up: count / sum(deep) for up, count in zip(VALUES, value_counts(deep), strict=True) if count
        }
        self.openings = {up: Opening(Matchup(rules, deep, up)) for up in self.up_chances}

    def best_value(self) -> float:
        return sum(chance * self.openings[up].best_value() for up, chance in self.up_chances.items())

    def chart_value(self, chart: Chart) -> float:
        return sum(
            chance * self.openings[up].chart_value({row: chart[Cell(row, up)] for row in ROWS})
            for up, chance in self.up_chances.items()
        )

    def best_chart(self) -> Chart:
        columns = {up: best_column(opening) for up, opening in self.openings.items()}
        # An upcard that the shoe lacks never comes, so any column will do for it.
        spare = next(iter(columns.values()))
        return Chart.of({cell: columns.get(cell.up, spare)[cell.row] for cell in CELLS})


@cache
def load_solver() -> None:
    """Load the kernels and list the hands, so that the first question is as quick as the rest."""
    for up in VALUES:
        dealer_tree(up, True)
        dealer_tree(up, False)
    rules = Rules(decks=1)
    Opening(Matchup(rules, read_shoe(rules, None), TEN)).best_value()


def edge(rules: Rules, shoe: ShoeSpec = None) -> Edge:
    """What a round is worth, dealt from a full shoe or from ten or thirteen counts of cards.

    >>> round(edge(Rules.preset("videocart")).ev, 6)
    -0.006162
    """
    counts = read_shoe(rules, shoe)
    load_solver()
    started = time.perf_counter()
    analysis = Analysis(rules, counts)
    ev = analysis.best_value()
    seconds = time.perf_counter() - started
    chart = best_chart(rules) if shoe is None else analysis.best_chart()
    return Edge(ev, analysis.chart_value(chart), seconds, analysis.exact)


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


@lru_cache(maxsize=64)
def best_chart(rules: Rules) -> Chart:
    """The best chart found for a full shoe.

    >>> best_chart(Rules()).to_dict()["soft"]["18"]["3"]
    'Ds'
    """
    return Analysis(rules, read_shoe(rules, None)).best_chart()


def chart_ev(rules: Rules, chart: Chart) -> float:
    """The exact value of a round played by this chart from a full shoe."""
    return Analysis(rules, read_shoe(rules, None)).chart_value(chart)


def leaks(rules: Rules, chart: Chart) -> list[Leak]:
    """The cells in which a chart loses to the best one, the costliest first."""
    analysis, best = Analysis(rules, read_shoe(rules, None)), best_chart(rules)
    found = []
    for up in UPCARDS:
        column = {row: chart[Cell(row, up)] for row in ROWS}
        value = analysis.openings[up].chart_value(column)
        for row, code in column.items():
            if (better := best[Cell(row, up)]) != code:
                gain = analysis.openings[up].chart_value(column | {row: better}) - value
                found.append(Leak(Cell(row, up), code, better, gain * analysis.up_chances[up]))
    return sorted((leak for leak in found if leak.cost > TIE), key=lambda leak: -leak.cost)
