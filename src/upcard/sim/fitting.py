"""Fits bet ramps, for plans and for the simulator's advice.

The most win for a given variance comes from betting in proportion to edge over mean square, within the
limits. So only the lowest bet and that proportion are searched, with every bet rounded to chips.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.sim.tally import CountRow
from upcard.strategy.ramp import COUNTS, MAX_COUNT

Floats = NDArray[np.float64]
# Different bets that a person is asked to remember. Counts are taken two or more to a step if need be.
MOST_BETS, WIDEST_STEP = 7, 4
SCALES = 120
# Counts rarer than this say too little to shape the ramp.
RAREST = 2e-4


class CountTable(NamedTuple):
    """For each of `COUNTS`, the share of all rounds that are `played` at it.

    `won` and `squares` are its part in a round's mean and mean square, at a bet of 1 on each of its `hands`.
    """

    played: Floats
    hands: NDArray[np.int64]
    won: Floats
    squares: Floats

    @classmethod
    def of(cls, rows: Iterable[CountRow], hands: Callable[[int], int]) -> "CountTable":
        """`hands` gives the number played at any count, even one that never came up."""
        played, won, squares = np.zeros((3, len(COUNTS)))
        for row in rows:
            place = row.count + MAX_COUNT
            played[place] = row.frequency * row.played if row.units else 0
            won[place] = played[place] * row.hands * row.edge
            squares[place] = played[place] * row.hands**2 * (row.sd**2 + row.edge**2)
        return cls(played, np.array(list(map(hands, COUNTS))), won, squares)

    def result(self, bets: Floats) -> tuple[float, float]:
        """The mean and the standard deviation of a round, with these bets by count."""
        win = float(bets @ self.won)
        return win, sqrt(max(0.0, float(bets**2 @ self.squares) - win**2))


def score_of(win: float, sd: float) -> float | None:
    """The win per 100 rounds from a bankroll of 10,000 bet at full Kelly. None for bets that lose."""
    return 1e6 * (win / sd) ** 2 if win > 0 and sd else None


def best_ramp(table: CountTable, amounts: Sequence[int], spread: float) -> Floats:
    """The bets with the highest SCORE, which no bankroll comes into. If all lose, those that lose least."""
    ramps = np.concatenate(list(_ramps(table, np.array(amounts, float), spread)))
    wins = ramps @ table.won
    # This rises with SCORE. Rounding makes the smallest of several multiples of one ramp come first.
    merits = np.round(wins / np.sqrt(ramps**2 @ table.squares), 12) if wins.max() > 0 else wins
    return np.asarray(ramps[merits.argmax()])


def efficient_ramps(table: CountTable, amounts: Sequence[int], spread: float) -> list[Floats]:
    """Bets by count, from the ramp that needs the least bankroll to the one that wins the most.

    Where every ramp loses, just the one that loses least.
    """
    ramps = np.unique(np.concatenate(list(_ramps(table, np.array(amounts, float), spread))), axis=0)
    wins = ramps @ table.won
    if wins.max() <= 0:
        return [ramps[wins.argmax()]]
    ramps, wins = ramps[wins > 0], wins[wins > 0]
    by_need = np.argsort((ramps**2 @ table.squares - wins**2) / wins, kind="stable")
    best_so_far = np.maximum.accumulate(wins[by_need])
    return list(ramps[by_need[np.diff(best_so_far, prepend=0) > 0]])


def kelly_shares(table: CountTable) -> Floats:
    """Edge over mean square by count, as a smooth curve that never falls."""
    counts, known = np.array(COUNTS), table.played >= RAREST * table.played.sum()
    known &= table.squares > 0
    # Several hands make a step in the curve, which is taken out while it is smoothed.
    crowding = np.ones(len(counts))
    for hands in np.unique(table.hands[known]):
        alike = known & (table.hands == hands)
        crowding[table.hands == hands] = table.squares[alike].sum() / table.played[alike].sum() / hands
    edges = table.won[known] / table.played[known] / table.hands[known]
    degree = min(3, int(known.sum()) - 1)
    curve = np.polyfit(counts[known], edges, degree, w=np.sqrt(table.played[known]))
    smooth = np.polyval(curve, np.clip(counts, counts[known][0], counts[known][-1]))
    middle = int(table.played.argmax())
    smooth[middle:] = np.maximum.accumulate(smooth[middle:])
    smooth[middle::-1] = np.minimum.accumulate(smooth[middle::-1])
    return np.asarray(np.maximum.accumulate(smooth / np.where(smooth > 0, crowding, 1)))


def _ramps(table: CountTable, amounts: Floats, spread: float) -> Iterator[Floats]:
    """Blocks of ramps, one a row."""
    yield np.repeat(amounts[:, None], len(COUNTS), axis=1)
    shares = kelly_shares(table)
    if shares[-1] <= 0:
        return
    between = np.sqrt(amounts[1:] * amounts[:-1])
    for banded in (_in_bands(table, shares, width) for width in range(1, WIDEST_STEP + 1)):
        positive = banded[banded > 0]
        for lowest in amounts:
            highest = amounts[amounts <= lowest * spread][-1]
            scales = np.geomspace(lowest / positive[-1], highest / positive[0], SCALES)
            ramps = amounts[np.searchsorted(between, np.clip(np.outer(scales, banded), lowest, highest))]
            yield ramps[np.count_nonzero(np.diff(ramps), axis=1) < MOST_BETS]


def _in_bands(table: CountTable, shares: Floats, width: int) -> Floats:
    """Each run of `width` favourable counts gets its mean share. Very rare counts join the last run."""
    first = int(np.argmax(shares > 0))
    still_to_come = np.cumsum(table.played[::-1])[::-1] / table.played.sum()
    last = max(first, int(np.flatnonzero(still_to_come >= 10 * RAREST)[-1]))
    bands = (np.minimum(np.arange(first, len(shares)), last) - first) // width
    weights = table.played[first:] + 1e-12
    means = np.bincount(bands, weights * shares[first:]) / np.bincount(bands, weights)
    return np.concatenate([shares[:first], means[bands]])
