"""Bringing a save from one format to another, and what each format must hold."""

import sqlite3
from contextlib import closing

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
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {wanted}")


def missing_columns(connection: sqlite3.Connection, version: int) -> set[str]:
    """Those that a save of this format should have and does not, as `table.column`."""
    with closing(connect(None)) as model:
        migrate(model, 0, version)
        return _columns(model) - _columns(connection)


def _columns(connection: sqlite3.Connection) -> set[str]:
    query = """SELECT tables.name || '.' || columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"""
    return {name for (name,) in connection.execute(query)}
