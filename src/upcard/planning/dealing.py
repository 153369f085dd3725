"""Deals a plan's shoes on the simulator, and keeps what happened at each count."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from upcard.coach import remembered
from upcard.planning.risk import ERRORS_IN_A_MARGIN
from upcard.sim.fitting import CountTable, Floats
from upcard.sim.runner import running_totals, thread_count
from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally, play_chunk
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import COUNTS, MAX_COUNT

# The 95% interval that a plan's win is scored to, as a share of the win.
PRECISION = 0.03
FEWEST_ROUNDS = 10**6


class Dealt(NamedTuple):
    """A table by count scores any bets on the shoes dealt, since a bet's size changes no card."""

    table: CountTable
    rounds: int
    # The standard error of the win, over the standard deviation of a round.
    error_for_a_deviation: float


@dataclass(frozen=True)
class Dealer:
    """Each `stream` of a seed is other shoes."""

    seed: int
    jobs: int

    @classmethod
    def of(cls, seed: int, jobs: int | None) -> "Dealer":
        return cls(seed, thread_count(jobs))

    def deal(
        self,
        plan: Plan,
        stream: int,
        most_hands: int,
        on_share: Callable[[float], None],
        *,
        until_precise: bool = False,
    ) -> Dealt:
        scenario = Scenario.of_plan(plan, remembered.best_chart(plan.rules))
        most = max(FEWEST_ROUNDS, most_hands // plan.seats)
        play_chunk(scenario, 0, 0, 1)  # Build the tables once, not in every thread.
        # The streams lie above any seed that a person would give the simulator.
        seed = self.seed % 2**96 + (1 + stream << 96)
        with (
            ThreadPoolExecutor(self.jobs) as executor,
            closing(running_totals(scenario, most, seed, executor, self.jobs)) as totals,
        ):
            for tally in totals:
                wanted = min(most, _rounds_for_precision(tally)) if until_precise else most
                on_share(min(1, tally.rounds / wanted))
                if tally.rounds >= wanted:
                    break
        return Dealt(_table(plan, tally), tally.rounds, (tally.se or 0) / (tally.sd or 1))


def bets_by_count(plan: Plan) -> Floats:
    return np.array([plan.step_at(count).bet for count in COUNTS], float)


def _rounds_for_precision(tally: Tally) -> float:
    if not (tally.se and tally.ev):
        return float("inf")
    return max(FEWEST_ROUNDS, tally.rounds * (ERRORS_IN_A_MARGIN * tally.se / PRECISION / tally.ev) ** 2)


def _table(plan: Plan, tally: Tally) -> CountTable:
    hands = np.array([plan.step_at(count).hands for count in COUNTS])
    played, won, squares = np.zeros((3, len(COUNTS)))
    for row in tally.rows(COUNTS):
        place = row.count + MAX_COUNT
        played[place] = row.frequency * row.played
        won[place] = played[place] * row.hands * row.edge
        squares[place] = played[place] * row.hands**2 * (row.sd**2 + row.edge**2)
    return CountTable(played, hands, won, squares)
