"""Plays one chunk of rounds, and adds chunks up. All the sums have a fixed size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, sqrt

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import simulator
from upcard.rules.compiled import BET
from upcard.sim.arrays import compile_scenario, depth_bands, generator_states
from upcard.sim.scenario import Scenario

Sums = NDArray[np.float64]
BATCHES_IN_A_CHUNK = 8


@dataclass(frozen=True)
class CountRow:
    """The rounds that began at one count. A share of them were `played`, with so many `hands`.

    `units` is the mean bet over all of those rounds and hands. `edge` and `sd` are per unit bet: of the
    rounds played, or where there were none, of the stand-in's.
    """

    count: int
    frequency: float
    units: float
    edge: float
    sd: float
    hands: int = 1
    played: float = 1.0


@dataclass(frozen=True)
class Tally:
    """Sums over rounds, from which every figure follows.

    `by_count` has two rows for each count, of the rounds played and of those sat out or watched: rounds,
    tenths won on a bet of 1 a hand, their squares, hands, and units bet. A scenario with several `cuts`
    has the same in `by_cut` for each of them.

    A batch is a run of shoes. Batches are independent where rounds are not, so the error comes from
    the sums in `by_batch`: of the net, its square, net times rounds, and rounds squared.
    """

    by_count: Sums
    by_batch: Sums
    nets_squared: float
    by_cut: Sums | None = None

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.by_count + other.by_count,
            self.by_batch + other.by_batch,
            self.nets_squared + other.nets_squared,
            None if self.by_cut is None or other.by_cut is None else self.by_cut + other.by_cut,
        )

    @property
    def rounds(self) -> int:
        return int(self.by_count[..., 0].sum())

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
        return count_rows(self.by_count, counts)


def count_rows(by_count: Sums, counts: range) -> tuple[CountRow, ...]:
    rows, all_rounds = [], int(by_count[..., 0].sum())
    for count, (played, sat_out) in zip(counts, by_count.tolist(), strict=True):
        if met := played[0] + sat_out[0]:
            rounds, tenths, squares, hands, staked = played if played[0] else sat_out
            bet = BET * hands / rounds
            edge = tenths / rounds / bet
            sd = sqrt(max(0.0, squares / rounds / bet**2 - edge**2))
            # Rounding undoes what adding up a bet such as 0.1 has done to it.
            units, share = round(staked / met, 8), played[0] / met
            rows.append(CountRow(count, met / all_rounds, units, edge, sd, int(hands / rounds), share))
    return tuple(rows)


def batch_sums(nets: Sequence[float], sizes: Sequence[int]) -> Sums:
    terms = [(net, net * net, net * size, size * size) for net, size in zip(nets, sizes, strict=True)]
    return np.array([sum(column) for column in zip(*terms, strict=True)], np.float64)


def play_chunk(scenario: Scenario, seed: int, number: int, rounds: int) -> Tally:
    """The same arguments give the same tally, in any thread or process."""
    shares = [(rounds + batch) // BATCHES_IN_A_CHUNK for batch in range(BATCHES_IN_A_CHUNK)]
    batches, units = _play_batches(scenario, seed, number, shares), np.array(scenario.units)
    # Whole tenths, summed before the bets weigh in, leave no rounding to differ between machines.
    nets = [fsum((batch[:, 1] * units).tolist()) / BET for batch in batches.sum(axis=1)]
    up_to_each_cut = batches.sum(axis=0).cumsum(axis=0)
    by_cut = _by_count(scenario, up_to_each_cut)
    nets_squared = fsum(up_to_each_cut[-1, :, 2] * units**2) / BET**2
    return Tally(by_cut[-1], batch_sums(nets, shares), nets_squared, by_cut if scenario.bands > 1 else None)


def _by_count(scenario: Scenario, by_situation: NDArray[np.int64]) -> Sums:
    """For each cut, the kernel's sums as `Tally.by_count` has them."""
    units, hands = np.array(scenario.units), np.array(scenario.hands)
    seen, tenths, squares = by_situation.transpose(2, 0, 1)
    sums = np.stack([seen, tenths, squares, seen * hands, seen * hands * units], axis=-1)
    played_or_not = np.stack([units > 0, units == 0], axis=-1)[..., None] * sums[:, :, None, :]
    # Each count has two situations.
    return np.asarray(played_or_not[:, ::2] + played_or_not[:, 1::2])


def _play_batches(scenario: Scenario, seed: int, chunk: int, shares: list[int]) -> NDArray[np.int64]:
    """By batch, band of depth and situation: rounds, tenths won on a bet of 1 a hand, and their squares."""
    (table, walks), bands = compile_scenario(scenario), depth_bands(scenario)
    seeds = np.split(generator_states(seed, chunk, len(shares) * simulator.GENERATORS), len(shares))
    sums = np.zeros((len(shares), scenario.bands, table.seating.situations, simulator.SUMS), np.int64)
    workspace = np.empty(simulator.WORKSPACE_WORDS, np.uint64)
    no_audit = np.empty((0, simulator.AUDIT_WIDTH), np.int32)
    for batch, rounds in enumerate(shares):
        simulator.play_batch(
            table, walks, seeds[batch], rounds, False, bands, workspace, sums[batch], no_audit
        )
    return sums
