"""A hint, and what a move cost by its lights. Nothing here needs the solver."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from upcard.rules import Move
from upcard.rules.side_bets import PAY_TABLES

# Below this share of the bet, two moves are level.
LEVEL = 1e-9
FIGURES = "Each move's figure is its average win per chip bet."
DOING = {
    Move.HIT: "hitting",
    Move.STAND: "standing",
    Move.DOUBLE: "doubling",
    Move.SPLIT: "splitting",
    Move.SURRENDER: "surrendering",
    Move.INSURE: "insuring",
    Move.DECLINE: "declining",
}

# The track is never worth less than this, so that a small value does not look like a large one.
LEAST_SCALE = 0.5


class Standard(StrEnum):
    """What play is measured against."""

    CHART = "chart"
    CARDS = "cards"


@dataclass(frozen=True)
class Hint:
    """`values` are per unit of `bet`. `best` goes by the cards left, and `advised` by the standard.

    `reason` sets the advised move against the runner-up, and `against` sets it against each other move.
    """

    values: dict[Move, float]
    bet: int
    best: Move
    advised: Move
    reason: str
    player: str
    situation: str
    against: dict[Move, str] = field(default_factory=dict)

    @property
    def why(self) -> str:
        return f"{self.advised.capitalize()}: {self.reason}"

    @property
    def note(self) -> str:
        """Says so where the cards left favour another move than the chart's."""
        if not self.is_better(self.best):
            return ""
        gain = self.values[self.best] - self.values[self.advised]
        return f"The cards left favour {DOING[self.best]}, by {cost_text(gain * self.bet)}."

    @property
    def words(self) -> str:
        """To go beside the values."""
        return " ".join(filter(None, (self.why, self.note, FIGURES)))

    @property
    def ranked(self) -> list[tuple[Move, float]]:
        return sorted(self.values.items(), key=lambda item: -item[1])

    def is_better(self, move: Move) -> bool:
        """Whether the cards left make this move worth more than the one advised."""
        return self.values[move] > self.values[self.advised] + LEVEL

    def cost(self, move: Move) -> float:
        """In chips. A move that the cards left make better than the chart's costs nothing."""
        shortfall = self.values[self.advised] - self.values[move]
        return shortfall * self.bet if shortfall > LEVEL else 0.0

    def why_over(self, move: Move) -> str:
        """The advice, set against a move that was made."""
        return f"{self.advised.capitalize()}: {self.against.get(move, self.reason)}"

    def why_not(self, move: Move) -> str:
        return (
            f"Better to {self.advised}: {self.against.get(move, self.reason)}"
            if self.cost(move)
            else self.why_over(move)
        )

    def verdict(self, move: Move) -> str:
        """What there is to say of a move made, or nothing if it was right on every count."""
        if cost := self.cost(move):
            return f"{DOING[move].capitalize()} cost {cost_text(cost)}. {self.why_not(move)}"
        if move is not self.advised:
            return f"The chart says {self.advised}, but with these cards {DOING[move]} was no worse."
        return self.note and f"Right by the chart. {self.note}"


@dataclass(frozen=True)
class SideBetHint:
    """Each side bet's value and the `hand`'s own, per unit bet, for the cards left."""

    values: dict[str, float]
    hand: float
    exact: bool

    @property
    def lines(self) -> list[str]:
        """A sentence for the hand, and one for each side bet that compares the two."""
        rough = "" if self.exact else " (estimated)"
        lines = [f"With the cards left, the hand {_per_100(self.hand)} of every 100 bet on it{rough}."]
        for name, value in self.values.items():
            if value >= self.hand:
                compared = "better than the hand"
            elif self.hand < 0 and value / self.hand >= 2:
                compared = f"{value / self.hand:,.0f} times what the main bet loses"
            else:
                compared = "worse than the hand"
            lines.append(f"{PAY_TABLES[name].title} {_per_100(value)}: {compared}.")
        return lines

    @property
    def words(self) -> str:
        return " ".join(self.lines)


def cost_text(chips: float) -> str:
    return "under 0.01 chips" if chips < 0.005 else f"{chips:,.2f} chips"


class Bar(NamedTuple):
    """`share` is the part of the track that it fills, from -1 for a loss to 1 for a gain."""

    move: Move
    value: float
    share: float
    is_advised: bool


def hint_bars(hint: Hint) -> list[Bar]:
    """The best move first."""
    scale = max(LEAST_SCALE, *map(abs, hint.values.values()))
    return [Bar(move, value, value / scale, move is hint.advised) for move, value in hint.ranked]


def _per_100(value: float) -> str:
    return f"{'wins' if value > 0 else 'loses'} {abs(value) * 100:.2f}"
