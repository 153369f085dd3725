"""Suggests a bet ramp from the edge at each count."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from upcard.sim.report import CountRow
from upcard.strategy.ramp import Ramp

# Rarer counts than this have edges too noisy to shape a ramp.
RARE = 0.002


class Suggestion(NamedTuple):
    """`bankroll` is the number of units at which this ramp is a full Kelly bet."""

    ramp: Ramp
    win_rate: float
    score: float
    bankroll: float


def kelly_ramp(rows: Sequence[CountRow], spread: int) -> Suggestion | None:
    """Whole bets from 1 to `spread`, in proportion to edge over variance, scaled for the best SCORE.

    Counts that were sat out stay so. None if no such ramp wins.
    """
    played = [row for row in rows if row.units]
    common = [row for row in played if row.frequency >= RARE and row.sd]
    if not common:
        return None
    shares = np.maximum.accumulate([row.edge / row.sd**2 for row in common])
    shares = np.interp([row.count for row in played], [row.count for row in common], shares)
    frequency, edge, sd = np.array([(row.frequency, row.edge, row.sd) for row in played]).T

    best = None
    for bankroll in np.geomspace(10, 1000 * spread, 200):
        units = np.clip(np.round(bankroll * shares), 1, spread)
        ev = float(frequency @ (units * edge))
        variance = float(frequency @ (units**2 * (sd**2 + edge**2))) - ev**2
        if ev > 0 and (best is None or 1e6 * ev**2 / variance > best.score):
            before = [1, *units[:-1]]
            steps = [
                (row.count, float(now))
                for row, now, last in zip(played, units, before, strict=True)
                if now != last
            ]
            best = Suggestion(Ramp(tuple(steps)), 100 * ev, 1e6 * ev**2 / variance, variance / ev)
    return best
