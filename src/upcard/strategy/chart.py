"""A strategy chart: a code for each kind of hand against each upcard."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from upcard.engine.view import TableView
from upcard.rules.cards import ACE, RANKS, TEN, Card
from upcard.rules.hand import Hand, Move
from upcard.rules.legality import is_pair
from upcard.rules.rules import Rules

# The moves that a code stands for, in order of preference.
CODES = {
    "H": (Move.HIT,),
    "S": (Move.STAND,),
    "P": (Move.SPLIT,),
    "Dh": (Move.DOUBLE, Move.HIT),
    "Ds": (Move.DOUBLE, Move.STAND),
    "Rh": (Move.SURRENDER, Move.HIT),
    "Rs": (Move.SURRENDER, Move.STAND),
    "Rp": (Move.SURRENDER, Move.SPLIT),
}
UPCARDS = (*range(2, TEN + 1), ACE)
KINDS = ("hard", "soft", "pairs")


class Row(NamedTuple):
    """`number` is a total, or for a pair the value of one card."""

    kind: str
    number: int

    @property
    def key(self) -> str:
        return value_name(self.number) if self.kind == "pairs" else str(self.number)

    @property
    def as_total(self) -> "Row":
        if self.kind != "pairs":
            return self
        return Row("soft", 12) if self.number == ACE else Row("hard", 2 * self.number)

    def __str__(self) -> str:
        return f"{'pair' if self.kind == 'pairs' else self.kind} {self.key}"


class Cell(NamedTuple):
    row: Row
    up: int

    @property
    def as_total(self) -> "Cell":
        return Cell(self.row.as_total, self.up)

    def __str__(self) -> str:
        return f"{self.row} against {value_name(self.up)}"


ROWS = (
    *(Row("hard", total) for total in range(4, 22)),
    *(Row("soft", total) for total in range(12, 22)),
    *(Row("pairs", value) for value in UPCARDS),
)
CELLS = tuple(Cell(row, up) for row in ROWS for up in UPCARDS)
# Hard 4 and soft 12 are always pairs, and 21 has no choice, so a printed chart leaves them out.
PRINTED_ROWS = tuple(row for row in ROWS if row not in (("hard", 4), ("soft", 12)) and row.number != 21)


@dataclass(frozen=True)
class Chart:
    """A whole strategy chart. Get one from `best_chart` or `read_chart`."""

    codes: tuple[str, ...]

    @classmethod
    def of(cls, codes: Mapping[Cell, str]) -> "Chart":
        return cls(tuple(codes[cell] for cell in CELLS))

    def __getitem__(self, cell: Cell) -> str:
        return self.codes[_PLACES[cell]]

    def move(self, view: TableView) -> Move:
        """The chart's move for the hand in play. A chart never takes insurance."""
        if Move.DECLINE in view.moves:
            return Move.DECLINE
        return self.choose(cell_of(view.rules, view.hand, view.upcard), view.moves)

    def choose(self, cell: Cell, legal: Collection[Move]) -> Move:
        """The cell's move among those that are legal. A pair that cannot split plays as its total."""
        wishes = CODES[self[cell]] + CODES[self[cell.as_total]]
        return next((move for move in wishes if move in legal), Move.STAND)

    def to_dict(self) -> dict[str, dict[str, dict[str, str]]]:
        """Codes by kind, row and upcard: `chart.to_dict()["soft"]["18"]["3"]`."""
        return {
            kind: {
                row.key: {value_name(up): self[Cell(row, up)] for up in UPCARDS}
                for row in ROWS
                if row.kind == kind
            }
            for kind in KINDS
        }


_PLACES = {cell: place for place, cell in enumerate(CELLS)}


def value_name(value: int) -> str:
    return RANKS[value - 1]


def total_row(total: int, soft: bool) -> Row:
    return Row("soft" if soft else "hard", total)


def cell_of(rules: Rules, hand: Hand, up: Card) -> Cell:
    if is_pair(rules, hand.cards):
        return Cell(Row("pairs", hand.cards[0].value), up.value)
    return Cell(total_row(hand.total, hand.is_soft), up.value)
