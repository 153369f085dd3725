"""A counter's game plan: the table, the count, the bets in money, the plays to learn, and what it earns."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from upcard.arguments import number_within, whole_number_within
from upcard.errors import IllegalError
from upcard.rules import Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.legality import check_seats
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import count_text
from upcard.strategy.indices import Index
from upcard.strategy.ramp import MAX_COUNT, MAX_UNITS, MOST_HANDS, read_ramp
from upcard.strategy.strategy import Strategy

MOST_ROUNDS_AN_HOUR = 1_000
MOST_HOURS = 100_000
LONGEST_WALK = 1_000


@dataclass(frozen=True, order=True)
class BetStep:
    """From this count up, play so many hands of this much money each. A bet of 0 sits the round out."""

    count: int
    bet: int
    hands: int = 1


class Figures(NamedTuple):
    """What a plan earned over `rounds` simulated rounds, in money. Risks are fractions.

    The true hourly win is 95% sure to lie within `win_margin` of the one given.
    Likewise `score_margin` for `score`, which is the best ramp's if the bets were fitted, and else their own.
    `hours_to_skill` and `score` are None for a plan that does not win.
    """

    win_per_hour: float
    win_margin: float
    sd_per_hour: float
    average_bet: float
    risk_of_ruin: float
    trip_risk: float
    rounds: int
    hours_to_skill: float | None = None
    score: float | None = None
    score_margin: float | None = None


@dataclass(frozen=True, kw_only=True)
class Plan:
    """`steps` rise by count, and the first starts at the lowest count there is.

    `seats` counts the players, this one among them. `hours` is the length of a trip. A back-counter
    watches until the count is `enter_at`, and then plays until it is under `leave_below`. With a `walk`,
    a shoe whose count is under `leave_below` is given up, and a fresh one reached so many rounds later.
    """

    rules: Rules
    counting: CountKeeping
    steps: tuple[BetStep, ...]
    bankroll: int
    indices: tuple[Index, ...] = ()
    enter_at: int | None = None
    leave_below: int | None = None
    walk: int | None = None
    seats: int = 1
    rounds_per_hour: int = 100
    hours: float = 20
    figures: Figures | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        whole_number_within("The bankroll", self.bankroll, self.rules.min_bet, MAX_CHIPS)
        whole_number_within("Rounds an hour", self.rounds_per_hour, 1, MOST_ROUNDS_AN_HOUR)
        number_within("A trip's hours", self.hours, 0.1, MOST_HOURS)
        check_seats(self.rules, self.seats)
        check_back_counting(self.enter_at, self.leave_below, self.walk)
        check_fresh_shoe_is_kept(self.rules, self.counting, self.leave_below, self.walk)
        counts = [step.count for step in self.steps]
        if counts[:1] != [-MAX_COUNT] or any(low >= high for low, high in pairwise(counts)):
            raise IllegalError(f"A plan's steps must start at count -{MAX_COUNT}, and rise from there.")
        for step in self.steps:
            check_step(self.rules, self.seats, step)
        if not any(step.bet for step in self.steps):
            raise IllegalError("Every bet is 0. Bet something at some count.")

    @property
    def bets_text(self) -> str:
        """The ramp in units of `min_bet`, as `upcard sim --bets` takes it."""
        written = [
            f"{step.count}:{f'{step.hands}x' if step.hands > 1 else ''}{step.bet / self.rules.min_bet:.12g}"
            for step in self.steps
        ]
        # One unit is what a ramp bets below its first step.
        return ",".join(written[written[0].endswith(":1") :]) or "0:1"

    def step_at(self, count: int) -> BetStep:
        return next((step for step in reversed(self.steps) if count >= step.count), self.steps[0])

    def strategy(self, chart: Chart) -> Strategy:
        """The plan's way of playing, in units of `min_bet`. `chart` is the best chart for its rules."""
        return Strategy(chart, self.counting, self.indices, read_ramp(self.bets_text))


def highest_planned_bet(rules: Rules) -> int:
    return min(rules.max_bet, MAX_UNITS * rules.min_bet)


def check_step(rules: Rules, seats: int, step: BetStep) -> None:
    whole_number_within("A count", step.count, -MAX_COUNT, MAX_COUNT)
    check_hands(rules, seats, step.hands)
    if type(step.bet) is not int or (
        step.bet and not rules.min_bet <= step.bet <= highest_planned_bet(rules)
    ):
        raise IllegalError(
            f"A bet of {step.bet:,} cannot be made. Bet whole chips from {rules.min_bet:,} to "
            f"{highest_planned_bet(rules):,}, or 0 to sit out."
        )


def check_hands(rules: Rules, seats: int, hands: int) -> None:
    whole_number_within("The number of hands", hands, 1, MOST_HANDS)
    if seats - 1 + hands > rules.seats:
        raise IllegalError(
            f"{hands} hands do not fit beside {seats - 1} other players at a table of {rules.seats} seats. "
            "Play fewer hands, or with fewer players."
        )


def check_back_counting(enter_at: int | None, leave_below: int | None, walk: int | None = None) -> None:
    if walk is not None:
        whole_number_within("The walk, in rounds,", walk, 0, LONGEST_WALK)
        if leave_below is None:
            raise IllegalError("A walk to a fresh shoe needs a count to leave below, such as -1.")
    elif (enter_at is None) != (leave_below is None):
        raise IllegalError(
            "Back-counting takes a count to enter at and one to leave below. Give both; "
            "or, to leave for a fresh shoe, give the rounds that the walk takes."
        )
    if enter_at is not None:
        whole_number_within("The count to enter at", enter_at, -MAX_COUNT, MAX_COUNT)
    if leave_below is not None:
        highest = MAX_COUNT if enter_at is None else enter_at
        whole_number_within("The count to leave below", leave_below, -MAX_COUNT, highest)


def check_fresh_shoe_is_kept(
    rules: Rules, counting: CountKeeping, leave_below: int | None, walk: int | None
) -> None:
    if walk is not None and leave_below is not None and (top := counting.off_the_top(rules)) < leave_below:
        raise IllegalError(
            f"A fresh shoe's count is {count_text(top)}, so every shoe would be left at once. "
            f"With a walk, the count to leave below must be {count_text(top)} or less."
        )


def sits_out(count: int, enter_at: int | None, leave_below: int | None, *, was_playing: bool) -> bool:
    """Whether a back-counter makes no bet. It takes a higher count to sit down than to stay."""
    lowest = leave_below if was_playing or enter_at is None else enter_at
    return lowest is not None and count < lowest
