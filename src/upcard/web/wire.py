"""Views and hints as the page receives them. Everything here starts from a view, so no secret can."""

from collections.abc import Iterable
from typing import Any

from upcard.coach.model import Hint, hint_bars
from upcard.engine.seat import is_bot
from upcard.engine.view import SeatView, Step, TableView
from upcard.rules.chips import chips_number, chips_text
from upcard.rules.hand import Hand, Move
from upcard.rules.rules import Rules
from upcard.rules.side_bets import SideBet, pay_tables
from upcard.table.betting import BetLimits
from upcard.table.offers import Offer
from upcard.table.pacing import pause_after, sound_of
from upcard.table.words.hands import (
    cards_in_shoe,
    circles,
    dealer_cards,
    dealer_text,
    next_bet_text,
    result_badge,
    stake_text,
    total_text,
)
from upcard.table.words.narration import narrate
from upcard.table.words.questions import MOVE_KEYS
from upcard.videocart.picture import Picture

Json = dict[str, Any]
_DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")


def view_json(view: TableView) -> Json:
    return {
        "dealer": [card.code if card else None for card in dealer_cards(view)],
        "dealerTotal": dealer_text(view),
        "seats": [_seat_json(view, seat) for seat in view.seats],
        "inRound": view.in_round,
        "turn": view.turn,
        "handIndex": view.hand_index,
        "moves": moves_json(view.moves),
        "cardsLeft": cards_in_shoe(view),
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
    bars = [
        {"label": bar.move, "value": bar.value, "share": bar.share, "isAdvised": bar.is_advised}
        for bar in hint_bars(hint)
    ]
    return {"advised": hint.advised, "words": hint.words, "bars": bars}


def offers_json(offers: list[Offer]) -> list[Json]:
    return [
        {
            "action": each.action,
            "label": each.label,
            "key": each.key,
            "move": each.move,
            "isMain": each.is_main,
        }
        for each in offers
    ]


def betting_json(betting: BetLimits) -> Json:
    return {
        "suggested": betting.suggested,
        "min": betting.least,
        "max": betting.most,
        "steps": betting.steps,
        "chips": betting.chips,
    }


def digit_rows(rows: Iterable[Iterable[int]]) -> list[str]:
    """A picture's rows, with a digit for each pixel's colour."""
    return [bytes(row).translate(_DIGITS).decode() for row in rows]


def pixels_json(picture: Picture) -> str:
    return "".join(digit_rows(picture.rows))


def player_json(seat: SeatView) -> Json:
    return {"name": seat.name, "bankroll": chips_text(seat.bankroll)}


def _seat_json(view: TableView, seat: SeatView) -> Json:
    return player_json(seat) | {
        "isBot": is_bot(seat),
        "nextBet": seat.next_bet,
        "insurance": chips_number(seat.insurance),
        "notes": _notes_json(view, seat),
        "hands": [_hand_json(view.rules, hand) for hand in seat.hands],
        "sideBets": _side_bets_json(view, seat),
    }


def _notes_json(view: TableView, seat: SeatView) -> list[Json]:
    notes = [
        {"title": circle.title, "text": circle.text, "net": chips_number(circle.net)}
        for circle in circles(seat)
    ]
    # A bot's next bet is always down, and is no news.
    is_news = not view.in_round and not (is_bot(seat) and seat.next_bet)
    if is_news and (choice := next_bet_text(seat)):
        notes.append({"title": "", "text": choice, "net": 0})
    return notes


def _side_bets_json(view: TableView, seat: SeatView) -> list[Json]:
    """A circle for each on offer. The last round's stay on show until the seat has bet again."""
    has_bet_again = not view.in_round and seat.next_bet is not None
    placed = {side.name: side for side in (seat.next_side_bets if has_bet_again else seat.side_bets)}
    drawn = []
    for name, table in pay_tables(view.rules).items():
        side = placed.get(name, SideBet(name, 0))
        drawn.append({"title": table.title, "bet": side.bet, "net": chips_number(side.net)})
    return drawn


def _hand_json(rules: Rules, hand: Hand) -> Json:
    return {
        "cards": [card.code for card in hand.cards],
        "total": total_text(hand) if len(hand.cards) > 1 and not (hand.is_blackjack and hand.net) else "",
        "bet": hand.bet,
        "free": hand.free,
        "stake": stake_text(hand),
        "result": result_badge(rules, hand),
        "net": chips_number(hand.net),
    }
