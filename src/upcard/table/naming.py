"""Giving tables names. A name only labels a set of rules: chips and history belong to the rules."""

from dataclasses import replace
from typing import NamedTuple

from upcard.errors import IllegalError, quoted, unknown
from upcard.rules import Rules
from upcard.rules.names import is_printable, refuse_blank
from upcard.rules.titles import custom_title
from upcard.store.database import Database, SaveError
from upcard.store.slot import preset_title, table_key
from upcard.table.lookup import looks_like_a_file, same_name, tidy_name
from upcard.table.queries import (
    RESERVED_NAMES,
    SavedTable,
    drop_name,
    played_origin,
    put_name,
    saved_tables,
    unused_name,
)
from upcard.table.seating import seats_carried
from upcard.table.words.seats import new_table_words

MAX_TABLE_NAME = 30
MOST_NAMED_TABLES = 200
DEFAULT_NAME = "My table"


class Naming(NamedTuple):
    """The rules under their new name, and what to tell the player."""

    rules: Rules
    words: str


def save_table(database: Database, name: str, rules: Rules, editing: str = "") -> Naming:
    """Name some rules. `editing` is the table that they were made from, whose name they may take over."""
    _require_saving(database)
    with database.transaction():
        tables = saved_tables(database)
        edited = _find(tables, editing)
        twins = [table for table in tables if _same_game(table.rules, rules)]
        name = _chosen_name(name, tables, twins, edited)
        holder = _find(tables, name)
        if holder and holder is not edited and holder not in twins:
            raise IllegalError(
                f"{quoted(holder.name)} already names other rules. Choose another name, or edit that table."
            )
        if len(tables) >= MOST_NAMED_TABLES and not twins:
            raise IllegalError(f"A save lists up to {MOST_NAMED_TABLES} tables. Forget one first.")

        renamed = edited if edited in twins else None
        for table in filter(None, (holder, renamed)):
            drop_name(database, table)
        words = _what_happened(name, rules, holder if holder in twins and not renamed else renamed, twins)
        made_from = edited.rules if edited and not twins else None
        if not (twins or preset_title(rules)) and (origin := played_origin(database, rules, made_from)):
            seats = seats_carried(origin.players, rules)
            words = f"Saved {name}. {new_table_words(origin.rules, rules, seats)}"
        if edited and not renamed:
            old_name = edited.name
            if edited is holder:
                old_name = unused_name(f"{name} (old)", (table.name for table in tables))
                put_name(database, old_name, edited.rules)
            words += f" The old table is still listed, with its chips, as {old_name}."
        put_name(database, name, rules, made_from)
    return Naming(replace(rules, title=name), words)


def forget_table(database: Database, name: str) -> str:
    """Take a name off its rules, and say what is left."""
    _require_saving(database)
    with database.transaction():
        tables = saved_tables(database)
        table = _find(tables, name)
        if not tables:
            raise IllegalError("No table has a name yet.")
        if table is None:
            raise unknown("table", name, [table.name for table in tables])
        if not table.is_named:
            raise IllegalError(
                f"{table.name} has no name to forget. It is listed because it has been played."
            )
        drop_name(database, table)
        left = [other.name for other in saved_tables(database) if _same_game(other.rules, table.rules)]
    kept_as = left[0] if left else preset_title(table.rules)
    if table.players:
        return f"Forgot the name {table.name}. Its players and chips are still at {kept_as}."
    return f"Forgot {table.name}."


def _chosen_name(
    typed: str, tables: list[SavedTable], twins: list[SavedTable], edited: SavedTable | None
) -> str:
    name = tidy_name(typed)
    if not name or (edited and name.startswith(custom_title(edited.rules))):
        already = [twin.name for twin in twins if twin.is_named]
        return already[0] if already else unused_name(DEFAULT_NAME, (table.name for table in tables))
    if _find(tables, name):
        return name
    refuse_blank(name)
    if len(name) > MAX_TABLE_NAME or not all(map(is_printable, name)):
        raise IllegalError(
            f"A table's name is 1 to {MAX_TABLE_NAME} printable characters, not {quoted(name)}."
        )
    if looks_like_a_file(name) or name.startswith("-"):
        raise IllegalError(f"{quoted(name)} would be taken for a file or an option. Choose another name.")
    if any(same_name(name, reserved) for reserved in RESERVED_NAMES):
        raise IllegalError(f"{quoted(name)} is one of Upcard's own games. Choose another name.")
    return name


def _what_happened(name: str, rules: Rules, renamed: SavedTable | None, twins: list[SavedTable]) -> str:
    if renamed and renamed.name != name:
        return f"{renamed.name} is now called {name}."
    if renamed:
        return f"{name} is unchanged."
    if twin := preset_title(rules) or next((twin.name for twin in twins if twin.is_named), None):
        return f"Saved {name}. It has the same rules as {twin}, so the two share their players and chips."
    if twins:
        return f"Saved {name}. These rules have been played before, and keep their players and chips."
    return f"Saved {name}, a new table: chips belong to the rules, so everyone starts with {rules.stake:,}."


def _find(tables: list[SavedTable], name: str) -> SavedTable | None:
    return next((table for table in tables if same_name(table.name, name)), None)


def _same_game(one: Rules, other: Rules) -> bool:
    return table_key(one) == table_key(other)


def _require_saving(database: Database) -> None:
    if database.trouble:
        raise SaveError(f"Names are kept in the save. {database.trouble}")
