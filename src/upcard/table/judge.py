"""Marks a match's moves for its scoreboard, without making the game wait."""

from collections import deque
from typing import NamedTuple

from upcard.background import Job
from upcard.coach import jobs
from upcard.coach.model import Hint, Standard
from upcard.codec import Json
from upcard.engine import Record, Table, TableView
from upcard.engine.codec import decode_record, encode_record
from upcard.engine.table import snapshot
from upcard.rules import Move, Rules
from upcard.solver import cached
from upcard.strategy.chart import Chart
from upcard.table.match import Match

# Only a program outruns the coach by this many. The oldest are then marked by the chart alone.
MOST_UNMARKED = 100


class UnmarkedMove(NamedTuple):
    """A move that waits for the coach. `saved` is its round, up to and including that move."""

    view: TableView
    move: Move
    saved: Json


class Judge:
    """The chart's move is right. So is another, if the coach finds that the cards left make it no worse."""

    def __init__(self, rules: Rules, match: Match) -> None:
        self._rules, self._match = rules, match
        self._charting = cached.chart_and_edge.job(rules)
        self._unmarked = deque[UnmarkedMove]()
        self._asking: Job[Hint] | None = None

    @property
    def is_thinking(self) -> bool:
        return bool(self._unmarked)

    def saw(self, asked: TableView, move: Move, table: Table) -> None:
        """Take note of the move just made at this table."""
        if self._is_by_the_chart(asked, move):
            self._mark(asked, True)
            return
        record = snapshot(table).round
        assert record
        self._unmarked.append(UnmarkedMove(asked, move, encode_record(record)))
        if len(self._unmarked) > MOST_UNMARKED:
            self._settle_oldest(None)

    def catch_up(self) -> bool:
        """Says whether a move has been marked. It asks one thing at a time, so that hints wait little."""
        answer = self._asking if self._asking and self._asking.done() else None
        if answer:
            self._settle_oldest(None if answer.exception() else answer.result())
        if self._unmarked and not self._asking:
            self._asking = jobs.hint(self._unmarked[0].view, Standard.CHART)
        return answer is not None

    def encode(self) -> list[Json]:
        return [move.saved for move in self._unmarked]

    def restore(self, saved: list[Json]) -> None:
        for written in saved:
            record: Record = decode_record(self._rules, written)
            self._unmarked.append(UnmarkedMove(*record.decisions()[-1], written))

    @property
    def _chart(self) -> Chart | None:
        return (
            self._charting.result().chart
            if self._charting.done() and not self._charting.exception()
            else None
        )

    def _is_by_the_chart(self, asked: TableView, move: Move) -> bool:
        return self._chart is not None and self._chart.move(asked) is move

    def _settle_oldest(self, hint: Hint | None) -> None:
        view, move, _ = self._unmarked.popleft()
        if self._asking:
            self._asking.cancel()
        self._asking = None
        if hint:
            self._mark(view, not hint.cost(move))
        elif self._chart:
            self._mark(view, self._is_by_the_chart(view, move))

    def _mark(self, asked: TableView, is_right: bool) -> None:
        score = self._match.score(asked.seat.name)
        score.decisions += 1
        score.right += is_right
