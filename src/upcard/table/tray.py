"""The discard tray, and how closely anyone can be expected to read it."""

from typing import NamedTuple

from upcard.engine.view import TableView
from upcard.rules.cards import DECK_SIZE

HALF_DECK = DECK_SIZE // 2
# With few cards left, a half deck out is no longer a fair reading.
_FAIR_SHARE = 0.25


class Tray(NamedTuple):
    """`cards` lie in it. It has room for the whole shoe: `capacity` cards, which are `decks` decks."""

    cards: int
    capacity: int
    decks: int

    @property
    def share(self) -> float:
        return self.cards / self.capacity


def tray_of(view: TableView) -> Tray:
    rules = view.rules
    on_the_felt = len(view.dealer) + sum(len(hand.cards) for seat in view.seats for hand in seat.hands)
    discards = rules.shoe_size - view.cards_left - on_the_felt * view.in_round
    return Tray(max(0, discards), rules.shoe_size, rules.decks)


def to_half_decks(cards: int) -> int:
    """Still in cards, and never less than half a deck."""
    return HALF_DECK * max(1, (cards + HALF_DECK // 2) // HALF_DECK)


def fair_readings(cards_left: int) -> tuple[float, float]:
    """The fewest and the most cards that an honest eye could take so many for."""
    slack, rounded = min(HALF_DECK, cards_left * _FAIR_SHARE), to_half_decks(cards_left)
    return min(rounded, max(1, cards_left - slack)), max(rounded, cards_left + slack)
