"""Suggests a bet ramp from the edge at each count, when a run is long enough to support one."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

import numpy as np

from upcard.sim.tally import CountRow
from upcard.strategy.ramp import Ramp

# A ramp is advised once its win is this many standard errors, and so known to about a quarter.
# Far fewer would show that it wins, but the ramp is fitted to the very rounds that score it.
ERRORS_TO_ADVISE = 8
ERRORS_TO_RULE_OUT = 3
FEWEST_ROUNDS = 100_000
# A win that so many rounds cannot show has a SCORE under 1, and is not worth a ramp.
ROUNDS_TO_SETTLE = 100_000_000


class Kelly(NamedTuple):
    """A ramp, written as `bets` takes it, with its win per 100 rounds and its SCORE on the same rounds.

    `bankroll` is the number of units at which it is a full Kelly bet.
    """

    ramp: str
    win_rate: float
    score: float
    bankroll: float


class BetAdvice(NamedTuple):
    """A ramp; or the rounds that a verdict takes; or neither, when no ramp is worth playing."""

    kelly: Kelly | None = None
    rounds_needed: int | None = None


def advise_bets(rows: Sequence[CountRow], played: Ramp, spread: int, rounds: int) -> BetAdvice:
    """Whole bets from 1 to `spread` a hand that rise with the count. The hands and rounds played stay."""
    rows = [_for_a_unit_a_hand(row) for row in rows if row.units]
    if rounds < FEWEST_ROUNDS or not rows:
        return BetAdvice(rounds_needed=ROUNDS_TO_SETTLE if rounds < ROUNDS_TO_SETTLE else None)
    kelly = _best_ramp(rows, played, spread)
    errors_won = sqrt(kelly.score * rounds / 1e6) if kelly else 0
    if errors_won >= ERRORS_TO_ADVISE:
        return BetAdvice(kelly)
    if rounds >= ROUNDS_TO_SETTLE or _every_ramp_loses(rows, spread, rounds):
        return BetAdvice()
    # This run may have been two errors lucky, and the next may be two unlucky.
    needed = rounds * ((ERRORS_TO_ADVISE + 2) / max(errors_won - 2, 1e-3)) ** 2
    return BetAdvice(rounds_needed=min(ROUNDS_TO_SETTLE, rounded_up(needed)))


def _for_a_unit_a_hand(row: CountRow) -> CountRow:
    return replace(
        row, frequency=row.frequency * row.played, edge=row.edge * row.hands, sd=row.sd * row.hands
    )


def rounded_up(rounds: float) -> int:
    """To one figure."""
    step = 10 ** max(0, floor(log10(rounds)))
    return int(ceil(rounds / step) * step)


def _best_ramp(rows: Sequence[CountRow], played: Ramp, spread: int) -> Kelly | None:
    """Bets in proportion to edge over variance, scaled for the best SCORE. None if no such ramp wins."""
    counts, shares = [row.count for row in rows], _rising_shares(rows)
    best_score, best_bets = 0.0, None
    for bankroll in np.geomspace(10, 1000 * spread, 200):
        bets = np.clip(np.round(bankroll * shares), 1, spread)
        ev, variance = _result(rows, bets)
        if ev > 0 and variance > 0 and 1e6 * ev**2 / variance > best_score:
            best_score, best_bets = 1e6 * ev**2 / variance, bets
    if best_bets is None:
        return None
    ev, variance = _result(rows, best_bets)
    ramp = Ramp.of(
        lambda count: played.units(count) and round(np.interp(count, counts, best_bets)), played.hands
    )
    return Kelly(str(ramp), 100 * ev, best_score, variance / ev)


def _rising_shares(rows: Sequence[CountRow]) -> np.ndarray:
    """Edge over mean square at each count. Where luck breaks their rise, neighbouring counts are pooled."""
    pools: list[tuple[float, float, int]] = []
    for row in rows:
        won, squares, size = row.frequency * row.edge, row.frequency * (row.sd**2 + row.edge**2), 1
        while pools and pools[-1][0] * squares >= won * pools[-1][1]:
            won_before, squares_before, size_before = pools.pop()
            won, squares, size = won + won_before, squares + squares_before, size + size_before
        pools.append((won, squares, size))
    return np.array([won / (squares or 1) for won, squares, size in pools for _ in range(size)])


def _every_ramp_loses(rows: Sequence[CountRow], spread: int, rounds: int) -> bool:
    """Any rising ramp is a blend of those that jump from 1 to the top at one count, so those are enough."""
    jumps = (np.where(np.arange(len(rows)) < place, 1, spread) for place in range(len(rows) + 1))
    results = (_result(rows, bets) for bets in jumps)
    return all(ev + ERRORS_TO_RULE_OUT * sqrt(max(0, variance) / rounds) < 0 for ev, variance in results)


def _result(rows: Sequence[CountRow], bets: np.ndarray) -> tuple[float, float]:
    """The mean and the variance of a round."""
    frequency, edge, sd = np.array([(row.frequency, row.edge, row.sd) for row in rows]).T
    ev = float(frequency @ (bets * edge))
    return ev, float(frequency @ (bets**2 * (sd**2 + edge**2))) - ev**2
