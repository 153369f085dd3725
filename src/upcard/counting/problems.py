"""Problems in keeping a count: cards to add up, a tray to judge, and a running count to make true."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from upcard.counting.model import Reading, fair_readings, to_half_decks
from upcard.counting.words import count_working
from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.rules import ACE, DECK_SIZE, Card, Rules
from upcard.rules.cards import SUITS
from upcard.rules.deck import shoe_of
from upcard.strategy.count_keeping import CountKeeping, aces_in
from upcard.strategy.counting import count_text, true_count
from upcard.table.tray import Tray, decks_text
from upcard.table.words.hands import card_words
from upcard.text.numbers import read_number

CARDS_A_RUN = 13
# A whole deck always comes to the same count, and with one card out the answer could be guessed.
HELD_BACK = 3
# Most shoes are near zero, where there is nothing to divide. The furthest of a few is asked about.
_SHOES_TRIED = 3


class Prompt(NamedTuple):
    """Any `cards` are shown first. With a `view` the answer is one of its moves, and otherwise a number.

    `lead` is what must be known before the cards come.
    """

    text: str
    lead: str = ""
    cards: tuple[Card, ...] = ()
    tray: Tray | None = None
    view: TableView | None = None


class Problem(ABC):
    """One question of a drill. Every front end draws it from its `prompt` alone."""

    example_answer = "-2"

    @abstractmethod
    def prompt(self) -> Prompt: ...

    @abstractmethod
    def working(self) -> str:
        """The right answer, and how to reach it."""

    @abstractmethod
    def accepts(self, typed: str) -> bool: ...

    def _number(self, typed: str) -> float:
        return read_number(typed, f"a number, such as {self.example_answer}")


@dataclass(frozen=True)
class Countdown(Problem):
    """One deck, counted from 0, but for a few cards."""

    cards: tuple[Card, ...]
    held_back: tuple[Card, ...]
    count: float

    def prompt(self) -> Prompt:
        lead = f"Start from 0, with {HELD_BACK} cards held back. The clock stops at your answer."
        return Prompt("Running count?", lead, self.cards)

    def working(self) -> str:
        return f"The count is {count_text(self.count)}. Held back: {card_words(self.held_back)}."

    def accepts(self, typed: str) -> bool:
        return self._number(typed) == self.count


@dataclass(frozen=True)
class Run(Problem):
    """The next few cards of a shoe, which take the count from `start` to `count`."""

    cards: tuple[Card, ...]
    start: float
    count: float
    is_fresh: bool

    def prompt(self) -> Prompt:
        lead = f"{'A fresh shoe: start' if self.is_fresh else 'Carry on'} from {count_text(self.start)}."
        return Prompt("Running count?", lead, self.cards)

    def working(self) -> str:
        return f"The running count is {count_text(self.count)}."

    def accepts(self, typed: str) -> bool:
        return self._number(typed) == self.count


@dataclass(frozen=True)
class AcesSeen(Problem):
    """The side count, asked for after a run."""

    seen: int
    example_answer = "3"

    def prompt(self) -> Prompt:
        return Prompt("Aces seen since the shuffle?")

    def working(self) -> str:
        return f"Aces seen: {self.seen}."

    def accepts(self, typed: str) -> bool:
        return self._number(typed) == self.seen


@dataclass(frozen=True)
class Division(Problem):
    """A true count with the decks left given. It may be rounded either way."""

    running: float
    cards_left: int

    @property
    def exact(self) -> Fraction:
        return true_count(self.running, self.cards_left)

    def prompt(self) -> Prompt:
        return Prompt(f"Decks left: about {self.cards_left / DECK_SIZE:g}. True count?")

    def working(self) -> str:
        return f"{count_text(self.running)} ÷ {self.cards_left / DECK_SIZE:g} is {float(self.exact):+.1f}."

    def accepts(self, typed: str) -> bool:
        return math.floor(self.exact) <= self._number(typed) <= math.ceil(self.exact)


@dataclass(frozen=True)
class TrayReading(Problem):
    """How many decks are still to be dealt."""

    tray: Tray
    example_answer = "2.5"

    def prompt(self) -> Prompt:
        return Prompt(f"Decks left to deal, of {self.tray.decks}?", tray=self.tray)

    def working(self) -> str:
        left = self.tray.cards_left
        size = "" if self.tray.capacity == self.tray.decks * DECK_SIZE else f" of {DECK_SIZE}"
        return f"That was {decks_text(round(left / DECK_SIZE, 1))}{size} left: {left} cards."

    def accepts(self, typed: str) -> bool:
        """Where decks are short, as Spanish ones are, those will do as well as full ones."""
        fewest, most = fair_readings(self.tray.cards_left)
        sizes = (DECK_SIZE, self.tray.capacity / self.tray.decks)
        return any(fewest <= self._number(typed) * size <= most for size in sizes)


@dataclass(frozen=True)
class TrueCount(Problem):
    """A true count with the decks left to be judged. Any fair reading of the tray may be gone by.

    With `aces_unseen`, it is the count for a bet.
    """

    tray: Tray
    running: float
    keeping: CountKeeping
    aces_unseen: int | None = None

    def prompt(self) -> Prompt:
        shoe, question = decks_text(self.tray.decks), "True count?"
        if self.aces_unseen is not None:
            question = (
                f"Aces seen: {len(SUITS) * self.tray.decks - self.aces_unseen}. True count for the bet?"
            )
        return Prompt(
            f"Running count {count_text(self.running)}, in a shoe of {shoe}. {question}", tray=self.tray
        )

    def working(self) -> str:
        working = count_working(self.keeping, self.running, self.tray.cards_left, self.aces_unseen)
        return f"{working.capitalize()}."

    def accepts(self, typed: str) -> bool:
        answer, left = self._number(typed), self.tray.cards_left
        readings = [round(cards) for cards in fair_readings(left)]
        running = self.running + Reading(self.keeping, self.running, left, left, self.aces_unseen).for_aces
        counts = [self.keeping.judge(running, cards) for cards in readings]
        counts += [
            self.keeping.judge(self.running, cards, self.aces_unseen) for cards in (left, to_half_decks(left))
        ]
        unrounded = [true_count(running, cards) for cards in readings]
        return min(counts) <= answer <= max(counts) or min(unrounded) <= answer <= max(unrounded)


def countdowns(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[Countdown]:
    deck = list(dict.fromkeys(shoe_of(rules)))
    while True:
        chance.shuffle(deck)
        cards = tuple(deck[HELD_BACK:])
        yield Countdown(cards, tuple(deck[:HELD_BACK]), _tags(keeping, cards))


def runs(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[Run | AcesSeen | Division]:
    """The count carries over from run to run until the shuffle. An unbalanced one is never divided."""
    while True:
        stock, running = list(shoe_of(rules)), _after_a_shuffle(rules, keeping)
        chance.shuffle(stock)
        while len(stock) >= 2 * CARDS_A_RUN:
            is_fresh, start = len(stock) == rules.shoe_size, running
            cards = tuple(stock.pop() for _ in range(CARDS_A_RUN))
            running += _tags(keeping, cards)
            yield Run(cards, start, running, is_fresh)
            if keeping.side_count:
                yield AcesSeen(aces_in(rules) - _aces(stock))
            if not keeping.system.imbalance:
                yield Division(running, to_half_decks(len(stock)))


def tray_readings(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[TrayReading]:
    while True:
        yield TrayReading(_any_tray(rules, chance))


def true_counts(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[TrueCount]:
    shoe, start = shoe_of(rules), _after_a_shuffle(rules, keeping)
    if keeping.system.imbalance:
        raise IllegalError(
            f"{keeping.system.name} goes by the running count, so there is no true count to drill. "
            "Choose another count or another drill."
        )
    while True:
        tray = _any_tray(rules, chance)
        tried = [chance.sample(shoe, tray.cards) for _ in range(_SHOES_TRIED)]
        seen = max(tried, key=lambda cards: abs(start + _tags(keeping, cards)))
        aces_unseen = aces_in(rules) - _aces(seen) if keeping.side_count else None
        yield TrueCount(tray, start + _tags(keeping, seen), keeping, aces_unseen)


def _any_tray(rules: Rules, chance: random.Random) -> Tray:
    """As far as the cut card, or half way at a table that shuffles sooner."""
    deepest = max(rules.shoe_size // 2, rules.shoe_size - max(rules.reshuffle_point, CARDS_A_RUN))
    return Tray(chance.randint(rules.shoe_size // 10, deepest), rules.shoe_size, rules.decks)


def _after_a_shuffle(rules: Rules, keeping: CountKeeping) -> float:
    return float(keeping.running_with(rules.decks, _tags(keeping, shoe_of(rules))))


def _aces(cards: Sequence[Card]) -> int:
    return sum(card.value == ACE for card in cards)


def _tags(keeping: CountKeeping, cards: Sequence[Card]) -> float:
    return sum(map(keeping.system.tag, cards))
