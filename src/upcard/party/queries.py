"""Where a party is kept: a row for each game that it has played, in a file apart from the host's own games.

Each row also has the guests as they were when that game was last played, so the newest row has them as they
are. The rows of one party share a host key.
"""

import json
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from upcard.codec import Json
from upcard.engine.codec import decode_rules
from upcard.party.model import Party, Write
from upcard.party.table import TableParty
from upcard.party.videocart import ConsoleParty
from upcard.rules import Rules
from upcard.store.database import Database, home
from upcard.store.slot import CONSOLE_KEY, Slot, table_key, table_title
from upcard.videocart.console import RULES

# Every screen waits while a save does, so it soon gives up on a file that is locked.
BUSY_MILLISECONDS = 250


class Game(NamedTuple):
    """A table with these rules, or the Videocart console if there are none."""

    rules: Rules | None

    @property
    def key(self) -> str:
        return table_key(self.rules) if self.rules else CONSOLE_KEY

    @property
    def title(self) -> str:
        return table_title(self.rules) if self.rules else "Videocart console"

    def new_party(self, database: Database, now: Callable[[], float]) -> Party:
        slot = Slot(database, self.key, self.title, self.rules or RULES)
        slot.load(lambda state: None)  # Its next save follows whatever is there.
        return TableParty(self.rules, slot, now) if self.rules else ConsoleParty(slot, now)


class SavedGame(NamedTuple):
    """`chips` are everyone's in that game, by name."""

    game: Game
    state: Json
    chips: dict[str, Decimal]


def party_database() -> Database:
    folder = home() / "party"
    # It holds the codes and the shoe. If it cannot be made, the database says so.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    database = Database(folder / "party.db")
    database.connection.execute(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
    return database


def saved_games(database: Database) -> list[SavedGame]:
    """The one played last comes first."""
    with database.guarded() as connection:
        rows = connection.execute("SELECT key, rules, state FROM games").fetchall()
    with database.decoding():
        games = [_decode(key, json.loads(rules), json.loads(state)) for key, rules, state in rows]
        games.sort(key=lambda saved: (saved.state["saved_at"], saved.state["moment"]), reverse=True)
    return games


def games_of(party: Json, saved: Sequence[SavedGame]) -> list[SavedGame]:
    """Those that belong to the same party as this save."""
    return [each for each in saved if each.state["host_key"] == party["host_key"]]


def deleting(keys: list[str]) -> Write:
    def delete(connection: sqlite3.Connection) -> None:
        connection.executemany("DELETE FROM games WHERE key = ?", [[key] for key in keys])

    return delete


def _decode(key: str, rules: Json, state: Json) -> SavedGame:
    if key == CONSOLE_KEY:
        return SavedGame(Game(None), state, ConsoleParty.chips_in(state))
    return SavedGame(Game(decode_rules(rules)), state, TableParty.chips_in(state))
