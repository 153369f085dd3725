"""The simulator's inner loops: eight shoes are shuffled, walked through the machine, and tallied.

Each job has a tight loop of its own, which runs several times faster than doing them card by card.
Indices are unsigned, since Numba tests a signed one for being negative at every use.

For example, a lane whose first round takes five cards, and whose second is a split that takes eight:

    cards dealt   1 2 3 4 5        6 7 8 9                   10 11 12 13
    trail         . . . . result   . . . result, skip four   .  .  .  state 0

A round ends wherever the trail goes back to state 0, here at 5 and 13. Its result stands either there or
four cards after its start, and the other place holds none.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit import compiled, inlined, internal
from upcard.sim.dealer import Felt, play_round
from upcard.sim.generator import below, fill, scale
from upcard.sim.house import House
from upcard.sim.layout import (
    ESCAPE,
    FORK,
    LANES,
    PAYLOAD,
    PAYLOAD_BITS,
    SHOE_ROOM,
    Bytes,
    Ints,
    Longs,
    Words,
    record,
    signed,
    unsigned,
)
from upcard.sim.machine import into_state
from upcard.sim.shoe import Cursor, Shoe, open_at
from upcard.sim.tables import Tables

# Cards shuffled past the cut, which is enough for most last rounds.
MARGIN = 8
CARDS_IN_A_DEAL = 4
# An audited round is its lane, count slot, result slot and number of cards, and then the cards.
AUDIT_HEADER = 4
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(1 << LANES)]).astype(np.uint8)


class Lanes(NamedTuple):
    """Eight shoes and all that the loops write. Arrays by card give each lane `SHOE_ROOM` places."""

    # [lane, count slot, result slot]: rounds.
    tally: Words
    rounds_left: Ints
    audit: Ints
    # By card: the card, and before it is dealt the count's marker and the machine's latest transition.
    shoes: Bytes
    markers: Words
    trail: Words
    round_ends: Words
    # The shuffle's generators; their words, whole and in halves; the cards left to pick from; the picks.
    random: Longs
    words: Longs
    halves: Words
    choices: Words
    picks: Words
    cursor: Cursor
    felt: Felt


def play(
    tables: Tables, rounds: list[int], random: Longs, *, from_the_top: bool = False, audited: bool = False
) -> Lanes:
    """Deal each lane its rounds, joining its first shoe at a random round unless `from_the_top`."""
    counts = tables.house.counts
    shoes = np.zeros((LANES, SHOE_ROOM), np.uint8)
    shoes[:, : len(tables.cards)] = tables.cards
    words = np.empty(LANES * SHOE_ROOM // 2, np.uint64)
    lanes = Lanes(
        tally=np.zeros((LANES, len(tables.house.playbook.page_at), tables.results.size), np.uint32),
        rounds_left=np.array(rounds, np.int64),
        audit=np.zeros((sum(rounds) * audited, AUDIT_HEADER + SHOE_ROOM), np.int64),
        shoes=shoes.ravel(),
        markers=np.full(LANES * SHOE_ROOM, counts.top, np.uint32),
        trail=np.zeros(LANES * SHOE_ROOM, np.uint32),
        round_ends=np.zeros(SHOE_ROOM, np.uint32),
        random=random,
        words=words,
        halves=words.view(np.uint32),
        choices=np.arange(len(tables.cards), 0, -1, dtype=np.uint32).repeat(LANES),
        picks=np.zeros(LANES * SHOE_ROOM, np.uint32),
        cursor=record(Cursor),
        felt=record(Felt),
    )
    # The generators wrap round on purpose, which NumPy would warn of when nothing is compiled.
    with np.errstate(over="ignore"):
        _play(tables, lanes, from_the_top)
    return lanes


@compiled
def _play(tables: Tables, lanes: Lanes, from_the_top: bool) -> None:
    _play_all(tables, lanes, from_the_top)


@internal
def _play_all(tables: Tables, lanes: Lanes, from_the_top: bool) -> None:
    house = tables.house
    for lane in range(0 if from_the_top else LANES):
        _join_shoe(tables, lanes, lane)
    depth = min(house.shoe_size, house.cut + MARGIN)
    while len(tables.machine.transitions) and min(lanes.rounds_left) > depth // CARDS_IN_A_DEAL:
        _shuffle(lanes, depth)
        if len(house.counts.slots) > 1:
            _keep_count(tables, lanes, depth)
        _walk(tables, lanes, depth)
        for lane in range(LANES):
            start = _tally(tables, lanes, lane, depth)
            if start < house.cut:
                open_at(lanes.cursor, start, depth, house.shoe_size, lanes.markers[lane * SHOE_ROOM + start])
                _deal_to_the_cut(tables, lanes, lane)
    for lane in range(LANES):
        while lanes.rounds_left[lane]:
            open_at(lanes.cursor, 0, 0, house.shoe_size, house.counts.top)
            _deal_to_the_cut(tables, lanes, lane)


@internal
def _shuffle(lanes: Lanes, depth: int) -> None:
    """Fisher and Yates's shuffle, as deep as the shoes will be dealt."""
    shoes, picks = lanes.shoes, lanes.picks
    fill(lanes.random, lanes.words, depth * LANES // 2)
    scale(lanes.random, lanes.halves, lanes.choices[: depth * LANES], picks)
    for place in range(unsigned(depth)):
        for lane in range(unsigned(LANES)):
            here = lane * unsigned(SHOE_ROOM) + place
            pick = here + picks[place * unsigned(LANES) + lane]
            shoes[here], shoes[pick] = shoes[pick], shoes[here]


@inlined
def _keep_count(tables: Tables, lanes: Lanes, depth: int) -> None:
    counts = tables.house.counts
    for lane in range(unsigned(LANES)):
        first, marker = lane * unsigned(SHOE_ROOM), counts.top
        for here in range(first, first + unsigned(depth)):
            marker += counts.steps[lanes.shoes[here]]
            lanes.markers[here + unsigned(1)] = marker


@internal
def _walk(tables: Tables, lanes: Lanes, depth: int) -> None:
    """Leave in `trail` the transition after each card. The lanes take turns, to hide memory's delay."""
    shoes, trail, transitions = lanes.shoes, lanes.trail, tables.machine.transitions
    for place in range(unsigned(depth)):
        # Forks and splits are only noted here, a bit for each lane, which keeps this loop in registers.
        held_up = unsigned(0)
        for lane in range(unsigned(LANES)):
            here = lane * unsigned(SHOE_ROOM) + place
            transition = unsigned(
                transitions[(unsigned(trail[here]) >> unsigned(PAYLOAD_BITS)) + shoes[here]]
            )
            trail[here + unsigned(1)] = transition
            held_up |= unsigned(transition >= unsigned(FORK)) << lane
        while held_up:
            lane = unsigned(_LOWEST_BIT[held_up])
            held_up &= held_up - unsigned(1)
            after = lane * unsigned(SHOE_ROOM) + place + unsigned(1)
            if trail[after] != ESCAPE:
                trail[after] = _take_fork(tables, unsigned(trail[after]), lanes.markers[after])
            if trail[after] == ESCAPE:
                trail[after] = _play_split(tables, lanes, signed(lane), signed(place) + 1, depth)


@inlined
def _take_fork(tables: Tables, fork: int, marker: int) -> np.uint32:
    counts, row = tables.house.counts, (fork ^ unsigned(FORK)) >> unsigned(PAYLOAD_BITS)
    without_hole_card = unsigned(marker - counts.steps[fork & unsigned(PAYLOAD)])
    page = tables.house.playbook.page_at[counts.slots[without_hole_card]]
    return tables.machine.forks[row, page]  # type: ignore[no-any-return]


@inlined
def _play_split(tables: Tables, lanes: Lanes, lane: int, dealt: int, depth: int) -> int:
    """Play the round whose deal ends with `dealt` cards gone. Its transition skips the rest of its cards."""
    cursor, start = lanes.cursor, dealt - CARDS_IN_A_DEAL
    # To the dealer this is a shoe that ends at `depth` and has no discards, so it stays as it is.
    open_at(cursor, start, depth, depth, lanes.markers[lane * SHOE_ROOM + start])
    cursor.round_start = 0
    result = _deal_round(tables.house, lanes, lane)
    # A round that needs more cards never ends on the trail, and is dealt again after the tally.
    end = depth + 1 if cursor.ran_out else cursor.next
    return into_state(end - dealt, len(tables.house.values)) | result - tables.results.worst


@inlined
def _tally(tables: Tables, lanes: Lanes, lane: int, depth: int) -> int:
    """Count a lane's walked rounds that began before the cut, and return its first uncounted card."""
    trail, first, start = lanes.trail, unsigned(lane * SHOE_ROOM), unsigned(0)
    for number in range(_find_round_ends(lanes, first, depth)):
        if start >= unsigned(tables.house.cut):
            break
        end = unsigned(lanes.round_ends[number])
        result = (trail[first + end] | trail[first + start + unsigned(CARDS_IN_A_DEAL)]) & unsigned(PAYLOAD)
        count = tables.house.counts.slots[lanes.markers[first + start]]
        _count_round(lanes, unsigned(lane), count, result, start, end)
        start = end
    return signed(start)


@inlined
def _find_round_ends(lanes: Lanes, first: int, depth: int) -> int:
    """Fill `round_ends`, and say how many there are."""
    found = unsigned(0)
    for end in range(unsigned(1), unsigned(depth + 1)):
        # Every card is noted, but kept only if it ended a round: a branch here would be mispredicted.
        lanes.round_ends[found] = end
        found += (unsigned(lanes.trail[first + end]) - unsigned(PAYLOAD + 1)) >> unsigned(63)
    return found


@internal
def _join_shoe(tables: Tables, lanes: Lanes, lane: int) -> None:
    """Join at a random round and play the shoe out. Starting at the top would favour its low counts.

    A round's number is drawn blind, and drawn again with a new shoe if this one has no such round.
    That makes every round of every shoe as likely as any other.
    """
    house, cursor = tables.house, lanes.cursor
    most_rounds = (house.cut - 1) // len(house.deal_order) + 1
    joined = False
    while not joined:
        open_at(cursor, 0, 0, house.shoe_size, house.counts.top)
        joined = True
        for _ in range(below(lanes.random, unsigned(most_rounds))):
            start = cursor.round_start = cursor.next
            _deal_round(house, lanes, lane)
            took_back_discards = cursor.round_start != start
            if cursor.next >= house.cut or took_back_discards:
                joined = False
                break
    _deal_to_the_cut(tables, lanes, lane)


@internal
def _deal_to_the_cut(tables: Tables, lanes: Lanes, lane: int) -> None:
    """Deal on from the cursor, one whole round at a time, to the cut or the lane's last round."""
    house, cursor = tables.house, lanes.cursor
    while cursor.next < house.cut and lanes.rounds_left[lane]:
        count, cursor.round_start = house.counts.slots[cursor.marker], cursor.next
        result = unsigned(_deal_round(house, lanes, lane) - tables.results.worst)
        _count_round(
            lanes, unsigned(lane), count, result, unsigned(cursor.round_start), unsigned(cursor.next)
        )


@inlined
def _deal_round(house: House, lanes: Lanes, lane: int) -> int:
    return play_round(house, Shoe(lanes.shoes[lane * SHOE_ROOM :], lanes.cursor, lanes.random), lanes.felt)


@inlined
def _count_round(lanes: Lanes, lane: int, count: np.uint8, result: int, start: int, end: int) -> None:
    lanes.tally[lane, count, result] += np.uint32(1)
    if len(lanes.audit):
        row = lanes.audit[len(lanes.audit) - lanes.rounds_left.sum()]
        row[0], row[1], row[2], row[3] = lane, count, result, end - start
        for place in range(end - start):
            row[AUDIT_HEADER + signed(place)] = lanes.shoes[lane * unsigned(SHOE_ROOM) + start + place]
    lanes.rounds_left[lane] -= 1
