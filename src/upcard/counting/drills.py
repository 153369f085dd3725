"""The counting drills that there are, and what one is set up with: the table, the count and the pace."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from random import Random
from typing import NamedTuple

from upcard.counting.problems import Problem, countdowns, runs, tray_readings, true_counts
from upcard.errors import IllegalError
from upcard.rules import Rules
from upcard.strategy.count_keeping import CountKeeping, SideCount
from upcard.strategy.counting import CountingSystem
from upcard.strategy.indices import Index
from upcard.strategy.plan import Plan

FASTEST, USUAL_PACE, SLOWEST = 0.1, 1.0, 5.0
PACE_STEP = 0.1
LISTED_PACES = (SLOWEST, 3.0, 2.0, 1.5, USUAL_PACE, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, FASTEST)
# Practised counters take cards in pairs and threes, which often cancel out.
MOST_AT_A_TIME = 3
PACE_LIMITS = f"{FASTEST:g} to {SLOWEST:g} seconds"


class Drill(StrEnum):
    """In the order in which they are best learnt."""

    COUNTDOWN = "countdown"
    COUNTING = "counting"
    TRAY = "tray"
    TRUE_COUNT = "true-count"
    INDICES = "indices"


class About(NamedTuple):
    """A set has `set_size` questions, and its time is given in seconds `unit`.

    `problems` yields questions for ever. The index drill has none, since it must first wait for the solver.
    Any cards come at the learner's pace, or one press at a time if `is_turned_by_hand`.
    """

    title: str
    blurb: str
    problems: Callable[[Rules, CountKeeping, Random], Iterator[Problem]] | None
    set_size: int = 10
    unit: str = "an answer"
    is_turned_by_hand: bool = False
    has_cards: bool = False
    uses_count: bool = True

    @property
    def is_paced(self) -> bool:
        return self.has_cards and not self.is_turned_by_hand


ABOUT = {
    Drill.COUNTDOWN: About(
        "Countdown",
        "Turn a deck over as fast as you can count it. Aim for 30 seconds.",
        countdowns,
        set_size=1,
        unit="a deck",
        has_cards=True,
        is_turned_by_hand=True,
    ),
    Drill.COUNTING: About(
        "Running count", "Keep the count through a shoe, at a pace that you set.", runs, has_cards=True
    ),
    Drill.TRAY: About(
        "Tray",
        "Judge the decks left from the discard tray, to the nearest half.",
        tray_readings,
        uses_count=False,
    ),
    Drill.TRUE_COUNT: About(
        "True count", "Divide the running count by the decks left, going by the tray.", true_counts
    ),
    Drill.INDICES: About(
        "Indices", "Make the plays that change with the count, close to where they change.", None
    ),
}


class CountSetup(NamedTuple):
    """`indices` are a plan's. Without a plan they are None, and are worked out for the table."""

    rules: Rules
    keeping: CountKeeping
    indices: tuple[Index, ...] | None = None

    @classmethod
    def of_table(
        cls, rules: Rules, system: CountingSystem, side_count: SideCount | None = None
    ) -> "CountSetup":
        side_count = side_count if system.ace_weight else None
        return cls(rules, CountKeeping(system, system.start(rules.decks), side_count=side_count))

    @classmethod
    def of_plan(cls, plan: Plan) -> "CountSetup":
        return cls(plan.rules, plan.counting, plan.indices)

    @property
    def is_plan(self) -> bool:
        return self.indices is not None

    @property
    def title(self) -> str:
        return f"{'Your plan for ' if self.is_plan else ''}{self.rules.title}"


def check_pace(pace: float) -> None:
    if not FASTEST <= pace <= SLOWEST:
        raise IllegalError(f"--pace is from {PACE_LIMITS}.")


def faster(pace: float) -> float:
    return max(FASTEST, pace - PACE_STEP)


def slower(pace: float) -> float:
    return min(SLOWEST, pace + PACE_STEP)
