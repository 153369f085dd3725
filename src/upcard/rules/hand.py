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
        if isinstance(word, cls):
            return word
        try:
            return cls(str(word).strip().lower())
        except ValueError:
            raise unknown("move", word, cls) from None


PLAYING_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
EARLY_SURRENDER_MOVES = (Move.SURRENDER, Move.DECLINE)


class Question(StrEnum):
    """What a player can be asked, in the order of a round."""

    BET = "bet"
    EARLY_SURRENDER = "early surrender"
    INSURANCE = "insurance"
    MOVE = "move"
    RESCUE = "rescue"


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    BUST = "bust"
    SURRENDER = "surrender"
    VOID = "void"
    CHARLIE = "charlie"
    BONUS = "bonus"


@dataclass(frozen=True, slots=True, repr=False)
class Hand:
    """Cards with a `bet` of the player's own chips on them, and any `free` stake from the house.

    `outcome` and `net` are set when the chips move.
    """

    cards: tuple[Card, ...] = ()
    bet: int = 0
    from_split: bool = False
    doubled: bool = False
    surrendered: bool = False
    finished: bool = False
    outcome: Outcome | None = None
    net: Decimal = NOTHING
    free: int = 0

    def __repr__(self) -> str:
        facts = [" ".join(map(str, self.cards)) or "no cards"]
        facts += [f"{name} {amount}" for name, amount in (("bet", self.bet), ("free", self.free)) if amount]
        facts += [f"{self.outcome} {self.net:+}"] if self.outcome else []
        return f"<Hand {', '.join(facts)}>"

    @property
    def total(self) -> int:
        return total_of(self.cards)[0]

    @property
    def is_soft(self) -> bool:
        return total_of(self.cards)[1]

    @property
    def is_bust(self) -> bool:
        return len(self.cards) > 2 and total_of(self.cards)[0] > 21

    @property
    def is_blackjack(self) -> bool:
        return len(self.cards) == 2 and not self.from_split and total_of(self.cards)[0] == 21

    @property
    def is_split_ace(self) -> bool:
        return self.from_split and self.cards[0].value == ACE


def opening_bet(hand: Hand) -> int:
    """The seat's bet before the deal: every split hand starts with as much on it."""
    return (hand.bet + hand.free) // (2 if hand.doubled else 1)


# The next three spell out what `dataclasses.replace` would do, which is several times slower.


def with_card(hand: Hand, card: Card) -> Hand:
    cards = (*hand.cards, card)
    return Hand(
        cards, hand.bet, hand.from_split, hand.doubled, False, hand.finished, None, NOTHING, hand.free
    )


def finished(hand: Hand) -> Hand:
    return paid(hand, None, NOTHING)


def paid(hand: Hand, outcome: Outcome | None, net: Decimal) -> Hand:
    return Hand(
        hand.cards, hand.bet, hand.from_split, hand.doubled, hand.surrendered, True, outcome, net, hand.free
    )
