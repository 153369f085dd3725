"""Problems in keeping a count: cards to add up, a tray to judge, and a running count to make true."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from upcard.counting.model import fair_readings, to_half_decks
from upcard.rules.cards import DECK_SIZE, Card
from upcard.rules.deck import shoe_of
from upcard.rules.rules import Rules
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import true_count
from upcard.table.tray import Tray

CARDS_A_RUN = 13
# A whole deck always comes to the same count, and with one card out the answer could be guessed.
HELD_BACK = 3
# Most shoes are near zero, where there is nothing to divide. The furthest of a few is asked about.
_SHOES_TRIED = 3


@dataclass(frozen=True)
class Countdown:
    """One deck, counted from 0, but for a few cards."""

    cards: tuple[Card, ...]
    held_back: tuple[Card, ...]
    count: float

    def accepts(self, answer: float) -> bool:
        return answer == self.count


@dataclass(frozen=True)
class Run:
    """The next few cards of a shoe, which take the count from `start` to `count`."""

    cards: tuple[Card, ...]
    start: float
    count: float
    is_fresh: bool

    def accepts(self, answer: float) -> bool:
        return answer == self.count


@dataclass(frozen=True)
class Division:
    """A true count with the decks left given. It may be rounded either way."""

    running: float
    cards_left: int

    @property
    def exact(self) -> Fraction:
        return true_count(self.running, self.cards_left)

    def accepts(self, answer: float) -> bool:
        return math.floor(self.exact) <= answer <= math.ceil(self.exact)


@dataclass(frozen=True)
class TrayReading:
    """How many decks are still to be dealt."""

    tray: Tray

    @property
    def cards_left(self) -> int:
        return self.tray.capacity - self.tray.cards

    def accepts(self, answer: float) -> bool:
        """Where decks are short, as Spanish ones are, those will do as well as full ones."""
        fewest, most = fair_readings(self.cards_left)
        sizes = (DECK_SIZE, self.tray.capacity / self.tray.decks)
        return any(fewest <= answer * size <= most for size in sizes)


@dataclass(frozen=True)
class TrueCount:
    """A true count with the decks left to be judged. Any fair reading of the tray may be gone by."""

    tray: Tray
    running: float
    keeping: CountKeeping

    @property
    def cards_left(self) -> int:
        return self.tray.capacity - self.tray.cards

    def accepts(self, answer: float) -> bool:
        readings = [round(cards) for cards in fair_readings(self.cards_left)]
        counts = [self.keeping.judge(self.running, cards) for cards in (*readings, self.cards_left)]
        unrounded = [true_count(self.running, cards) for cards in readings]
        return min(counts) <= answer <= max(counts) or min(unrounded) <= answer <= max(unrounded)


def countdowns(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[Countdown]:
    deck = list(dict.fromkeys(shoe_of(rules)))
    while True:
        chance.shuffle(deck)
        cards = tuple(deck[HELD_BACK:])
        yield Countdown(cards, tuple(deck[:HELD_BACK]), _tags(keeping, cards))


def runs(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[Run | Division]:
    """The count carries over from run to run until the shuffle. An unbalanced one is never divided."""
    while True:
        stock, running = list(shoe_of(rules)), _after_a_shuffle(rules, keeping)
        chance.shuffle(stock)
        while len(stock) >= 2 * CARDS_A_RUN:
            is_fresh, start = len(stock) == rules.shoe_size, running
            cards = tuple(stock.pop() for _ in range(CARDS_A_RUN))
            running += _tags(keeping, cards)
            yield Run(cards, start, running, is_fresh)
            if not keeping.system.imbalance:
                yield Division(running, to_half_decks(len(stock)))


def tray_readings(rules: Rules, chance: random.Random) -> Iterator[TrayReading]:
    while True:
        yield TrayReading(_any_tray(rules, chance))


def true_counts(rules: Rules, keeping: CountKeeping, chance: random.Random) -> Iterator[TrueCount]:
    shoe, start = shoe_of(rules), _after_a_shuffle(rules, keeping)
    while True:
        tray = _any_tray(rules, chance)
        counts = [start + _tags(keeping, chance.sample(shoe, tray.cards)) for _ in range(_SHOES_TRIED)]
        yield TrueCount(tray, max(counts, key=abs), keeping)


def _any_tray(rules: Rules, chance: random.Random) -> Tray:
    """As far as the cut card, or half way at a table that shuffles sooner."""
    deepest = max(rules.shoe_size // 2, rules.shoe_size - max(rules.reshuffle_point, CARDS_A_RUN))
    return Tray(chance.randint(rules.shoe_size // 10, deepest), rules.shoe_size, rules.decks)


def _after_a_shuffle(rules: Rules, keeping: CountKeeping) -> float:
    return float(keeping.running_with(rules.decks, _tags(keeping, shoe_of(rules))))


def _tags(keeping: CountKeeping, cards: Sequence[Card]) -> float:
    return sum(map(keeping.system.tag, cards))
