"""The simulator's main loop: eight lanes of shoes are shuffled, counted, played and added up.

Each job has a tight loop of its own, which runs several times faster than doing them card by card. A shoe is
played by the fastest means that can: the machine for one hand alone, else the walker, and the dealer for a
round that needs more cards than were shuffled. Indices are unsigned, since Numba tests a signed one for being
negative at every use.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit import compiled, inlined, internal
from upcard.rules.cards import TEN
from upcard.sim.dealer import UNLIMITED, Felt, play_round
from upcard.sim.generator import below
from upcard.sim.house import House
from upcard.sim.layout import LANES, PLACES, SHOE_ROOM, Longs, record, signed, unsigned
from upcard.sim.ledger import Ledger, add_round, new_ledger
from upcard.sim.seating import WATCHING, situation_at
from upcard.sim.shoe import Cursor, Shoe, open_at
from upcard.sim.shuffler import Shuffler, new_shuffler, shuffle
from upcard.sim.tables import Tables
from upcard.sim.trail import CARDS_IN_A_DEAL, Trail, new_trail, read_trail, run_machine
from upcard.sim.walker import MOST_FINISHED, Layout, walk_round

# Cards shuffled past the cut for each seat and for the dealer, which is enough for most last rounds.
MARGIN = 4


class Lanes(NamedTuple):
    """All that the loops write. Arrays by place give each lane `SHOE_ROOM` places."""

    ledger: Ledger
    layout: Layout
    trail: Trail
    shuffler: Shuffler
    cursor: Cursor
    felt: Felt


def play(
    tables: Tables, rounds: list[int], random: Longs, *, from_the_top: bool = False, audited: bool = False
) -> Ledger:
    """Deal each lane its rounds, joining its first shoe at a random round unless `from_the_top`."""
    house = tables.house
    most_seats = house.others + int(house.seating.hands.max())
    depth = min(house.shoe_size, house.cut + MARGIN * (most_seats + 1))
    lanes = Lanes(
        ledger=new_ledger(rounds, len(house.seating.hands), audited),
        layout=_new_layout(tables),
        trail=new_trail(),
        shuffler=new_shuffler(random, house.shoe_size, depth),
        cursor=record(Cursor),
        felt=record(Felt),
    )
    # The generators wrap round on purpose, which NumPy would warn of when nothing is compiled.
    with np.errstate(over="ignore"):
        _play(tables, lanes, from_the_top)
    return lanes.ledger


def _new_layout(tables: Tables) -> Layout:
    """A walk that runs past the shuffled cards finds tens, which soon end it, and markers that it can use."""
    counts, shoes = tables.house.counts, np.full((LANES, SHOE_ROOM), TEN - 1, np.uint32)
    shoes[:, : len(tables.cards)] = tables.cards
    markers = np.full(shoes.size, counts.steps.max(), np.uint32)
    markers[::SHOE_ROOM] = counts.top
    notes = (np.zeros(size, np.uint32) for size in (PLACES, PLACES, MOST_FINISHED))
    return Layout(shoes.ravel(), markers, *notes)


@compiled
def _play(tables: Tables, lanes: Lanes, from_the_top: bool) -> None:
    _play_all(tables, lanes, from_the_top)


@internal
def _play_all(tables: Tables, lanes: Lanes, from_the_top: bool) -> None:
    house, depth = tables.house, lanes.shuffler.depth
    for lane in range(0 if from_the_top else LANES):
        _join_shoe(house, lanes, lane)
    while min(lanes.ledger.rounds_left) > depth // CARDS_IN_A_DEAL:
        shuffle(lanes.shuffler, lanes.layout.cards)
        if len(house.counts.slots) > 1:
            _keep_count(house, lanes.layout, depth)
        _play_shoes(tables, lanes, depth)
    for lane in range(LANES):
        while lanes.ledger.rounds_left[lane]:
            open_at(lanes.cursor, 0, 0, house.shoe_size, house.counts.top)
            _deal_to_the_cut(house, lanes, lane, WATCHING)


@inlined
def _keep_count(house: House, layout: Layout, depth: int) -> None:
    for lane in range(unsigned(LANES)):
        top, marker = lane * unsigned(SHOE_ROOM), house.counts.top
        for here in range(top, top + unsigned(depth)):
            marker += house.counts.steps[layout.cards[here]]
            layout.markers[here + unsigned(1)] = marker


@inlined
def _play_shoes(tables: Tables, lanes: Lanes, depth: int) -> None:
    house, layout, has_machine = tables.house, lanes.layout, len(tables.machine.transitions) > 0
    if has_machine:
        run_machine(tables, layout, lanes.trail.transitions, depth)
    for lane in range(LANES):
        if has_machine:
            place, situation = read_trail(tables, layout, lanes.trail, lanes.ledger, lane, depth)
        else:
            place, situation = _walk_shoe(tables, layout, lanes.ledger, lane, depth)
        dealt = signed(place) - lane * SHOE_ROOM
        if dealt < house.cut:
            open_at(lanes.cursor, dealt, depth, house.shoe_size, layout.markers[place])
            _deal_to_the_cut(house, lanes, lane, situation)


@internal
def _walk_shoe(tables: Tables, layout: Layout, ledger: Ledger, lane: int, depth: int) -> tuple[int, int]:
    """Add up a lane's rounds that fit in its shuffled cards: the first card left, and the last situation."""
    house, start, before = tables.house, unsigned(lane * SHOE_ROOM), WATCHING
    cut, last = start + unsigned(house.cut), start + unsigned(depth)
    # Where the seats never change, the deal need not wait for the count.
    seats, hands_vary = unsigned(house.others + house.seating.hands[0]), house.seating.hands_vary
    while start < cut:
        situation = situation_at(house.seating, house.counts.slots[layout.markers[start]], before)
        if hands_vary:
            seats = unsigned(house.others + house.seating.hands[unsigned(situation)])
        end, won = walk_round(house, tables.walks, layout, start, seats)
        if end > last:
            break
        add_round(ledger, lane, situation, won, layout.cards, start, end)
        start, before = end, situation
    return start, before


@internal
def _join_shoe(house: House, lanes: Lanes, lane: int) -> None:
    """Join at a random round and play the shoe out. Starting at the top would favour its low counts.

    A round's number is drawn blind, and drawn again with a new shoe if this one has no such round.
    That makes every round of every shoe as likely as any other.
    """
    cursor, fewest_cards = lanes.cursor, CARDS_IN_A_DEAL + 2 * house.others
    joined, situation = False, WATCHING
    while not joined:
        open_at(cursor, 0, 0, house.shoe_size, house.counts.top)
        joined, situation = True, WATCHING
        for _ in range(below(lanes.shuffler.random, unsigned((house.cut - 1) // fewest_cards + 1))):
            start = cursor.next
            situation, _ = _deal_round(house, lanes, lane, situation)
            took_back_discards = cursor.round_start != start
            if cursor.next >= house.cut or took_back_discards:
                joined = False
                break
    _deal_to_the_cut(house, lanes, lane, situation)


@internal
def _deal_to_the_cut(house: House, lanes: Lanes, lane: int, situation: int) -> None:
    """Deal on from the cursor, one whole round at a time, to the cut or the lane's last round."""
    cursor, shoe = lanes.cursor, lanes.layout.cards[lane * SHOE_ROOM :]
    while cursor.next < house.cut and lanes.ledger.rounds_left[lane]:
        situation, won = _deal_round(house, lanes, lane, situation)
        add_round(lanes.ledger, lane, situation, won, shoe, cursor.round_start, cursor.next)


@internal
def _deal_round(house: House, lanes: Lanes, lane: int, before: int) -> tuple[int, int]:
    """The round's situation and its result."""
    cursor = lanes.cursor
    situation, cursor.round_start = (
        situation_at(house.seating, house.counts.slots[cursor.marker], before),
        cursor.next,
    )
    shoe = Shoe(lanes.layout.cards[lane * SHOE_ROOM :], cursor, lanes.shuffler.random)
    return situation, play_round(house, shoe, lanes.felt, UNLIMITED, signed(house.seating.hands[situation]))
