"""What a simulation was of, in plain values for its report."""

from dataclasses import dataclass, replace

from upcard.sim.scenario import Scenario
from upcard.strategy.plays import play_lines
from upcard.strategy.ramp import Ramp


@dataclass(frozen=True)
class Setup:
    """`reshuffle_at` is None for a fresh shoe, `count` where none was kept, and `bets` for a function."""

    title: str = ""
    cards: int = 0
    reshuffle_at: int | None = None
    seats: int = 1
    count: str | None = None
    tags: str | None = None
    start_count: float | None = None
    rounding: str | None = None
    deck_estimate: str | None = None
    bets: str | None = str(Ramp())
    indices: tuple[str, ...] = ()
    enter_at: int | None = None
    leave_below: int | None = None
    # The indices by hand, each line with all that the hand does.
    plays: tuple[str, ...] = ()

    @classmethod
    def of(cls, scenario: Scenario) -> "Setup":
        rules, strategy = scenario.rules, scenario.strategy
        table = cls(
            rules.title,
            rules.shoe_size,
            None if scenario.fresh_shoe else rules.reshuffle_point,
            scenario.seats,
        )
        if not (counting := strategy.counting):
            return table
        return replace(
            table,
            count=counting.name,
            tags=counting.system.tags_text(),
            start_count=counting.start,
            rounding=None if counting.system.imbalance else counting.rounding,
            deck_estimate=None if counting.system.imbalance else counting.deck_estimate,
            bets=str(strategy.ramp),
            indices=tuple(map(str, strategy.indices)),
            enter_at=scenario.enter_at,
            leave_below=scenario.leave_below,
            plays=tuple(map(str, play_lines(rules, strategy))),
        )
