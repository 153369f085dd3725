"""Goes over past rounds: what was right, what it cost, and how much was luck."""

from collections.abc import Iterable, Mapping
from functools import cache

from upcard.coach.advice import priced
from upcard.coach.model import Standard
from upcard.counting.model import GradedRound, Skill, situation_of
from upcard.counting.plan_review import PlanReviewer
from upcard.engine import Record, is_bot
from upcard.engine.seat import Seat, Seated
from upcard.review.model import Habit, Review
from upcard.rules import Move
from upcard.solver.analysis import best_chart, edge
from upcard.strategy.plan import Plan

_edge = cache(edge)


def review(
    records: Iterable[tuple[int, Record]],
    standard: Standard,
    player: str | None = None,
    graded: Mapping[int, GradedRound] | None = None,
) -> Review:
    """A round that is among those `graded`, by its number, is judged by its plan and not by the standard."""
    reviewer, graded = _Reviewer(standard, player), graded or {}
    for number, record in records:
        if number in graded:
            reviewer.add_graded(number, graded[number])
        else:
            reviewer.add(number, record)
    return reviewer.findings()


class _Reviewer:
    def __init__(self, standard: Standard, player: str | None) -> None:
        self._standard, self._player = standard, player and player.casefold()
        self._found = Review()
        self._habits: dict[tuple[str, Move, Move], Habit] = {}
        # The one met last comes last.
        self._plans: dict[tuple[Plan, str], PlanReviewer] = {}

    def add(self, number: int, record: Record) -> None:
        seats = [seat for seat in record.replay().seats if self._is_reviewed(seat.entry)]
        self._add_result(record, seats)
        if record.forfeited:
            return
        table, by_chart = _edge(record.rules), self._standard is Standard.CHART
        for seat in seats:
            self._found.expected += (table.basic_ev if by_chart else table.ev) * seat.entry.bet
        for view, move in record.decisions():
            if self._is_reviewed(view.seat):
                self._found.decisions += 1
                if not (by_chart and move is best_chart(view.rules).move(view)):
                    hint = priced(view, self._standard)
                    if cost := hint.cost(move):
                        self._habit(hint.situation, move, hint.advised).add(cost, number)

    def add_graded(self, number: int, graded: GradedRound) -> None:
        key = (graded.plan, graded.player)
        self._plans[key] = reviewer = self._plans.pop(key, None) or PlanReviewer(*key)
        if graded.entries:
            seats = graded.record.replay().seats
            self._add_result(graded.record, [seat for seat in seats if not is_bot(seat.entry)])
        self._found.expected += reviewer.review_bet(number, graded)
        for mark, cost in reviewer.review_plays(graded):
            self._found.decisions += 1
            if mark.charge is Skill.PLAYING:
                self._habit(situation_of(mark.view), mark.move, mark.planned).add(cost, number)

    def findings(self) -> Review:
        self._found.habits = sorted(self._habits.values(), key=lambda habit: -habit.cost)
        self._found.plans = [reviewer.findings() for reviewer in reversed(self._plans.values())]
        return self._found

    def _add_result(self, record: Record, seats: list[Seat]) -> None:
        found, net = self._found, sum(seat.net for seat in seats)
        found.rounds += 1
        found.net += net
        if record.forfeited:
            found.abandoned += net
            return
        for side in (side for seat in seats for side in seat.side_bets):
            found.side_staked += side.bet
            found.side_net += side.net
            found.side_expected += _edge(record.rules).side_bets[side.name] * side.bet

    def _is_reviewed(self, seat: Seated) -> bool:
        return not is_bot(seat) and self._player in (None, (seat.owner or seat.name).casefold())

    def _habit(self, situation: str, move: Move, advised: Move) -> Habit:
        return self._habits.setdefault((situation, move, advised), Habit(situation, move, advised))
