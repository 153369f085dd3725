"""The trips that someone asks for, and how they ended. Money is in chips, and a share is of all trips."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from math import sqrt
from typing import Any

from upcard.arguments import number_within, whole_number_within
from upcard.errors import IllegalError
from upcard.plans.model import check_bankroll
from upcard.rules import Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.legality import check_seats
from upcard.sim.risk import ERRORS_IN_A_MARGIN
from upcard.strategy.chart import Chart
from upcard.strategy.plan import MOST_HOURS, MOST_ROUNDS_AN_HOUR, Plan
from upcard.table.words.forms import FormFields, read_form
from upcard.text.numbers import read_money, read_number, read_whole
from upcard.trips.systems import FLAT, SYSTEMS, BettingSystem, read_betting_system

MOST_ROUNDS, MOST_TRIPS = 10**9, 10**7
USUAL_ROUNDS, USUAL_TRIPS = 200, 100_000
# Long trips are fewer by default, so that all of them come to about this many rounds.
ROUNDS_IN_ALL, FEWEST_TRIPS = 10**8, 1_000
_NUMBERS: FormFields = {
    "bankroll": ("Bankroll", read_money),
    "bet": ("Bet", read_money),
    "goal": ("Goal", read_money),
    "rounds": ("Rounds", read_whole),
    "hours": ("Hours", read_number),
    "rounds_per_hour": ("Rounds an hour", read_whole),
    "trips": ("Trips", read_whole),
    "seats": ("Players", read_whole),
}

# The scatter of fewer trips than this is itself too rough to judge by.
FEWEST_TO_JUDGE = 30


@dataclass(frozen=True)
class Progression:
    """A system, from this opening bet."""

    system: BettingSystem
    bet: int


@dataclass(frozen=True, kw_only=True)
class TripRequest:
    """`goal` is the chips to leave with. `seats` counts the players. With no `chart`, the best is played.

    `hours` is what the `rounds` come to, if that is how they were asked for.
    """

    rules: Rules
    betting: Progression | Plan
    bankroll: int
    rounds: int
    trips: int
    goal: int | None = None
    seats: int = 1
    chart: Chart | None = None
    hours: float | None = None

    def __post_init__(self) -> None:
        check_bankroll(self.rules, self.bankroll)
        whole_number_within("The rounds in a trip", self.rounds, 1, MOST_ROUNDS)
        whole_number_within("The number of trips", self.trips, 1, MOST_TRIPS)
        check_seats(self.rules, self.seats)
        if isinstance(self.betting, Progression):
            _check_bet(self.rules, self.betting.bet)
        if self.goal is not None:
            _check_goal(self.goal, self.bankroll)

    def notes(self) -> Iterator[str]:
        """What will not go as it was asked."""
        if self.rules.side_bets != "none":
            yield "The table's side bets are not placed."
        if isinstance(self.betting, Plan):
            return
        bet, limit = self.betting.bet, self.rules.max_bet
        if bet > limit:
            yield f"A bet of {bet:,} is over the table's limit, so it is cut to {limit:,}."
        elif bet == limit and self.betting.system is not FLAT:
            yield f"A bet of {bet:,} is the table's limit, so {self.betting.system.name} can never raise it."
        if min(bet, limit) > self.bankroll:
            yield f"A bet of {bet:,} is more than the bankroll, so it is cut to the chips held."


def read_request(table: Rules | Plan, typed: Mapping[str, str], chart: Chart | None = None) -> TripRequest:
    """From a form or a command line: `system`, and the fields of `_NUMBERS`.

    A plan brings its own rules, bets and seats, and a bankroll and a length for any left blank.
    """
    given = read_form(typed, _NUMBERS)
    betting: Progression | Plan
    if isinstance(table, Plan):
        rules, betting, seats = table.rules, table, table.seats
        bankroll, hours, pace = table.bankroll, given.get("hours", table.hours), table.rounds_per_hour
    else:
        rules, seats, bankroll = table, given.get("seats", 1), table.stake
        hours, pace = given.get("hours"), Plan.rounds_per_hour
        betting = Progression(_system(typed.get("system", "flat")), given.get("bet", table.min_bet))
    if "rounds" in given and "hours" in given:
        raise IllegalError("Rounds and hours both say how long a trip lasts. Keep one.")
    hours, rounds = None if "rounds" in given else hours, given.get("rounds", USUAL_ROUNDS)
    if hours is not None:
        pace = whole_number_within(
            "Rounds an hour", given.get("rounds_per_hour", pace), 1, MOST_ROUNDS_AN_HOUR
        )
        rounds = max(1, round(number_within("A trip's hours", hours, 0.1, MOST_HOURS) * pace))
    elif "rounds_per_hour" in given:
        raise IllegalError("Rounds an hour are for a trip that is measured in hours. Give its hours too.")
    return TripRequest(
        rules=rules,
        betting=betting,
        bankroll=given.get("bankroll", bankroll),
        rounds=rounds,
        trips=given.get("trips", max(FEWEST_TRIPS, min(USUAL_TRIPS, ROUNDS_IN_ALL // max(1, rounds)))),
        goal=given.get("goal"),
        seats=seats,
        chart=chart,
        hours=hours,
    )


class Ending(StrEnum):
    """From the best to the worst."""

    GOAL = "goal"
    AHEAD = "ahead"
    EVEN = "even"
    BEHIND = "behind"
    RUINED = "ruined"


@dataclass(frozen=True)
class Band:
    """The trips that ended one way. Those ahead or behind are so by more than `over`, and at most `up_to`."""

    ending: Ending
    share: float
    over: int | None = None
    up_to: int | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class TripResults:
    """`mean` is a trip's net; one trip has no `se` or `sd`. `ahead` takes in the goal, and `behind` ruin.

    `wagered` is a trip's opening bets, and `cut` the share in which a limit or the chips held one down.
    `chart_ev` is the exact worth of a round off the top, by the chart alone.
    """

    request: TripRequest
    mean: float
    se: float | None
    ruined: float
    reached_goal: float
    ahead: float
    behind: float
    sd: float | None
    median: float
    worst: float
    best: float
    mean_win: float | None
    mean_loss: float | None
    mean_rounds: float
    wagered: float
    cut: float
    chart_ev: float
    trips: int
    seed: int
    bands: tuple[Band, ...]

    def __repr__(self) -> str:
        return f"<TripResults of {self.trips:,} trips: mean {self.mean:+,.2f}, {self.ruined:.1%} ruined>"

    def share_margin(self, share: float) -> float:
        """At 95%, for a share of these trips. Even one that never happened has some (Agresti and Coull)."""
        padded = (share * self.trips + 2) / (self.trips + 4)
        return ERRORS_IN_A_MARGIN * sqrt(padded * (1 - padded) / (self.trips + 4))

    @property
    def interrupted(self) -> bool:
        return self.trips < self.request.trips

    @property
    def is_sure_to_lose(self) -> bool:
        """A system against a house edge does, whatever its trips show: they can miss a rare enough loss."""
        return self.chart_ev < 0 and not isinstance(self.request.betting, Plan)

    @property
    def margin(self) -> float | None:
        """Of the mean, at 95%. None where it would mislead."""
        if not self.se or self.trips < FEWEST_TO_JUDGE:
            return None
        margin = ERRORS_IN_A_MARGIN * self.se
        return None if self.is_sure_to_lose and self.mean > margin else margin

    @property
    def is_mean_clear(self) -> bool:
        """Whether these trips tell the mean from nothing."""
        return self.margin is not None and abs(self.mean) > self.margin

    def to_rows(self) -> list[dict[str, Any]]:
        """A dict for each band of endings, as `pandas.DataFrame` takes them."""
        return [asdict(band) | {"ending": band.ending.value} for band in self.bands]

    def to_dict(self) -> dict[str, Any]:
        """What `upcard trip --json` prints."""
        asked, betting = self.request, self.request.betting
        return {
            **{field.name: getattr(self, field.name) for field in fields(self) if field.name != "request"},
            "bands": self.to_rows(),
            "interrupted": self.interrupted,
            "table": asked.rules.title,
            "system": "plan" if isinstance(betting, Plan) else betting.system.name,
            "bet": None if isinstance(betting, Plan) else betting.bet,
            **{name: getattr(asked, name) for name in ("bankroll", "rounds", "hours", "goal", "seats")},
        }


def _system(name: str) -> BettingSystem:
    if name.strip().lower() == "plan":
        raise IllegalError(f"A plan is played from its file, with --plan. Systems are {', '.join(SYSTEMS)}.")
    return read_betting_system(name)


def _check_bet(rules: Rules, bet: int) -> None:
    whole_number_within("The bet", bet, 1, MAX_CHIPS)
    if bet < rules.min_bet:
        raise IllegalError(f"A bet of {bet:,} is too little: this table takes {rules.min_bet:,} and up.")


def _check_goal(goal: int, bankroll: int) -> None:
    whole_number_within("The goal", goal, 1, 10 * MAX_CHIPS)
    if goal <= bankroll:
        raise IllegalError(
            f"The goal is the chips to leave with, so it must be over the bankroll of {bankroll:,}. "
            f"To stop {goal:,} ahead, make it {bankroll + goal:,}."
        )
