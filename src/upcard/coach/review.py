"""Goes over past rounds: what was right, what it cost, and how much was luck."""

from collections.abc import Iterable, Iterator
from functools import cache

from upcard.coach.advice import hint_for
from upcard.coach.findings import Habit, Review
from upcard.coach.verdict import Hint, Standard
from upcard.engine.record import Record
from upcard.engine.view import TableView
from upcard.rules.bots import is_bot
from upcard.rules.hand import Move
from upcard.solver.analysis import best_chart, edge

_edge = cache(edge)


def review(records: Iterable[tuple[int, Record]], standard: Standard, player: str | None = None) -> Review:
    def counts(name: str) -> bool:
        return not is_bot(name) and (player is None or name.casefold() == player.casefold())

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


def round_hints(record: Record, standard: Standard) -> list[Hint]:
    """One for each of the round's decisions."""
    return [hint_for(view, standard) for view, _ in record.decisions()]


def _mistakes(
    decisions: list[tuple[TableView, Move]], standard: Standard
) -> Iterator[tuple[TableView, Move, Hint]]:
    for view, move in decisions:
        if is_bot(view.seat.name):
            continue
        if standard is Standard.CARDS or move is not best_chart(view.rules).move(view):
            hint = hint_for(view, standard)
            if hint.cost(move):
                yield view, move, hint
