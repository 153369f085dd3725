"""What a move does to a hand, and who pays for it."""

from dataclasses import replace
from typing import assert_never

from upcard.rules.cards import TEN
from upcard.rules.hand import Hand, Move, finished, opening_bet
from upcard.rules.rules import Rules

# The moves after which the hand is dealt a card.
DRAWING_MOVES = (Move.HIT, Move.DOUBLE)


def apply(rules: Rules, hand: Hand, move: Move) -> tuple[Hand, ...]:
    """What a legal move leaves in the hand's place, before any card is dealt: two hands for a split."""
    match move:
        case Move.HIT | Move.INSURE | Move.DECLINE:
            return (hand,)
        case Move.STAND:
            return (finished(hand),)
        case Move.SURRENDER:
            return (replace(hand, surrendered=True, finished=True),)
        case Move.DOUBLE:
            own, free = _second_stake(rules, hand, move)
            is_over = not rules.double_rescue
            return (replace(hand, bet=hand.bet + own, free=hand.free + free, doubled=True, finished=is_over),)
        case Move.SPLIT:
            own, free = _second_stake(rules, hand, move)
            kept, moved = hand.cards
            return (
                Hand((kept,), hand.bet, from_split=True, free=hand.free),
                Hand((moved,), own, from_split=True, free=free),
            )
    assert_never(move)


def is_free(rules: Rules, hand: Hand, move: Move) -> bool:
    """Whether the house puts up the stake for this move."""
    if not rules.free_bets or len(hand.cards) != 2:
        return False
    if move is Move.DOUBLE:
        return not hand.is_soft and 9 <= hand.total <= 11
    return move is Move.SPLIT and hand.cards[0].value != TEN


def _second_stake(rules: Rules, hand: Hand, move: Move) -> tuple[int, int]:
    """The player's own chips, and the house's."""
    return (0, opening_bet(hand)) if is_free(rules, hand, move) else (opening_bet(hand), 0)
