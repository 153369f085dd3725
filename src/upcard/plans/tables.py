"""A table as it is planned for: with the limits and the cut that the player expects to find there."""

from collections.abc import Mapping, Sequence

from upcard.rules.keys import KEYS
from upcard.rules.rules import Rules, with_settings
from upcard.rules.titles import named_after

# The settings that differ from one casino's table to the next, and the key that each sets.
_HOUSE_SETTINGS = {
    "min_bet": "min_bet",
    "max_bet": "max_bet",
    "reshuffle_at": "reshuffle_at",
    "penetration": "reshuffle_at",
}


def with_limits(table: Rules, settings: Mapping[str, float]) -> Rules:
    """Plans and trips have a bankroll of their own, so the stake just keeps up with the minimum."""
    stake = max(table.stake, settings.get("min_bet", 0))
    return named_after(table, with_settings(table, {**settings, "stake": stake}))


def keeps_its_own(table: Rules, setting: str, compared: Sequence[Rules]) -> bool:
    """Whether a setting given for all the tables passes this one by.

    A limit or a cut fills in for the tables that state none. If they all state one, it is meant for them all.
    """
    if (key := _HOUSE_SETTINGS.get(setting)) is None:
        return False
    stating = [each for each in compared if getattr(each, key) != KEYS[key].default]
    return table in stating and len(stating) < len(compared)
