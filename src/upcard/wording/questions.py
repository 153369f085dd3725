"""What a player is asked, and the keys that answer."""

from decimal import Decimal

from upcard.engine.view import SeatView, TableView
from upcard.rules.chips import chips_text
from upcard.rules.hand import Move
from upcard.rules.legality import highest_bet
from upcard.wording.hands import card_words, hand_words, total_text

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
    if Move.INSURE in view.moves:
        return f"{seat.name}: the dealer shows an ace. Insure for {chips_text(_half_bet(seat))}?"
    if view.moves:
        which = f", hand {view.hand_index + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
        return f"{seat.name}{which}: {total_text(view.hand)} against {card_words([view.upcard])}."
    if seat.is_broke:
        return f"{seat.name} is out of chips. Take a new stake of {view.rules.stake:,}?"
    most = highest_bet(view.rules, seat.bankroll)
    return f"{seat.name} has {chips_text(seat.bankroll)}. Bet {view.rules.min_bet:,} to {most:,}."


def drill_question(view: TableView) -> str:
    return f"{hand_words(view.hand).capitalize()} against {card_words([view.upcard])}."


def _half_bet(seat: SeatView) -> Decimal:
    return Decimal(seat.hands[0].bet) / 2
