"""What a counter asks for, and the answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from upcard.arguments import number_within, whole_number, whole_number_within
from upcard.errors import IllegalError, Tell
from upcard.formats.omissions import read_omissions
from upcard.formats.plan_export import system_spec
from upcard.rules import KEYS, Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.legality import check_seats
from upcard.rules.rules import with_settings
from upcard.rules.titles import named_after
from upcard.sim.risk import kelly_risk, risk_of_ruin, trip_bankroll, trip_risk
from upcard.strategy.count_keeping import DeckEstimate, Rounding, check_estimates, read_side_count
from upcard.strategy.counting import SystemSpec, read_system
from upcard.strategy.plan import (
    MOST_HOURS,
    MOST_ROUNDS_AN_HOUR,
    Figures,
    Plan,
    check_back_counting,
    check_hands,
)
from upcard.strategy.plays import PlayLine

# These load NumPy, which a form or a refusal should not wait for.
if TYPE_CHECKING:
    from upcard.plans.samples import CutSamples
    from upcard.sim.index_choice import IndexSource

PLAYS_TO_LEARN = 30
MOST_SPREAD, MOST_CHOICES = 1_000, 12
LEAST_RISK, MOST_RISK = 1e-6, 0.5
LEAST_KELLY, MOST_KELLY = 0.05, 2
# Shares of the shoe that are dealt. A sweep prints every other one.
PENETRATIONS = tuple(thousandths / 1000 for thousandths in range(500, 901, 25))
SWEPT_PENETRATIONS, SWEPT_SPREADS = PENETRATIONS[::2], (4, 8, 12, 16, 20)
# What a saved plan may be scored again with. The other options shape a new plan.
BESIDE_A_PLAN = ("bankroll", "hours", "rounds_per_hour", "seats")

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
    `kelly` replaces `risk`. With `every_cut`, shoes are dealt deep enough for all `PENETRATIONS`.
    """

    rules: Rules
    bankroll: int
    count: SystemSpec = "hi-lo"
    side_count: str | None = None
    spread: float = 12
    risk: float = 0.05
    kelly: float | None = None
    hours: float = Plan.hours
    rounds_per_hour: int = Plan.rounds_per_hour
    seats: int = 1
    hands: int = 1
    enter_at: int | None = None
    leave_below: int | None = None
    walk: int | None = None
    indices: Sequence["IndexSource"] = ("best",)
    without: str | Sequence[str] = ()
    top: int | None = None
    rounding: Rounding = "floor"
    deck_estimate: DeckEstimate = "exact"
    every_cut: bool = False

    def __post_init__(self) -> None:
        check_bankroll(self.rules, self.bankroll)
        number_within("The spread, the top bet over the lowest,", self.spread, 1, MOST_SPREAD)
        risk_wanted(self.risk, self.kelly)
        number_within("A trip's hours", self.hours, 0.1, MOST_HOURS)
        whole_number_within("Rounds an hour", self.rounds_per_hour, 1, MOST_ROUNDS_AN_HOUR)
        check_seats(self.rules, whole_number("seats", self.seats))
        check_hands(self.rules, self.seats, self.hands)
        check_back_counting(self.enter_at, self.leave_below, self.walk)
        read_side_count(self.side_count)
        read_omissions(self.without)
        check_estimates(self.rounding, self.deck_estimate)
        read_system(self.count)
        if self.top is not None:
            whole_number_within("The number of plays to learn", self.top, 0, 1_000)

    @property
    def most_risk(self) -> float:
        return risk_wanted(self.risk, self.kelly)


def choices(
    tables: Sequence[Rules], counts: Sequence[SystemSpec], settings: Mapping[str, Any], tell: Tell
) -> list[PlanRequest]:
    """A request for each table with each count. `settings` are the other fields of `PlanRequest`."""
    settings = {"leave_below": settings.get("enter_at"), **settings}
    systems = {read_system(count).unnamed: count for count in counts}
    pairs = list(product(dict.fromkeys(tables), systems.values()))
    if len(pairs) > MOST_CHOICES:
        raise IllegalError(f"That makes {len(pairs)} choices. Compare {MOST_CHOICES} at most.")
    if len(pairs) < len(tables) * len(counts):
        tell("The same table or count was given twice, and is planned once.")
    return [PlanRequest(rules=rules, count=count, **settings) for rules, count in pairs]


def risk_wanted(risk: float, kelly: float | None) -> float:
    if kelly is None:
        return check_risk(risk)
    return kelly_risk(number_within("The Kelly fraction", kelly, LEAST_KELLY, MOST_KELLY))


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
    """The rounds played at one count, as a share of all. `edge` and `sd` are for each chip bet."""

    count: int
    frequency: float
    edge: float
    sd: float


class Estimate(NamedTuple):
    """A figure, and half of its 95% interval."""

    value: float
    margin: float


def risk_in(bankroll: int, figures: Figures) -> Estimate:
    return _by_the_win(figures, lambda win: risk_of_ruin(bankroll, win, figures.sd_per_hour))


def _by_the_win(figures: Figures, figure: Callable[[float], float]) -> Estimate:
    """The swing is known far more closely than the win, so the win's margin sets that of what follows."""
    win, margin = figures.win_per_hour, figures.win_margin
    return Estimate(figure(win), abs(figure(win - margin) - figure(win + margin)) / 2)


@dataclass(frozen=True)
class Variant:
    """A scored plan that is shown beside another."""

    plan: Plan

    @property
    def figures(self) -> Figures:
        assert self.plan.figures
        return self.plan.figures

    @property
    def win(self) -> Estimate:
        return Estimate(self.figures.win_per_hour, self.figures.win_margin)

    @property
    def risk(self) -> Estimate:
        return risk_in(self.plan.bankroll, self.figures)

    def to_dict(self) -> dict[str, Any]:
        figures = ("win_per_hour", "win_margin", "sd_per_hour", "risk_of_ruin")
        named = {name: getattr(self.figures, name) for name in figures}
        return {"bets": self.plan.bets_text, **named, "risk_margin": self.risk.margin}


@dataclass(frozen=True)
class Rung(Variant):
    """One ramp of the ladder. Asking for `risk_to_ask` gives it; the chosen ramp has none."""

    risk_to_ask: float | None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"risk_to_ask": self.risk_to_ask, "chosen": self.risk_to_ask is None}


@dataclass(frozen=True)
class Remedy(Variant):
    """A sound plan in place of one whose bankroll is too small, with `setting` changed to `value`."""

    setting: str
    value: int

    def to_dict(self) -> dict[str, Any]:
        return {"setting": self.setting, "value": self.value, **super().to_dict()}


@dataclass(frozen=True)
class Evening(Variant):
    """The same bets on an ordinary evening."""

    def to_dict(self) -> dict[str, Any]:
        plan = self.plan
        table = {"seats": plan.seats, "rounds_per_hour": plan.rounds_per_hour}
        return table | {
            "penetration": dealt_share(plan.rules),
            "deck_estimate": plan.counting.deck_estimate,
            **super().to_dict(),
        }


@dataclass(frozen=True)
class SweepRow(Variant):
    penetration: float
    spread: int
    verdict: Outlook

    def to_dict(self) -> dict[str, Any]:
        place = {"penetration": self.penetration, "spread": self.spread, "verdict": self.verdict.value}
        return place | {
            "score": self.figures.score,
            "score_margin": self.figures.score_margin,
            **super().to_dict(),
        }


@dataclass(frozen=True, repr=False)
class Appraisal(Variant):
    """A scored plan. `bankroll_needed` would bring its risk within `risk_asked`, if it is over.

    `left_out` has what each play that was left out would win an hour. `samples` has what was dealt at each
    cut, by its `reshuffle_at`, from which other plans can be fitted.
    """

    verdict: Outlook
    risk_asked: float
    bankroll_needed: int | None
    by_count: tuple[CountLine, ...]
    # The ramp that the SCORE is for, written as `Plan.bets_text` is.
    score_bets: str
    seed: int = 0
    # None for a plan whose bets were given rather than fitted.
    spread: float | None = None
    plays: tuple[PlayLine, ...] = ()
    ladder: tuple[Rung, ...] = ()
    remedies: tuple[Remedy, ...] = ()
    evening: Evening | None = None
    sweep: tuple[SweepRow, ...] = ()
    left_out: dict[str, float] = field(default_factory=dict, hash=False)
    samples: dict[int, "CutSamples"] = field(default_factory=dict, compare=False)

    def __repr__(self) -> str:
        win, margin = self.win
        return f"<Plan for {self.plan.rules.title}: {self.verdict}, {win:+,.2f} ± {margin:,.2f} an hour>"

    @property
    def trip_risk(self) -> Estimate:
        plan, sd = self.plan, self.figures.sd_per_hour
        return _by_the_win(self.figures, lambda win: trip_risk(plan.bankroll, win, sd, plan.hours))

    @property
    def trip_bankroll(self) -> Estimate:
        """The money to carry, so that running out within the plan's hours is as likely as the risk asked."""
        hours, sd = self.plan.hours, self.figures.sd_per_hour
        return _by_the_win(self.figures, lambda win: trip_bankroll(self.risk_asked, win, sd, hours))

    @property
    def wins(self) -> bool:
        return self.verdict in (Outlook.SOUND, Outlook.BANKROLL_TOO_SMALL)

    @property
    def rank(self) -> tuple[int, float]:
        """Sorts the best first: sound plans by what they earn, and the next by the bankroll they need."""
        return list(Outlook).index(self.verdict), self.bankroll_needed or -self.win.value

    def ties_with(self, other: "Appraisal") -> bool:
        """Whether the margins of what they are ranked by overlap."""
        if self.verdict is not other.verdict:
            return False
        if self.bankroll_needed and other.bankroll_needed:
            ratio = max(self.rank[1], other.rank[1]) / min(self.rank[1], other.rank[1])
            return ratio - 1 <= sum(each.win.margin / each.win.value for each in (self, other))
        return abs(self.win.value - other.win.value) <= self.win.margin + other.win.margin

    def to_rows(self) -> list[dict[str, float]]:
        """A dict for each count that is played at, as `pandas.DataFrame` takes them."""
        return [asdict(self.plan.step_at(line.count)) | asdict(line) for line in self.by_count]

    def to_dict(self) -> dict[str, Any]:
        """What `upcard plan --json` prints."""
        plan = self.plan
        return {
            **super().to_dict(),
            **self.figures._asdict(),
            "risk_asked": self.risk_asked,
            "trip_risk_margin": self.trip_risk.margin,
            "trip_bankroll": self.trip_bankroll.value,
            "trip_bankroll_margin": self.trip_bankroll.margin,
            "ladder": [rung.to_dict() for rung in self.ladder],
            "remedies": [remedy.to_dict() for remedy in self.remedies],
            "ordinary_evening": self.evening and self.evening.to_dict(),
            "left_out": self.left_out,
            **({"sweep": [row.to_dict() for row in self.sweep]} if self.sweep else {}),
            "score_bets": self.score_bets,
            "verdict": self.verdict.value,
            "bankroll_needed": self.bankroll_needed,
            "table": plan.rules.title,
            "count": system_spec(plan),
            "side_count": plan.counting.side_count,
            "unit": plan.rules.min_bet,
            "steps": list(map(asdict, plan.steps)),
            "indices": list(map(str, plan.indices)),
            "plays": [line.to_dict() for line in self.plays],
            **{name: getattr(plan, name) for name in _AS_ASKED},
            "by_count": list(map(asdict, self.by_count)),
            "seed": self.seed,
        }


_AS_ASKED = ("bankroll", "seats", "rounds_per_hour", "hours", "enter_at", "leave_below", "walk")


def places(ranked: Sequence[Appraisal]) -> list[int]:
    """From 1. A plan that ties with the best of those just above it shares their place."""
    found: list[int] = []
    for place, appraisal in enumerate(ranked, start=1):
        found.append(found[-1] if found and appraisal.ties_with(ranked[found[-1] - 1]) else place)
    return found


def dealt_share(rules: Rules) -> float:
    return 1 - rules.reshuffle_point / rules.shoe_size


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
