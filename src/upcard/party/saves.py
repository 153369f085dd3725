"""Where parties are kept: one for each game, in a file apart from the host's own games."""

import time
from collections.abc import Callable
from contextlib import suppress

from upcard.party.console import ConsoleParty
from upcard.party.table import TableParty
from upcard.rules.rules import Rules
from upcard.store.database import Database, home
from upcard.store.slot import CONSOLE_KEY, Slot, table_key, table_title
from upcard.videocart.console import RULES


def party_database() -> Database:
    folder = home() / "party"
    # It holds the codes and the shoe. If it cannot be made, the database says so.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return Database(folder / "party.db")


def table_party(
    database: Database, rules: Rules, *, afresh: bool = False, now: Callable[[], float] = time.monotonic
) -> TableParty:
    party = TableParty(rules, Slot(database, table_key(rules), table_title(rules), rules), now)
    party.open(afresh=afresh)
    return party


def console_party(
    database: Database, *, afresh: bool = False, now: Callable[[], float] = time.monotonic
) -> ConsoleParty:
    party = ConsoleParty(Slot(database, CONSOLE_KEY, "Videocart console", RULES), now)
    party.open(afresh=afresh)
    return party
