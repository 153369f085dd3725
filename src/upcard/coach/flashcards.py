"""Strategy flash cards, and which to show next."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from upcard.engine.view import TableView
from upcard.errors import IllegalError
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.strategy.examples import example_view
from upcard.strategy.rows import Cell

MINUTE, DAY = 60, 86_400
# Seconds before a card is due again, by level.
INTERVALS = (15, MINUTE, 5 * MINUTE, 30 * MINUTE, DAY, 4 * DAY, 15 * DAY, 60 * DAY)
KNOWN_AT_SIGHT = 3
# Even a cell where the wrong move costs nearly nothing should come up in the end.
LEAST_COST = 0.02


@dataclass(frozen=True)
class Flashcard:
    """`costs` is what each legal move gives up against the chart's, per unit bet, over the cell's hands."""

    cell: Cell
    answer: Move
    frequency: float
    costs: dict[Move, float]


class Miss(NamedTuple):
    """A mistake at the table, and its cost per unit bet."""

    player: str
    cell: Cell
    cost: float


@dataclass(frozen=True)
class Memory:
    """How well one card is known. `error_cost` is the price of the latest mistake on it."""

    level: int = 0
    seen_at: float = 0.0
    asked: int = 0
    missed: int = 0
    error_cost: float = 0.0

    def overdue(self, now: float) -> float:
        """1 when the card falls due, and more after."""
        return max(0.0, now - self.seen_at) / INTERVALS[self.level]

    def right(self, now: float) -> "Memory":
        level = self.level + (self.overdue(now) >= 1) if self.asked else KNOWN_AT_SIGHT
        return replace(self, level=min(level, len(INTERVALS) - 1), seen_at=now, asked=self.asked + 1)

    def wrong(self, now: float, cost: float) -> "Memory":
        return Memory(0, now, self.asked + 1, self.missed + 1, cost)


def next_card(
    cards: list[Flashcard], memories: Mapping[Cell, Memory], now: float, chance: random.Random
) -> Flashcard:
    """Missed cards that are due come first, then any that are due or new, then the nearest to due."""

    def memory(card: Flashcard) -> Memory:
        return memories.get(card.cell, Memory())

    def weight(card: Flashcard) -> float:
        likeliest_error = min(cost for move, cost in card.costs.items() if move is not card.answer)
        # The root keeps 20 against a ten from crowding out every rarer hand.
        return sqrt(card.frequency * max(LEAST_COST, memory(card).error_cost or likeliest_error))

    due = [card for card in cards if memory(card).overdue(now) >= 1]
    shaky = [card for card in due if memory(card).missed and memory(card).level < KNOWN_AT_SIGHT]
    pool = shaky or due or sorted(cards, key=lambda card: -memory(card).overdue(now))[: len(cards) // 4 + 1]
    return chance.choices(pool, [weight(card) for card in pool])[0]


def deal(rules: Rules, cell: Cell, chance: random.Random) -> TableView:
    """A real hand for a card's cell, from a fresh shoe."""
    view = example_view(rules, cell, chance)
    if view is None:
        raise IllegalError(f"This shoe cannot make {cell}.")
    return view
