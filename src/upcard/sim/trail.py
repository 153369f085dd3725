"""Runs eight shoes through the one-seat machine, and reads the rounds off the trail that it leaves.

For example, a lane whose first round takes five cards, and whose second is a split that takes eight:

    cards dealt   1 2 3 4 5        6 7 8 9                   10 11 12 13
    trail         . . . . result   . . . result, skip four   .  .  .  state 0

A round ends wherever the trail goes back to state 0, here at 5 and 13. Its result stands either there or
four cards after its start, and every other place holds a result of 0.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit import inlined, internal
from upcard.sim.layout import LANES, SHOE_ROOM, Words, signed, unsigned
from upcard.sim.ledger import Ledger, add_round, add_rounds
from upcard.sim.machine import ESCAPE, FORK, PAYLOAD, PAYLOAD_BITS, into_state, result_in
from upcard.sim.seating import WATCHING, situation_at
from upcard.sim.tables import Tables
from upcard.sim.walker import Layout, walk_round

CARDS_IN_A_DEAL = 4
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(1 << LANES)]).astype(np.uint8)


class Trail(NamedTuple):
    # By place: the machine's latest transition before that card is dealt.
    transitions: Words
    round_ends: Words


@internal
def run_machine(tables: Tables, layout: Layout, trail: Words, depth: int) -> None:
    """The lanes take turns, so that the processor works on one while it waits for another."""
    for place in range(unsigned(depth)):
        any_held_up = unsigned(0)
        for lane in range(unsigned(LANES)):
            here = lane * unsigned(SHOE_ROOM) + place
            state = unsigned(trail[here]) >> unsigned(PAYLOAD_BITS)
            trail[here + unsigned(1)] = transition = tables.machine.transitions[state + layout.cards[here]]
            any_held_up |= transition
        if any_held_up & unsigned(FORK):
            _help_along(tables, layout, trail, place + unsigned(1), depth)


@inlined
def _help_along(tables: Tables, layout: Layout, trail: Words, dealt: int, depth: int) -> None:
    """Put an ordinary transition in place of each lane's fork or split."""
    held_up = unsigned(0)
    for lane in range(unsigned(LANES)):
        held_up |= unsigned(trail[lane * unsigned(SHOE_ROOM) + dealt] >= unsigned(FORK)) << lane
    while held_up:
        here = unsigned(_LOWEST_BIT[held_up]) * unsigned(SHOE_ROOM) + dealt
        held_up &= held_up - unsigned(1)
        if trail[here] != ESCAPE:
            trail[here] = _take_fork(tables, unsigned(trail[here]), layout.markers[here])
        if trail[here] == ESCAPE:
            trail[here] = _play_split(tables, layout, here, depth - signed(dealt))


@inlined
def _take_fork(tables: Tables, fork: int, marker: int) -> np.uint32:
    counts, row = tables.house.counts, (fork ^ unsigned(FORK)) >> unsigned(PAYLOAD_BITS)
    without_hole_card = unsigned(marker - counts.steps[fork & unsigned(PAYLOAD)])
    page = tables.house.playbook.page_at[counts.slots[without_hole_card]]
    return tables.machine.forks[row, page]  # type: ignore[no-any-return]


@inlined
def _play_split(tables: Tables, layout: Layout, deal_ends: int, cards_left: int) -> int:
    """A transition with the round's result, which skips the rest of its cards."""
    start = deal_ends - unsigned(CARDS_IN_A_DEAL)
    end, won = walk_round(tables.house, tables.walks, layout, start, unsigned(1))
    # A round that needs more cards than are shuffled never ends on the trail.
    return into_state(min(signed(end - deal_ends), cards_left + 1), len(tables.house.values)) | won & PAYLOAD


@inlined
def read_trail(
    tables: Tables, layout: Layout, trail: Trail, ledger: Ledger, lane: int, depth: int
) -> tuple[int, int]:
    """Add up a lane's rounds that began before the cut: the first card left, and the last situation."""
    house, marks, start = tables.house, trail.transitions, unsigned(lane * SHOE_ROOM)
    cut, last, situation = start + unsigned(house.cut), start + unsigned(depth), WATCHING
    if len(house.counts.slots) == 1 and not len(ledger.audit):
        start = _add_in_bulk(marks, ledger, lane, start, cut)
    for number in range(_find_round_ends(trail, start, last)):
        if start >= cut:
            break
        end = unsigned(trail.round_ends[number])
        won = result_in(marks[end] | marks[start + unsigned(CARDS_IN_A_DEAL)])
        situation = situation_at(house.seating, house.counts.slots[layout.markers[start]], situation)
        add_round(ledger, lane, situation, won, layout.cards, start, end)
        start = end
    return start, situation


@inlined
def _add_in_bulk(marks: Words, ledger: Ledger, lane: int, top: int, cut: int) -> int:
    """With no count to sort them by, the rounds that end by the cut are summed without being found."""
    end = cut
    while marks[end] > PAYLOAD:
        end -= unsigned(1)
    # Narrow sums let the compiler take eight places at a time.
    rounds = won = squares = np.int32(0)
    for place in range(top + unsigned(1), end + unsigned(1)):
        result = result_in(marks[place])
        rounds = np.int32(rounds + (marks[place] <= PAYLOAD))
        won, squares = np.int32(won + result), np.int32(squares + result * result)
    add_rounds(ledger, lane, 0, signed(rounds), signed(won), signed(squares))
    return end


@inlined
def _find_round_ends(trail: Trail, start: int, last: int) -> int:
    """Fill `round_ends`, and say how many there are."""
    found = unsigned(0)
    for end in range(start + unsigned(1), last + unsigned(1)):
        # Every card is noted, but kept only if it ended a round: a branch here would be mispredicted.
        trail.round_ends[found] = end
        found += (unsigned(trail.transitions[end]) - unsigned(PAYLOAD + 1)) >> unsigned(63)
    return found
