"""The games that the server has open, and how a request names one.

Routes that touch a game are coroutines with no pause inside an action, so actions never overlap.
"""

from functools import cached_property, lru_cache
from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel

from upcard.app.console import ConsoleSession
from upcard.app.drill import DrillSession
from upcard.app.keymap import load_keymap
from upcard.app.table import TableSession
from upcard.rules.rules import Rules, with_settings
from upcard.store.database import Database

TABLES_KEPT_OPEN = 32


class TableChoice(BaseModel):
    """A preset, and any changes to it."""

    preset: str = "classic"
    changes: dict[str, bool | int | str] = {}

    def rules(self) -> Rules:
        return with_settings(Rules.preset(self.preset), self.changes)


class Lobby:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.keymap = load_keymap()
        self.table = lru_cache(TABLES_KEPT_OPEN)(self._open_table)
        self.drill: DrillSession | None = None
        self.console_clock = 0.0

    @cached_property
    def console(self) -> ConsoleSession:
        return ConsoleSession(self.database)

    def _open_table(self, rules: Rules) -> TableSession:
        return TableSession(rules, self.database)


async def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


OpenLobby = Annotated[Lobby, Depends(_lobby)]
