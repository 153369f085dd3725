"""A strategy chart: a code for each kind of hand against each upcard."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from upcard.arguments import require
from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.rules import Card, Hand, Move, Rules
from upcard.rules.legality import legal_moves
from upcard.strategy.chart_layout import notebook_html
from upcard.strategy.codes import CODES, code_at, first_legal
from upcard.strategy.rows import ALL_ROWS, CELLS, KINDS, ROWS, UPCARDS, Cell, Row, cell_of, value_name
from upcard.strategy.tabulating import codes_from_dict, codes_from_function


@dataclass(frozen=True, repr=False)
class Chart:
    """A whole strategy chart. Get one from `best_chart`, `read_chart`, `from_dict` or `from_function`.

    `codes` fill the ordinary rows. `extra` are any further rows, for hands of more cards, with a free
    stake, or doubled. A hand with no row of its own plays by the nearest more general one.
    """

    codes: tuple[str, ...]
    extra: tuple[tuple[Row, tuple[str, ...]], ...] = ()

    @classmethod
    def of(cls, codes: Mapping[Cell, str]) -> "Chart":
        """From every ordinary cell, and any whole further rows."""
        rows = [row for row in ALL_ROWS if row.kind not in KINDS and Cell(row, UPCARDS[0]) in codes]
        extra = tuple((row, tuple(codes[Cell(row, up)] for up in UPCARDS)) for row in rows)
        return cls(tuple(codes[cell] for cell in CELLS), extra)

    @classmethod
    def from_dict(cls, data: Mapping[str, Mapping[Any, Mapping[Any, str]]]) -> "Chart":
        """The chart that `to_dict` gave, or one written in that shape."""
        return cls.of(codes_from_dict(data))

    @classmethod
    def from_function(cls, rules: Rules, play: Callable[[TableView], Move | str]) -> "Chart":
        """The chart of a function that goes by a hand's row and the upcard alone."""
        return cls.of(codes_from_function(require("rules", rules, Rules), play))

    def __getitem__(self, cell: Cell) -> str:
        return code_at(self._by_cell, cell)

    def __repr__(self) -> str:
        return f"<Chart of {len(self.rows)} rows>"

    def _repr_html_(self) -> str:
        return notebook_html(self)

    @property
    def rows(self) -> tuple[Row, ...]:
        return (*ROWS, *(row for row, _ in self.extra))

    def move(self, view: TableView) -> Move:
        """The chart's move for the hand in play. A chart never takes insurance."""
        if not require("view", view, TableView).moves:
            raise IllegalError("No hand is in play. Place a bet first.")
        return self.decide(view.rules, view.hand, view.upcard, view.moves)

    def decide(self, rules: Rules, hand: Hand, up: Card, legal: Collection[Move]) -> Move:
        """The answer to any question about a hand, given the moves on offer."""
        cell = cell_of(rules, hand, up)
        if Move.DECLINE not in legal:
            return self.choose(cell, legal)
        # Before the peek a hand surrenders if it would choose that over all that it could do afterwards.
        first_choice = self.choose(cell, (*legal, *legal_moves(rules, hand, up)))
        return Move.SURRENDER if first_choice is Move.SURRENDER and first_choice in legal else Move.DECLINE

    def choose(self, cell: Cell, legal: Collection[Move]) -> Move:
        """The cell's move among those that are legal. A pair that cannot split plays as its total."""
        if (first_choice := CODES[code := self[cell]][0]) in legal:
            return first_choice
        return first_legal(code, self[cell.as_total], legal)

    def to_dict(self) -> dict[str, dict[str, dict[str, str]]]:
        """Codes by kind, row and upcard: `chart.to_dict()["soft"]["18"]["3"]`."""
        found: dict[str, dict[str, dict[str, str]]] = {}
        for row in self.rows:
            found.setdefault(row.kind, {})[row.key] = {value_name(up): self[Cell(row, up)] for up in UPCARDS}
        return found

    def to_rows(self) -> list[dict[str, str]]:
        """A dict for each row, as `pandas.DataFrame` takes them: `hand`, and a code for each upcard."""
        return [
            {"hand": str(row)} | {value_name(up): self[Cell(row, up)] for up in UPCARDS} for row in self.rows
        ]

    @cached_property
    def _by_cell(self) -> dict[Cell, str]:
        extra = {
            Cell(row, up): code for row, codes in self.extra for up, code in zip(UPCARDS, codes, strict=True)
        }
        return dict(zip(CELLS, self.codes, strict=True)) | extra
