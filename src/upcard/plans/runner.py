"""Deals a plan's shoes on the simulator, and keeps what happened at each count."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from upcard.sim.arrays import compile_scenario
from upcard.sim.fitting import CountTable, Floats
from upcard.sim.risk import ERRORS_IN_A_MARGIN
from upcard.sim.runner import running_totals
from upcard.sim.scenario import Scenario
from upcard.solver import cached
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import COUNTS
from upcard.threads import thread_count, thread_pool

# The 95% interval that a plan's win is scored to, as a share of the win.
PRECISION = 0.03
FEWEST_ROUNDS = 10**6


class Sample(NamedTuple):
    """A table by count scores any bets on the shoes dealt, since a bet's size changes no card."""

    table: CountTable
    rounds: int
    # The standard error of the win, over the standard deviation of a round.
    error_for_a_deviation: float

    def margin(self, bets: Floats) -> float:
        """Half of the 95% interval of a round's win."""
        return ERRORS_IN_A_MARGIN * self.error_for_a_deviation * self.table.result(bets)[1]

    def rounds_for_precision(self, bets: Floats) -> float:
        win, margin = self.table.result(bets)[0], self.margin(bets)
        return max(FEWEST_ROUNDS, self.rounds * (margin / PRECISION / win) ** 2) if win and margin else inf


@dataclass(frozen=True)
class PlanRunner:
    """Each `stream` of a seed is other shoes."""

    seed: int
    jobs: int

    @classmethod
    def of(cls, seed: int, jobs: int | None) -> "PlanRunner":
        return cls(seed, thread_count(jobs))

    def deal(self, plan: Plan, stream: int, hands: int, on_share: Callable[[float], None]) -> Sample:
        rounds = _rounds(plan, hands)
        with closing(self._dealing(plan, stream, rounds)) as so_far:
            for sample in so_far:
                on_share(sample.rounds / rounds)
        return sample

    def deal_until_precise(
        self,
        plan: Plan,
        stream: int,
        most_hands: int,
        on_share: Callable[[float], None],
        ramps: Sequence[Floats],
    ) -> list[Sample]:
        """For each ramp, the rounds up to where its win was precise, so that none depends on the others."""
        most, found = _rounds(plan, most_hands), dict[int, Sample]()
        with closing(self._dealing(plan, stream, most)) as so_far:
            for sample in so_far:
                wanted = [min(most, sample.rounds_for_precision(bets)) for bets in ramps]
                on_share(min(1, sample.rounds / max(wanted)))
                for place, rounds in enumerate(wanted):
                    if sample.rounds >= rounds:
                        found.setdefault(place, sample)
                if len(found) == len(ramps):
                    break
        return [found[place] for place in range(len(ramps))]

    def _dealing(self, plan: Plan, stream: int, most: int) -> Generator[Sample, None, None]:
        scenario = Scenario.of_plan(plan, cached.best_chart(plan.rules))
        compile_scenario(scenario)  # Once, and not in every thread.
        # The streams lie above any seed that a person would give the simulator.
        seed = self.seed % 2**96 + (1 + stream << 96)
        with (
            thread_pool(self.jobs) as executor,
            closing(running_totals(scenario, most, seed, executor, self.jobs)) as totals,
        ):
            for tally in totals:
                table = CountTable.of(tally.rows(COUNTS), lambda count: plan.step_at(count).hands)
                yield Sample(table, tally.rounds, (tally.se or 0) / (tally.sd or 1))


def bets_by_count(plan: Plan) -> Floats:
    return np.array([plan.step_at(count).bet for count in COUNTS], float)


def _rounds(plan: Plan, hands: int) -> int:
    return max(FEWEST_ROUNDS, hands // plan.seats)
