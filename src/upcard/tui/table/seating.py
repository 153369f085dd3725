"""The dialogs that seat, unseat and rename players."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from upcard.engine.seat import people
from upcard.engine.view import TableView
from upcard.rules.chips import chips_text
from upcard.table.seating import free_name
from upcard.table.session import TableSession
from upcard.table.words.seats import away_line
from upcard.tui.dialogs import PickDialog, TextDialog


def join_dialog(session: TableSession, join: Callable[[str], None]) -> Screen[None]:
    view = session.view
    return TextDialog(
        "Who is joining?",
        join,
        placeholder=free_name(session.view),
        note=away_line(view) and f"{away_line(view)} ↑ ↓ choose one, who comes back with those chips.",
        suggestions=[player.name for player in view.away],
    )


def leave_dialog(view: TableView, leave: Callable[[str], None]) -> Screen[None]:
    return seat_dialog("Who is leaving? Their chips will wait", view, leave)


def seat_dialog(title: str, view: TableView, accept: Callable[[str], None]) -> Screen[None]:
    seats = people(view.seats)
    lines = [f"{seat.name}  ({chips_text(seat.bankroll)})" for seat in seats]
    return PickDialog(
        title, lines, lambda place: accept(seats[place].name), highlighted=seats.index(view.seat)
    )


def rename_dialog(name: str, rename: Callable[[str, str], None]) -> Screen[None]:
    note = "Their chips and their history at this table go with them."
    return TextDialog(f"A new name for {name}", partial(rename, name), value=name, note=note)
