"""Goes over past rounds: what was right, what it cost, and how much was luck."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache

from upcard.coach.advice import hint_for
from upcard.coach.verdict import Hint, Standard
from upcard.engine.record import Record
from upcard.engine.view import TableView
from upcard.rules.hand import Move
from upcard.solver.analysis import best_chart, edge
from upcard.strategy.rows import Cell, Row, cell_of

_edge = cache(edge)


@dataclass
class Habit:
    """One wrong move in one situation. `worst_round` is where it cost the most."""

    situation: str
    move: Move
    advised: Move
    times: int = 0
    cost: float = 0.0
    worst_cost: float = 0.0
    worst_round: int = 0


@dataclass
class Review:
    """`net` is `expected` less `given_away`, plus `luck`, what was `abandoned` (a loss) and `side_net`.

    Side bets stand apart: of their `side_net`, `side_expected` is their edge on the chips `side_staked`.
    """

    rounds: int = 0
    decisions: int = 0
    net: Decimal = Decimal(0)
    abandoned: Decimal = Decimal(0)
    expected: float = 0.0
    habits: list[Habit] = field(default_factory=list)
    side_staked: int = 0
    side_net: Decimal = Decimal(0)
    side_expected: float = 0.0

    @property
    def mistakes(self) -> int:
        return sum(habit.times for habit in self.habits)

    @property
    def accuracy(self) -> float | None:
        return 1 - self.mistakes / self.decisions if self.decisions else None

    @property
    def given_away(self) -> float:
        return sum(habit.cost for habit in self.habits)

    @property
    def luck(self) -> float:
        return float(self.net - self.abandoned - self.side_net) - self.expected + self.given_away


def review(records: Iterable[tuple[int, Record]], standard: Standard, player: str | None = None) -> Review:
    def counts(name: str) -> bool:
        return player is None or name.casefold() == player.casefold()

    found, habits = Review(), dict[tuple[str, Move, Move], Habit]()
    for number, record in records:
        seats = [seat for seat in record.replay().seats if counts(seat.entry.name)]
        net = sum(seat.net for seat in seats)
        found.rounds += 1
        found.net += net
        if record.forfeited:
            found.abandoned += net
            continue
        table = _edge(record.rules)
        for seat in seats:
            found.expected += (table.basic_ev if standard is Standard.CHART else table.ev) * seat.entry.bet
            for side in seat.side_bets:
                found.side_staked += side.bet
                found.side_net += side.net
                found.side_expected += table.side_bets[side.name] * side.bet
        decisions = [(view, move) for view, move in record.decisions() if counts(view.seat.name)]
        found.decisions += len(decisions)
        for _, move, hint in _mistakes(decisions, standard):
            key = (hint.situation, move, hint.advised)
            habit, cost = habits.setdefault(key, Habit(*key)), hint.cost(move)
            habit.times += 1
            habit.cost += cost
            habit.worst_cost, habit.worst_round = max((habit.worst_cost, habit.worst_round), (cost, number))
    found.habits = sorted(habits.values(), key=lambda habit: -habit.cost)
    return found


def missed_cells(records: list[Record]) -> list[tuple[Cell, float]]:
    """The chart cell of each mistake in these rounds, with its cost per unit bet."""
    return [
        (_charted_cell(view), hint.cost(move) / hint.bet)
        for record in records
        for view, move, hint in _mistakes(record.decisions(), Standard.CHART)
        if Move.INSURE not in view.moves
    ]


def _mistakes(
    decisions: list[tuple[TableView, Move]], standard: Standard
) -> Iterator[tuple[TableView, Move, Hint]]:
    for view, move in decisions:
        if standard is Standard.CARDS or move is not best_chart(view.rules).move(view):
            hint = hint_for(view, standard)
            if hint.cost(move):
                yield view, move, hint


def _charted_cell(view: TableView) -> Cell:
    """The cell that the chart prints for this hand."""
    row, up = cell_of(view.rules, view.hand, view.upcard)
    nearest = (Row(section.kind, row.number) for section in row.section.fallbacks)
    return Cell(next((each for each in nearest if each in best_chart(view.rules).rows), row), up)
