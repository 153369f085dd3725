"""Everything that can happen at a table. No event carries a card that is face down."""

from dataclasses import dataclass
from decimal import Decimal

from upcard.rules import Card, Hand, Move, Question
from upcard.rules.side_bets import SideBet


class Event:
    """Something that happened. Its class name says what; `player` is None for the dealer."""


@dataclass(frozen=True)
class Dealt(Event):
    """A card was dealt. `card` is None for the hole card."""

    player: str | None
    card: Card | None


@dataclass(frozen=True)
class Moved(Event):
    """A player answered what they were `asked`. The house staked the move if it was `free`."""

    player: str
    move: Move
    asked: Question = Question.MOVE
    free: bool = False


@dataclass(frozen=True)
class Peeked(Event):
    """The dealer checked the hole card for a blackjack."""

    blackjack: bool


@dataclass(frozen=True)
class Revealed(Event):
    """The hole card was turned over."""

    card: Card


@dataclass(frozen=True)
class InsuranceSettled(Event):
    player: str
    net: Decimal


@dataclass(frozen=True)
class SideBetSettled(Event):
    player: str
    side_bet: SideBet


@dataclass(frozen=True)
class Settled(Event):
    """A hand's chips moved."""

    player: str
    hand: Hand


@dataclass(frozen=True)
class Refilled(Event):
    """The shoe ran dry in mid-round and took back the discards."""


@dataclass(frozen=True)
class Voided(Event):
    """No card was left anywhere, so every bet went back."""


@dataclass(frozen=True)
class Shuffled(Event):
    """The whole shoe was shuffled, between rounds."""


# Matching on this rather than on `Event` lets a type checker find the case that was missed.
AnyEvent = (
    Dealt
    | Moved
    | Peeked
    | Revealed
    | InsuranceSettled
    | SideBetSettled
    | Settled
    | Refilled
    | Voided
    | Shuffled
)
