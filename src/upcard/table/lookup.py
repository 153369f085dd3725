"""Finding the table that a player names."""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from upcard.errors import UnreadableError, quoted, unknown
from upcard.files import user_path
from upcard.rules import PRESETS, Rules
from upcard.rules.rules import UNNAMED, shorthand_refusal, with_settings
from upcard.text.reading import plain_text

# Most commands name a preset or a file, and should not wait for the save's code to load.
if TYPE_CHECKING:
    from upcard.store.database import Database

# Presets that came after tables could be named. Someone's own table of the same name comes first.
_LATER_PRESETS = ("las-vegas",)


def choose_rules(source: str, assignments: Iterable[str] = ()) -> Rules:
    """A preset, a saved table or a TOML file, changed by any number of `key=value`."""
    settings = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            mend = UnreadableError(f"{quoted(assignment)} is not key=value. Write it like decks=2.")
            raise shorthand_refusal(assignment) or mend
        settings[key] = value
    return with_settings(_preset(source) or _file_or_saved(source), settings)


def find_table(name: str, database: "Database") -> Rules:
    """A preset or a saved table, and never a file."""
    from upcard.store.slot import table_key
    from upcard.table.queries import saved_tables

    if preset := _preset(name, database):
        return preset
    tables = saved_tables(database)
    for table in tables:
        if same_name(table.name, name):
            return table.rules
    # Any saved table also answers to its settings, as in `Custom (decks=2)`.
    for table in tables:
        if same_name(name, f"Custom ({table_key(table.rules).removeprefix('table:')})"):
            return table.rules
    raise unknown("table" if tables else "preset", name, [*PRESETS, *(table.name for table in tables)])


def titled(database: "Database", rules: Rules) -> Rules:
    """Custom rules under the name that they have been given, if they did not come with one."""
    from upcard.store.slot import preset_title
    from upcard.table.queries import table_name

    if rules.title != UNNAMED:
        return rules
    return replace(rules, title=preset_title(rules) or table_name(database, rules) or UNNAMED)


def looks_like_a_file(source: str) -> bool:
    return "/" in source or "\\" in source or source.lower().endswith(".toml")


def tidy_name(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(plain_text(name).split()))


def same_name(one: str, other: str) -> bool:
    return tidy_name(one).casefold() == tidy_name(other).casefold()


def _preset(name: str, database: "Database | None" = None) -> Rules | None:
    for key, preset in PRESETS.items():
        if same_name(name, key) or same_name(name, preset.title):
            return None if key in _LATER_PRESETS and _is_saved(name, database) else Rules.preset(key)
    return None


def _is_saved(name: str, database: "Database | None") -> bool:
    from upcard.store.database import Database, SaveError
    from upcard.table.queries import saved_tables

    with suppress(SaveError), nullcontext(database) if database else Database(create=False) as save:
        return any(same_name(table.name, name) for table in saved_tables(save))
    return False


def _file_or_saved(source: str) -> Rules:
    if looks_like_a_file(source) or ("." in source and os.path.lexists(user_path(source))):
        return Rules.load(source)
    from upcard.store.database import Database

    with Database(create=False) as database:
        try:
            return find_table(source, database)
        except UnreadableError:
            if "." not in source:
                raise
    return Rules.load(source)
