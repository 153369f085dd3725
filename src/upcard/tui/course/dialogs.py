"""Choosing who is learning, and which game."""

from collections.abc import Callable

from textual.screen import Screen

from upcard.rules import Rules
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.tui.dialogs import PickDialog, TextDialog
from upcard.tui.table.tables_screen import listed_tables


def learner_dialog(database: Database, changed: Callable[[], None]) -> Screen[None]:
    learners = Learners(database)

    def choose(name: str) -> None:
        if name.strip():
            learners.choose(name)
            changed()

    note = f"Each name has its own progress. Type one, or use ↑ ↓ for: {', '.join(learners.names())}."
    return TextDialog(
        "Who is learning?", choose, placeholder=learners.current(), note=note, suggestions=learners.names()
    )


def game_dialog(title: str, database: Database, now: Rules, changed: Callable[[Rules], None]) -> Screen[None]:
    games = [table.rules for table in listed_tables(database)]

    def choose(chosen: int) -> None:
        if games[chosen] != now:
            changed(games[chosen])

    place = games.index(now) if now in games else 0
    return PickDialog(title, [rules.title for rules in games], choose, highlighted=place)
