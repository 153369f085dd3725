"""What a review finds. Nothing here needs the solver, so a front end can be handed one."""

from dataclasses import dataclass, field
from decimal import Decimal

from upcard.rules.hand import Move


@dataclass
class Habit:
    """One wrong move in one situation. `worst_round` is where it cost the most."""

    situation: str
    move: Move
    advised: Move
    times: int = 0
    cost: float = 0.0
    worst_cost: float = 0.0
    worst_round: int = 0


@dataclass
class Review:
    """`net` is `expected` less `given_away`, plus `luck`, what was `abandoned` (a loss) and `side_net`.

    Side bets stand apart: of their `side_net`, `side_expected` is their edge on the chips `side_staked`.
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

    @property
    def mistakes(self) -> int:
        return sum(habit.times for habit in self.habits)

    @property
    def accuracy(self) -> float | None:
        return 1 - self.mistakes / self.decisions if self.decisions else None

    @property
    def given_away(self) -> float:
        return sum(habit.cost for habit in self.habits)

    @property
    def luck(self) -> float:
        return float(self.net - self.abandoned - self.side_net) - self.expected + self.given_away
