"""Finding the table that a player names."""

from collections.abc import Iterable

from upcard.errors import UnreadableError, quoted
from upcard.rules.presets import PRESETS
from upcard.rules.rules import Rules, with_settings


def choose_rules(source: str, assignments: Iterable[str] = ()) -> Rules:
    """A preset or a TOML file, changed by any number of `key=value`."""
    is_file = source.strip().lower() not in PRESETS and any(mark in source for mark in "./\\")
    settings = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UnreadableError(f"{quoted(assignment)} is not key=value. Write it like decks=2.")
        settings[key] = value
    return with_settings(Rules.load(source) if is_file else Rules.preset(source), settings)
