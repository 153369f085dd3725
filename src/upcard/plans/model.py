"""What a counter asks for, and the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import product
from typing import Any

from upcard.arguments import number_within, whole_number, whole_number_within
from upcard.errors import IllegalError, Tell
from upcard.files import FilePath
from upcard.formats.plan_export import system_spec
from upcard.rules import KEYS, Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.legality import check_seats
from upcard.rules.rules import with_settings
from upcard.rules.titles import named_after
from upcard.strategy.count_keeping import DeckEstimate, Rounding, check_estimates
from upcard.strategy.counting import read_system
from upcard.strategy.plan import MOST_HOURS, MOST_ROUNDS_AN_HOUR, Plan, check_back_counting, check_hands
from upcard.strategy.plays import PlayLine

PLAYS_TO_LEARN = 30
MOST_SPREAD, MOST_CHOICES = 1_000, 12
LEAST_RISK, MOST_RISK = 1e-6, 0.5

# The settings that differ from one casino's table to the next, and the key that each sets.
_HOUSE_SETTINGS = {
    "min_bet": "min_bet",
    "max_bet": "max_bet",
    "reshuffle_at": "reshuffle_at",
    "penetration": "reshuffle_at",
}


@dataclass(frozen=True, kw_only=True)
class PlanRequest:
    """`spread` is the top bet on a hand over the lowest. `hands` are played once the edge is the player's.

    The first `top` of the indices are learnt: by default `PLAYS_TO_LEARN` of the best, or all of any others.
    """

    rules: Rules
    bankroll: int
    count: str = "hi-lo"
    spread: float = 12
    risk: float = 0.05
    hours: float = Plan.hours
    rounds_per_hour: int = Plan.rounds_per_hour
    seats: int = 1
    hands: int = 1
    enter_at: int | None = None
    leave_below: int | None = None
    indices: Sequence[FilePath] = ("best",)
    top: int | None = None
    rounding: Rounding = "floor"
    deck_estimate: DeckEstimate = "exact"

    def __post_init__(self) -> None:
        check_bankroll(self.rules, self.bankroll)
        number_within("The spread, the top bet over the lowest,", self.spread, 1, MOST_SPREAD)
        check_risk(self.risk)
        number_within("A trip's hours", self.hours, 0.1, MOST_HOURS)
        whole_number_within("Rounds an hour", self.rounds_per_hour, 1, MOST_ROUNDS_AN_HOUR)
        check_seats(self.rules, whole_number("seats", self.seats))
        check_hands(self.rules, self.seats, self.hands)
        check_back_counting(self.enter_at, self.leave_below)
        check_estimates(self.rounding, self.deck_estimate)
        read_system(self.count)
        if self.top is not None:
            whole_number_within("The number of plays to learn", self.top, 0, 1_000)


def choices(
    tables: Sequence[Rules], counts: Sequence[str], settings: Mapping[str, Any], tell: Tell
) -> list[PlanRequest]:
    """A request for each table with each count. `settings` are the other fields of `PlanRequest`."""
    settings = {"leave_below": settings.get("enter_at"), **settings}
    systems = {read_system(count).tags: count for count in counts}
    pairs = list(product(dict.fromkeys(tables), systems.values()))
    if len(pairs) > MOST_CHOICES:
        raise IllegalError(f"That makes {len(pairs)} choices. Compare {MOST_CHOICES} at most.")
    if len(pairs) < len(tables) * len(counts):
        tell("The same table or count was given twice, and is planned once.")
    return [PlanRequest(rules=rules, count=count, **settings) for rules, count in pairs]


def check_risk(risk: float) -> float:
    if not LEAST_RISK <= risk <= MOST_RISK:
        raise IllegalError(f"The risk must be from {LEAST_RISK:.4%} to {MOST_RISK:.0%}, not {100 * risk:g}%.")
    return risk


def check_bankroll(rules: Rules, bankroll: int) -> None:
    whole_number_within("The bankroll", bankroll, 1, MAX_CHIPS)
    if bankroll < rules.min_bet:
        raise IllegalError(
            f"A bankroll of {bankroll:,} is too small to cover the lowest bet at {rules.title}, "
            f"{rules.min_bet:,}. Bring more, or choose a lower minimum."
        )


class Outlook(StrEnum):
    """From the best to the worst."""

    SOUND = "sound"
    BANKROLL_TOO_SMALL = "bankroll too small"
    TOO_CLOSE = "too close to call"
    UNBEATABLE = "cannot be beaten"


@dataclass(frozen=True)
class CountLine:
    """The rounds played at one count, as a share of all. `edge` is the win for each chip bet."""

    count: int
    frequency: float
    edge: float


@dataclass(frozen=True)
class Appraisal:
    """A scored plan. `bankroll_needed` would bring its risk within `risk_asked`, if it is over."""

    plan: Plan
    verdict: Outlook
    risk_asked: float
    bankroll_needed: int | None
    by_count: tuple[CountLine, ...]
    plays: tuple[PlayLine, ...]
    # The ramp that the SCORE is for, written as `Plan.bets_text` is.
    score_bets: str
    seed: int
    # None for a plan whose bets were given rather than fitted.
    spread: float | None = None

    @property
    def wins(self) -> bool:
        return self.verdict in (Outlook.SOUND, Outlook.BANKROLL_TOO_SMALL)

    @property
    def rank(self) -> tuple[int, float]:
        """Sorts the best first: sound plans by what they earn, and the next by the bankroll they need."""
        assert self.plan.figures
        return list(Outlook).index(self.verdict), self.bankroll_needed or -self.plan.figures.win_per_hour

    def to_dict(self) -> dict[str, Any]:
        """What `upcard plan --json` prints."""
        plan = self.plan
        assert plan.figures
        return {
            "bets": plan.bets_text,
            **plan.figures._asdict(),
            "score_bets": self.score_bets,
            "verdict": self.verdict.value,
            "bankroll_needed": self.bankroll_needed,
            "table": plan.rules.title,
            "count": system_spec(plan),
            "unit": plan.rules.min_bet,
            "steps": list(map(asdict, plan.steps)),
            "indices": list(map(str, plan.indices)),
            "plays": [line.to_dict() for line in self.plays],
            **{name: getattr(plan, name) for name in _AS_ASKED},
            "by_count": list(map(asdict, self.by_count)),
            "seed": self.seed,
        }


_AS_ASKED = ("bankroll", "seats", "rounds_per_hour", "hours", "enter_at", "leave_below")


def with_limits(table: Rules, settings: Mapping[str, float]) -> Rules:
    """Plans and trips have a bankroll of their own, so the stake just keeps up with the minimum."""
    stake = max(table.stake, settings.get("min_bet", 0))
    return named_after(table, with_settings(table, {**settings, "stake": stake}))


def keeps_its_own(table: Rules, setting: str, compared: Sequence[Rules]) -> bool:
    """Whether a setting given for all the tables passes this one by.

    A limit or a cut fills in for the tables that state none. If they all state one, it is meant for them all.
    """
    if (key := _HOUSE_SETTINGS.get(setting)) is None:
        return False
    stating = [each for each in compared if getattr(each, key) != KEYS[key].default]
    return table in stating and len(stating) < len(compared)
