"""The tables that the fast path walks. fast_path.h explains a state."""

from typing import Annotated

import numpy as np

from upcard.kernels.binding import Array, Flags, Int16s, Size, Struct, UInt32s
from upcard.kernels.dealer import MOST_HANDS
from upcard.rules.compiled import ENDS

LANES, MOST_KINDS = 64, 32
DRAWS, FORK, SPLITS, FOR_THE_DEALER, WAITS, ASKED = 1, 2, 4, 8, 16, 32
OFFSET_SHIFT, EMPTY_SEAT = 8, 0


class Walks(Struct):
    """A pair is a card times the number of kinds, plus the next card."""

    # By the dealer's pair: where its column starts. An opening is that plus a seat's pair.
    columns: Annotated[UInt32s, Array("pairs")]
    others_openings: Annotated[UInt32s, Array("openings")]
    own_openings: Annotated[UInt32s, Array("openings")]
    dealer_openings: Annotated[UInt32s, Array("pairs")]
    steps: Annotated[UInt32s, Array("rows", "pairs")]
    forks: Annotated[UInt32s, Array("forks", "pages")]
    # For the hand that plays first and the one that waits, by the splits so far: its state with one card.
    splits: Annotated[UInt32s, Array("splits", 2, MOST_HANDS)]
    # Whether the player says yes to anything before the peek.
    answers: Annotated[Flags, Array("pages", "openings")]
    payouts: Annotated[Int16s, Array("finishes", ENDS)]
    openings: Size = 0
    pages: Size = 0

    def check(self) -> None:
        pairs = len(self.columns)
        self.require(pairs <= MOST_KINDS**2, "few enough kinds of card")
        self.require(self.columns.max() + pairs <= self.openings, "openings for every column")
        tables = (
            self.others_openings,
            self.own_openings,
            self.dealer_openings,
            self.steps,
            self.forks,
            self.splits,
        )
        states = np.concatenate([table.ravel() for table in tables])
        for chosen, width, table in (
            (slice(None), pairs, self.steps),
            (states & FORK > 0, self.pages, self.forks),
            (states & SPLITS > 0, 2 * MOST_HANDS, self.splits),
            (states & (DRAWS | FORK | SPLITS) == 0, ENDS, self.payouts),
        ):
            furthest = int(states[chosen].max(initial=0)) >> OFFSET_SHIFT
            self.require(furthest + width <= table.size, "a row for every state")
