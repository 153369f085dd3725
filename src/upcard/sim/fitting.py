"""Fits bet ramps, for plans and for the simulator's advice.

The most win for a given variance comes from betting in proportion to edge over mean square, within the
limits. So only the lowest bet and that proportion are searched, with every bet rounded to chips.
"""

from collections.abc import Callable, Iterable, Sequence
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

    def where(self, is_played: NDArray[np.bool_]) -> "CountTable":
        """For one who sits out at the other counts."""
        return CountTable(self.played * is_played, self.hands, self.won * is_played, self.squares * is_played)

    def result(self, bets: Floats) -> tuple[float, float]:
        """The mean and the standard deviation of a round, with these bets by count."""
        win = float(bets @ self.won)
        return win, sqrt(max(0.0, float(bets**2 @ self.squares) - win**2))


def score_of(win: float, sd: float) -> float | None:
    """The win per 100 rounds from a bankroll of 10,000 bet at full Kelly. None for bets that lose."""
    return 1e6 * (win / sd) ** 2 if win > 0 and sd else None


class Ramps:
    """Every ramp worth trying, within a spread.

    A slider waits for this. So the counts at either end, which every ramp bets alike, share a column.
    """

    def __init__(self, table: CountTable, amounts: Sequence[int], spread: float) -> None:
        self._columns, self._bets = _ramps(table, np.array(amounts, float), spread)
        won, squares = (np.bincount(self._columns, each) for each in (table.won, table.squares))
        self._wins = np.einsum("rc,c->r", self._bets, won)
        self._squares = np.einsum("rc,rc,c->r", self._bets, self._bets, squares)

    def best(self) -> Floats:
        """The bets with the highest SCORE, whatever the bankroll. If all lose, those that lose least."""
        wins = self._wins
        # This rises with SCORE. Rounding makes the smallest of several multiples of one ramp come first.
        merits = np.round(wins / np.sqrt(self._squares), 12) if wins.max() > 0 else wins
        return np.asarray(self._bets[merits.argmax(), self._columns])

    def efficient(self) -> Floats:
        """Rows of bets by count, from the ramp that needs the least bankroll to the one that wins most.

        Where every ramp loses, just the one that loses least.
        """
        if not len(winning := np.flatnonzero(self._wins > 0)):
            return self.best()[None]
        wins = self._wins[winning]
        by_need = np.argsort((self._squares[winning] - wins**2) / wins)
        best_so_far = np.maximum.accumulate(wins[by_need])
        return np.asarray(self._bets[winning[by_need[np.diff(best_so_far, prepend=0) > 0]]][:, self._columns])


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


def _ramps(table: CountTable, amounts: Floats, spread: float) -> tuple[NDArray[np.int64], Floats]:
    """Each count's column, and a row of bets for each ramp."""
    shares = kelly_shares(table)
    if shares[-1] <= 0:
        return np.zeros(len(COUNTS), np.int64), amounts[:, None]
    # The losing counts come before `first`. Very rare counts are bet as `last` is.
    first = int(np.argmax(shares > 0))
    still_to_come = np.cumsum(table.played[::-1])[::-1] / table.played.sum()
    last = max(first, int(np.flatnonzero(still_to_come >= 10 * RAREST)[-1]))
    places, start = np.minimum(np.arange(len(COUNTS)), last), max(0, first - 1)
    lowest, highest = amounts, amounts[np.searchsorted(amounts, amounts * spread, "right") - 1]
    between, weights = np.sqrt(amounts[1:] * amounts[:-1]), table.played[first:] + 1e-12
    blocks = [np.repeat(amounts[:, None], last + 1 - start, axis=1)]
    for width in range(1, WIDEST_STEP + 1):
        # Each band of so many favourable counts is bet by its mean share.
        bands = (places[first:] - first) // width
        means = np.bincount(bands, weights * shares[first:]) / np.bincount(bands, weights)
        scales = np.geomspace(lowest / means[-1], highest / means[0], SCALES, axis=1)
        wanted = scales[..., None] * np.concatenate([shares[start:first], means])
        chosen = np.searchsorted(between, np.clip(wanted, lowest[:, None, None], highest[:, None, None]))
        chosen = chosen.reshape(-1, chosen.shape[-1])
        is_new = np.diff(chosen.sum(axis=1), prepend=-1) != 0
        is_new[::SCALES] = True
        ramps = amounts[chosen[is_new]]
        ramps = ramps[np.count_nonzero(np.diff(ramps), axis=1) < MOST_BETS]
        blocks.append(ramps[:, [*range(first - start), *(first - start + bands[: last + 1 - first])]])
    return np.maximum(places, start) - start, np.concatenate(blocks)
