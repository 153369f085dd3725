"""The simulator's inner loops: eight shoes are shuffled, walked through the machine, and tallied.

Each job has a tight loop of its own, which runs several times faster than doing them card by card.
Indices are unsigned, since Numba tests a signed one for being negative at every use.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from upcard.jit import compiled, inlined, internal
from upcard.sim import dealer
from upcard.sim.generator import below, fill, scale
from upcard.sim.layout import (
    ESCAPE,
    EVEN,
    FORK,
    LANES,
    RESULTS,
    SHOE_ROOM,
    Bytes,
    Ints,
    Longs,
    Words,
    signed,
    unsigned,
)
from upcard.sim.tables import Tables

# Cards shuffled past the cut, which is enough for most last rounds.
MARGIN = 8
FEWEST_CARDS = 4
# An audited round is its lane, count, result and number of cards, and then the cards.
AUDIT_HEADER = 4


class Lanes(NamedTuple):
    """Eight shoes and all that the loops write. `tally` counts rounds by lane, count and result."""

    tally: Words
    rounds_left: Ints
    shoes: Bytes
    counted: Words
    trail: Words
    ends: Words
    random: Longs
    words: Longs
    halves: Words
    choices: Words
    picks: Words
    book: Ints
    audit: Ints


def play(
    tables: Tables, rounds: list[int], random: Longs, *, from_the_top: bool = False, audited: bool = False
) -> Lanes:
    """Deal each lane its number of rounds, joining its first shoe at a random round unless `from_the_top`."""
    shoes = np.zeros((LANES, SHOE_ROOM), np.uint8)
    shoes[:, : len(tables.cards)] = tables.cards
    words = np.empty(LANES * SHOE_ROOM // 2, np.uint64)
    lanes = Lanes(
        tally=np.zeros((LANES, len(tables.plays) - 1, RESULTS), np.uint32),
        rounds_left=np.array(rounds, np.int64),
        shoes=shoes.ravel(),
        counted=np.full(LANES * SHOE_ROOM, tables.game.count_start, np.uint32),
        trail=np.zeros(LANES * SHOE_ROOM, np.uint32),
        ends=np.zeros(SHOE_ROOM, np.uint32),
        random=random,
        words=words,
        halves=words.view(np.uint32),
        choices=np.arange(len(tables.cards), 0, -1, dtype=np.uint32).repeat(LANES),
        picks=np.zeros(LANES * SHOE_ROOM, np.uint32),
        book=np.zeros(dealer.NOTEBOOK, np.int64),
        audit=np.zeros((sum(rounds) * audited, AUDIT_HEADER + SHOE_ROOM), np.int64),
    )
    _play(tables, lanes, from_the_top)
    return lanes


@compiled
def _play(tables: Tables, lanes: Lanes, from_the_top: bool) -> None:
    _play_all(tables, lanes, from_the_top)


@internal
def _play_all(tables: Tables, lanes: Lanes, from_the_top: bool) -> None:
    game = tables.game
    for lane in range(0 if from_the_top else LANES):
        _join_shoe(tables, lanes, lane)
    depth = min(game.size, game.cut + MARGIN)
    while game.seats == 1 and min(lanes.rounds_left) > depth // FEWEST_CARDS:
        _shuffle(tables, lanes, depth)
        _walk(tables, lanes, depth)
        for lane in range(LANES):
            start = _tally(tables, lanes, lane, depth)
            if start < game.cut:
                _finish_shoe(tables, lanes, lane, start, depth)
    for lane in range(LANES):
        while lanes.rounds_left[lane]:
            _finish_shoe(tables, lanes, lane, signed(0), signed(0))


@internal
def _shuffle(tables: Tables, lanes: Lanes, depth: int) -> None:
    """Fisher and Yates's shuffle, as deep as the shoes will be dealt; and the count before each card."""
    shoes, picks, counted, steps = lanes.shoes, lanes.picks, lanes.counted, tables.steps
    fill(lanes.random, lanes.words, depth * LANES // 2)
    scale(lanes.random, lanes.halves, lanes.choices[: depth * LANES], picks)
    for place in range(unsigned(depth)):
        for lane in range(unsigned(LANES)):
            here = lane * unsigned(SHOE_ROOM) + place
            pick = here + picks[place * unsigned(LANES) + lane]
            shoes[here], shoes[pick] = shoes[pick], shoes[here]
    if tables.game.counting:
        for lane in range(unsigned(LANES)):
            first, count = lane * unsigned(SHOE_ROOM), tables.game.count_start
            for here in range(first, first + unsigned(depth)):
                count += steps[shoes[here]]
                counted[here + unsigned(1)] = count


@internal
def _walk(tables: Tables, lanes: Lanes, depth: int) -> None:
    """Leave in `trail` the machine's entry after each card. The lanes take turns, to hide memory's delay."""
    shoes, trail, entries = lanes.shoes, lanes.trail, tables.entries
    for place in range(unsigned(depth)):
        # FORK and ESCAPE are only noted here, a bit for each lane, which keeps this loop in registers.
        special = unsigned(0)
        for lane in range(unsigned(LANES)):
            here = lane * unsigned(SHOE_ROOM) + place
            entry = unsigned(entries[(unsigned(trail[here]) >> unsigned(8)) + shoes[here]])
            trail[here + unsigned(1)] = entry
            special |= unsigned(entry >= unsigned(FORK)) << lane
        while special:
            lane = unsigned(trailing_zeros(special))
            special &= special - unsigned(1)
            after = lane * unsigned(SHOE_ROOM) + place + unsigned(1)
            entry = unsigned(trail[after])
            if entry != unsigned(ESCAPE):
                seen = unsigned(lanes.counted[after] - tables.steps[entry & unsigned(255)])
                entry = unsigned(tables.forks[(entry ^ unsigned(FORK)) >> unsigned(8), tables.buckets[seen]])
            if entry == unsigned(ESCAPE):
                entry = unsigned(_split(tables, lanes, signed(lane), signed(place), depth))
            trail[after] = entry


@inlined
def _split(tables: Tables, lanes: Lanes, lane: int, place: int, depth: int) -> int:
    """Play the round whose deal ends at `place`, and return an entry with its result that skips its cards."""
    first, book = lane * SHOE_ROOM, lanes.book
    start = place + 1 - FEWEST_CARDS
    # To the dealer this is a shoe that ends at `depth` and has no discards, so it stays as it is.
    dealer.open_book(book, start, depth, depth, signed(lanes.counted[first + start]))
    book[dealer.START] = 0
    result = dealer.play_round(
        tables.game, lanes.shoes[first:], book, tables.steps, tables.buckets, tables.plays, lanes.random
    )
    end = depth + 1 if book[dealer.VOID] else book[dealer.NEXT]
    return (end - place - 1) * tables.game.kinds << 8 | EVEN + result


@inlined
def _tally(tables: Tables, lanes: Lanes, lane: int, depth: int) -> int:
    """Count a lane's walked rounds that began before the cut, and return its first uncounted card."""
    trail, ends, first = lanes.trail, lanes.ends, unsigned(lane * SHOE_ROOM)
    found = unsigned(0)
    for end in range(unsigned(1), unsigned(depth + 1)):
        # Every card is noted, but kept only if it ended a round: a branch here would be mispredicted.
        ends[found] = end
        found += (unsigned(trail[first + end]) - unsigned(RESULTS)) >> unsigned(63)
    start = unsigned(0)
    for index in range(found):
        if start >= unsigned(tables.game.cut):
            break
        end = unsigned(ends[index])
        # A split's result stands at the end of its deal, and any other at its last card.
        result = (trail[first + end] | trail[first + start + unsigned(FEWEST_CARDS)]) & unsigned(255)
        _count_round(lanes, unsigned(lane), tables.buckets[lanes.counted[first + start]], result, start, end)
        start = end
    return signed(start)


@internal
def _join_shoe(tables: Tables, lanes: Lanes, lane: int) -> None:
    """Join at a random round and play the shoe out. Starting at the top would favour its low counts.

    A round's number is drawn blind, and drawn again with a new shoe if this one has no such round.
    That makes every round of every shoe as likely as any other.
    """
    game, book, shoe = tables.game, lanes.book, lanes.shoes[lane * SHOE_ROOM :]
    most_rounds = (game.cut - 1) // (2 * game.seats + 2) + 1
    joined = False
    while not joined:
        dealer.open_book(book, signed(0), signed(0), game.size, game.count_start)
        joined = True
        for _ in range(below(lanes.random, unsigned(most_rounds))):
            start = book[dealer.START] = book[dealer.NEXT]
            dealer.play_round(game, shoe, book, tables.steps, tables.buckets, tables.plays, lanes.random)
            if book[dealer.NEXT] >= game.cut or book[dealer.START] != start:
                joined = False
                break
    _deal_to_the_cut(tables, lanes, lane)


@internal
def _finish_shoe(tables: Tables, lanes: Lanes, lane: int, start: int, shuffled: int) -> None:
    count = signed(lanes.counted[lane * SHOE_ROOM + start])
    dealer.open_book(lanes.book, start, shuffled, tables.game.size, count)
    _deal_to_the_cut(tables, lanes, lane)


@internal
def _deal_to_the_cut(tables: Tables, lanes: Lanes, lane: int) -> None:
    """Deal on, one whole round at a time, to the cut or the lane's last round."""
    game, book, shoe = tables.game, lanes.book, lanes.shoes[lane * SHOE_ROOM :]
    while book[dealer.NEXT] < game.cut and lanes.rounds_left[lane]:
        count = tables.buckets[book[dealer.COUNT]]
        book[dealer.START] = book[dealer.NEXT]
        result = dealer.play_round(game, shoe, book, tables.steps, tables.buckets, tables.plays, lanes.random)
        ends = unsigned(book[dealer.START]), unsigned(book[dealer.NEXT])
        _count_round(lanes, unsigned(lane), count, unsigned(EVEN + result), *ends)


@inlined
def _count_round(lanes: Lanes, lane: int, count: np.uint8, result: int, start: int, end: int) -> None:
    lanes.tally[lane, count, result] += np.uint32(1)
    if len(lanes.audit):
        row = lanes.audit[len(lanes.audit) - lanes.rounds_left.sum()]
        row[0], row[1], row[2], row[3] = lane, count, signed(result) - EVEN, end - start
        for place in range(end - start):
            row[AUDIT_HEADER + signed(place)] = lanes.shoes[lane * unsigned(SHOE_ROOM) + start + place]
    lanes.rounds_left[lane] -= 1
