"""The solver's answers that depend on the rules alone. It is slow to load, so only a miss loads it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from upcard.background import Job
from upcard.rules import Rules
from upcard.solver.results import Edge, RuleEffect
from upcard.store.cache import DiskCached
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.indices import Index, IndexSet
from upcard.strategy.ramp import Ramp

_NAME_AND_MONEY = ("title", "theme", "face_down", "seats", "min_bet", "max_bet", "stake")


class ChartAndEdge(NamedTuple):
    """The best chart, and the worth of a round by best play and by that chart."""

    chart: Chart
    ev: float
    basic_ev: float


@DiskCached
def best_chart(rules: Rules) -> Chart:
    from upcard.solver import analysis

    return analysis.best_chart(rules)


@DiskCached
def chart_ev(rules: Rules, chart: Chart) -> float:
    from upcard.solver import analysis

    return analysis.chart_ev(rules, chart)


@DiskCached
def edge(rules: Rules, shoe: str | None = None) -> Edge:
    from upcard.solver import analysis

    return analysis.edge(rules, shoe)


@DiskCached
def chart_and_edge(rules: Rules) -> ChartAndEdge:
    found = edge(rules)
    return ChartAndEdge(best_chart(rules), found.ev, found.basic_ev)


@DiskCached
def removal_effects(rules: Rules, shoe: str | None = None) -> dict[str, float]:
    from upcard.solver import analysis

    return analysis.removal_effects(rules, shoe)


@DiskCached
def explain(rules: Rules) -> list[RuleEffect]:
    from upcard.solver.analysis import explain

    return explain(rules)


@DiskCached
def explained_edge(rules: Rules) -> tuple[Edge, list[RuleEffect]]:
    return edge(rules), explain(rules)


def index_set(
    rules: Rules, keeping: CountKeeping, ramp: Ramp | None = None, *, risk_averse: bool = False
) -> IndexSet:
    """Departures from the best chart, ranked under the ramp, or under a usual one from 1 to 8."""
    return _index_set(*_unnamed(rules, keeping), ramp, risk_averse)


def index_set_job(rules: Rules, keeping: CountKeeping) -> Job[IndexSet]:
    return _index_set.long_job(*_unnamed(rules, keeping), None, False)


def index_worth(rules: Rules, keeping: CountKeeping, indices: Sequence[Index]) -> list[float]:
    """For each of `COUNTS`, what these departures from the best chart add to a bet of 1."""
    from upcard.solver.indices.generator import worth_by_count

    game, keeping = _unnamed(rules, keeping)
    return list(worth_by_count(game, best_chart(game), keeping, indices))


def _unnamed(rules: Rules, keeping: CountKeeping) -> tuple[Rules, CountKeeping]:
    """Tables and counts that differ only in their names or their money have the same indices."""
    game = replace(rules, **{name: getattr(Rules(), name) for name in _NAME_AND_MONEY})
    return game, replace(keeping, system=keeping.system.unnamed)


@DiskCached
def _index_set(rules: Rules, keeping: CountKeeping, ramp: Ramp | None, risk_averse: bool) -> IndexSet:
    from upcard.solver.indices.generator import generate_indices

    return generate_indices(rules, best_chart(rules), keeping, ramp, risk_averse)
