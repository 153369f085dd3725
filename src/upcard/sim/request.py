"""Turns the counting options of `simulate` into a strategy, and says where one does nothing."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

from upcard.arguments import number_within, whole_number_within
from upcard.errors import IllegalError, Tell, UnreadableError, quoted
from upcard.rules import Rules
from upcard.sim.index_choice import IndexSource, choose_indices
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import MAX_START, CountKeeping, DeckEstimate, Rounding, check_estimates
from upcard.strategy.counting import SystemSpec, read_system
from upcard.strategy.indices import Index
from upcard.strategy.ramp import MAX_COUNT, Bet, Ramp, RampSpec, read_ramp
from upcard.strategy.strategy import Strategy

# Bets look like money when they all go by this chip, and reach three of it.
SMALLEST_CHIP = 5


@dataclass(frozen=True)
class CountingOptions:
    count: SystemSpec | None
    bets: RampSpec | Ramp | None
    indices: IndexSource | Sequence[IndexSource]
    start_count: float | None
    sit_out_below: int | None
    rounding: Rounding
    deck_estimate: DeckEstimate
    enter_at: int | None = None
    leave_below: int | None = None

    def check_beside(self, play: object, bet: object) -> None:
        """A function leaves no room for the options that do its job."""
        if play and _sources(self.indices):
            raise IllegalError("Give `play` or `indices`, not both: each chooses the moves.")
        if bet and (_given(self.bets) or _given(self.sit_out_below)):
            raise IllegalError("Give `bet`, or `bets` and `sit_out_below`, not both: each chooses the bets.")

    def strategy(self, rules: Rules, chart: Chart, tell: Tell) -> Strategy:
        check_estimates(self.rounding, self.deck_estimate)
        sources = _sources(self.indices)
        by_count = (self.count, self.bets, self.start_count, self.sit_out_below, self.enter_at)
        if not sources and not any(map(_given, by_count)):
            if (self.rounding, self.deck_estimate) != ("floor", "exact"):
                tell("Nothing is counted, so the rounding and the deck estimate do nothing. Name a count.")
            return Strategy(chart)
        counting = self.counting(rules, tell)
        ramp = self._ramp(tell)
        return Strategy(chart, counting, choose_indices(sources, rules, chart, counting, tell), ramp)

    def back_counting(self) -> tuple[int | None, int | None]:
        """The counts to enter at and to leave below, which are the same unless both are given."""
        if self.enter_at is None:
            if self.leave_below is not None:
                raise IllegalError("A count to leave below needs a count to enter at. Give both.")
            return None, None
        enter_at = whole_number_within("The count to enter at", self.enter_at, -MAX_COUNT, MAX_COUNT)
        leave_below = enter_at if self.leave_below is None else self.leave_below
        return enter_at, whole_number_within("The count to leave below", leave_below, -MAX_COUNT, enter_at)

    def counting(self, rules: Rules, tell: Tell) -> CountKeeping:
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
        if isinstance(self.bets, Ramp):
            ramp = self.bets
        else:
            ramp = read_ramp(self.bets) if self.bets is not None and _given(self.bets) else Ramp()
            _warn_of_money(ramp, tell)
        if self.sit_out_below is None:
            return ramp
        lowest = whole_number_within("The count to sit out below", self.sit_out_below, -MAX_COUNT, MAX_COUNT)
        if any(bet.units and count < lowest for count, bet in ramp.steps):
            tell(f"Sitting out below {lowest} overrides the ramp's bets at lower counts.")
        return ramp.sitting_out_below(lowest)


def _given(option: object) -> bool:
    return option is not None and not (isinstance(option, str) and not option)


def _sources(indices: IndexSource | Sequence[IndexSource]) -> list[IndexSource]:
    many = isinstance(indices, Iterable) and not isinstance(indices, str | Index)
    sources = list(indices) if many else [] if indices is None else [indices]  # type: ignore[arg-type]
    for source in sources:
        if not isinstance(source, str | PathLike | Index):
            raise UnreadableError(
                f'Indices are a name, such as "best" or "illustrious-18", or a file; not {quoted(source)}.'
            )
    return sources  # type: ignore[return-value]


def _warn_of_money(ramp: Ramp, tell: Tell) -> None:
    bets = [bet.units for _, bet in ramp.steps if bet.units]
    if not bets or max(bets) < 3 * SMALLEST_CHIP:
        return
    if min(bets) >= 2 * SMALLEST_CHIP or not any(units % SMALLEST_CHIP for units in bets):
        in_units = Ramp(
            tuple((count, Bet(round(units / min(bets), 3), hands)) for count, (units, hands) in ramp.steps)
        )
        tell(
            f"The ramp looks like money, but bets are in units, and 1 unit is bet below its first count. "
            f"If {min(bets):g} is your least bet, use --bets={in_units}"
        )
