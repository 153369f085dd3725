"""The kernels of the learning environment's vector form."""

from typing import Annotated

from upcard.kernels.binding import (
    Array,
    Flags,
    Floats,
    Int8s,
    Int64s,
    Out,
    Size,
    Struct,
    UInt8s,
    UInt64s,
    kernel,
)
from upcard.kernels.dealer import GENERATOR_WORDS, MOST_CARDS, MOST_HANDS, QUESTIONS, RuleTables
from upcard.rules.compiled import MOVES

# In place of an action: start an episode whatever is in play, and do nothing.
RESET, WAIT = -1, -2
MOST_MOVES, FIELDS, RANKS_IN_A_DECK, TABLE_WORDS = MOST_HANDS * 24, 11, 13, 92
# Only these kernels know what a table's words mean. `open_tables` must come first.
TableRows = Annotated[UInt64s, Out("count", TABLE_WORDS)]


class Environment(Struct):
    """All that the tables share."""

    rules: RuleTables
    # What a hand looks like when it is asked, but for the three fields that are not the hand's own.
    observations: Annotated[Int64s, Array(QUESTIONS, "classes", FIELDS)]
    # By bits of legal moves.
    masks: Annotated[Int8s, Array(1 << len(MOVES), len(MOVES))]
    card_ranks: Annotated[UInt8s, Array("cards", below=RANKS_IN_A_DECK)]
    full_shoe: Annotated[UInt8s, Array(RANKS_IN_A_DECK)]
    upcard_field: int
    splits_field: int
    insured_field: int
    # Which of the four opening cards is the hole card.
    hole_turn: int
    # The shoe is shuffled once so many cards are dealt.
    cut: int
    classes: Size = 0

    def check(self) -> None:
        fields = {self.upcard_field, self.splits_field, self.insured_field}
        self.require(fields <= set(range(FIELDS)), "fields of an observation")
        self.require(self.cut <= self.rules.shoe_size, "a cut within the shoe")
        self.require(0 <= self.hole_turn < 4, "a hole card among the opening cards")


class Step(Struct):
    """What each step reads and writes. It is used again and again, so that it is checked only once."""

    environment: Environment
    tables: TableRows
    actions: Annotated[Int64s, Array("count")]
    masks: Annotated[Int8s, Out("count", len(MOVES))]
    rewards: Annotated[Floats, Out("count")]
    terminated: Annotated[Flags, Out("count")]
    count: Size = 0


@kernel
def open_tables(
    environment: Environment,
    tables: TableRows,
    chosen: Annotated[Int64s, Array("opened", below="count")],
    seeds: Annotated[UInt64s, Array("opened", GENERATOR_WORDS)],
    opened: Size = 0,
) -> None:
    """Gives each chosen table a new shoe and generator."""


@kernel
def step_tables(step: Step, hands: Annotated[Int64s, Out("count", FIELDS)]) -> None:
    """Takes each table's action, or starts an episode where one has ended."""


@kernel
def count_unseen(
    environment: Environment,
    tables: TableRows,
    unseen: Annotated[Int64s, Out("count", RANKS_IN_A_DECK)],
    count: Size = 0,
) -> None:
    """Fills a row of ranks for each table."""


@kernel
def read_round(
    table: Annotated[UInt64s, Array(TABLE_WORDS)],
    cards: Annotated[UInt8s, Out(MOST_CARDS)],
    moves: Annotated[UInt8s, Out(MOST_MOVES)],
    lengths: Annotated[Int64s, Out(3)],
) -> None:
    """`lengths` gets the number of discards, of all the cards dealt, and of the latest round's moves."""
