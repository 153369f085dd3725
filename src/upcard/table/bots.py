"""Computer players. They bet flat and play the chart, and nobody ever waits for one."""

import time
from enum import StrEnum

from upcard.background import Job
from upcard.codec import Json
from upcard.engine import SeatView, Step, Table, TableView, events, is_bot, people
from upcard.rules import Rules
from upcard.solver import cached
from upcard.strategy.chart import Chart
from upcard.table import pacing
from upcard.table.betting import Wager, main_limits

MOVE_SECONDS = 0.6
# How long a coach that has stopped is left before it is asked again.
RETRY_SECONDS = 30


class Pace(StrEnum):
    SLOW = "slow"
    USUAL = "usual"
    FAST = "fast"
    INSTANT = "instant"


_SLOWNESS = {Pace.SLOW: 2.0, Pace.USUAL: 1.0, Pace.FAST: 0.4, Pace.INSTANT: 0.0}


def _is_a_bots(step: Step) -> bool:
    player = getattr(step.event, "player", None)
    return any(seat.name == player and is_bot(seat) for seat in step.view.seats)


def may_answer_during(step: Step, waiting: TableView) -> bool:
    """Whether this is a bot's step, with the hand that the table is `waiting` on already in full view."""
    if waiting.turn is None or not waiting.moves or not _is_a_bots(step):
        return False
    return step.view.dealer == waiting.dealer and step.view.seats[waiting.turn].hands == waiting.seat.hands


class Bots:
    """Acts for every bot at one table. Until the coach has found the chart, they sit rounds out."""

    def __init__(self, rules: Rules, chart: Chart | None = None) -> None:
        self.pace = Pace.USUAL
        self._rules = rules
        self._chart = chart
        self._job: Job[cached.ChartAndEdge] | None = None
        self._retry_at = 0.0

    def learn(self) -> bool:
        """Whether they know the chart. If not, this asks for it."""
        if self._chart is None and time.monotonic() >= self._retry_at:
            job = self._job = self._job or cached.chart_and_edge.job(self._rules)
            if job.done():
                self._job, self._retry_at = None, time.monotonic() + RETRY_SECONDS
                self._chart = None if job.exception() else job.result().chart
        return self._chart is not None

    def place_bets(self, table: Table) -> None:
        """Between rounds, while some person has still to bet, so that this never starts the deal."""
        view = table.view
        if view.in_round or all(seat.next_bet is not None for seat in people(view.seats)):
            return
        for place, seat in enumerate(view.seats):
            if is_bot(seat):
                if seat.is_broke:
                    table.restake(seat.name)
                self._choose(table, table.view.seats[place])

    def play(self, table: Table) -> list[Step]:
        """Their moves, up to a person's turn or the end of the round."""
        steps = []
        while (view := table.view).moves and is_bot(view.seat):
            assert self._chart, "A bot is dealt in only once it has the chart."
            steps += table.play(self._chart.move(view))
        return steps

    def move_seconds(self, step: Step) -> float:
        """For how long a bot's move is shown. Any other step gets no time."""
        is_theirs = isinstance(step.event, events.Moved) and _is_a_bots(step)
        return MOVE_SECONDS * _SLOWNESS[self.pace] if is_theirs else 0.0

    def pause_after(self, step: Step) -> float:
        """Seconds for which an animation holds any step, a bot's own being at their pace."""
        if not _is_a_bots(step):
            return pacing.pause_after(step)
        if isinstance(step.event, events.Moved):
            return self.move_seconds(step)
        is_opening_deal = len(step.view.dealer) < 2
        return pacing.pause_after(step) * (1 if is_opening_deal else _SLOWNESS[self.pace])

    def encode(self, table: Table) -> Json:
        """What to save beside the table. In mid-round that includes the chart, which the cache may lose."""
        view, saved = table.view, dict[str, object]()
        if self.pace is not Pace.USUAL:
            saved["bot_pace"] = self.pace
        if self._chart and view.in_round and any(map(is_bot, view.seats)):
            saved["bot_chart"] = self._chart.to_dict()
        return saved

    def restore(self, saved: Json) -> None:
        self.pace = Pace(saved.get("bot_pace", Pace.USUAL))
        if "bot_chart" in saved and self._chart is None:
            self._chart = Chart.from_dict(saved["bot_chart"])

    def _choose(self, table: Table, seat: SeatView) -> None:
        bet = main_limits(self._rules, seat, Wager(0)).suggested if self.learn() else 0
        if seat.next_bet == bet:
            return
        if seat.next_bet is not None:
            table.withdraw_bet(seat.name)
        if bet:
            table.bet(bet, seat.name)
        else:
            table.sit_out(seat.name)
