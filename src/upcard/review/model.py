"""What a review finds. Nothing here needs the solver, so a front end can be handed one."""

from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal
from typing import Any

from upcard.counting.findings import PlanReview, Repeated
from upcard.counting.model import Skill
from upcard.rules import Move, chips_number


@dataclass
class Habit(Repeated):
    """One wrong move in one situation."""

    situation: str
    move: Move
    advised: Move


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
