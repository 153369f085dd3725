"""A lane's shoe, compiled."""

from upcard.gym.layout import House, Lane
from upcard.jit import inlined, internal
from upcard.sim.generator import below
from upcard.sim.layout import Longs, signed, unsigned


@inlined
def is_due_a_shuffle(house: House, lane: Lane) -> bool:
    return house.shoe_size - lane.next <= house.reshuffle_point


@inlined
def start_round(house: House, lane: Lane) -> None:
    """The shuffle waits until now, so that the last round's cards can still be shown."""
    if is_due_a_shuffle(house, lane):
        lane.next = lane.counted = 0
    lane.round_start = lane.next


@inlined
def draw(house: House, lane: Lane, random: Longs) -> int:
    """One seat cannot use a whole deck, so there is always a card somewhere."""
    if lane.next == house.shoe_size:
        _take_back_discards(lane)
    place = unsigned(lane.next)
    pick = place + below(random, unsigned(house.shoe_size) - place)
    card = lane.cards[pick]
    lane.cards[pick], lane.cards[place] = lane.cards[place], card
    lane.next = place + unsigned(1)
    return signed(card)


@inlined
def count_undealt(house: House, lane: Lane) -> None:
    """Bring `undealt` up to date. Doing so at each draw would slow the many agents that never ask."""
    if lane.counted == 0:
        for rank in range(len(lane.undealt)):
            lane.undealt[rank] = house.full_shoe[rank]
    for place in range(lane.counted, lane.next):
        lane.undealt[house.card_ranks[lane.cards[place]]] -= 1
    lane.counted = lane.next


@internal
def _take_back_discards(lane: Lane) -> None:
    """Swap this round's cards to the front, so that the discards are what is left to deal."""
    cards, start = lane.cards, lane.round_start
    lane.next -= start
    lane.round_start = lane.counted = 0
    for place in range(lane.next):
        cards[place], cards[start + place] = cards[start + place], cards[place]
