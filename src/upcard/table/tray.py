"""The discard tray, and how closely anyone can be expected to read it."""

from typing import NamedTuple

from upcard.engine import TableView


class Tray(NamedTuple):
    """`cards` lie in it. It has room for the whole shoe: `capacity` cards, which are `decks` decks."""

    cards: int
    capacity: int
    decks: int

    @property
    def cards_left(self) -> int:
        return self.capacity - self.cards

    @property
    def share(self) -> float:
        return self.cards / self.capacity


def tray_of(view: TableView) -> Tray:
    rules = view.rules
    on_the_felt = len(view.dealer) + sum(len(hand.cards) for seat in view.seats for hand in seat.hands)
    discards = rules.shoe_size - view.cards_left - (on_the_felt if view.in_round else 0)
    return Tray(max(0, discards), rules.shoe_size, rules.decks)


def decks_text(decks: float) -> str:
    return f"{decks:g} deck{'s' if decks != 1 else ''}"


def tray_words(tray: Tray) -> str:
    """No more than an eye could tell."""
    decks = round(tray.share * tray.decks * 2) / 2
    if not tray.cards:
        return "The tray is empty."
    held = f"about {decks:g} of" if decks else "a few cards of"
    return f"The tray holds {held} {decks_text(tray.decks)}."


def fullness_words(tray: Tray) -> str:
    """For someone who cannot see the tray. To name the decks in it would give the answer away."""
    return f"The tray is about {round(tray.share * 20) * 5}% full."
