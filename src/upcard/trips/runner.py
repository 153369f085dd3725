"""Plays trips on every core. They are dealt in fixed batches, so the cores never change the result."""

import secrets
from collections.abc import Generator
from contextlib import closing
from functools import partial

import numpy as np

from upcard.background import Report
from upcard.kernels.binding import Int64s, UInt8s
from upcard.kernels.trips import COLUMNS, TripTerms, play_trips
from upcard.rules.compiled import BET
from upcard.sim.arrays import generator_states, set_up_table
from upcard.sim.scenario import Scenario
from upcard.solver import cached
from upcard.strategy.chart import Chart
from upcard.strategy.plan import Plan
from upcard.strategy.strategy import Strategy
from upcard.threads import results_in_order, thread_count, thread_pool
from upcard.trips.model import Progression, TripRequest, TripResults
from upcard.trips.tally import NO_GOAL, TripTally

ROUNDS_IN_A_BATCH, SMALLEST_BATCH, LARGEST_BATCH = 500_000, 25, 10_000


class TripRunner:
    """A request's table, ready to deal."""

    def __init__(self, request: TripRequest, chart: Chart) -> None:
        if isinstance(request.betting, Plan):
            scenario = Scenario.of_plan(request.betting, chart)
        else:
            scenario = Scenario(request.rules, Strategy(chart), request.seats)
        self.table = set_up_table(scenario, can_run_short=True)
        self.terms = terms_of(request, scenario)
        self._stop = np.zeros(1, np.uint8)

    def play(self, seed: int, batch: int, trips: int) -> tuple[Int64s, UInt8s]:
        """A row for each trip, and the kinds of card that the very last round dealt."""
        rows, cards = np.zeros((trips, COLUMNS), np.int64), np.empty_like(self.table.rules.shoe)
        [generator] = generator_states(seed, batch, 1)
        return rows, cards[: play_trips(self.table, self.terms, generator, self._stop, rows, cards)]

    def batches(self, trips: int, seed: int, jobs: int) -> Generator[Int64s, None, None]:
        """In order. Closing this stops every thread at once, even in the middle of a trip."""
        size = max(SMALLEST_BATCH, min(LARGEST_BATCH, ROUNDS_IN_A_BATCH // self.terms.rounds))
        starts = enumerate(range(0, trips, size))
        batches = (partial(self.play, seed, batch, min(size, trips - done)) for batch, done in starts)
        with (
            thread_pool(jobs) as executor,
            closing(results_in_order(executor, batches, jobs)) as played,
        ):
            try:
                yield from (rows for rows, _ in played)
            finally:
                self._stop[0] = 1


def take_trips(
    request: TripRequest,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Report = lambda doing, share: None,
) -> TripResults:
    """Ctrl-C returns the trips finished so far: the very ones that asking for so few would give."""
    threads = thread_count(jobs)
    seed = secrets.randbits(32) if seed is None else seed
    progress("Setting up the table", 0)
    chart, chart_ev = _chart_and_its_worth(request)
    tally = TripTally(request)
    try:
        with closing(TripRunner(request, chart).batches(request.trips, seed, threads)) as batches:
            for rows in batches:
                tally.add(rows)
                progress("Playing trips", tally.trips / request.trips)
    except KeyboardInterrupt:
        if not tally.trips:
            raise
    return tally.results(seed, chart_ev)


def terms_of(request: TripRequest, scenario: Scenario) -> TripTerms:
    rules, betting = request.rules, request.betting
    if isinstance(betting, Progression):
        bets = [[bet] * len(scenario.situations) for bet in betting.system.ladder(betting.bet, rules.max_bet)]
        next_rung = [betting.system.rungs_after(rung, len(bets)) for rung in range(len(bets))]
    else:
        bets = [[0 if watching else betting.step_at(count).bet for count, watching in scenario.situations]]
        next_rung = [(0, 0, 0)]
    return TripTerms(
        bets=np.array(bets, np.int64),
        next_rung=np.array(next_rung, np.int64),
        bankroll=request.bankroll * BET,
        goal=NO_GOAL if request.goal is None else request.goal * BET,
        rounds=request.rounds,
        min_bet=rules.min_bet,
        max_bet=rules.max_bet,
    )


def _chart_and_its_worth(request: TripRequest) -> tuple[Chart, float]:
    chart = request.chart or cached.best_chart(request.rules)
    return chart, cached.chart_ev(request.rules, chart)
