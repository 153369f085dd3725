"""What is to be simulated: the table, and how the player plays and bets."""

from dataclasses import dataclass

from upcard.rules.legality import check_seats
from upcard.rules.rules import Rules
from upcard.sim.playbook import OwnPlays
from upcard.strategy.ramp import COUNTS
from upcard.strategy.strategy import Strategy


@dataclass(frozen=True)
class Scenario:
    """The player has the last seat. Any others play the strategy's chart alone."""

    rules: Rules
    strategy: Strategy
    seats: int = 1
    fresh_shoe: bool = False
    # In place of the strategy's moves, for the last seat.
    own_plays: OwnPlays | None = None

    def __post_init__(self) -> None:
        check_seats(self.rules, self.seats)

    @property
    def cut(self) -> int:
        """A round begins only while fewer cards than this have been dealt."""
        return 1 if self.fresh_shoe else max(1, self.rules.shoe_size - self.rules.reshuffle_point)

    @property
    def counts(self) -> range:
        """The counts that results are kept apart by."""
        return COUNTS if self.strategy.counting else range(1)

    @property
    def units(self) -> list[float]:
        return [self.strategy.ramp.units(count) for count in self.counts]
