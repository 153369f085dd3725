"""How a finished challenge compares with the chart. The solver is loaded only where this is run."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from upcard.challenge.model import set_round
from upcard.coach.model import Standard
from upcard.engine import Record
from upcard.rules import Move
from upcard.solver.cached import best_chart
from upcard.strategy.chart import Chart


class Mistake(NamedTuple):
    """`cost` is in chips, on average."""

    cost: float
    round: int
    situation: str
    move: Move
    advised: Move


class Result(NamedTuple):
    """A move is `right` if it is the chart's, or if the cards dealt make it no worse."""

    net: Decimal
    chart_net: Decimal
    decisions: int
    right: int
    costliest: Mistake | None


def mark(code: str, records: Sequence[Record]) -> Result:
    from upcard.coach.advice import priced

    chart, decisions, mistakes = best_chart(records[0].rules), 0, []
    net = chart_net = Decimal(0)
    for number, record in enumerate(records, start=1):
        net += record.replay().seats[0].net
        chart_net += _net_by_the_chart(chart, record, code, number)
        for view, move in record.decisions():
            decisions += 1
            if move is not chart.move(view) and (hint := priced(view, Standard.CHART)).cost(move):
                mistakes.append(Mistake(hint.cost(move), number, hint.situation, move, hint.advised))
    return Result(net, chart_net, decisions, decisions - len(mistakes), max(mistakes, default=None))


def _net_by_the_chart(chart: Chart, played: Record, code: str, number: int) -> Decimal:
    round_ = set_round(played.rules, code, number)
    while not round_.over:
        round_.play(chart.move(Record.of(round_).view(round_)))
    return round_.seats[0].net
