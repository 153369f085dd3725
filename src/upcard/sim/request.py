"""Turns the counting options of `simulate` into a strategy, and says where one does nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

from upcard.errors import IllegalError, Tell, UnreadableError, quoted
from upcard.files import FilePath
from upcard.rules.rules import Rules
from upcard.sim.index_choice import choose_indices
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import MAX_START, CountKeeping, DeckEstimate, Rounding, check_estimates
from upcard.strategy.counting import SystemSpec, read_system
from upcard.strategy.numbers import number_within, whole_number_within
from upcard.strategy.ramp import MAX_COUNT, Ramp, RampSpec, read_ramp
from upcard.strategy.strategy import Strategy

# Bets look like money when they all go by this chip, and reach three of it.
SMALLEST_CHIP = 5


@dataclass(frozen=True)
class CountingOptions:
    count: SystemSpec | None
    bets: RampSpec | None
    indices: FilePath | Sequence[FilePath]
    start_count: float | None
    sit_out_below: int | None
    rounding: Rounding
    deck_estimate: DeckEstimate

    def check_beside(self, play: object, bet: object) -> None:
        """A function leaves no room for the options that do its job."""
        if play and _sources(self.indices):
            raise IllegalError("Give `play` or `indices`, not both: each chooses the moves.")
        if bet and (_given(self.bets) or _given(self.sit_out_below)):
            raise IllegalError("Give `bet`, or `bets` and `sit_out_below`, not both: each chooses the bets.")

    def strategy(self, rules: Rules, chart: Chart, tell: Tell) -> Strategy:
        check_estimates(self.rounding, self.deck_estimate)
        sources = _sources(self.indices)
        if not sources and not any(
            map(_given, (self.count, self.bets, self.start_count, self.sit_out_below))
        ):
            if (self.rounding, self.deck_estimate) != ("floor", "exact"):
                tell("Nothing is counted, so the rounding and the deck estimate do nothing. Name a count.")
            return Strategy(chart)
        counting = self._counting(rules, tell)
        return Strategy(
            chart, counting, choose_indices(sources, rules, chart, counting.system, tell), self._ramp(tell)
        )

    def _counting(self, rules: Rules, tell: Tell) -> CountKeeping:
        system = read_system(self.count if self.count is not None and _given(self.count) else "hi-lo")
        start = system.start(rules.decks)
        if self.start_count is not None:
            start = number_within("The starting count", self.start_count, -MAX_START, MAX_START)
        if system.imbalance and self.deck_estimate != "exact":
            tell(f"{system.name} goes by its running count, so the deck estimate does nothing.")
        if (
            system.imbalance
            and self.rounding != "floor"
            and not any(each % 1 for each in (start, *system.tags))
        ):
            tell(f"{system.name} goes by its running count, so the rounding does nothing.")
        return CountKeeping(system, start, self.rounding, self.deck_estimate)

    def _ramp(self, tell: Tell) -> Ramp:
        ramp = read_ramp(self.bets) if self.bets is not None and _given(self.bets) else Ramp()
        _warn_of_money(ramp, tell)
        if self.sit_out_below is None:
            return ramp
        lowest = whole_number_within("The count to sit out below", self.sit_out_below, -MAX_COUNT, MAX_COUNT)
        if any(units and count < lowest for count, units in ramp.steps):
            tell(f"Sitting out below {lowest} overrides the ramp's bets at lower counts.")
        return ramp.sitting_out_below(lowest)


def _given(option: object) -> bool:
    return option is not None and not (isinstance(option, str) and not option)


def _sources(indices: FilePath | Sequence[FilePath]) -> list[FilePath]:
    many = isinstance(indices, Iterable) and not isinstance(indices, str)
    sources = list(indices) if many else [] if indices is None else [indices]  # type: ignore[arg-type]
    for source in sources:
        if not isinstance(source, str | PathLike):
            raise UnreadableError(
                f'Indices are a name, such as "illustrious-18", or a file; not {quoted(source)}.'
            )
    return sources  # type: ignore[return-value]


def _warn_of_money(ramp: Ramp, tell: Tell) -> None:
    bets = [units for _, units in ramp.steps if units]
    if not bets or max(bets) < 3 * SMALLEST_CHIP:
        return
    if min(bets) >= 2 * SMALLEST_CHIP or not any(units % SMALLEST_CHIP for units in bets):
        in_units = Ramp(tuple((count, round(units / min(bets), 3)) for count, units in ramp.steps))
        tell(
            f"The ramp looks like money, but bets are in units, and 1 unit is bet below its first count. "
            f"If {min(bets):g} is your least bet, use --bets={in_units}"
        )
