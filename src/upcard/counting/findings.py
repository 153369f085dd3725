"""What a review finds of play to a plan. Nothing here needs the solver."""

from dataclasses import asdict, dataclass, field
from typing import Any

from upcard.counting.model import Skill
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
