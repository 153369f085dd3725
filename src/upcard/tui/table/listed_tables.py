"""The tables that a list offers."""

from collections.abc import Collection
from typing import NamedTuple

from upcard.engine.seat import Occupant
from upcard.rules.presets import PRESETS
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.table.queries import saved_tables
from upcard.table.words.guide import rules_line


class ListedTable(NamedTuple):
    rules: Rules
    blurb: str
    players: tuple[Occupant, ...] = ()
    is_named: bool = False


def listed_tables(database: Database, left_out: Collection[str] = ()) -> list[ListedTable]:
    """The player's own, and then the presets that are not `left_out`."""
    own = [
        ListedTable(table.rules, ", ".join(rules_line(table.rules)), table.players, table.is_named)
        for table in saved_tables(database)
    ]
    return own + [
        ListedTable(Rules.preset(name), PRESETS[name].blurb) for name in PRESETS if name not in left_out
    ]
