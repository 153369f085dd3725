"""What a simulation found, in the figures that players use."""

from dataclasses import dataclass
from math import exp, sqrt
from statistics import NormalDist

import numpy as np

from upcard.sim.scenario import Scenario
from upcard.sim.tally import WORTH, Tally


@dataclass(frozen=True)
class CountRow:
    """The rounds that began at one count. `edge` and `sd` are per unit bet."""

    count: int
    frequency: float
    units: float
    edge: float
    sd: float


@dataclass(frozen=True)
class Simulation:
    """`ev`, `se`, `sd` and the 95% `interval` are in betting units a round, rounds sat out included.

    `se` and `interval` are None for a single round. `interrupted` says that Ctrl-C ended the run.
    """

    rounds: int
    ev: float
    se: float | None
    sd: float
    interval: tuple[float, float] | None
    average_bet: float
    by_count: tuple[CountRow, ...]
    seed: int
    rounds_per_second: float
    interrupted: bool

    @property
    def edge(self) -> float | None:
        """The result per unit of opening bet."""
        return self.ev / self.average_bet if self.average_bet else None

    @property
    def win_rate(self) -> float:
        """Units won per 100 rounds."""
        return 100 * self.ev

    @property
    def n0(self) -> float | None:
        """Rounds until the expected win equals one standard deviation; None for a losing game."""
        return (self.sd / self.ev) ** 2 if self.ev > 0 and self.sd else None

    @property
    def score(self) -> float | None:
        """The win per 100 rounds from a bankroll of 10,000 bet at full Kelly; None for a losing game."""
        return 1e6 / self.n0 if self.n0 else None

    def risk_of_ruin(self, bankroll: float) -> float:
        """The chance of ever losing this many units, playing on for ever with the same bets."""
        if self.ev > 0 and self.sd:
            return exp(-2 * self.ev * bankroll / self.sd**2)
        return float(self.ev < 0 or self.sd > 0)


def summarise(scenario: Scenario, tally: Tally, seed: int, seconds: float, interrupted: bool) -> Simulation:
    rounds, rows = tally.rounds, []
    for count, units, results in zip(scenario.counts, scenario.units, tally.results, strict=True):
        if seen := int(results.sum()):
            edge = float(np.sum(results * WORTH)) / seen
            rows.append(
                CountRow(
                    count, seen / rounds, units, edge, sqrt(np.sum(results * (WORTH - edge) ** 2) / seen)
                )
            )
    mean_square = sum(row.frequency * row.units**2 * (row.sd**2 + row.edge**2) for row in rows)
    ev, se = tally.ev, tally.se
    margin = None if se is None else se * _student_975(tally.batches - 1)
    return Simulation(
        rounds=rounds,
        ev=ev,
        se=se,
        sd=sqrt(max(0.0, mean_square - ev**2)),
        interval=None if margin is None else (ev - margin, ev + margin),
        average_bet=sum(row.frequency * row.units for row in rows),
        by_count=tuple(rows) if scenario.counting else (),
        seed=seed,
        rounds_per_second=rounds / seconds,
        interrupted=interrupted,
    )


def _student_975(freedom: int) -> float:
    """Student's t for a 95% interval, by its series about the normal: within 0.3% from 7 degrees up."""
    z = NormalDist().inv_cdf(0.975)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
