"""How the dealer's hand ends, against each of the player's hands. The loops are in ends.c."""

from typing import Annotated

from upcard.kernels.binding import Array, Flags, Floats, Int8s, Int16s, Out, Size, Struct, kernel
from upcard.rules.compiled import BUST, ENDS, NONE

VALUES, LANES, LAYERS = 10, 16, 8


class DealerHands(Struct):
    """The sets of cards that finish the dealer's hand under one upcard, by end and then by size.

    Each set is two parts, its `halves`, and the dealer would draw it in so many `orders`. Part 0 has no
    cards. Any other is its parent and a card of one of the `values`, of which the parent has so many
    `copies`. `counts` are of each value in each set, and `most` is the largest for each value.
    `last_sets[end, size]` is the last set listed up to that end and size.
    """

    parents: Annotated[Int16s, Array("parts", below="parts")]
    values: Annotated[Int8s, Array("parts", below=VALUES)]
    copies: Annotated[Floats, Array("parts")]
    halves: Annotated[Int16s, Array("sets", 2, below="parts")]
    orders: Annotated[Floats, Array("sets")]
    counts: Annotated[Int8s, Array(VALUES, "sets", below="sizes")]
    most: Annotated[Int8s, Array(VALUES, below="sizes")]
    last_sets: Annotated[Int16s, Array(BUST, "sizes", least=NONE, below="sets")]
    parts: Size = 0
    sets: Size = 0
    sizes: Size = 0


class DealerShoe(Struct):
    """`shoe` is ten counts, less the upcard. `blackjack_card` is the hole card's index for one, or `NONE`.

    The rest is room for the kernels' workings, so a dealer serves one thread at a time.
    """

    hands: DealerHands
    shoe: Annotated[Floats, Array(VALUES)]
    blackjack_card: int
    ways: Annotated[Floats, Out("parts", LANES)]
    shares: Annotated[Floats, Out("sizes", "sizes", LANES)]
    stock: Annotated[Floats, Out("draws", LANES)]

    def check(self) -> None:
        self.require(NONE <= self.blackjack_card < VALUES, "a card's index for a blackjack")
        self.require(len(self.stock) >= self.hands.sizes + LAYERS, "room for every draw in every layer")


@kernel
def ends_against_hands(
    dealer: DealerShoe,
    counts: Annotated[Int8s, Array("hands", VALUES)],
    chances: Annotated[Floats, Out("hands", ENDS)],
    possible: Annotated[Flags, Out("hands")],
    hands: Size = 0,
) -> None:
    """Which hands the shoe can make, and the chance of each end against those. The others get zeros."""
