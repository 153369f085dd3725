"""Gathers batches of trips into their results."""

from itertools import count
from math import sqrt
from typing import NamedTuple

import numpy as np

from upcard.planning.trip_kernel import CHIPS, NO_GOAL, ROUNDS, WAGERED, WAS_CUT
from upcard.planning.trip_request import TripRequest
from upcard.planning.trip_results import Band, Ending, TripResults
from upcard.rules.compiled import BET
from upcard.sim.layout import Ints

# When nearly every trip is ruined or reaches the goal, a few bands do for the rest.
MOST_BANDS, FEW_BANDS, FEW_TRIPS = 14, 4, 0.02
# This share of the winners, or of the losers, may share an open band, rather than stretch the scale.
TAIL = 0.004


class _Batch(NamedTuple):
    chips: Ints
    column_sums: list[float]


class TripTally:
    """Each trip's last chips are kept, at eight bytes a trip, so that bands and the median are exact."""

    def __init__(self) -> None:
        self._batches: list[_Batch] = []
        self.trips = 0

    def add(self, rows: Ints) -> None:
        self._batches.append(_Batch(rows[:, CHIPS].copy(), rows.sum(axis=0, dtype=float).tolist()))
        self.trips += len(rows)

    def results(self, request: TripRequest, seed: int, chart_ev: float) -> TripResults:
        nets = np.concatenate([batch.chips for batch in self._batches])
        nets -= request.bankroll * BET
        nets.sort()
        trips = len(nets)
        means = np.sum([batch.column_sums for batch in self._batches], axis=0) / trips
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
            bands=_bands(ends, trips),
        )


def _bands(ends: dict[Ending, Ints], trips: int) -> tuple[Band, ...]:
    """From the best ending down. Ruin and the goal have bands of their own, and the rest go by size."""
    sizes = {Ending.AHEAD: ends[Ending.AHEAD], Ending.BEHIND: -ends[Ending.BEHIND][::-1]}
    reach = {
        ending: int(each[-1 - int(TAIL * len(each))]) if len(each) else 0 for ending, each in sizes.items()
    }
    most = MOST_BANDS if sum(map(len, sizes.values())) > FEW_TRIPS * trips else FEW_BANDS
    widths = (figure * 10**power for power in count() for figure in (1, 2, 5))
    width = next(each for each in widths if sum(_spanning(far, each) for far in reach.values()) <= most)
    bands = []
    for ending in Ending:
        if ending in sizes:
            rising = _by_size(ending, sizes[ending], width, _spanning(reach[ending], width), trips)
            bands += rising[::-1] if ending is Ending.AHEAD else rising
        elif len(ends[ending]):
            bands.append(Band(ending, len(ends[ending]) / trips))
    return tuple(bands)


def _spanning(tenths: int, width: int) -> int:
    """The bands that it takes to reach so far."""
    return -(-tenths // (width * BET))


def _by_size(ending: Ending, sizes: Ints, width: int, bands: int, trips: int) -> list[Band]:
    """The last is left open if any trip lies beyond it."""
    found = []
    for over in range(0, bands * width, width):
        is_open = over + width == bands * width and sizes[-1] > (over + width) * BET
        first, last = sizes.searchsorted([over * BET, (over + width) * BET], side="right").tolist()
        held = (len(sizes) if is_open else last) - first
        found.append(Band(ending, held / trips, over, None if is_open else over + width))
    return found
