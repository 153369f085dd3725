"""One game's place in the save."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from upcard.codec import Json, to_json
from upcard.engine import Record
from upcard.errors import UpcardError
from upcard.rules import PRESETS, Rules
from upcard.rules.rules import UNNAMED
from upcard.rules.titles import custom_title
from upcard.store.database import BusyError, Database, SaveError
from upcard.store.rounds import add_round, compact_json, rename_player

CONSOLE_KEY = "console"
# The key of a game played to a plan begins with this.
PLAN_KEY = "plan:"
# So do those of a match and a challenge, whose chips and rounds are no part of a career.
MATCH_KEY, CHALLENGE_KEY = "match:", "challenge:"
Decoded = TypeVar("Decoded")
_OUT_OF_STEP = -1


class StaleError(UpcardError):
    """Something else got to the save first, so the action was not taken."""

    def __init__(
        self, words: str = "This game moved on in another window. Here is how it stands now."
    ) -> None:
        super().__init__(words)


class HeldError(StaleError):
    """Another program is holding the save. Once the game is loaded again, the same action can be tried."""

    def __init__(self) -> None:
        super().__init__("Another program is holding the save, so that was not played. Try again.")


def table_key(rules: Rules) -> str:
    """Names a table by its differences from the defaults, so that a new rule key renames no game."""
    # Left unset, the cut follows the size of the shoe, and is then no difference.
    usual_cut = Rules(decks=rules.decks, deck=rules.deck).reshuffle_point
    usual = Rules().to_dict() | {"reshuffle_at": usual_cut}
    changes = [f"{key}={str(value).lower()}" for key, value in rules.to_dict().items() if value != usual[key]]
    return "table:" + ",".join(sorted(changes))


def table_title(rules: Rules) -> str:
    """What the history calls a table."""
    return preset_title(rules) or (custom_title(rules) if rules.title == UNNAMED else rules.title)


def preset_title(rules: Rules) -> str | None:
    """The title of the preset that has just these rules, if one does."""
    return _preset_titles().get(table_key(rules))


@cache
def _preset_titles() -> dict[str, str]:
    return {table_key(Rules.preset(name)): preset.title for name, preset in PRESETS.items()}


class Slot:
    """Loads and saves one game. With no database, as in practice, it keeps nothing."""

    def __init__(self, database: Database | None, key: str, title: str, rules: Rules) -> None:
        self._database = database
        self.key, self._title, self._rules = key, title, rules
        self._trouble = database.trouble if database else None
        self.revision = 0

    @property
    def warning(self) -> str | None:
        """Why play is not being saved, if it ought to be."""
        return self._trouble and f"Playing unsaved. {self._trouble}"

    def load(self, decode: Callable[[Json], Decoded]) -> Decoded | None:
        if self._database is None:
            return None
        with self._database.guarded() as connection:
            row = connection.execute("SELECT state, revision FROM games WHERE key = ?", [self.key]).fetchone()
        if row is None:
            self.revision = 0
            return None
        with self._database.decoding():
            game = decode(json.loads(row[0]))
        self.revision = row[1]
        return game

    def is_stale(self) -> bool:
        """Whether another copy has saved since this one loaded or saved."""
        if self._database is None or self._trouble:
            return False
        with self._database.guarded() as connection:
            return self._saved_revision(connection) != self.revision

    @contextmanager
    def current(self, catch_up: Callable[[], None]) -> Iterator[None]:
        """Around an action: refuse it, and catch up, if another copy has moved first."""
        try:
            if self.is_stale():
                raise StaleError
            yield
        except StaleError:
            catch_up()
            raise

    def save(
        self,
        state: Json,
        finished: Record | None = None,
        renamed: tuple[str, str] | None = None,
        *,
        also: Callable[[sqlite3.Connection], None] | None = None,
    ) -> None:
        """Keep the state together with any round just finished, or a player's old and new names.

        `also` writes anything more that must be kept with them.
        """
        if self._database and not self._trouble:
            try:
                with self._database.transaction() as connection:
                    self._write(connection, state)
                    if finished:
                        add_round(connection, self.key, finished)
                    if renamed:
                        rename_player(connection, self.key, *renamed)
                    if also:
                        also(connection)
            except BusyError:
                self.revision = _OUT_OF_STEP
                raise HeldError from None
            except SaveError as error:
                self._trouble = str(error)
        self.revision += 1

    def _saved_revision(self, connection: sqlite3.Connection) -> int:
        row = connection.execute("SELECT revision FROM games WHERE key = ?", [self.key]).fetchone()
        return int(row[0]) if row else 0

    def _write(self, connection: sqlite3.Connection, state: Json) -> None:
        if self._saved_revision(connection) != self.revision:
            raise StaleError
        rules = compact_json(to_json(self._rules))
        connection.execute(
            """INSERT INTO games VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (key) DO UPDATE SET state = excluded.state, revision = excluded.revision""",
            [self.key, self._title, rules, compact_json(state), self.revision + 1],
        )
