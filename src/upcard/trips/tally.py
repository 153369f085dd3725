"""Gathers batches of trips into their results."""

from collections.abc import Iterator
from itertools import count
from math import ceil, sqrt

import numpy as np

from upcard.kernels.binding import Int64s
from upcard.kernels.trips import CHIPS, COLUMNS, ROUNDS, WAGERED, WAS_CUT
from upcard.rules.compiled import BET
from upcard.trips.model import Band, Ending, TripRequest, TripResults

# When nearly every trip is ruined or reaches the goal, a few bands do for the rest.
MOST_BANDS, FEW_BANDS, FEW_TRIPS = 14, 4, 0.02
# This share of the winners, or of the losers, may share an open band, rather than stretch the scale.
TAIL = 0.01

NO_GOAL = np.iinfo(np.int64).max


class TripTally:
    """Each trip's net is kept, at eight bytes a trip, so that bands and the median are exact."""

    def __init__(self, request: TripRequest) -> None:
        self._request, self._nets, self._sums = request, np.empty(request.trips, np.int64), np.zeros(COLUMNS)
        self.trips = 0

    def add(self, rows: Int64s) -> None:
        self._nets[self.trips : self.trips + len(rows)] = rows[:, CHIPS] - self._request.bankroll * BET
        # In one step, since Ctrl-C may come at any moment.
        self._sums, self.trips = self._sums + rows.sum(axis=0, dtype=float), self.trips + len(rows)

    def results(self, seed: int, chart_ev: float) -> TripResults:
        request, trips = self._request, self.trips
        nets, means = self._nets[:trips], self._sums / trips
        nets.sort()
        broke_under = (request.rules.min_bet - request.bankroll) * BET
        goal_from = NO_GOAL if request.goal is None else (request.goal - request.bankroll) * BET
        ends = dict(
            zip(
                reversed(Ending),
                np.split(nets, nets.searchsorted([broke_under, 0, 1, goal_from])),
                strict=True,
            )
        )
        losses, _, wins = np.split(nets, nets.searchsorted([0, 1]))
        sd = float(nets.std(ddof=1)) / BET if trips > 1 else None
        return TripResults(
            request=request,
            mean=float(nets.mean()) / BET,
            se=None if sd is None else sd / sqrt(trips),
            ruined=len(ends[Ending.RUINED]) / trips,
            reached_goal=len(ends[Ending.GOAL]) / trips,
            ahead=len(wins) / trips,
            behind=len(losses) / trips,
            sd=sd,
            median=int(nets[(trips - 1) // 2] + nets[trips // 2]) / 2 / BET,
            worst=int(nets[0]) / BET,
            best=int(nets[-1]) / BET,
            mean_win=float(wins.mean()) / BET if len(wins) else None,
            mean_loss=-float(losses.mean()) / BET if len(losses) else None,
            mean_rounds=float(means[ROUNDS]),
            wagered=float(means[WAGERED]),
            cut=float(means[WAS_CUT]),
            chart_ev=chart_ev,
            trips=trips,
            seed=seed,
            bands=_bands(request, ends, trips),
        )


def _bands(request: TripRequest, ends: dict[Ending, Int64s], trips: int) -> tuple[Band, ...]:
    """From the best ending down. Ruin and the goal have bands of their own, and the rest go by size."""
    wins, losses = ends[Ending.AHEAD], -ends[Ending.BEHIND][::-1]
    most = MOST_BANDS if len(wins) + len(losses) > FEW_TRIPS * trips else FEW_BANDS
    width = next(each for each in _widths() if len(_starts(wins, each)) + len(_starts(losses, each)) <= most)
    to_the_goal = None if request.goal is None else request.goal - request.bankroll

    def whole(ending: Ending) -> list[Band]:
        return [Band(ending, len(ends[ending]) / trips)] if len(ends[ending]) else []

    return (
        *whole(Ending.GOAL),
        *reversed(list(_by_size(Ending.AHEAD, wins, width, to_the_goal, trips))),
        *whole(Ending.EVEN),
        *_by_size(Ending.BEHIND, losses, width, request.bankroll, trips),
        *whole(Ending.RUINED),
    )


def _widths() -> Iterator[int]:
    yield from (1, 2, 5)
    yield from (figures * 10**power for power in count() for figures in (10, 20, 25, 50))


def _starts(sizes: Int64s, width: int) -> range:
    """In chips: of the bands that take in all but the tail of these sorted sizes."""
    reach = int(sizes[-1 - int(TAIL * len(sizes))]) if len(sizes) else 0
    return range(0, ceil(reach / BET), width)


def _by_size(ending: Ending, sizes: Int64s, width: int, limit: int | None, trips: int) -> Iterator[Band]:
    """The last is left open if any trip lies beyond it. None can lie beyond the `limit`."""
    starts = _starts(sizes, width)
    for over in starts:
        up_to = min(over + width, limit or over + width)
        first, last = sizes.searchsorted([over * BET, up_to * BET], side="right").tolist()
        if over == starts[-1] and last < len(sizes):
            yield Band(ending, (len(sizes) - first) / trips, over)
        else:
            yield Band(ending, (last - first) / trips, over, up_to)
