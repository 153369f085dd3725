"""Turns the counting options of `simulate` into a strategy, and says where one does nothing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike

from upcard.arguments import number_within, whole_number_within
from upcard.errors import IllegalError, Tell, UnreadableError, quoted
from upcard.formats.omissions import omitted, read_omissions
from upcard.rules import Rules
from upcard.sim.index_choice import IndexSource, choose_indices
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import (
    MAX_START,
    CountKeeping,
    DeckEstimate,
    Rounding,
    check_estimates,
    side_count_for,
)
from upcard.strategy.counting import SystemSpec, read_system
from upcard.strategy.indices import Index
from upcard.strategy.plan import check_back_counting
from upcard.strategy.ramp import MAX_COUNT, Bet, Ramp, RampSpec, read_ramp
from upcard.strategy.strategy import Strategy

# Bets look like money when they all go by this chip, and reach three of it.
SMALLEST_CHIP = 5


@dataclass(frozen=True)
class CountingOptions:
    count: SystemSpec | None
    bets: RampSpec | Ramp | None
    indices: IndexSource | Iterable[IndexSource]
    start_count: float | None
    sit_out_below: int | None
    rounding: Rounding
    deck_estimate: DeckEstimate
    enter_at: int | None = None
    leave_below: int | None = None
    walk: int | None = None
    side_count: str | None = None
    without: str | Sequence[str] = ()

    def check_beside(self, play: object, bet: object) -> None:
        """A function leaves no room for the options that do its job."""
        if play and index_sources(self.indices):
            raise IllegalError("Give `play` or `indices`, not both: each chooses the moves.")
        if bet and (_given(self.bets) or _given(self.sit_out_below)):
            raise IllegalError("Give `bet`, or `bets` and `sit_out_below`, not both: each chooses the bets.")
        if bet and self.side_count:
            raise IllegalError(
                "Give `bet` or `side_count`, not both. In your function, `current_count` takes a side count."
            )

    def strategy(self, rules: Rules, chart: Chart, tell: Tell) -> Strategy:
        return self.strategy_and_omissions(rules, chart, tell)[0]

    def strategy_and_omissions(
        self, rules: Rules, chart: Chart, tell: Tell
    ) -> tuple[Strategy, dict[str, list[Index]]]:
        """With the indices that each play left out takes away."""
        check_estimates(self.rounding, self.deck_estimate)
        sources, omissions = index_sources(self.indices), read_omissions(self.without)
        by_count = (
            self.count,
            self.bets,
            self.start_count,
            self.sit_out_below,
            self.enter_at,
            self.walk,
            self.side_count,
        )
        if not sources and not any(map(_given, by_count)):
            if (self.rounding, self.deck_estimate) != ("floor", "exact"):
                tell("Nothing is counted, so the rounding and the deck estimate do nothing. Name a count.")
            return Strategy(chart), omitted((), omissions, tell)
        counting = self.counting(rules, tell)
        ramp = self._ramp(tell)
        indices = choose_indices(sources, rules, chart, counting, tell)
        kept = tuple(index for index in indices if not any(each.covers(index) for each in omissions))
        return Strategy(chart, counting, kept, ramp), omitted(indices, omissions, tell)

    def back_counting(self) -> tuple[int | None, int | None, int | None]:
        """The counts to enter at and to leave below, the same unless both are given; and the walk."""
        if self.enter_at is None and self.leave_below is not None and self.walk is None:
            raise IllegalError(
                "A count to leave below needs a count to enter at, or a walk to a fresh shoe. Give one."
            )
        given = self.enter_at, self.enter_at if self.leave_below is None else self.leave_below, self.walk
        check_back_counting(*given)
        enter_at, leave_below, walk = (None if each is None else int(each) for each in given)
        return enter_at, leave_below, walk

    def counting(self, rules: Rules, tell: Tell) -> CountKeeping:
        system = read_system(self.count if self.count is not None and _given(self.count) else "hi-lo")
        start = system.start(rules.decks)
        if self.start_count is not None:
            start = number_within("The starting count", self.start_count, -MAX_START, MAX_START)
        side_count = side_count_for(system, self.side_count or None, tell)
        if system.imbalance and self.deck_estimate != "exact" and not side_count:
            tell(f"{system.name} goes by its running count, so the deck estimate does nothing.")
        if system.imbalance and self.rounding != "floor" and not (start % 1 or system.step % 1 or side_count):
            tell(f"{system.name} goes by its running count, so the rounding does nothing.")
        return CountKeeping(system, start, self.rounding, self.deck_estimate, side_count)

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


def index_sources(indices: IndexSource | Iterable[IndexSource]) -> list[IndexSource]:
    many = isinstance(indices, Iterable) and not isinstance(indices, str | Index | Mapping)
    sources = list(indices) if many else [] if indices is None else [indices]  # type: ignore[arg-type]
    for source in sources:
        if not isinstance(source, str | PathLike | Index | Mapping):
            raise UnreadableError(
                f'Indices are a name, such as "best" or "illustrious-18", a file, or rows; '
                f"not {quoted(source)}."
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
