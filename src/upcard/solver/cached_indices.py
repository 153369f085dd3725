"""A table's generated indices, which take some seconds the first time and none after."""

from dataclasses import replace

from upcard.rules.rules import Rules
from upcard.solver.cached import best_chart
from upcard.store.cache_decorator import remembered
from upcard.strategy.count_keeping import CountKeeping, DeckEstimate, Rounding
from upcard.strategy.counting import CountingSystem
from upcard.strategy.index_set import IndexSet
from upcard.strategy.ramp import Ramp, read_ramp

_BESIDE_THE_GAME = ("title", "theme", "face_down", "seats", "min_bet", "max_bet", "stake")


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
