"""Plays that change with the count."""

from typing import NamedTuple

from upcard.files import FilePath
from upcard.rules.hand import Move
from upcard.strategy.chart import Cell

# Don Schlesinger's Hi-Lo sets, with the indices usual for a shoe game.
_ILLUSTRIOUS_18 = """
    insurance A 3 insure
    16 T 0 stand
    15 T 4 stand
    TT 5 5 split
    TT 6 4 split
    10 T 4 double
    12 3 2 stand
    12 2 3 stand
    11 A 1 double
    9 2 1 double
    10 A 4 double
    9 7 3 double
    16 9 5 stand
    13 2 -1 stand
    12 4 0 stand
    12 5 -2 stand
    12 6 -1 stand
    13 3 -2 stand
"""
_FAB_4 = """
    14 T 3 surrender
    15 T 0 surrender
    15 9 2 surrender
    15 A 1 surrender
"""
BUILT_IN = {"illustrious-18": _ILLUSTRIOUS_18, "fab-4": _FAB_4}
_SHORT_NAMES = {"i18": "illustrious-18", "illustrious18": "illustrious-18", "fab4": "fab-4"}


class Index(NamedTuple):
    """Make the move at these counts. Insurance has no cell.

    Where `counts` run from an index upwards, `below` may name the move for the counts under it.
    """

    cell: Cell | None
    move: Move
    counts: range
    below: Move | None = None


def built_in_name(source: FilePath) -> str | None:
    name = str(source).strip().lower()
    return name if name in BUILT_IN else _SHORT_NAMES.get(name)
