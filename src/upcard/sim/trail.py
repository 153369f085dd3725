"""Runs eight shoes through the one-seat machine, and reads the rounds off the trail that it leaves.

For example, a lane whose first round takes five cards, and whose second is a split that takes eight:

    cards dealt   1 2 3 4 5        6 7 8 9                   10 11 12 13
    trail         . . . . result   . . . result, skip four   .  .  .  state 0

A round ends wherever the trail goes back to state 0, here at 5 and 13. Its result stands either there or
four cards after its start, and every other place holds a result of 0.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit import inlined
from upcard.sim.layout import LANES, SHOE_ROOM, Ints, Longs, Shorts, Words, signed, unsigned
from upcard.sim.ledger import Ledger, add_sums, audit
from upcard.sim.machine import ESCAPE, FORK, PAYLOAD, PAYLOAD_BITS, into_state, result_in
from upcard.sim.seating import WATCHING, situation_at
from upcard.sim.tables import Tables
from upcard.sim.walker import Layout, walk_round

CARDS_IN_A_DEAL = 4
# A word of four shorts, times this, has their sum in its top short.
_SUM_OF_FOUR = 0x0001_0001_0001_0001
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(1 << LANES)]).astype(np.uint8)


class Trail(NamedTuple):
    # By place: the machine's latest transition before that card is dealt.
    transitions: Words
    # For the cards of the lane being read: its place if it ends a round, else 0. And the same by fours.
    end_marks: Shorts
    end_marks_by_fours: Longs
    # By round of that lane.
    round_ends: Words
    situations: Words
    results: Ints


def new_trail() -> Trail:
    """Each shoe's top is in state 0, and no round ends past the cards walked."""
    transitions, end_marks = np.full(LANES * SHOE_ROOM, ESCAPE, np.uint32), np.zeros(SHOE_ROOM, np.uint16)
    transitions[::SHOE_ROOM] = 0
    round_ends, situations = np.zeros((2, SHOE_ROOM), np.uint32)
    return Trail(
        transitions,
        end_marks,
        end_marks.view(np.uint64),
        round_ends,
        situations,
        np.zeros(SHOE_ROOM, np.int64),
    )


@inlined
def run_machine(tables: Tables, layout: Layout, trail: Words, depth: int) -> None:
    dealt = unsigned(0)
    while signed(dealt) < depth:
        dealt = _run_until_held_up(tables.machine.transitions, layout.cards, trail, dealt, unsigned(depth))
        _help_along(tables, layout, trail, dealt, depth)


@inlined
def _run_until_held_up(transitions: Words, cards: Words, trail: Words, place: int, depth: int) -> int:
    """The lanes take turns, so that the processor works on one while it waits for another.

    Each lane's latest transition has a name of its own, which keeps it in a register.
    """

    def at(lane: int) -> int:
        return unsigned(trail[unsigned(lane * SHOE_ROOM) + place])

    def step(lane: int, latest: int, place: int) -> int:
        here = unsigned(lane * SHOE_ROOM) + place
        following = unsigned(transitions[(latest >> unsigned(PAYLOAD_BITS)) + cards[here]])
        trail[here + unsigned(1)] = following
        return following

    a, b, c, d, e, f, g, h = at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)
    for turn in range(place, depth):
        a, b, c, d = step(0, a, turn), step(1, b, turn), step(2, c, turn), step(3, d, turn)
        e, f, g, h = step(4, e, turn), step(5, f, turn), step(6, g, turn), step(7, h, turn)
        if (a | b | c | d | e | f | g | h) & unsigned(FORK):
            return turn + unsigned(1)
    return depth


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
    rounds, first = unsigned(0), start
    found = _find_round_ends(trail, start, last)
    while rounds < found and start < cut:
        end = unsigned(trail.round_ends[rounds])
        situation = situation_at(house.seating, house.counts.slots[layout.markers[start]], situation)
        trail.situations[rounds] = situation
        trail.results[rounds] = result_in(marks[end] | marks[start + unsigned(CARDS_IN_A_DEAL)])
        start, rounds = end, rounds + unsigned(1)
    # These writes go to places that are known late. In the loop above they would hold up its reads.
    for number in range(rounds):
        won = trail.results[number]
        add_sums(ledger, lane, trail.situations[number], 1, won, won * won)
    if len(ledger.audit):
        for number in range(rounds):
            end = unsigned(trail.round_ends[number])
            audit(
                ledger,
                lane,
                signed(number),
                trail.situations[number],
                trail.results[number],
                layout.cards[first:end],
            )
            first = end
    ledger.rounds_left[lane] -= signed(rounds)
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
    add_sums(ledger, lane, 0, signed(rounds), signed(won), signed(squares))
    ledger.rounds_left[lane] -= rounds
    return end


@inlined
def _find_round_ends(trail: Trail, start: int, last: int) -> int:
    """Fill `round_ends`, and say how many there are."""
    # A round takes four cards at least, so of any four at most one ends a round.
    fours, found = (last - start + unsigned(3)) // unsigned(4), unsigned(0)
    for card in range(fours * unsigned(4)):
        end = start + card + unsigned(1)
        trail.end_marks[card] = end if trail.transitions[end] <= PAYLOAD else unsigned(0)
    for four in range(fours):
        marks = trail.end_marks_by_fours[four]
        # Every four is noted, but kept only if it ended a round: a branch here would be mispredicted.
        trail.round_ends[found] = marks * unsigned(_SUM_OF_FOUR) >> unsigned(48)
        found += unsigned(marks != 0)
    return found
