"""The simulator's kernel."""

from typing import Annotated

from upcard.kernels.binding import Array, Int32s, Int64s, Out, Size, UInt8s, UInt64s, kernel
from upcard.kernels.dealer import GENERATOR_WORDS, MOST_CARDS
from upcard.kernels.fast_path import Walks
from upcard.kernels.player import TableSetup

SUM_ROUNDS, SUM_WON, SUM_SQUARES, SUMS = range(4)
AUDIT_SHOE, AUDIT_SITUATION, AUDIT_WON, AUDIT_IN_PAIRS, AUDIT_CARDS, AUDIT_HEADER = range(6)
AUDIT_WIDTH = AUDIT_HEADER + MOST_CARDS
GENERATORS, WORKSPACE_WORDS = 5, 24_000


@kernel
def play_batch(
    table: TableSetup,
    walks: Walks,
    seeds: Annotated[UInt64s, Array(GENERATORS, GENERATOR_WORDS)],
    rounds: int,
    from_the_top: bool,
    band_at: Annotated[UInt8s, Array("shoe_size", below="bands")],
    workspace: Annotated[UInt64s, Out(WORKSPACE_WORDS)],
    sums: Annotated[Int64s, Out("bands", "situations", SUMS)],
    audit: Annotated[Int32s, Out("audited", AUDIT_WIDTH)],
    bands: Size = 0,
    audited: Size = 0,
) -> None:
    """Adds so many rounds to `sums`, in tenths of a bet of 1 a hand, and notes the first of them in `audit`.

    The first shoe is joined at a random round, unless `from_the_top`. `band_at` goes by the cards dealt
    before a round.
    """
