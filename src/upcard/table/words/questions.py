"""What a player is asked, and the keys that answer."""

from decimal import Decimal
from typing import assert_never

from upcard.engine import TableView
from upcard.rules import Move, Question, chips_text
from upcard.rules.legality import highest_bet
from upcard.rules.moves import is_free
from upcard.rules.payout import insurance_price
from upcard.table.words.hands import card_words, hand_words, total_text
from upcard.table.words.seats import short_of_chips_words

MOVE_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "i",
    Move.DECLINE: "n",
}


KEY_MOVES = {key: move for move, key in MOVE_KEYS.items()}


def question(view: TableView) -> str:
    """What the seat being asked has to decide."""
    seat = view.seat
    match view.question:
        case Question.BET | None:
            if seat.is_broke:
                short = short_of_chips_words(seat, view.rules)
                return f"{seat.name} is {short}. Take a new stake of {view.rules.stake:,}?"
            most = highest_bet(view.rules, seat.bankroll)
            return f"{seat.name} has {chips_text(seat.bankroll)}. Bet {view.rules.min_bet:,} to {most:,}."
        case Question.EARLY_SURRENDER:
            return f"{_situation(view)} Give up {_half_bet(view)} before the dealer checks?"
        case Question.INSURANCE:
            price = chips_text(insurance_price(view.hand.bet))
            return f"{seat.name}: the dealer shows an ace. Insure for {price}?"
        case Question.MOVE:
            return _situation(view)
        case Question.RESCUE:
            return f"{_situation(view)} Keep the double, or give up {_half_bet(view)}?"
    assert_never(view.question)


def move_label(view: TableView, move: Move) -> str:
    """A move as it is offered now."""
    if move is Move.DECLINE and view.question is Question.EARLY_SURRENDER:
        return "Play on"
    return f"Free {move}" if is_free(view.rules, view.hand, move) else move.capitalize()


def drill_question(view: TableView) -> str:
    stake = ", doubled," if view.hand.doubled else ", on a free stake," if view.hand.free else ""
    return f"{hand_words(view.hand).capitalize()}{stake} against {card_words([view.upcard])}."


def score_text(right: int, asked: int) -> str:
    return f"{right} of {asked} right"


def _situation(view: TableView) -> str:
    seat = view.seat
    which = f", hand {view.hand_index + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    return f"{seat.name}{which}: {total_text(view.hand)} against {card_words([view.upcard])}."


def _half_bet(view: TableView) -> str:
    return chips_text(Decimal(view.hand.bet) / 2)
