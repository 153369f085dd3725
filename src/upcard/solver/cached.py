"""The solver's answers that depend on the rules alone. It takes a second to load, so only a miss loads it."""

from dataclasses import asdict, replace

from upcard.rules.rules import Rules
from upcard.solver.results import Edge, RuleEffect
from upcard.store.cache import remembered
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping, DeckEstimate, Rounding
from upcard.strategy.counting import CountingSystem
from upcard.strategy.index_set import IndexSet
from upcard.strategy.ramp import Ramp, read_ramp

_BESIDE_THE_GAME = ("title", "theme", "face_down", "seats", "min_bet", "max_bet", "stake")


@remembered(Chart.to_dict, Chart.from_dict)
def best_chart(rules: Rules) -> Chart:
    from upcard.solver import analysis

    return analysis.best_chart(rules)


@remembered(float, float)
def chart_ev(rules: Rules, chart: Chart) -> float:
    from upcard.solver import analysis

    return analysis.chart_ev(rules, chart)


@remembered(asdict, lambda fields: Edge(**fields))
def edge(rules: Rules, shoe: str | None = None) -> Edge:
    from upcard.solver import analysis

    return analysis.edge(rules, shoe)


@remembered(
    lambda found: [found[0].to_dict(), *found[1:]],
    lambda kept: (Chart.from_dict(kept[0]), float(kept[1]), float(kept[2])),
)
def chart_and_edge(rules: Rules) -> tuple[Chart, float, float]:
    """The best chart, and the worth of a round by best play and by that chart."""
    found = edge(rules)
    return best_chart(rules), found.ev, found.basic_ev


@remembered(dict, dict[str, float])
def removal_effects(rules: Rules, shoe: str | None = None) -> dict[str, float]:
    from upcard.solver import analysis

    return analysis.removal_effects(rules, shoe)


@remembered(list, lambda effects: [RuleEffect(*effect) for effect in effects])
def explain(rules: Rules) -> list[RuleEffect]:
    from upcard.solver.explain import explain

    return explain(rules)


def index_set(rules: Rules, keeping: CountKeeping, ramp: Ramp | None = None) -> IndexSet:
    """Departures from the best chart, ranked under the ramp, or under a usual one from 1 to 8."""
    return _index_set(*_asked(rules, keeping), None if ramp is None else str(ramp))


def recalled_index_set(rules: Rules, keeping: CountKeeping) -> IndexSet | None:
    """`index_set` under the usual ramp, if it has been worked out before."""
    return _index_set.recall(*_asked(rules, keeping), None)


def _asked(
    rules: Rules, keeping: CountKeeping
) -> tuple[Rules, tuple[float, ...], float, Rounding, DeckEstimate]:
    # Tables that differ only in their name or their money have the same indices.
    game = replace(rules, **{name: getattr(Rules(), name) for name in _BESIDE_THE_GAME})
    return game, keeping.system.tags, keeping.start, keeping.rounding, keeping.deck_estimate


@remembered(IndexSet.encode, IndexSet.decode)
def _index_set(
    rules: Rules,
    tags: tuple[float, ...],
    start: float,
    rounding: Rounding,
    deck_estimate: DeckEstimate,
    ramp: str | None,
) -> IndexSet:
    from upcard.solver.indices.generator import generate_indices

    keeping = CountKeeping(CountingSystem("", tags), start, rounding, deck_estimate)
    return generate_indices(rules, best_chart(rules), keeping, None if ramp is None else read_ramp(ramp))
