"""Views and hints as the page receives them. Everything here starts from a view, so no secret can."""

from typing import Any

from upcard.app.pacing import pause_after, sound_of
from upcard.coach.verdict import Hint
from upcard.engine.view import SeatView, Step, TableView
from upcard.rules.chips import chips_number, chips_text
from upcard.rules.hand import Hand, Move
from upcard.wording.hands import result_text, total_text
from upcard.wording.narration import narrate
from upcard.wording.questions import MOVE_KEYS

Json = dict[str, Any]


def view_json(view: TableView) -> Json:
    dealer = view.dealer_hand
    return {
        "dealer": [card.code if card else None for card in view.dealer],
        "dealerTotal": total_text(dealer) + ", bust" * dealer.is_bust if len(dealer.cards) > 1 else "",
        "seats": [_seat_json(seat) for seat in view.seats],
        "inRound": view.in_round,
        "turn": view.turn,
        "handIndex": view.hand_index,
        "moves": moves_json(view.moves),
        "cardsLeft": view.cards_left,
        "shoeSize": view.rules.shoe_size,
        "pays": view.rules.blackjack_pays,
    }


def moves_json(moves: tuple[Move, ...]) -> list[Json]:
    return [{"name": move, "key": MOVE_KEYS[move]} for move in moves]


def frame_json(step: Step) -> Json:
    return {
        "view": view_json(step.view),
        "text": narrate(step),
        "pause": pause_after(step),
        "sound": sound_of(step.event),
    }


def hint_json(hint: Hint) -> Json:
    return {"values": hint.ranked, "advised": hint.advised, "words": hint.words}


def _seat_json(seat: SeatView) -> Json:
    return {
        "name": seat.name,
        "bankroll": chips_text(seat.bankroll),
        "broke": seat.is_broke,
        "nextBet": seat.next_bet,
        "insurance": chips_number(seat.insurance),
        "hands": [_hand_json(hand) for hand in seat.hands],
    }


def _hand_json(hand: Hand) -> Json:
    return {
        "cards": [card.code for card in hand.cards],
        "total": total_text(hand) if len(hand.cards) > 1 and not (hand.is_blackjack and hand.net) else "",
        "bet": hand.bet,
        "result": result_text(hand),
        "net": chips_number(hand.net),
    }
