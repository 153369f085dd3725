"""A hand, the moves it can make, and how it can end."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from upcard.errors import unknown
from upcard.rules.cards import ACE, Card, total_of
from upcard.rules.chips import NOTHING


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @classmethod
    def parse(cls, word: str) -> "Move":
        try:
            return cls(str(word).strip().lower())
        except ValueError:
            raise unknown("move", word, cls) from None


PLAYING_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Hand:
    """Cards with a bet on them. `outcome` and `net` are set when the chips move."""

    cards: tuple[Card, ...] = ()
    bet: int = 0
    from_split: bool = False
    doubled: bool = False
    surrendered: bool = False
    finished: bool = False
    outcome: Outcome | None = None
    net: Decimal = NOTHING

    @property
    def total(self) -> int:
        return total_of(self.cards)[0]

    @property
    def is_soft(self) -> bool:
        return total_of(self.cards)[1]

    @property
    def is_bust(self) -> bool:
        return self.total > 21

    @property
    def is_blackjack(self) -> bool:
        return len(self.cards) == 2 and not self.from_split and self.total == 21

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].value == ACE
