"""Cards, how they are written, and what they add up to."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted

RANKS = tuple("A23456789TJQK")
SUITS = tuple("shdc")
DECK_SIZE = 52
ACE, TEN = 1, 10
MAX_CARDS_READ = 10_000

_VALUES = {rank: min(index + 1, TEN) for index, rank in enumerate(RANKS)}
_SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True)) | {"": ""}
_SYMBOLS_TO_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[a2-9tjqk])([shdc]?)")


class Card(NamedTuple):
    """A rank from `A23456789TJQK` and a suit from `shdc`, or no suit where it does not matter.

    >>> card = Card.parse("10h")
    >>> card.rank, card.value, str(card)
    ('T', 10, '10♥')
    """

    rank: str
    suit: str = ""

    @classmethod
    def parse(cls, text: str) -> "Card":
        match = _CARD.fullmatch(str(text).strip().lower().translate(_SYMBOLS_TO_LETTERS))
        if not match:
            raise UnreadableError(
                f"{quoted(text)} is not a card. Write A, 2 to 10, T, J, Q or K, "
                "with a suit if you like (Qh), and part cards by spaces."
            )
        return cls(match[1].replace("10", "T").upper(), match[2])

    @property
    def value(self) -> int:
        """1 for an ace, 10 for a face card."""
        return _VALUES[self.rank]

    @property
    def face(self) -> str:
        """The rank as a real card prints it."""
        return "10" if self.rank == "T" else self.rank

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self.suit]

    @property
    def is_red(self) -> bool:
        return self.suit in ("h", "d")

    @property
    def code(self) -> str:
        return self.rank + self.suit

    def __str__(self) -> str:
        return self.face + self.symbol

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})" if self.suit else f"Card({self.rank!r})"


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
RED_SEVENS = (Card("7", "h"), Card("7", "d"))
Cards = str | Card | int | Iterable[Card | str | int]


def words(text: str) -> list[str]:
    """The items of a list parted by spaces or commas."""
    return text.replace(",", " ").split()


def parse_cards(cards: Cards) -> tuple[Card, ...]:
    """Cards from text such as `T 6`, or from a `Card`, a number, or a list of any of those."""
    if isinstance(cards, str):
        names: list[object] = [*words(cards)]
    elif isinstance(cards, Card) or not isinstance(cards, Iterable):
        names = [cards]
    else:
        names = [*islice(cards, MAX_CARDS_READ + 1)]
    if len(names) > MAX_CARDS_READ:
        raise UnreadableError(f"That is more than the limit of {MAX_CARDS_READ:,} cards.")
    return tuple(Card.parse(f"{n.rank}{n.suit}" if isinstance(n, Card) else str(n)) for n in names)


def best_total(hard: int, has_ace: bool) -> tuple[int, bool]:
    """The best total for a sum with aces as 1, and whether it is soft (counts an ace as 11)."""
    soft = has_ace and hard <= 11
    return hard + 10 * soft, soft


# A round asks for the total of each of its few hands many times over.
@lru_cache(maxsize=256)
def total_of(cards: tuple[Card, ...]) -> tuple[int, bool]:
    hard, has_ace = 0, False
    for card in cards:
        hard += (value := _VALUES[card.rank])
        has_ace = has_ace or value == ACE
    return best_total(hard, has_ace)


def rank_counts(cards: Iterable[Card]) -> tuple[int, ...]:
    """How many there are of each of the thirteen ranks, ace first."""
    ranks = [card.rank for card in cards]
    return tuple(ranks.count(rank) for rank in RANKS)


def value_counts(by_rank: tuple[int, ...]) -> tuple[int, ...]:
    """Thirteen counts as ten, with T, J, Q and K together."""
    return (*by_rank[:9], sum(by_rank[9:]))
