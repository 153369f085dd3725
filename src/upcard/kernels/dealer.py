"""What the compiled dealer looks up."""

from typing import Annotated

import numpy as np

from upcard.kernels.binding import Array, Flags, Int16s, Size, Struct, UInt8s, UInt16s
from upcard.rules import TEN
from upcard.rules.compiled import ENDS, MOVES, SPLIT

MOST_SEATS, MOST_HANDS, MOST_CARDS = 7, 4, 8 * 52
MOST_OPENING_CARDS = 2 * (MOST_SEATS + 1)
GENERATOR_WORDS = 4
ASK_EARLY_SURRENDER, ASK_INSURANCE, ASK_MOVE, ROUND_OVER, QUESTIONS = range(5)
UP, HOLE, FIRST_SEAT = range(3)


class RuleTables(Struct):
    """The arrays of `CompiledRules`, with 0 in place of `NONE`, and the shoe."""

    next: Annotated[UInt16s, Array("classes", "kinds", below="classes")]
    doubled: Annotated[UInt16s, Array("classes", "kinds", below="classes")]
    surrendered: Annotated[UInt16s, Array("classes", below="classes")]
    split: Annotated[UInt16s, Array("classes", 2, below="classes")]
    legal: Annotated[UInt8s, Array("classes", TEN, "max_hands", below=1 << len(MOVES), least=1)]
    price: Annotated[Int16s, Array("classes", len(MOVES))]
    early_surrender: Annotated[Flags, Array("classes", TEN)]
    payout: Annotated[Int16s, Array("classes", ENDS)]
    later_payout: Annotated[Int16s, Array("classes", ENDS)]
    waits: Annotated[Flags, Array("classes")]
    dealer_next: Annotated[UInt8s, Array("dealer_states", TEN, below="dealer_states")]
    # A dealer who stops short, with no hand waiting, gets the first end: all but blackjack pay alike.
    dealer_end: Annotated[UInt8s, Array("dealer_states", below=ENDS)]
    dealer_draws: Annotated[Flags, Array("dealer_states")]
    peeks: Annotated[Flags, Array(TEN)]
    insurance: Annotated[Flags, Array(TEN)]
    insurance_net: Annotated[Int16s, Array(2)]
    # [seats, turn]: the place of that card among the opening cards in pairs.
    deal_order: Annotated[UInt8s, Array(MOST_SEATS + 1, MOST_OPENING_CARDS, below=MOST_OPENING_CARDS)]
    shoe: Annotated[UInt8s, Array("shoe_size", below="cards")]
    card_kinds: Annotated[UInt8s, Array("cards", below="kinds")]
    # [kind]: its value less one.
    values: Annotated[UInt8s, Array("kinds", below=TEN)]
    kinds: Size = 0
    max_hands: Size = 0
    shoe_size: Size = 0

    def check(self) -> None:
        self.require(MOST_OPENING_CARDS <= self.shoe_size <= MOST_CARDS, "a shoe of a size that fits")
        self.require(self.kinds >= TEN, "a kind for each value")
        splits_past_the_limit = self.legal[..., -1] >> SPLIT & 1
        self.require(self.max_hands <= MOST_HANDS and not splits_past_the_limit.any(), "a limit on splits")
        for seats in range(1, MOST_SEATS + 1):
            cards = 2 * (seats + 1)
            is_whole = np.array_equal(np.sort(self.deal_order[seats, :cards]), np.arange(cards))
            self.require(is_whole, "each opening card dealt once")
