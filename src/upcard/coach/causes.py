"""Finds the house rule that decides between two moves, by valuing the same hand without it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from upcard.coach.model import LEVEL
from upcard.coach.words import doing
from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.rules import KEYS, Move, Rules
from upcard.rules.cards import RANKS
from upcard.rules.payout import blackjack_takes_all
from upcard.solver.decision import advise
from upcard.solver.game import game_of

_TEN_SPOT = RANKS.index("T")
FREE_STAKE = "On a free stake, a loss is no worse than a tie"


class Cause(NamedTuple):
    """A rule, as what to say of it and the change that takes it away."""

    words: str
    without: dict[str, Any]


class Causes:
    """For one hand in play."""

    def __init__(self, view: TableView) -> None:
        self._view = view
        self._values_without: dict[str, dict[Move, float]] = {}
        for words, other in _without_each_rule(view):
            # A thin shoe may leave no hand to play once the dealer peeks.
            with suppress(IllegalError):
                self._values_without[words] = advise(other).ev

    def against(self, better: Move, rivals: list[Move]) -> str:
        """Names the first rule without which one of the rivals would be better. Empty if there is none."""
        for words, values in self._values_without.items():
            rival = max(rivals, key=values.__getitem__)
            if values[rival] > values[better] + LEVEL:
                return f"{words}. Without that rule, {doing(self._view, rival)} would be better."
        return ""


def load_causes(rules: Rules) -> None:
    """Compile the tables that these rules are compared with, so that the first hint need not."""
    for cause in _causes(rules):
        game_of(rules.replace(**cause.without)).prepare()


def _causes(rules: Rules) -> list[Cause]:
    """The most particular first."""
    unchecked = KEYS["peek"].phrase(rules)
    no_peek = f"With {unchecked}, a dealer's blackjack takes the extra bet too"
    possible: tuple[tuple[object, str, dict[str, Any]], ...] = (
        (blackjack_takes_all(rules), no_peek, {"blackjack_takes": "original"}),
        (rules.charlie, f"A Charlie of {rules.charlie} cards wins outright", {"charlie": 0}),
        (rules.bonus_21, "Some 21s earn a bonus", {"bonus_21": False}),
        (rules.dealer_22 == "push", "A dealer's 22 only ties", {"dealer_22": "bust"}),
        (rules.deck == "spanish", "This deck has no 10s", {"deck": "standard"}),
        (rules.player_21_wins, "Your 21 always wins", {"player_21_wins": False}),
        (rules.hit_soft_17, "The dealer hits soft 17", {"hit_soft_17": False}),
    )
    return [Cause(words, without) for applies, words, without in possible if applies]


def _without_each_rule(view: TableView) -> Iterator[tuple[str, TableView]]:
    if (hand := view.hand).free:
        hands = list(view.seat.hands)
        hands[view.hand_index] = replace(hand, bet=hand.bet + hand.free, free=0)
        seats = tuple(replace(seat, hands=tuple(hands)) if seat is view.seat else seat for seat in view.seats)
        yield FREE_STAKE, replace(view, seats=seats)
    for cause in _causes(view.rules):
        other = replace(view, rules=view.rules.replace(**cause.without))
        yield cause.words, _with_ten_spots(other) if "deck" in cause.without else other


def _with_ten_spots(view: TableView) -> TableView:
    """As many 10s as there are of each court card left."""
    unseen = list(view.unseen)
    unseen[_TEN_SPOT] = round(sum(unseen[_TEN_SPOT + 1 :]) / 3)
    return replace(view, unseen=tuple(unseen), unseen_cards=())
