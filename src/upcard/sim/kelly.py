"""Suggests a bet ramp from the edge at each count, when a run is long enough to support one."""

from collections.abc import Sequence
from math import ceil, floor, log10, sqrt
from typing import NamedTuple

import numpy as np

from upcard.sim.fitting import CountTable, Ramps, score_of
from upcard.sim.tally import CountRow
from upcard.strategy.ramp import COUNTS, MAX_COUNT, Ramp

# A ramp is advised once its win is this many standard errors, and so known to about a quarter.
# Far fewer would show that it wins, but the ramp is fitted to the very rounds that score it.
ERRORS_TO_ADVISE = 8
ERRORS_TO_RULE_OUT = 3
FEWEST_ROUNDS = 100_000
# A win that so many rounds cannot show has a SCORE under 1, and is not worth a ramp.
ROUNDS_TO_SETTLE = 100_000_000
# Whole bets to choose from. A narrow spread gets every one, and a wide one gets this many.
MOST_AMOUNTS = 60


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
    table = CountTable.of(rows, played.hands)
    if rounds < FEWEST_ROUNDS or not table.squares.any():
        return BetAdvice(rounds_needed=ROUNDS_TO_SETTLE if rounds < ROUNDS_TO_SETTLE else None)
    kelly = _kelly(table, played, spread)
    errors_won = sqrt(kelly.score * rounds / 1e6) if kelly else 0
    if errors_won >= ERRORS_TO_ADVISE:
        return BetAdvice(kelly)
    if rounds >= ROUNDS_TO_SETTLE or _every_ramp_loses(table, spread, rounds):
        return BetAdvice()
    # This run may have been two errors lucky, and the next may be two unlucky.
    needed = rounds * ((ERRORS_TO_ADVISE + 2) / max(errors_won - 2, 1e-3)) ** 2
    return BetAdvice(rounds_needed=min(ROUNDS_TO_SETTLE, rounded_up(needed)))


def rounded_up(amount: float, figures: int = 1) -> int:
    step = 10 ** max(0, floor(log10(amount)) + 1 - figures)
    return int(ceil(amount / step) * step)


def _kelly(table: CountTable, played: Ramp, spread: int) -> Kelly | None:
    """None if no ramp wins."""
    amounts = sorted({round(units) for units in np.geomspace(1, spread, MOST_AMOUNTS)})
    bets = Ramps(table, amounts, spread).best()
    win, sd = table.result(bets)
    if not (score := score_of(win, sd)):
        return None
    ramp = Ramp.of(lambda count: played.units(count) and bets[count + MAX_COUNT], played.hands)
    return Kelly(str(ramp), 100 * win, score, sd**2 / win)


def _every_ramp_loses(table: CountTable, spread: int, rounds: int) -> bool:
    """Any rising ramp is a blend of those that jump from 1 to the top at one count, so those are enough."""
    jumps = (np.where(np.arange(len(COUNTS)) < place, 1.0, spread) for place in range(len(COUNTS) + 1))
    return all(win + ERRORS_TO_RULE_OUT * sd / sqrt(rounds) < 0 for win, sd in map(table.result, jumps))
