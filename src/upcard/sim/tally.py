"""Plays one chunk of rounds, and adds chunks up. All the sums have a fixed size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

import numpy as np
from numpy.typing import NDArray

from upcard.rules.compiled import BET
from upcard.sim import lanes
from upcard.sim.generator import streams
from upcard.sim.layout import LANES
from upcard.sim.scenario import Scenario
from upcard.sim.tables import compile_scenario

Sums = NDArray[np.float64]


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
    """Sums over rounds, from which every figure follows.

    `by_count` has a row for each count: rounds, tenths won on a unit bet, their squares, and units bet.

    A batch is a run of shoes. Batches are independent where rounds are not, so the error comes from
    the sums in `by_batch`: of the net, its square, net times rounds, and rounds squared.
    """

    by_count: Sums
    by_batch: Sums
    nets_squared: float

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.by_count + other.by_count,
            self.by_batch + other.by_batch,
            self.nets_squared + other.nets_squared,
        )

    @property
    def rounds(self) -> int:
        return int(self.by_count[:, 0].sum())

    @property
    def batches(self) -> float:
        """How many batches of one size would give as sound an error."""
        return float(self.rounds**2 / self.by_batch[3])

    @property
    def ev(self) -> float:
        return float(self.by_batch[0] / self.rounds)

    @property
    def sd(self) -> float:
        return sqrt(max(0.0, self.nets_squared / self.rounds - self.ev**2))

    @property
    def se(self) -> float | None:
        """The standard error of `ev`, which takes two batches at least."""
        if self.batches < 2:
            return None
        _, net_squared, net_by_rounds, rounds_squared = self.by_batch
        scatter = net_squared - 2 * self.ev * net_by_rounds + self.ev**2 * rounds_squared
        return sqrt(max(0.0, scatter) * self.batches / (self.batches - 1)) / self.rounds

    def rows(self, counts: range) -> tuple[CountRow, ...]:
        rows = []
        for count, (rounds, tenths, squares, staked) in zip(counts, self.by_count.tolist(), strict=True):
            if rounds:
                edge = tenths / rounds / BET
                sd = sqrt(max(0.0, squares / rounds / BET**2 - edge**2))
                # Rounding undoes what adding up a bet such as 0.1 has done to it.
                rows.append(CountRow(count, rounds / self.rounds, round(staked / rounds, 8), edge, sd))
        return tuple(rows)


def batch_sums(nets: Sequence[float], sizes: Sequence[int]) -> Sums:
    terms = [(net, net * net, net * size, size * size) for net, size in zip(nets, sizes, strict=True)]
    return np.array([sum(column) for column in zip(*terms, strict=True)], np.float64)


def play_chunk(scenario: Scenario, seed: int, number: int, rounds: int) -> Tally:
    """The same arguments give the same tally, in any thread or process. Each lane is a batch."""
    tables, units = compile_scenario(scenario), np.array(scenario.units)
    shares = [(rounds + lane) // LANES for lane in range(LANES)]
    played = lanes.play(tables, shares, streams(seed, number)).tally
    worth = np.arange(tables.results.size) + tables.results.worst
    # Whole tenths, summed before the bets weigh in, leave no rounding to differ between machines.
    tenths, results = played @ worth, played.sum(axis=0, dtype=np.int64)
    seen, squares = results.sum(axis=1), results @ worth**2
    nets = [fsum(lane * units) / BET for lane in tenths]
    by_count = np.stack([seen, tenths.sum(axis=0), squares, seen * units], axis=1)
    return Tally(by_count, batch_sums(nets, shares), fsum(squares * units**2) / BET**2)
