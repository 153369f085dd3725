"""The cards not on the table: the stock to be dealt, and the discards."""

import random
from collections import deque
from collections.abc import Sequence

from upcard.errors import IllegalError
from upcard.rules import Card, Rules
from upcard.rules.deck import check_in_deck, shoe_of


class OutOfCardsError(Exception):
    """Every card is on the table."""


class Shoe:
    """A shuffled shoe. Cards in `stacked` come out first, each taken from the stock as it is dealt."""

    def __init__(self, rules: Rules, seed: int | None = None) -> None:
        self.random = random.SystemRandom() if seed is None else random.Random(seed)
        self.stacked = deque[Card]()
        self.stock = list(shoe_of(rules))
        self.discards: list[Card] = []
        self.shuffle()

    def shuffle(self) -> None:
        """Shuffle the discards back in."""
        self.stock += self.discards
        self.discards = []
        self.random.shuffle(self.stock)

    def draw(self) -> Card:
        if not self.stock:
            raise OutOfCardsError
        if not self.stacked:
            return self.stock.pop()
        wanted = self.stacked.popleft()
        return take(self.stock, wanted, spare=self.stacked)


def take(stock: list[Card], wanted: Card, spare: Sequence[Card] = ()) -> Card:
    """Remove a card from the stock. With no suit given, prefer one that is not among `spare`."""
    matches = [card for card in stock if card.rank == wanted.rank and wanted.suit in ("", card.suit)]
    if not matches:
        raise IllegalError(f"The shoe does not hold another {wanted}. Name fewer of that card.")
    card = max(matches, key=lambda match: matches.count(match) - spare.count(match))
    stock.remove(card)
    return card


def with_suits(cards: Sequence[Card], rules: Rules) -> list[Card]:
    """The cards, each given a suit if it lacks one. Refused if the table's shoe does not hold them all."""
    check_in_deck(rules, cards)
    stock = list(shoe_of(rules))
    return [take(stock, card, spare=cards[index + 1 :]) for index, card in enumerate(cards)]
