"""Plays trips on every core. They are dealt in fixed batches, so the cores never change the result."""

import secrets
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import numpy as np

from upcard.coach import remembered
from upcard.planning.trips.kernel import COLUMNS, play_trips, terms_of
from upcard.planning.trips.request import TripRequest
from upcard.planning.trips.results import TripResults
from upcard.planning.trips.tally import TripTally
from upcard.rules.compiled import compile_rules
from upcard.sim.dealer import Felt
from upcard.sim.generator import streams
from upcard.sim.house import build_house, shoe_cards
from upcard.sim.layout import Ints, record
from upcard.sim.runner import thread_count
from upcard.sim.scenario import Scenario
from upcard.sim.shoe import Cursor, Shoe
from upcard.strategy.chart import Chart
from upcard.strategy.plan import Plan
from upcard.strategy.strategy import Strategy

ROUNDS_IN_A_BATCH, SMALLEST_BATCH, LARGEST_BATCH = 500_000, 25, 10_000

Progress = Callable[[str, float], None]


class Casino:
    """A request's table, ready to deal."""

    def __init__(self, request: TripRequest, chart: Chart) -> None:
        if isinstance(request.betting, Plan):
            scenario = Scenario.of_plan(request.betting, chart)
        else:
            scenario = Scenario(request.rules, Strategy(chart), request.seats)
        compiled = compile_rules(request.rules)
        self.house = build_house(scenario, compiled, can_run_short=True)
        self.terms = terms_of(request, scenario)
        self._cards, self._stop = shoe_cards(scenario, compiled), np.zeros(1, np.uint8)

    def shoe(self, seed: int, batch: int) -> Shoe:
        # NumPy takes no negative seed.
        return Shoe(self._cards.copy(), record(Cursor), streams(seed % 2**128, batch))

    def play(self, shoe: Shoe, trips: int) -> Ints:
        rows = np.zeros((trips, COLUMNS), np.int64)
        # The generator wraps round on purpose, which NumPy would warn of when nothing is compiled.
        with np.errstate(over="ignore"):
            play_trips(self.house, self.terms, shoe, record(Felt), rows, self._stop)
        return rows

    def batches(self, trips: int, seed: int, jobs: int) -> Generator[Ints, None, None]:
        """In order. Closing this stops every thread at once, even in the middle of a trip."""
        size = max(SMALLEST_BATCH, min(LARGEST_BATCH, ROUNDS_IN_A_BATCH // self.terms.rounds))
        self.play(self.shoe(0, 0), 0)  # Compile in this thread, where Ctrl-C is heard.
        with ThreadPoolExecutor(jobs) as executor:
            submitted = (
                executor.submit(self.play, self.shoe(seed, batch), min(size, trips - done))
                for batch, done in enumerate(range(0, trips, size))
            )
            try:
                waiting = deque(islice(submitted, 2 * jobs))
                while waiting:
                    yield waiting.popleft().result()
                    waiting.extend(islice(submitted, 1))
            finally:
                self._stop[0] = 1


def take_trips(
    request: TripRequest,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = lambda doing, share: None,
) -> TripResults:
    """Ctrl-C returns the trips finished so far: the very ones that asking for so few would give."""
    threads = thread_count(jobs)
    seed = secrets.randbits(32) if seed is None else seed
    progress("Setting up the table", 0)
    chart, chart_ev = _chart_and_its_worth(request)
    tally = TripTally(request)
    try:
        with closing(Casino(request, chart).batches(request.trips, seed, threads)) as batches:
            for rows in batches:
                tally.add(rows)
                progress("Playing trips", tally.trips / request.trips)
    except KeyboardInterrupt:
        if not tally.trips:
            raise
    return tally.results(seed, chart_ev)


def _chart_and_its_worth(request: TripRequest) -> tuple[Chart, float]:
    chart = request.chart or remembered.best_chart(request.rules)
    return chart, remembered.chart_ev(request.rules, chart)
