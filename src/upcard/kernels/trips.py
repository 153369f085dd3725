"""The kernel that plays trips."""

from typing import Annotated

from upcard.kernels.binding import Array, Int64s, Out, Size, Struct, UInt8s, UInt64s, kernel
from upcard.kernels.dealer import GENERATOR_WORDS
from upcard.kernels.player import TableSetup

CHIPS, ROUNDS, WAGERED, WAS_CUT, COLUMNS = range(5)


class TripTerms(Struct):
    """How every trip bets, and when it ends. A system goes by its rung, and a plan by the situation."""

    # The bet called for on each hand, or 0 to sit out.
    bets: Annotated[Int64s, Array("rungs", "situations", below=1 << 59)]
    # After a loss, a push and a win.
    next_rung: Annotated[Int64s, Array("rungs", 3, below="rungs")]
    # These two are in tenths of a chip.
    bankroll: int
    goal: int
    rounds: int
    min_bet: int
    max_bet: int

    def check(self) -> None:
        self.require(1 <= self.min_bet <= self.max_bet and len(self.bets) > 0, "a bet to make")


@kernel
def play_trips(
    table: TableSetup,
    terms: TripTerms,
    seed: Annotated[UInt64s, Array(GENERATOR_WORDS)],
    stop: Annotated[UInt8s, Array(1)],
    rows: Annotated[Int64s, Out("trips", COLUMNS)],
    cards: Annotated[UInt8s, Out("shoe_size")],
    trips: Size = 0,
) -> int:
    """Fills a row for each trip. Another thread may set `stop`, and then the rows mean nothing.

    The very last round's cards are left at the front of `cards`, and it returns how many they are.
    """
