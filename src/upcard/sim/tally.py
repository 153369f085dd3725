"""Plays one chunk of rounds, and adds chunks up. All the sums have a fixed size."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from upcard.sim import lanes
from upcard.sim.generator import streams
from upcard.sim.layout import EVEN, LANES, RESULTS, Ints
from upcard.sim.scenario import Scenario
from upcard.sim.tables import compile_scenario

# What each result slot is worth, in opening bets.
WORTH = (np.arange(RESULTS) - EVEN) / 10


@dataclass(frozen=True)
class CountRow:
    """The rounds that began at one count. `edge` and `sd` are per unit bet."""

    count: int
    frequency: float
    units: float
    edge: float
    sd: float


@dataclass(frozen=True)
class Tally:
    """`results` counts rounds by count and result.

    A batch is one lane's run of shoes. Batches are independent where rounds are not, so the error
    comes from these sums over them: of the net, its square, net times rounds, and rounds squared.
    """

    results: Ints
    sums: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)

    def __add__(self, other: "Tally") -> "Tally":
        sums = tuple(mine + theirs for mine, theirs in zip(self.sums, other.sums, strict=True))
        return Tally(self.results + other.results, sums)

    @property
    def rounds(self) -> int:
        return int(self.results.sum())

    @property
    def batches(self) -> float:
        """How many batches of one size would give as sound an error."""
        return self.rounds**2 / self.sums[3]

    @property
    def ev(self) -> float:
        return self.sums[0] / self.rounds

    @property
    def se(self) -> float | None:
        """The standard error of `ev`, which takes two batches at least."""
        if self.batches < 2:
            return None
        _, net_squared, net_by_rounds, rounds_squared = self.sums
        scatter = net_squared - 2 * self.ev * net_by_rounds + self.ev**2 * rounds_squared
        return sqrt(max(0.0, scatter) * self.batches / (self.batches - 1)) / self.rounds


def play_chunk(scenario: Scenario, seed: int, number: int, rounds: int) -> Tally:
    """The same arguments give the same tally, in any thread or process."""
    shares = [(rounds + lane) // LANES for lane in range(LANES)]
    by_lane = lanes.play(compile_scenario(scenario), shares, streams(seed, number)).tally
    # Whole tenths, summed before the bets weigh in, leave no rounding to differ between machines.
    tenths = (by_lane * (np.arange(RESULTS) - EVEN)).sum(axis=2).tolist()
    units = scenario.units
    nets = [sum(bet * won for bet, won in zip(units, lane, strict=True)) / 10 for lane in tenths]
    sums = (
        sum(nets),
        sum(net * net for net in nets),
        sum(net * share for net, share in zip(nets, shares, strict=True)),
        float(sum(share * share for share in shares)),
    )
    return Tally(by_lane.sum(axis=0, dtype=np.int64), sums)
