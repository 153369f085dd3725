"""What can be done at a table now, and the key for each."""

from enum import StrEnum
from typing import NamedTuple

from upcard.engine import SeatView, TableView, people
from upcard.rules import Move, Rules, pay_tables
from upcard.table.words.questions import MOVE_KEYS, move_label


class Action(StrEnum):
    BET = "bet"
    SIDE_BET = "side_bet"
    RESTAKE = "restake"
    PLAY = "play"
    HINT = "hint"
    TAKE_BACK = "take_back"
    SIT_OUT = "sit_out"
    JOIN = "join"
    LEAVE = "leave"
    RENAME = "rename"
    # Only at a graded table.
    ANSWER = "answer"
    HANDS = "hands"
    # Only in a game of set rounds.
    DEAL = "deal"
    RESULT = "result"


class Offer(NamedTuple):
    """A main offer answers the question asked; the rest can be tucked away. `move` goes with `PLAY`."""

    action: Action
    label: str
    key: str
    move: Move | None = None
    is_main: bool = False


SIT_OUT = Offer(Action.SIT_OUT, "Sit out", "o")
TAKE_BACK = Offer(Action.TAKE_BACK, "Take back", "u")
HINT = Offer(Action.HINT, "Hint", "c")
SEE_RESULT = Offer(Action.RESULT, "See the result", "enter", is_main=True)


def turn_offers(view: TableView, *, hints: bool) -> list[Offer]:
    """For the seat whose turn it is to move."""
    return [*move_offers(view), HINT] if hints else move_offers(view)


def bet_offers(rules: Rules, seat: SeatView, *, deals: bool, hints: bool) -> list[Offer]:
    """For a seat that has yet to bet. `deals` if nobody else is waited for."""
    if seat.is_broke:
        return [Offer(Action.RESTAKE, "Take a new stake", "enter", is_main=True)]
    offers = [Offer(Action.BET, "Deal" if deals else "Bet", "enter", is_main=True)]
    if pay_tables(rules):
        offers.append(Offer(Action.SIDE_BET, "Side bets", "b"))
        if hints:
            offers.append(HINT._replace(label="Odds"))
    return offers


def move_offers(view: TableView) -> list[Offer]:
    return [
        Offer(Action.PLAY, move_label(view, move), MOVE_KEYS[move], move, is_main=True) for move in view.moves
    ]


def latest_to_bet(view: TableView) -> SeatView | None:
    """The last person who has bet on the coming round, or chosen to sit it out."""
    return next((seat for seat in reversed(people(view.seats)) if seat.next_bet is not None), None)
