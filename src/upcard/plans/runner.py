"""Deals a plan's shoes on the simulator, and keeps what happened at each count and each cut."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from math import sqrt

from upcard.plans.samples import FEWEST_ROUNDS, Sample
from upcard.rules import Rules
from upcard.sim.arrays import compile_scenario
from upcard.sim.fitting import CountTable, Floats
from upcard.sim.runner import running_totals
from upcard.sim.scenario import Scenario, cut_of
from upcard.sim.tally import Tally, count_rows
from upcard.solver import cached
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import COUNTS
from upcard.threads import thread_count, thread_pool


@dataclass(frozen=True)
class Run:
    """The shoes dealt so far."""

    plan: Plan
    cuts: tuple[int, ...]
    tally: Tally

    @cached_property
    def sample(self) -> Sample:
        """At the plan's own cut."""
        return self.at(self.plan.rules)

    def at(self, rules: Rules) -> Sample:
        tally = self.tally
        by_count = tally.by_count if tally.by_cut is None else tally.by_cut[self.cuts.index(cut_of(rules))]
        table = CountTable.of(count_rows(by_count, COUNTS), lambda count: self.plan.step_at(count).hands)
        rounds = max(1, int(by_count[..., 0].sum()))
        return Sample(table, rounds, (tally.se or 0) / (tally.sd or 1) * sqrt(tally.rounds / rounds))


@dataclass(frozen=True)
class PlanRunner:
    """Each `stream` of a seed is other shoes. They are dealt to the deepest of any `cuts`."""

    seed: int
    jobs: int
    cuts: tuple[int, ...] = ()

    @classmethod
    def of(cls, seed: int, jobs: int | None) -> "PlanRunner":
        return cls(seed, thread_count(jobs))

    def for_cuts(self, tables: Sequence[Rules]) -> "PlanRunner":
        return replace(self, cuts=tuple(sorted(set(map(cut_of, tables)))))

    def deal(self, plan: Plan, stream: int, hands: int, on_share: Callable[[float], None]) -> Run:
        rounds = _rounds(plan, hands)
        with closing(self._dealing(plan, stream, rounds)) as so_far:
            for run in so_far:
                on_share(run.tally.rounds / rounds)
        return run

    def deal_until_precise(
        self,
        plan: Plan,
        stream: int,
        most_hands: int,
        on_share: Callable[[float], None],
        ramps: Sequence[Floats],
    ) -> list[Run]:
        """For each ramp, the rounds up to where its win was precise, so that none depends on the others."""
        most, found = _rounds(plan, most_hands), dict[int, Run]()
        with closing(self._dealing(plan, stream, most)) as so_far:
            for run in so_far:
                shares = [run.sample.rounds / run.sample.rounds_for_precision(bets) for bets in ramps]
                on_share(min(1, max(min(shares), run.tally.rounds / most)))
                for place, share in enumerate(shares):
                    if share >= 1:
                        found.setdefault(place, run)
                if len(found) == len(ramps):
                    break
        return [found.get(place, run) for place in range(len(ramps))]

    def _dealing(self, plan: Plan, stream: int, most: int) -> Generator[Run, None, None]:
        # The cut is kept out of the rules, so that all cuts share a chart and the tables made from it.
        uncut = replace(plan, rules=plan.rules.replace(reshuffle_at=None))
        cuts = self.cuts or (cut_of(plan.rules),)
        scenario = replace(Scenario.of_plan(uncut, cached.best_chart(uncut.rules)), cuts=cuts)
        compile_scenario(scenario)  # Once, and not in every thread.
        # The streams lie above any seed that a person would give the simulator.
        seed = self.seed % 2**96 + (1 + stream << 96)
        with (
            thread_pool(self.jobs) as executor,
            closing(running_totals(scenario, most, seed, executor, self.jobs)) as totals,
        ):
            yield from (Run(plan, cuts, tally) for tally in totals)


def _rounds(plan: Plan, hands: int) -> int:
    return max(FEWEST_ROUNDS, hands // plan.seats)
