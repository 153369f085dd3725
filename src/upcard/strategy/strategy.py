"""A way of playing: from what a player sees to a move or a bet."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from upcard.engine import TableView
from upcard.rules import Card, Hand, Move, Rules
from upcard.rules.legality import first_moves
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.indices import Index, Ruling
from upcard.strategy.ramp import Ramp
from upcard.strategy.rows import Cell, cell_of

# Where two indices both call for a move, the earlier of these is made.
PRECEDENCE = (Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.STAND, Move.HIT)


@dataclass(frozen=True)
class Strategy:
    """A chart and, for a counter, a count with the indices and the ramp that go by it.

    `move` and `bet` answer a view. The simulator tabulates `move_at` and `ramp`, which they rest on.
    An index covers its total however many cards make it, but not a hand with a free stake, nor one that a
    further row of the chart plays in its own way.
    """

    chart: Chart
    counting: CountKeeping | None = None
    indices: tuple[Index, ...] = ()
    ramp: Ramp = field(default_factory=Ramp)

    def count(self, view: TableView) -> int:
        return self.counting.count(view) if self.counting else 0

    def bet_count(self, view: TableView) -> int:
        return self.counting.bet_count(view) if self.counting else 0

    def bet(self, view: TableView) -> float:
        """In units on each hand, and 0 to sit the round out."""
        return self.ramp.units(self.bet_count(view))

    def move(self, view: TableView) -> Move:
        if not self.indices:
            return self.chart.move(view)
        return self.move_at(self.count(view), view.rules, view.hand, view.upcard, view.moves)

    def move_at(self, count: int, rules: Rules, hand: Hand, up: Card, legal: Collection[Move]) -> Move:
        if Move.INSURE in legal:
            return Move.INSURE if self.insures(count) else Move.DECLINE
        if not self.indices or hand.free:
            return self.chart.decide(rules, hand, up, legal)
        if Move.DECLINE in legal:
            # Early surrender is taken if it would be chosen over all that the hand could do afterwards.
            move = self.move_at(count, rules, hand, up, first_moves(rules, hand, up))
            return move if move is Move.SURRENDER else Move.DECLINE
        return self.move_in(count, cell_of(rules, hand, up), legal)

    def insures(self, count: int) -> bool:
        return any(count in index.counts for index in self._by_cell.get(None, ()))

    def move_in(self, count: int, cell: Cell, legal: Collection[Move]) -> Move:
        """The move of a hand of this cell, in its turn."""
        if cell.row.section.free:
            return self.chart.choose(cell, legal)
        if cell != cell.plain and (own := self.chart.choose(cell, legal)) is not self.chart.choose(
            cell.plain, legal
        ):
            return own
        return self._by_indices(count, cell, legal)

    def _by_indices(self, count: int, cell: Cell, legal: Collection[Move]) -> Move:
        rulings = self._rulings(count, cell)
        allowed = _without(legal, rulings)
        if cell != cell.as_total and self._plays_as_total(cell, allowed):
            # The pair's own indices come first, and its total's fill in what they leave open.
            called = [ruling.make for ruling in rulings if ruling.make in allowed]
            inherited = self._rulings(count, cell.as_total)
            allowed = [*called, *_without(allowed, inherited)]
            rulings = rulings if called else inherited

        by_chart = self.chart.choose(cell, allowed)
        if by_chart is Move.SURRENDER:
            return by_chart
        called = [ruling.make for ruling in rulings if ruling.make in allowed]
        return next((move for move in PRECEDENCE if move in called), by_chart)

    def turning_points(self, rules: Rules, hand: Hand, up: Card) -> set[int]:
        """The counts at which a move for this hand may differ from the move one count lower."""
        return self.turning_points_in(cell_of(rules, hand, up)) if self.indices else set()

    def turning_points_in(self, cell: Cell) -> set[int]:
        cells = (cell.plain, cell.plain.as_total, None)
        indices = (index for each in cells for index in self._by_cell.get(each, ()))
        return {count for index in indices for count in (index.counts.start, index.counts.stop)}

    def _rulings(self, count: int, cell: Cell) -> list[Ruling]:
        if cell.plain not in self._by_cell:
            return []
        by_chart = self.chart.choose(cell, PRECEDENCE[1:])
        return [index.ruling(count, by_chart) for index in self._by_cell[cell.plain]]

    def _plays_as_total(self, pair: Cell, allowed: Collection[Move]) -> bool:
        playing_on = [move for move in allowed if move is not Move.SURRENDER]
        return all(
            self.chart.choose(pair, moves) is self.chart.choose(pair.as_total, moves)
            for moves in (allowed, playing_on)
        )

    @cached_property
    def _by_cell(self) -> dict[Cell | None, list[Index]]:
        by_cell: dict[Cell | None, list[Index]] = {}
        for index in self.indices:
            by_cell.setdefault(index.cell, []).append(index)
        return by_cell


def _without(legal: Collection[Move], rulings: Iterable[Ruling]) -> list[Move]:
    """The legal moves less those to avoid. Hit and stand stay, since every other move falls back on them.

    So does a move that was to give way to one that cannot be made: 8-8 that may not surrender is still split.
    """
    avoided = {avoid for make, avoid in rulings if make is None or make in legal} - {Move.HIT, Move.STAND}
    return [move for move in legal if move not in avoided]
