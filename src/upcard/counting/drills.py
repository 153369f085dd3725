"""The counting drills that there are, and the table and count that one is set up with."""

from enum import StrEnum
from typing import NamedTuple

from upcard.rules.rules import Rules
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import CountingSystem
from upcard.strategy.indices import Index
from upcard.strategy.plan import Plan


class Drill(StrEnum):
    """In the order in which they are best learnt."""

    COUNTDOWN = "countdown"
    COUNTING = "counting"
    TRAY = "tray"
    TRUE_COUNT = "true-count"
    INDICES = "indices"


class About(NamedTuple):
    """A set has `set_size` questions, and its time is given in seconds `unit`."""

    title: str
    blurb: str
    set_size: int = 10
    unit: str = "an answer"


ABOUT = {
    Drill.COUNTDOWN: About(
        "Countdown", "Turn a deck over as fast as you can count it. Aim for 30 seconds.", 1, "a deck"
    ),
    Drill.COUNTING: About("Running count", "Keep the count through a shoe, at a pace that you set."),
    Drill.TRAY: About("Tray", "Judge the decks left from the discard tray, to the nearest half."),
    Drill.TRUE_COUNT: About("True count", "Divide the running count by the decks left, going by the tray."),
    Drill.INDICES: About("Indices", "Make the plays that change with the count, close to where they change."),
}


class CountSetup(NamedTuple):
    """`indices` are a plan's. Without a plan they are None, and are worked out for the table."""

    rules: Rules
    keeping: CountKeeping
    indices: tuple[Index, ...] | None = None

    @classmethod
    def of_table(cls, rules: Rules, system: CountingSystem) -> "CountSetup":
        return cls(rules, CountKeeping(system, system.start(rules.decks)))

    @classmethod
    def of_plan(cls, plan: Plan) -> "CountSetup":
        return cls(plan.rules, plan.counting, plan.indices)

    @property
    def is_plan(self) -> bool:
        return self.indices is not None

    @property
    def title(self) -> str:
        return f"{'Your plan for ' * self.is_plan}{self.rules.title}"
