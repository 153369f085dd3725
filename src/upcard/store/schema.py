"""The save format. A file of version N has had the first N migrations; released ones never change."""

import json
import sqlite3
from contextlib import closing, suppress

from upcard.engine.codec import NONSENSE, decode_rules
from upcard.rules.titles import custom_title
from upcard.store.connection import connect
from upcard.store.seat_kinds import mark_seats

APPLICATION_ID = int.from_bytes(b"UpCd")

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            key TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            rules TEXT NOT NULL,
            state TEXT NOT NULL,
            revision INTEGER NOT NULL
        )""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL REFERENCES games,
            played_at TEXT NOT NULL,
            dealer TEXT NOT NULL,
            record TEXT NOT NULL
        )""",
        """CREATE TABLE results (
            round INTEGER NOT NULL REFERENCES rounds,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL,
            bet INTEGER NOT NULL,
            net_tenths INTEGER NOT NULL,
            bankroll_tenths INTEGER NOT NULL,
            hands TEXT NOT NULL,
            outcomes TEXT NOT NULL,
            PRIMARY KEY (round, seat)
        ) WITHOUT ROWID""",
    ),
    (
        """CREATE TABLE drill_cards (
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            number INTEGER NOT NULL,
            up INTEGER NOT NULL,
            level INTEGER NOT NULL,
            seen_at REAL NOT NULL,
            asked INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            error_cost REAL NOT NULL,
            PRIMARY KEY (game, kind, number, up)
        ) WITHOUT ROWID""",
        "CREATE TABLE drill_scans (game TEXT PRIMARY KEY, round INTEGER NOT NULL)",
    ),
    (
        "CREATE TABLE table_names (name TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL)",
        # `net_tenths` includes `side_net_tenths`, but `bet` is the main bet alone.
        "ALTER TABLE results ADD COLUMN side_staked INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE results ADD COLUMN side_net_tenths INTEGER NOT NULL DEFAULT 0",
        # A list of objects, each with a side bet's name, bet, winning line (or null) and net_tenths.
        "ALTER TABLE results ADD COLUMN side_bets TEXT NOT NULL DEFAULT '[]'",
        # Progress is now kept for each learner. What there was becomes the first one's.
        "CREATE TABLE current_learner (learner TEXT NOT NULL)",
        "ALTER TABLE drill_cards RENAME TO nameless_cards",
        """CREATE TABLE drill_cards (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            kind TEXT NOT NULL,
            number INTEGER NOT NULL,
            up INTEGER NOT NULL,
            level INTEGER NOT NULL,
            seen_at REAL NOT NULL,
            asked INTEGER NOT NULL,
            missed INTEGER NOT NULL,
            error_cost REAL NOT NULL,
            PRIMARY KEY (learner, game, kind, number, up)
        ) WITHOUT ROWID""",
        "INSERT INTO drill_cards SELECT 'Player 1', * FROM nameless_cards",
        "DROP TABLE nameless_cards",
        "ALTER TABLE drill_scans RENAME TO nameless_scans",
        """CREATE TABLE drill_scans (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            round INTEGER NOT NULL,
            PRIMARY KEY (learner, game)
        ) WITHOUT ROWID""",
        "INSERT INTO drill_scans SELECT 'Player 1', * FROM nameless_scans",
        "DROP TABLE nameless_scans",
        """CREATE TABLE lessons (
            learner TEXT NOT NULL,
            game TEXT NOT NULL,
            lesson TEXT NOT NULL,
            PRIMARY KEY (learner, game, lesson)
        ) WITHOUT ROWID""",
        # `text` is a plan file's.
        "CREATE TABLE plans (id INTEGER PRIMARY KEY, text TEXT NOT NULL UNIQUE)",
        # `notes` is JSON: the seats played, and any count given.
        """CREATE TABLE graded_rounds (
            round INTEGER PRIMARY KEY REFERENCES rounds,
            plan INTEGER NOT NULL REFERENCES plans,
            player TEXT NOT NULL,
            notes TEXT NOT NULL
        )""",
        """CREATE TABLE count_scores (
            id INTEGER PRIMARY KEY,
            learner TEXT NOT NULL,
            drill TEXT NOT NULL,
            scored_at TEXT NOT NULL,
            asked INTEGER NOT NULL,
            correct INTEGER NOT NULL,
            seconds REAL NOT NULL
        )""",
    ),
    # No table changes. `formats.py` gives each seat its kind, and puts raw titles into words.
    (),
)

FORMAT_VERSION = len(MIGRATIONS)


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
