"""The trips that someone asks for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from upcard.errors import IllegalError, located
from upcard.plans.model import check_bankroll
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.legality import check_seats
from upcard.rules.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.numbers import whole_number_within
from upcard.strategy.plan import Plan
from upcard.text.numbers import read_money, read_whole
from upcard.trips.systems import FLAT, SYSTEMS, BettingSystem, read_betting_system

MOST_ROUNDS, MOST_TRIPS = 10**9, 10**7
USUAL_ROUNDS, USUAL_TRIPS = 200, 100_000
# Long trips are fewer by default, so that all of them come to about this many rounds.
ROUNDS_IN_ALL, FEWEST_TRIPS = 10**8, 1_000
# Each typed number's label, and its reader.
_NUMBERS = {
    "bankroll": ("Bankroll", read_money),
    "bet": ("Bet", read_money),
    "goal": ("Goal", read_money),
    "rounds": ("Rounds", read_whole),
    "trips": ("Trips", read_whole),
    "seats": ("Players", read_whole),
}


@dataclass(frozen=True)
class Progression:
    """A system, from this opening bet."""

    system: BettingSystem
    bet: int


@dataclass(frozen=True, kw_only=True)
class TripRequest:
    """`goal` is the chips to leave with. `seats` counts the players. With no `chart`, the best is played."""

    rules: Rules
    betting: Progression | Plan
    bankroll: int
    rounds: int
    trips: int
    goal: int | None = None
    seats: int = 1
    chart: Chart | None = None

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
    """From a form or a command line: `bankroll`, `bet`, `system`, `rounds`, `goal`, `trips` and `seats`.

    A plan brings its own rules, bets and seats, and a bankroll and a length for any left blank.
    """
    given = {name: _number(name, typed[name]) for name in _NUMBERS if typed.get(name, "").strip()}
    betting: Progression | Plan
    if isinstance(table, Plan):
        rules, betting, seats = table.rules, table, table.seats
        bankroll, rounds = table.bankroll, max(1, round(table.hours * table.rounds_per_hour))
    else:
        rules, seats, bankroll, rounds = table, given.get("seats", 1), table.stake, USUAL_ROUNDS
        betting = Progression(_system(typed.get("system", "flat")), given.get("bet", table.min_bet))
    rounds = given.get("rounds", rounds)
    return TripRequest(
        rules=rules,
        betting=betting,
        bankroll=given.get("bankroll", bankroll),
        rounds=rounds,
        trips=given.get("trips", max(FEWEST_TRIPS, min(USUAL_TRIPS, ROUNDS_IN_ALL // max(1, rounds)))),
        goal=given.get("goal"),
        seats=seats,
        chart=chart,
    )


def _number(name: str, text: str) -> int:
    label, read = _NUMBERS[name]
    with located(label):
        return read(text)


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
