"""What the history is made of: careers, results, and chips over time."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from upcard.engine.seat import Seat


class Career(NamedTuple):
    """One player's figures in one game. `bankroll` is what they hold now.

    `net` includes side bets; `won`, `lost`, `tied` and `wagered` leave them out. `id` stays the same as
    more is played.
    """

    key: str
    game: str
    player: str
    rounds: int
    won: int
    lost: int
    tied: int
    blackjacks: int
    wagered: int
    side_wagered: int
    net: Decimal
    side_net: Decimal
    peak: Decimal
    bankroll: Decimal
    last_round: int
    id: str


class Result(NamedTuple):
    """One player's part in one round, as it is exported. `net` includes `side_net`."""

    round: int
    played_at: str
    game: str
    player: str
    bet: int
    hands: str
    dealer: str
    outcomes: str
    net: Decimal
    bankroll: Decimal
    side_wagered: int
    side_net: Decimal
    side_bets: str


class Played(NamedTuple):
    """A result, with what it takes to explain it."""

    result: Result
    seat: Seat
    forfeited: bool


class Page(NamedTuple):
    """Results with the latest first. If there are more, `older` is the `before` of the next page."""

    played: list[Played]
    older: int | None


class Point(NamedTuple):
    """The chips held after so many rounds. A new stake is a second point at the same round."""

    played: int
    chips: float
    is_new_stake: bool = False


def bankroll_path(rounds: Iterable[tuple[int, int]], held_now: int) -> list[Point]:
    """From the tenths of a chip held before and after each round, and those held now."""
    path: list[Point] = []

    def start_with(tenths: int, played: int) -> None:
        # Chips that change between rounds were not won or lost.
        if not path or path[-1].chips != tenths / 10:
            path.append(Point(played, tenths / 10, is_new_stake=bool(path)))

    played = 0
    for before, after in rounds:
        start_with(before, played)
        played += 1
        path.append(Point(played, after / 10))
    start_with(held_now, played)
    return path


def thinned(path: Sequence[Point], most: int) -> list[Point]:
    """At most `most` points (five or more): both ends, and each stretch's peak, trough and last new stake."""
    if len(path) <= most:
        return list(path)
    room = most - 2
    for_stakes = min(sum(point.is_new_stake for point in path), ceil(room / 3))
    stretches = (room - for_stakes) // 2
    kept = {0, len(path) - 1}
    for start, end in pairwise(len(path) * number // stretches for number in range(stretches + 1)):
        places = range(start, end)
        kept.update(extreme(places, key=lambda place: path[place].chips) for extreme in (min, max))
        kept.update([place for place in places if path[place].is_new_stake][-1:])
    return [path[place] for place in sorted(kept)]
