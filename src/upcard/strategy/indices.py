"""Plays that change with the count, and a generated set of them with what each earns."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from upcard.files import FilePath
from upcard.rules import ACE, Move
from upcard.strategy.counting import count_text
from upcard.strategy.ramp import MAX_COUNT, Ramp
from upcard.strategy.rows import Cell, value_name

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

    def ruling(self, count: int, by_chart: Move) -> "Ruling":
        """What the index says at a count. `by_chart` is the chart's first choice there, surrender apart."""
        if count in self.counts:
            return Ruling(make=self.move, avoid=self.below)
        if self.below:
            return Ruling(make=self.below, avoid=self.move)
        if self.cell and self.move is by_chart and self.move in (Move.HIT, Move.STAND):
            return Ruling(make=_other_side(self.cell, self.move))
        return Ruling(avoid=self.move)

    def __str__(self) -> str:
        upwards = self.counts[-1] == MAX_COUNT
        when = f"at {count_text(self.counts[0 if upwards else -1])} and {'up' if upwards else 'down'}"
        when += f", else {self.below}" if self.below else ""
        return f"{self.move}{f' {self.cell}' if self.cell else ''} {when}"


class Ruling(NamedTuple):
    make: Move | None = None
    avoid: Move | None = None


def built_in_name(source: FilePath) -> str | None:
    name = str(source).strip().lower()
    return name if name in BUILT_IN else _SHORT_NAMES.get(name)


@dataclass(frozen=True)
class RankedIndex:
    """`above` is the move at the count `index` and over. Insurance has no cell.

    `gain` is in units a round, over playing by the chart. `break_even` is the count, unrounded, at
    which the two moves are level.
    """

    cell: Cell | None
    index: int
    above: Move
    below: Move
    gain: float
    break_even: float

    def as_index(self) -> Index:
        return Index(self.cell, self.above, range(self.index, MAX_COUNT + 1), self.cell and self.below)

    def to_dict(self) -> dict[str, Any]:
        hand, up = ("insurance", ACE) if self.cell is None else (str(self.cell.row), self.cell.up)
        place = {"hand": hand.removeprefix("hard "), "up": value_name(up)}
        return place | {field.name: getattr(self, field.name) for field in fields(self)[1:]}


@dataclass(frozen=True)
class IndexSet:
    """The most valuable first, under `ramp`. The correlations say how well the count's tags track the
    player's edge, and the worth of insurance."""

    ranked: tuple[RankedIndex, ...]
    ramp: Ramp
    betting_correlation: float
    insurance_correlation: float

    @property
    def gain(self) -> float:
        return sum(each.gain for each in self.ranked)

    def top(self, most: int | None = None) -> tuple[Index, ...]:
        return tuple(each.as_index() for each in self.ranked[:most])

    def share(self, most: int) -> float:
        """How much of the whole gain the first few give."""
        return sum(each.gain for each in self.ranked[:most]) / self.gain if self.gain else 1.0


def _other_side(cell: Cell, move: Move) -> Move:
    """The rival of the chart's hit or stand: nobody stands on 9, or hits soft 19."""
    kind, total = cell.row.as_total.kind, cell.row.as_total.number
    if move is Move.HIT:
        return Move.DOUBLE if total <= (17 if kind == "soft" else 11) else Move.STAND
    if cell.row.kind == "pairs" and total >= 18:
        return Move.SPLIT
    return Move.DOUBLE if kind == "soft" and 2 <= cell.up <= 6 else Move.HIT
