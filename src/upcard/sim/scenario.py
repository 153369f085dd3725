"""What is to be simulated: the table, and how the player plays and bets."""

from dataclasses import dataclass
from functools import cached_property

from upcard.rules import Rules
from upcard.rules.legality import check_seats
from upcard.sim.playbook import OwnPlays
from upcard.strategy.chart import Chart
from upcard.strategy.plan import Plan, check_back_counting, check_fresh_shoe_is_kept, check_hands, sits_out
from upcard.strategy.ramp import COUNTS
from upcard.strategy.strategy import Strategy


def cut_of(rules: Rules) -> int:
    """At this table, a round begins only while fewer cards than this have been dealt."""
    return max(1, rules.shoe_size - rules.reshuffle_point)


@dataclass(frozen=True)
class Scenario:
    """`seats` counts the players. Ours comes last, with a seat for each hand. Others play the chart.

    A back-counter watches each shoe until the count is `enter_at`, and plays until it is under `leave_below`.
    With a `walk` they then give the shoe up, and reach a fresh one so many rounds later.

    `cuts` are numbers of cards dealt, rising. The last replaces the table's cut, and each has its own sums.
    """

    rules: Rules
    strategy: Strategy
    seats: int = 1
    fresh_shoe: bool = False
    # In place of the strategy's moves, for our player.
    own_plays: OwnPlays | None = None
    enter_at: int | None = None
    leave_below: int | None = None
    walk: int | None = None
    cuts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_seats(self.rules, self.seats)
        check_hands(self.rules, self.seats, self.strategy.ramp.most_hands)
        check_back_counting(self.enter_at, self.leave_below, self.walk)
        if self.strategy.counting:
            check_fresh_shoe_is_kept(self.rules, self.strategy.counting, self.leave_below, self.walk)

    @classmethod
    def of_plan(cls, plan: Plan, chart: Chart) -> "Scenario":
        """In units of the table's `min_bet`."""
        strategy = plan.strategy(chart)
        return cls(
            plan.rules,
            strategy,
            plan.seats,
            enter_at=plan.enter_at,
            leave_below=plan.leave_below,
            walk=plan.walk,
        )

    @property
    def cut(self) -> int:
        """A round begins only while fewer cards than this have been dealt."""
        if self.cuts:
            return self.cuts[-1]
        return 1 if self.fresh_shoe else cut_of(self.rules)

    @property
    def bands(self) -> int:
        return len(self.cuts) or 1

    @property
    def counts(self) -> range:
        """The counts that results are kept apart by."""
        return COUNTS if self.strategy.counting else range(1)

    def watches(self, count: int, was_watching: bool) -> bool:
        """Whether a back-counter stays out of a round. Every shoe begins with them watching."""
        return sits_out(count, self.enter_at, self.leave_below, was_playing=not was_watching)

    def leaves(self, count: int) -> bool:
        """Whether the shoe is given up for a fresh one."""
        return self.walk is not None and self.leave_below is not None and count < self.leave_below

    @property
    def situations(self) -> list[tuple[int, bool]]:
        """Each count, first playing and then watching."""
        return [(count, watching) for count in self.counts for watching in (False, True)]

    @cached_property
    def units(self) -> list[float]:
        """By situation: the bet on each hand."""
        return [0 if watching else self.strategy.ramp.units(count) for count, watching in self.situations]

    @cached_property
    def hands(self) -> list[int]:
        """By situation. With no bet a stand-in takes one hand, so that the shoe moves on."""
        return [1 if watching else self.strategy.ramp.hands(count) for count, watching in self.situations]
