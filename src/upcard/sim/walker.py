"""A round for any number of seats, from cards that are already shuffled.

Each hand is walked a fixed number of steps (see `walks.py`), which finishes nearly all of them with no branch
for the processor to guess wrong. The player's hands are noted, and settled once the dealer has walked too.

For example, two seats at `classic` and the cards T 5 9 7 6 8 T 4. The dealer has 9 8. Seat 0 has T 7, and
stands for both its steps. Seat 1, the player's, has 5 6: its first step doubles and takes the ten, and its
second stands. The dealer's steps all stay on 17, so the 4 is read but not taken. A doubled 21 against 17 pays
20 tenths, and the round ends after seven cards.
"""

from typing import NamedTuple

from upcard.jit import inlined
from upcard.rules.compiled import BLACKJACK, ENDS, INSURE, SURRENDER
from upcard.sim.house import House
from upcard.sim.layout import PLACES, Words, signed, unsigned
from upcard.sim.playbook import PLAIN_CHART
from upcard.sim.walks import DRAWS, ROW, SPLITS, Walks

# Steps taken blind. Only a few hands in a hundred need more.
HAND_STEPS, DEALER_STEPS = 2, 3
# Three hands, each split to four.
MOST_FINISHED = 12


class Layout(NamedTuple):
    """Where rounds are walked. Past its shuffled cards a shoe must have room for a round to run on."""

    # By place: the card, and before it is dealt the count's marker. Words swap faster than bytes do.
    cards: Words
    markers: Words
    # The split hands still to be played at a seat, as a class and its one card.
    waiting: Words
    waiting_cards: Words
    # The player's finished hands, as rows of the payouts.
    finished: Words


class _View(NamedTuple):
    """What a seat plays by: the dealer's column, and the count if it matters, which lacks the hole card."""

    column: int
    by_count: bool
    hole: int


@inlined
def walk_round(house: House, walks: Walks, layout: Layout, start: int, seats: int) -> tuple[int, int]:
    """Where the round ends, and the player's result in tenths of one bet."""
    up, hole = _opening_cards(walks, layout, start, seats, unsigned(PLACES - 1))
    dealer, column = walks.dealer_dealt[_both(up, hole)], unsigned(walks.columns[_both(up, hole)])
    place = deal_ends = start + (seats + unsigned(1)) * unsigned(2)
    won, finished, waits = 0, unsigned(0), unsigned(0)
    for seat in range(unsigned(seats)):
        is_own = signed(seat) >= house.others
        first, second = _opening_cards(walks, layout, start, seats, seat)
        hand = unsigned(walks.dealt[_both(first, second)])
        if walks.has_answers:
            answer = _answer_before_peek(house, layout, deal_ends, hand, up, hole, is_own)
            if answer == SURRENDER:
                hand = unsigned(house.rules.surrendered[hand])
            elif answer == INSURE:
                won += house.rules.insurance_net[int(dealer == BLACKJACK * ROW)]
        view = _View(column, is_own and walks.has_own_moves, hole)
        action, place = _walk_hand(house, walks, layout, view, hand, place, unsigned(0))
        if action & unsigned(SPLITS):
            place, hands, any_waits = _walk_split(house, walks, layout, view, first, second, place, finished)
        else:
            hands, any_waits = unsigned(1), _finish(walks, layout, action, finished, False)
        # Another player's hands are written over.
        finished, waits = finished + hands * unsigned(is_own), waits | any_waits
    end, place = _walk_dealer(walks, layout, unsigned(dealer), waits, place)
    return place, won + _settle(walks, layout, finished, end)


@inlined
def _both(first: int, second: int) -> int:
    return first * unsigned(ROW) + second


@inlined
def _opening_cards(walks: Walks, layout: Layout, start: int, seats: int, seat: int) -> tuple[int, int]:
    row = (seats * unsigned(PLACES) + seat) * unsigned(2)
    first, second = walks.places[row], walks.places[row + unsigned(1)]
    return unsigned(layout.cards[start + first]), unsigned(layout.cards[start + second])


@inlined
def _count_slot(house: House, layout: Layout, place: int, hole: int) -> int:
    return unsigned(house.counts.slots[unsigned(layout.markers[place] - house.counts.steps[hole])])


@inlined
def _answer_before_peek(
    house: House, layout: Layout, place: int, hand: int, up: int, hole: int, is_own: bool
) -> int:
    page = (
        house.playbook.page_at[_count_slot(house, layout, place, hole)] if is_own else unsigned(PLAIN_CHART)
    )
    return signed(house.playbook.before_peek[page, hand, house.values[up]])


@inlined
def _walk_hand(
    house: House, walks: Walks, layout: Layout, view: _View, hand: int, place: int, split_off: int
) -> tuple[int, int]:
    """Play until the hand stands or splits: that action, and the next card's place."""
    column = view.column + split_off * unsigned(walks.split_page)
    if view.by_count:
        return _walk_by_count(house, walks, layout, view.hole, column, hand, place)
    return _walk(
        walks.chart_steps, layout.cards, unsigned(walks.chart_actions[column + hand]), place, HAND_STEPS
    )


@inlined
def _walk(steps: Words, cards: Words, state: int, place: int, blind_steps: int) -> tuple[int, int]:
    for _ in range(blind_steps):
        state, place = unsigned(steps[state + cards[place]]), place + (state & unsigned(DRAWS))
    while state & unsigned(DRAWS):
        state, place = unsigned(steps[state + cards[place]]), place + unsigned(1)
    return state, place


@inlined
def _walk_by_count(
    house: House, walks: Walks, layout: Layout, hole: int, column: int, hand: int, place: int
) -> tuple[int, int]:
    """Each card moves the count, so each step looks its page up afresh."""
    action = _action(house, walks, layout, hole, place, column + hand)
    for _ in range(HAND_STEPS):
        hand, place = unsigned(walks.after[action + layout.cards[place]]), place + (action & unsigned(DRAWS))
        action = _action(house, walks, layout, hole, place, column + hand)
    while action & unsigned(DRAWS):
        hand, place = unsigned(walks.after[action + layout.cards[place]]), place + unsigned(1)
        action = _action(house, walks, layout, hole, place, column + hand)
    return action, place


@inlined
def _action(house: House, walks: Walks, layout: Layout, hole: int, place: int, cell: int) -> int:
    return unsigned(walks.actions[walks.pages[_count_slot(house, layout, place, hole)] + cell])


@inlined
def _walk_split(
    house: House,
    walks: Walks,
    layout: Layout,
    view: _View,
    first: int,
    second: int,
    place: int,
    finished: int,
) -> tuple[int, int, int]:
    """Play out a pair that splits: the next card's place, how many hands it made, and whether any waits."""
    following, halves, one = house.rules.next, house.rules.split, unsigned(1)
    hand, action = unsigned(walks.dealt[_both(first, second)]), unsigned(SPLITS)
    done = waiting = waits = unsigned(0)
    while True:
        if action & unsigned(SPLITS):
            layout.waiting[waiting] = following[unsigned(halves[hand, 1]), second]
            layout.waiting_cards[waiting], waiting = second, waiting + one
            half = unsigned(following[unsigned(halves[hand, 0]), first])
        else:
            waits |= _finish(walks, layout, action, finished + done, done > 0)
            done += one
            if not waiting:
                return place, done, waits
            waiting -= one
            half, first = unsigned(layout.waiting[waiting]), unsigned(layout.waiting_cards[waiting])
        second = unsigned(layout.cards[place])
        hand = unsigned(following[half, second])
        action, place = _walk_hand(house, walks, layout, view, hand, place + one, done + waiting)


@inlined
def _finish(walks: Walks, layout: Layout, standing: int, number: int, is_later: bool) -> int:
    """Note a hand, and say whether it waits for the dealer."""
    hand = standing // unsigned(ROW)
    layout.finished[number] = (hand + unsigned(is_later * walks.later_hands)) * unsigned(ENDS)
    return unsigned(walks.waits[hand])


@inlined
def _walk_dealer(walks: Walks, layout: Layout, state: int, waits: int, place: int) -> tuple[int, int]:
    """How the dealer ends, and the next card's place."""
    state, end = _walk(walks.dealer_steps, layout.cards, state, place, DEALER_STEPS)
    # If no hand waits, the cards drawn are put back. Any end that they led to pays the same.
    return state // unsigned(ROW), place + (end - place) * waits


@inlined
def _settle(walks: Walks, layout: Layout, finished: int, end: int) -> int:
    won = 0
    while finished:
        finished -= unsigned(1)
        won += walks.payout[layout.finished[finished] + end]
    return won
