"""The solver's two sweeps over every hand. The loops are in sweeps.c."""

from typing import Annotated

from upcard.kernels.binding import Array, Flags, Floats, Int8s, Int16s, Out, Size, Struct, UInt8s, kernel
from upcard.kernels.ends import LAYERS, VALUES, DealerShoe
from upcard.rules.compiled import DOUBLE, ENDS, HIT, NONE, SURRENDER


class Lattice(Struct):
    """For each hand: how many it holds of each value, and the hand that each makes, or `NONE` for a bust."""

    counts: Annotated[Int8s, Array("hands", VALUES)]
    after: Annotated[Int16s, Array("hands", VALUES, least=NONE, below="hands")]
    hands: Size = 0


class ClassMoves(Struct):
    """What each class may do against one upcard, and what it then becomes."""

    next: Annotated[Int16s, Array("kinds", VALUES, least=NONE, below="kinds")]
    doubled: Annotated[Int16s, Array("kinds", VALUES, least=NONE, below="kinds")]
    surrendered: Annotated[Int16s, Array("kinds", least=NONE, below="kinds")]
    legal: Annotated[UInt8s, Array("kinds")]
    waits: Annotated[Flags, Array("kinds")]

    def check(self) -> None:
        for move, results in (
            (HIT, self.next),
            (DOUBLE, self.next),
            (DOUBLE, self.doubled),
            (SURRENDER, self.surrendered),
        ):
            self.require(NONE not in results[self.legal >> move & 1 == 1], "a class after every legal move")


class ClassRules(Struct):
    """`payout` is in opening bets. It stands apart since, with suited bonuses, it changes with the shoe."""

    moves: ClassMoves
    payout: Annotated[Floats, Array("kinds", ENDS)]


class Deal(Struct):
    """One shoe and upcard, with what `ends_against_hands` found for each hand.

    `live` and `reached` are room for the forward sweep's workings.
    """

    dealer: DealerShoe
    lattice: Lattice
    chances: Annotated[Floats, Array("hands", ENDS)]
    possible: Annotated[Flags, Array("hands")]
    live: Annotated[Floats, Out("hands", LAYERS)]
    reached: Annotated[Flags, Out("hands")]


class Policy(Struct):
    """For each hand: its first and second choice of move, and which cards it rescues a double after."""

    moves: Annotated[Int8s, Array("hands", 2, below=DOUBLE + 1)]
    rescues: Annotated[Flags, Array("hands", VALUES)]


class Starts(Struct):
    """The hands that a forward sweep starts from, and the `classes` of all that they can become.

    `pair` is the index of the value that was split to make them, or `NONE`.
    """

    first_hands: Annotated[Int16s, Array("count", below="hands")]
    classes: Annotated[Int16s, Array("hands", least=NONE, below="kinds")]
    pair: int
    rules: ClassRules
    count: Size = 0

    def check(self) -> None:
        self.require(NONE <= self.pair < VALUES, "a card's index for its pair")


@kernel
def classify(
    lattice: Lattice,
    next_kinds: Annotated[Int16s, Array("kinds", VALUES, least=NONE, below="kinds")],
    classes: Annotated[Int16s, Out("hands", least=NONE, below="kinds")],
) -> None:
    """Gives a class to every hand that can grow from those that have one."""


@kernel
def best_play(
    deal: Deal,
    rules: ClassRules,
    classes: Annotated[Int16s, Array("hands", least=NONE, below="kinds")],
    tie: float,
    values: Annotated[Floats, Out("hands", DOUBLE + 1)],
    best: Annotated[Floats, Out("hands")],
    moves: Annotated[Int8s, Out("hands", 2)],
    rescues: Annotated[Flags, Out("hands", VALUES)],
) -> None:
    """For every hand, the value of hitting, standing and doubling, each followed by best play.

    `best` is the highest of those that it may choose. `moves`, and `rescues`, which must start clear,
    make that play's `Policy`.
    """


@kernel
def policy_value(
    deal: Deal,
    starts: Starts,
    policy: Policy,
    weights: Annotated[Floats, Array("count", LAYERS)],
) -> float:
    """The weighted sum of the values of the hands dealt, each played by `policy`.

    Column k of `weights` is for the shoe with k more pair cards gone. With no pair, use only column 0.
    """
