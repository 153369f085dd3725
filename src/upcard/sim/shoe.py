"""A compiled shoe, shuffled one place at a time as it is dealt."""

from typing import NamedTuple

from upcard.jit import inlined, internal
from upcard.rules.cards import TEN
from upcard.sim.count_map import CountMap
from upcard.sim.generator import below
from upcard.sim.layout import Bytes, Ints, Longs, Words, signed, unsigned


class Cursor:
    """How far a shoe has been dealt."""

    next: int
    # Cards before this are the discards.
    round_start: int
    # Cards before this are already in their places.
    shuffled: int
    end: int
    # The place in the `CountMap`, with every card dealt counted, the hole card too.
    marker: int
    ran_out: int


class Shoe(NamedTuple):
    cards: Bytes | Words
    cursor: Cursor
    random: Longs


@inlined
def open_at(cursor: Cursor, start: int, shuffled: int, end: int, marker: int) -> None:
    cursor.next = cursor.round_start = start
    cursor.shuffled, cursor.end, cursor.marker, cursor.ran_out = shuffled, end, marker, 0


@inlined
def draw(shoe: Shoe, counts: CountMap) -> int:
    """The next card. With none left anywhere it is a ten, which soon ends a round that will not count."""
    cards, cursor = shoe.cards, shoe.cursor
    if cursor.next == cursor.end:
        if cursor.round_start == 0:
            cursor.ran_out = 1
            return TEN - 1
        _take_back_discards(cards, cursor, counts.steps, counts.top)
    place = unsigned(cursor.next)
    if cursor.next >= cursor.shuffled:
        pick = place + below(shoe.random, unsigned(cursor.end) - place)
        cards[pick], cards[place] = cards[place], cards[pick]
    cursor.next += 1
    cursor.marker += counts.steps[cards[place]]
    return signed(cards[place])


@internal
def _take_back_discards(cards: Bytes | Words, cursor: Cursor, steps: Ints, top: int) -> None:
    """Swap this round's cards to the front, so that the discards are what is left to deal."""
    start = cursor.round_start
    on_table, cursor.marker = cursor.end - start, top
    for place in range(on_table):
        cards[place], cards[start + place] = cards[start + place], cards[place]
        cursor.marker += steps[cards[place]]
    cursor.next = cursor.shuffled = on_table
    cursor.round_start = 0
