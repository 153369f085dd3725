"""The chart and the indices that the index drill asks about."""

from concurrent.futures import Future, wait
from functools import cache
from typing import Any

from upcard.app.counting.count_drills import CountSetup
from upcard.coach.background import Background, background
from upcard.coach.remembered_indices import recalled_index_set
from upcard.errors import IllegalError
from upcard.strategy.strategy import Strategy

INDICES_DRILLED = 18
# Indices take seconds to work out, and a table's hints must not queue behind them.
_index_worker = cache(Background)


class DrilledStrategy:
    def __init__(self, setup: CountSetup) -> None:
        self._setup = setup
        self._indices = setup.indices
        self._jobs: list[Future[Any]] = []

    def found(self, patience: float | None) -> Strategy | None:
        """None while the coach is at work. After an error, the next call starts the work again."""
        if self._setup.indices == ():
            raise IllegalError("This plan has no indices. Choose another plan or another drill.")
        self._jobs = self._jobs or self._start()
        if wait(self._jobs, patience).not_done:
            return None
        (charted, *generated), self._jobs = self._jobs, []
        indices = generated[0].result().top(INDICES_DRILLED) if self._indices is None else self._indices
        return Strategy(charted.result()[0], self._setup.keeping, indices)

    def _start(self) -> list[Future[Any]]:
        rules, keeping, _ = self._setup
        if self._indices is None and (known := recalled_index_set(rules, keeping)):
            self._indices = known.top(INDICES_DRILLED)
        jobs = [background().submit("chart_and_edge", rules)]
        if self._indices is None:
            jobs.append(_index_worker().submit("index_set", rules, keeping))
        return jobs
