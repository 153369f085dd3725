"""The chart and the indices that the index drill asks about."""

from upcard.background import Job
from upcard.coach import jobs
from upcard.counting.drills import CountSetup
from upcard.errors import IllegalError
from upcard.strategy.chart import Chart
from upcard.strategy.index_set import IndexSet
from upcard.strategy.strategy import Strategy

INDICES_DRILLED = 18


class DrilledStrategy:
    def __init__(self, setup: CountSetup) -> None:
        self._setup = setup
        self._jobs: tuple[Job[tuple[Chart, float, float]], Job[IndexSet] | None] | None = None

    def found(self) -> Strategy | None:
        """None while the coach is at work. After an error, the next call starts the work again."""
        rules, keeping, indices = self._setup
        if indices == ():
            raise IllegalError("This plan has no indices. Choose another plan or another drill.")
        self._jobs = self._jobs or (
            jobs.chart_and_edge(rules),
            None if indices else jobs.index_set(rules, keeping),
        )
        chart, generated = self._jobs
        if not chart.done() or (generated and not generated.done()):
            return None
        self._jobs = None
        drilled = generated.result().top(INDICES_DRILLED) if generated else indices
        return Strategy(chart.result()[0], keeping, drilled or ())
