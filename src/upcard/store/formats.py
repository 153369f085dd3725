"""Bringing a save from one format to another, and what each format must hold."""

import json
import sqlite3
from contextlib import closing, suppress

from upcard.engine.codec import NONSENSE, decode_rules
from upcard.rules.titles import custom_title
from upcard.store.connection import connect
from upcard.store.schema import APPLICATION_ID, MIGRATIONS
from upcard.store.seat_kinds import mark_seats


def migrate(connection: sqlite3.Connection, version: int, wanted: int) -> None:
    for migration in MIGRATIONS[version:wanted]:
        for statement in migration:
            connection.execute(statement)
    # In any earlier format, every seat is a person's.
    if version == 3 and wanted > 3:
        mark_seats(connection)
    if version <= 3 < wanted:
        _reword_titles(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {wanted}")


def missing_columns(connection: sqlite3.Connection, version: int) -> set[str]:
    """Those that a save of this format should have and does not, as `table.column`."""
    with closing(connect(None)) as model:
        migrate(model, 0, version)
        return _columns(model) - _columns(connection)


def _reword_titles(connection: sqlite3.Connection) -> None:
    """Until format 4, a table with no name was titled by its key."""
    query = "SELECT key, rules FROM games WHERE title = replace(key, 'table:', 'Custom (') || ')'"
    for key, rules in connection.execute(query).fetchall():
        with suppress(*NONSENSE):
            title = custom_title(decode_rules(json.loads(rules)))
            connection.execute("UPDATE games SET title = ? WHERE key = ?", [title, key])


def _columns(connection: sqlite3.Connection) -> set[str]:
    query = """SELECT tables.name || '.' || columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""
    return {name for (name,) in connection.execute(query)}
