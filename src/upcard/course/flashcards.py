"""Strategy flash cards, and which to show next."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.rules import Move, Rules
from upcard.strategy.examples import example_view
from upcard.strategy.rows import KINDS, Cell

MINUTE, DAY = 60, 86_400
# Seconds before a card is due again, by level.
INTERVALS = (15, MINUTE, 5 * MINUTE, 30 * MINUTE, DAY, 4 * DAY, 15 * DAY, 60 * DAY)
KNOWN_AT_SIGHT = 3
# Even a cell where the wrong move costs nearly nothing should come up in the end.
LEAST_COST = 0.02
# Of all the cards asked, and of those that can be dealt in three cards or more.
OBVIOUS_SHARE = 0.04
LONGER_SHARE = 0.5
# A wrong surrender that costs less than this is worth asking about.
TEMPTING = 0.06


class Flashcard(NamedTuple):
    """`costs` is what each legal move gives up against the chart's, per unit bet, over the cell's hands.

    `longer` are the same cell's hands of three cards or more: each is a card with the values `held`.
    """

    cell: Cell
    answer: Move
    frequency: float
    costs: dict[Move, float]
    held: tuple[int, ...] = ()
    longer: tuple["Flashcard", ...] = ()

    @property
    def is_obvious(self) -> bool:
        """Hitting 8 or less, or standing on hard 17 and up or on any 20."""
        kind, total = self.cell.row.as_total
        if self.answer is Move.HIT:
            return self.cell.row.kind == "hard" and total <= 8
        is_pat = total == 20 or (total >= 17 and self.cell.row.section.base == "hard")
        return self.answer is Move.STAND and is_pat and kind in KINDS

    def is_of(self, kind: str) -> bool:
        """Whether it belongs in a drill of this kind."""
        if kind == "long":
            return bool(self.longer) or self.cell.row.section.cards > 2
        if kind == "surrender":
            return self.costs.get(Move.SURRENDER, TEMPTING) < TEMPTING
        return kind in ("all", self.cell.row.section.base)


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

    @property
    def is_shaky(self) -> bool:
        return self.missed > 0 and self.level < KNOWN_AT_SIGHT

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
    """Missed cards that are due come first, then any that are due or new, then the nearest to due.

    Obvious cards that have never been missed share a small part of the turns.
    """

    def memory(card: Flashcard) -> Memory:
        return memories.get(card.cell, Memory())

    def weight(card: Flashcard) -> float:
        likeliest_error = min(cost for move, cost in card.costs.items() if move is not card.answer)
        # The root keeps 20 against a ten from crowding out every rarer hand.
        return sqrt(card.frequency * max(LEAST_COST, memory(card).error_cost or likeliest_error))

    shaky = [card for card in cards if memory(card).is_shaky and memory(card).overdue(now) >= 1]
    wants_obvious = chance.random() < OBVIOUS_SHARE
    cards = [
        card for card in cards if (card.is_obvious and not memory(card).missed) == wants_obvious
    ] or cards
    due = [card for card in cards if memory(card).overdue(now) >= 1]
    pool = shaky or due or sorted(cards, key=lambda card: -memory(card).overdue(now))[: len(cards) // 4 + 1]
    return chance.choices(pool, [weight(card) for card in pool])[0]


def at_any_length(card: Flashcard, kind: str, chance: random.Random) -> Flashcard:
    """The card itself or one of its longer hands, as suits this kind of drill."""
    share = {"long": 1.0, "surrender": 0.0}.get(kind, LONGER_SHARE)
    return chance.choice(card.longer) if card.longer and chance.random() < share else card


def deal(rules: Rules, card: Flashcard, chance: random.Random) -> TableView:
    """A real hand for a card, from a fresh shoe."""
    view = example_view(rules, card.cell, chance, card.held)
    if view is None:
        raise IllegalError(f"This shoe cannot make {card.cell}.")
    return view
