"""What else can be reached from a table, without leaving it."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from upcard.table.session import TableSession
from upcard.tui.base import GameScreen
from upcard.tui.course.chart_screen import ChartScreen
from upcard.tui.dialogs import PickDialog
from upcard.tui.review.screen import HistoryScreen, ReviewScreen
from upcard.tui.table.bots_dialog import BotsDialog


def table_menu(table: GameScreen, session: TableSession) -> Screen[None]:
    screens: dict[str, Callable[[], Screen[None]]] = {
        "Computer players": partial(BotsDialog, session, table.colours),
        "The chart for these rules": partial(ChartScreen, session.rules),
    }
    if past := session.history:
        screens["History"] = partial(HistoryScreen, past, session.coach.settings.standard)
        screens["Review your play"] = partial(ReviewScreen, past, session.coach.settings.standard)
    return screen_picker("More", table, screens)


def screen_picker(
    title: str, opener: GameScreen, screens: dict[str, Callable[[], Screen[None]]]
) -> Screen[None]:
    return PickDialog(title, list(screens), lambda place: opener.open(list(screens.values())[place]))
