"""Everything that can happen at a table. No event carries a card that is face down."""

from dataclasses import dataclass
from decimal import Decimal

from upcard.rules.cards import Card
from upcard.rules.hand import Hand, Move


class Event:
    """Something that happened. Its class name says what; `player` is None for the dealer."""


@dataclass(frozen=True)
class Dealt(Event):
    player: str | None
    card: Card | None


@dataclass(frozen=True)
class Moved(Event):
    player: str
    move: Move


@dataclass(frozen=True)
class Peeked(Event):
    blackjack: bool


@dataclass(frozen=True)
class Revealed(Event):
    card: Card


@dataclass(frozen=True)
class InsuranceSettled(Event):
    player: str
    net: Decimal


@dataclass(frozen=True)
class Settled(Event):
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
    pass
