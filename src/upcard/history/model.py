"""What the history is made of."""

from decimal import Decimal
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
