"""What is to be simulated: the table, and how the player plays and bets."""

from dataclasses import dataclass, field

from upcard.errors import IllegalError, unknown
from upcard.rules.legality import check_seats
from upcard.rules.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.counting import CountingSystem
from upcard.strategy.indices import Index
from upcard.strategy.ramp import MAX_COUNT, Ramp

ROUNDINGS = ("floor", "nearest", "truncate")
# The step, in cards, to which the player judges what is left.
DECK_ESTIMATES = {"exact": 1, "half": 26, "whole": 52}
COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)


@dataclass(frozen=True)
class Counting:
    """An unbalanced system is used by its running count, and a balanced one by its true count."""

    system: CountingSystem
    ramp: Ramp = field(default_factory=Ramp)
    indices: tuple[Index, ...] = ()
    start: float = 0.0
    sit_out_below: int | None = None
    rounding: str = "floor"
    deck_estimate: str = "exact"

    def __post_init__(self) -> None:
        if self.rounding not in ROUNDINGS:
            raise unknown("rounding", self.rounding, ROUNDINGS)
        if self.deck_estimate not in DECK_ESTIMATES:
            raise unknown("deck estimate", self.deck_estimate, DECK_ESTIMATES)
        if not abs(self.start) <= 10_000 or self.start * 2 % 1:
            raise IllegalError("The starting count is in whole or half points, from -10,000 to 10,000.")
        if self.sit_out_below is not None and self.sit_out_below not in COUNTS:
            raise IllegalError(f"The count to sit out below is from -{MAX_COUNT} to {MAX_COUNT}.")

    def plays_at(self, count: int) -> bool:
        return self.sit_out_below is None or count >= self.sit_out_below

    def units(self, count: int) -> float:
        return self.ramp.units(count) * self.plays_at(count)


@dataclass(frozen=True)
class Scenario:
    """The player has the last seat. Any others play the plain chart."""

    rules: Rules
    chart: Chart
    seats: int = 1
    fresh_shoe: bool = False
    counting: Counting | None = None

    def __post_init__(self) -> None:
        check_seats(self.rules, self.seats)

    @property
    def counts(self) -> range:
        """The counts that results are kept apart by."""
        return COUNTS if self.counting else range(1)

    @property
    def units(self) -> list[float]:
        return [self.counting.units(count) if self.counting else 1.0 for count in self.counts]
