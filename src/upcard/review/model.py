"""What a review finds. Nothing here needs the solver, so a front end can be handed one."""

from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import Any

from upcard.counting.model import Skill
from upcard.rules.chips import chips_number
from upcard.rules.hand import Move
from upcard.strategy.plan import Plan


@dataclass(kw_only=True)
class Repeated:
    """A fault, however often it was made. `worst_round` is where it cost the most."""

    times: int = 0
    cost: float = 0.0
    worst_cost: float = 0.0
    worst_round: int = 0

    def add(self, cost: float, round_number: int) -> None:
        self.times += 1
        self.cost += cost
        self.worst_cost, self.worst_round = max((self.worst_cost, self.worst_round), (cost, round_number))


@dataclass
class Habit(Repeated):
    """One wrong move in one situation."""

    situation: str
    move: Move
    advised: Move


@dataclass
class BetHabit(Repeated):
    """The bet on each hand, in place of the plan's. No hands is a round sat out."""

    bets: tuple[int, ...]
    planned: tuple[int, ...]


@dataclass
class Miscount:
    """A wrong running count, given after a round. `given` is None if it was lost.

    `faults` are the bets and plays that came of it, and `cost` is theirs.
    """

    round: int
    running: float
    given: float | None
    faults: int = 0
    cost: float = 0.0


@dataclass
class SkillScore:
    """Bets and plays that came of a wrong count are `miscounted`. They say nothing of this skill, so they are
    not among those `judged`, and their cost is counting's.
    """

    judged: int = 0
    wrong: int = 0
    miscounted: int = 0
    cost: float = 0.0
    cost_per_hour: float = 0.0


@dataclass
class PlanReview:
    """One person's rounds to one plan, those `watched` among them. `overbets` were at winning counts.

    Of the wrong plays, `missed_indices` would have been right at some other count.
    """

    plan: Plan
    player: str
    plan_win_per_hour: float
    rounds: int = 0
    watched: int = 0
    overbets: int = 0
    missed_indices: int = 0
    skills: dict[Skill, SkillScore] = field(default_factory=lambda: {skill: SkillScore() for skill in Skill})
    bet_habits: list[BetHabit] = field(default_factory=list)
    miscounts: list[Miscount] = field(default_factory=list)

    @property
    def win_per_hour(self) -> float:
        """At the player's own accuracy."""
        return self.plan_win_per_hour - sum(score.cost_per_hour for score in self.skills.values())

    def to_dict(self) -> dict[str, Any]:
        figures = ("player", "rounds", "watched", "overbets", "plan_win_per_hour", "win_per_hour")
        return {
            "table": self.plan.rules.title,
            "bets": self.plan.bets_text,
            **{name: getattr(self, name) for name in figures},
            **{skill.value: asdict(score) for skill, score in self.skills.items()},
            "bet_habits": list(map(asdict, self.bet_habits)),
            "miscounts": list(map(asdict, self.miscounts)),
        }


@dataclass
class Review:
    """`net` is `expected` less `given_away`, plus `luck`, what was `abandoned` (a loss) and `side_net`.

    Side bets stand apart: of their `side_net`, `side_expected` is their edge on the chips `side_staked`.
    `plans` has the latest played first. Their plays are among the `decisions`, judged by the plan.
    """

    rounds: int = 0
    decisions: int = 0
    net: Decimal = Decimal(0)
    abandoned: Decimal = Decimal(0)
    expected: float = 0.0
    habits: list[Habit] = field(default_factory=list)
    side_staked: int = 0
    side_net: Decimal = Decimal(0)
    side_expected: float = 0.0
    plans: list[PlanReview] = field(default_factory=list)

    @property
    def mistakes(self) -> int:
        miscounted = sum(each.skills[Skill.PLAYING].miscounted for each in self.plans)
        return sum(habit.times for habit in self.habits) + miscounted

    @property
    def accuracy(self) -> float | None:
        return 1 - self.mistakes / self.decisions if self.decisions else None

    @property
    def given_away(self) -> float:
        costs = self.plan_costs
        return sum(habit.cost for habit in self.habits) + costs[Skill.COUNTING] + costs[Skill.BETTING]

    @property
    def plan_costs(self) -> dict[Skill, float]:
        return {skill: sum((each.skills[skill].cost for each in self.plans), 0.0) for skill in Skill}

    @property
    def is_empty(self) -> bool:
        return not (self.rounds or self.plans)

    @property
    def worst_round(self) -> int | None:
        """Where the costliest habit cost the most, or a wrong count that cost more was given."""
        habits = [*self.habits, *(habit for each in self.plans for habit in each.bet_habits)]
        faults = [(habit.cost, habit.worst_round) for habit in habits]
        faults += [(slip.cost, slip.round) for each in self.plans for slip in each.miscounts]
        return max(faults, key=lambda fault: fault[0])[1] if faults else None

    @property
    def luck(self) -> float:
        return float(self.net - self.abandoned - self.side_net) - self.expected + self.given_away

    def to_dict(self) -> dict[str, Any]:
        """What `upcard review --json` prints."""
        return {
            **asdict(replace(self, plans=[])),
            **{name: getattr(self, name) for name in ("mistakes", "accuracy", "given_away", "luck")},
            **{name: chips_number(getattr(self, name)) for name in ("net", "abandoned", "side_net")},
            "plans": [each.to_dict() for each in self.plans],
        }
