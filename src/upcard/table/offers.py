"""What can be done at a table now, and the key for each."""

from enum import StrEnum
from typing import NamedTuple

from upcard.engine.seat import people
from upcard.engine.view import SeatView, TableView
from upcard.rules.hand import Move
from upcard.rules.side_bets import pay_tables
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
    # Only at a plan's table.
    ANSWER = "answer"
    HANDS = "hands"


class Offer(NamedTuple):
    """A main offer answers the question asked; the rest can be tucked away. `move` goes with `PLAY`."""

    action: Action
    label: str
    key: str
    move: Move | None = None
    is_main: bool = False


def table_offers(view: TableView, *, hints: bool) -> list[Offer]:
    if view.in_round:
        offers = move_offers(view)
        return [*offers, Offer(Action.HINT, "Hint", "c")] if hints else offers

    others = [seat for seat in view.seats if seat is not view.seat]
    if view.seat.is_broke:
        offers = [Offer(Action.RESTAKE, "Take a new stake", "enter", is_main=True)]
    else:
        is_last = all(seat.next_bet is not None for seat in others)
        offers = [Offer(Action.BET, "Deal" if is_last else "Bet", "enter", is_main=True)]
        if pay_tables(view.rules):
            offers.append(Offer(Action.SIDE_BET, "Side bets", "b"))
            offers += [Offer(Action.HINT, "Odds", "c")] if hints else []
    if latest_to_bet(view):
        offers.append(Offer(Action.TAKE_BACK, "Take back", "u"))
    if any(seat.next_bet != 0 for seat in others):
        offers.append(Offer(Action.SIT_OUT, "Sit out", "o"))
    if len(people(view.seats)) < view.rules.seats:
        offers.append(Offer(Action.JOIN, "Join", "j"))
    if people(others):
        offers.append(Offer(Action.LEAVE, "Leave", "l"))
    return [*offers, Offer(Action.RENAME, "Rename", "n")]


def move_offers(view: TableView) -> list[Offer]:
    return [
        Offer(Action.PLAY, move_label(view, move), MOVE_KEYS[move], move, is_main=True) for move in view.moves
    ]


def latest_to_bet(view: TableView) -> SeatView | None:
    """The last person who has bet on the coming round, or chosen to sit it out."""
    return next((seat for seat in reversed(people(view.seats)) if seat.next_bet is not None), None)
