"""A generated set of indices, with what each earns."""

from dataclasses import dataclass, fields
from typing import Any

from upcard.rules import ACE, Move
from upcard.strategy.indices import Index
from upcard.strategy.ramp import MAX_COUNT, Ramp
from upcard.strategy.rows import Cell, value_name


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
