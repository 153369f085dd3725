"""Cards, hands and results in words."""

from collections.abc import Iterable

from upcard.rules.cards import Card
from upcard.rules.chips import chips_text
from upcard.rules.hand import Hand

_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def total_text(hand: Hand) -> str:
    if hand.is_blackjack:
        return "blackjack"
    return f"soft {hand.total}" if hand.is_soft and hand.total < 21 else str(hand.total)


def result_text(hand: Hand) -> str:
    """A settled hand's badge, such as `WIN +10`. Empty until the chips move."""
    if hand.outcome is None:
        return "BUST" if hand.is_bust else ""
    return hand.outcome.upper() + (f" {chips_text(hand.net, signed=True)}" if hand.net else "")


def card_words(cards: Iterable[Card]) -> str:
    return ", ".join(_RANK_WORDS.get(card.rank, card.face) for card in cards)


def hand_words(hand: Hand) -> str:
    return f"{card_words(hand.cards)} ({total_text(hand)})"
