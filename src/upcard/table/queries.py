"""The tables that a save knows of, and which of them a new one was made from."""

import json
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from upcard.codec import to_json
from upcard.engine.codec import decode_occupant, decode_rules
from upcard.engine.seat import Occupant
from upcard.rules import PRESETS, Rules
from upcard.rules.titles import changed_keys, custom_title
from upcard.store.database import Database
from upcard.store.rounds import compact_json
from upcard.store.slot import CONSOLE_KEY, preset_title, table_key

RESERVED_NAMES = (CONSOLE_KEY, *PRESETS, *(preset.title for preset in PRESETS.values()))
# Beside a named table's rules: the key of the table that was edited to make it.
MADE_FROM = "made_from"


class SavedTable(NamedTuple):
    """One with no name of its own is listed under its title in the history. `rules.title` is `name`."""

    name: str
    rules: Rules
    is_named: bool
    players: tuple[Occupant, ...]


def saved_tables(database: Database) -> list[SavedTable]:
    """The named ones first, and each kind in the order made. No two share a name."""
    with database.guarded() as connection:
        named = connection.execute(
            """SELECT name, table_names.rules, state FROM table_names LEFT JOIN games ON key = game
            ORDER BY table_names.rowid"""
        ).fetchall()
        played = connection.execute(
            """SELECT title, rules, state FROM games
            WHERE key LIKE 'table:%' AND key NOT IN (SELECT game FROM table_names) ORDER BY rowid"""
        ).fetchall()
    with database.decoding():
        tables = [_decode(*row, is_named=True) for row in named]
        for title, rules, state in played:
            name = unused_name(title, (table.name for table in tables))
            table = _decode(name, rules, state, is_named=False)
            if not preset_title(table.rules):
                tables.append(table)
    return tables


def has_any_game(database: Database) -> bool:
    with database.guarded() as connection:
        return bool(connection.execute("SELECT 1 FROM games LIMIT 1").fetchone())


def table_name(database: Database, rules: Rules) -> str | None:
    """The name last given to these rules."""
    with database.guarded() as connection:
        row = connection.execute(
            "SELECT name FROM table_names WHERE game = ? ORDER BY rowid DESC", [table_key(rules)]
        ).fetchone()
    return str(row[0]) if row else None


def put_name(database: Database, name: str, rules: Rules, made_from: Rules | None = None) -> None:
    """Within a transaction."""
    saved = to_json(rules) | ({MADE_FROM: table_key(made_from)} if made_from else {})
    database.connection.execute(
        "INSERT INTO table_names VALUES (?, ?, ?)",
        [name, table_key(rules), compact_json(saved)],
    )
    _retitle(database, rules)


def drop_name(database: Database, table: SavedTable) -> None:
    """Within a transaction."""
    database.connection.execute("DELETE FROM table_names WHERE name = ?", [table.name])
    _retitle(database, table.rules)


def unused_name(wanted: str, taken: Iterable[str]) -> str:
    """The name wanted, with a number after it if need be."""
    used = {name.casefold() for name in (*RESERVED_NAMES, *taken)}
    numbers = count(2)
    name = wanted
    while name.casefold() in used:
        name = f"{wanted} {next(numbers)}"
    return name


def seated_in(state: str) -> tuple[Occupant, ...]:
    """Every lookup by name comes through here, so the rest of the game is left undecoded."""
    saved = json.loads(state)
    return tuple(decode_occupant(saved, player) for player, *_ in saved["players"])


class Origin(NamedTuple):
    rules: Rules
    players: tuple[Occupant, ...]


def played_origin(database: Database, rules: Rules, made_from: Rules | None = None) -> Origin | None:
    """For rules with no game yet: the table that was edited to make them, or else the one most like them."""
    edited = table_key(made_from) if made_from else _recorded_origin(database, rules)
    with database.guarded() as connection:
        games = connection.execute(
            """SELECT title, rules, state FROM games WHERE key LIKE 'table:%' AND key != ?
            ORDER BY rowid DESC""",
            [table_key(rules)],
        ).fetchall()
    with database.decoding():
        tables = [
            Origin(replace(decode_rules(json.loads(saved)), title=title), seated_in(state))
            for title, saved, state in games
        ]

    def remoteness(table: Origin) -> tuple[bool, bool, int]:
        # A rules file that has been edited still has its title.
        other = table.rules
        return table_key(other) != edited, other.title != rules.title, len(changed_keys(other, rules))

    return min(tables, key=remoteness, default=None)


def _retitle(database: Database, rules: Rules) -> None:
    title = preset_title(rules) or table_name(database, rules) or custom_title(rules)
    database.connection.execute("UPDATE games SET title = ? WHERE key = ?", [title, table_key(rules)])


def _decode(name: str, saved_rules: str, state: str | None, *, is_named: bool) -> SavedTable:
    keys = {key: value for key, value in json.loads(saved_rules).items() if key != MADE_FROM}
    return SavedTable(
        name, replace(decode_rules(keys), title=name), is_named, seated_in(state) if state else ()
    )


def _recorded_origin(database: Database, rules: Rules) -> str | None:
    with database.guarded() as connection:
        row = connection.execute(
            "SELECT json_extract(rules, ?) FROM table_names WHERE game = ? ORDER BY rowid DESC",
            [f"$.{MADE_FROM}", table_key(rules)],
        ).fetchone()
    return str(row[0]) if row and row[0] else None
