"""Compiles a one-seat round into a table of (state, card) -> (state, result).

Looking a card up takes no branch, so the processor never guesses wrong. A split is too rare and too large
to tabulate: its transition is ESCAPE, and `walker.walk_round` plays that round again. Where the play depends
on the count, the transition is a FORK, and names a row with one transition for each page of the playbook.

For example, at `classic` with the cards 5 9 6 7 T 4. Three states of the deal remember the 5, the 9 and
the 6. The 7 completes it, and the playbook doubles 11 against 9, so the next state awaits a double's card.
The ten leads to the state of a dealer on 16, facing a hand that wins 20 tenths unless the dealer makes 21.
The 4 ends the round: its transition holds that win, and the offset 0 of the next deal.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from upcard.jit import inlined
from upcard.rules.compiled import BLACKJACK, DOUBLE, INSURE, NO_CARDS, NONE, SPLIT, STAND, SURRENDER
from upcard.sim.house import House, RuleArrays
from upcard.sim.layout import Words, signed

# The word for a state and a card is a transition, of one of three kinds:
#   an ordinary one   the next state's offset << PAYLOAD_BITS | the result in tenths, if the round ends
#   a fork            FORK | the fork's row << PAYLOAD_BITS | the hole card's value less one
#   a split           ESCAPE
PAYLOAD_BITS = 10
PAYLOAD, _SIGN = (1 << PAYLOAD_BITS) - 1, 1 << PAYLOAD_BITS - 1
FORK, ESCAPE = 1 << 31, (1 << 32) - 1
MOST_TRANSITIONS = FORK >> PAYLOAD_BITS
Row = tuple[int, ...]


class Machine(NamedTuple):
    """`transitions` by a state's offset plus the card, and `forks` by row and page.

    State 0 starts a round. Below the shoe's size, state k passes over k cards that a split has used.
    With no transitions, every round is left to the walker.
    """

    transitions: Words
    forks: Words


class Facing(NamedTuple):
    """What a hand is played against: the values of the dealer's cards, and what insurance has won or lost."""

    up: int
    hole: int
    insurance: int = 0


class _TooLargeError(Exception):
    """An offset would not fit in a transition."""


def build_machine(house: House) -> Machine:
    if house.others + house.seating.hands.max() == 1 and _largest_result(house) < _SIGN:
        with suppress(_TooLargeError):
            return _Builder(house).machine()
    return Machine(np.zeros(0, np.uint32), np.zeros((0, 0), np.uint32))


def _largest_result(house: House) -> int:
    """Either way: the most that a hand can be paid or lose, on every hand of a split and on insurance."""
    pays = (house.rules.payout, house.rules.later_payout, house.rules.insurance_net)
    return int((house.playbook.moves.shape[-1] + 1) * max(abs(pay).max() for pay in pays))


class _Builder:
    """Each step gives the transition into the part of a round that it names."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._deal_order = house.deal_orders[1, :4].tolist()
        # Lists are far quicker than arrays to read one item at a time.
        self._rules = RuleArrays(*(array.tolist() for array in house.rules))
        self._values: list[int] = house.values.tolist()
        self._pages: list[int] = np.unique(house.playbook.page_at).tolist()
        # States with the same transitions share a row, which keeps the table in the fastest cache.
        self._rows: dict[Row, int] = {}
        self._forks: dict[Row, int] = {}
        self._dealing = cache(self._dealing_anew)
        self._choosing = cache(self._choosing_anew)
        self._making = cache(self._making_anew)
        self._dealer_drawing = cache(self._dealer_drawing_anew)

    def machine(self) -> Machine:
        kinds = len(self._values)
        start = self._next_of_deal(0, NO_CARDS, ())
        skipping = [(into_state(cards, kinds),) * kinds for cards in range(self._house.shoe_size - 1)]
        transitions = np.fromiter(chain(start, *skipping, *self._rows), np.uint32)
        forks = np.zeros((len(self._forks), len(self._house.playbook.moves)), np.uint32)
        forks[:, self._pages] = np.reshape(list(self._forks), (-1, len(self._pages)))
        return Machine(transitions, forks)

    def _next_of_deal(self, turn: int, hand: int, dealers: tuple[int, ...]) -> Row:
        if self._deal_order[turn] == 0:
            return tuple(self._dealing(turn + 1, after, dealers) for after in self._rules.next[hand])
        return tuple(self._dealing(turn + 1, hand, (*dealers, value)) for value in self._values)

    def _dealing_anew(self, turn: int, hand: int, dealers: tuple[int, ...]) -> int:
        """With `turn` of the opening cards dealt."""
        if turn < len(self._deal_order):
            return self._state(self._next_of_deal(turn, hand, dealers))
        facing = Facing(*dealers)
        return self._by_page(facing, lambda page: self._opening(page, hand, facing))

    def _opening(self, page: int, hand: int, facing: Facing) -> int:
        """From the end of the deal: early surrender, insurance, the peek and the first move."""
        rules, playbook = self._rules, self._house.playbook
        has_blackjack = rules.dealer_end[self._dealer(facing)] == BLACKJACK
        answer = playbook.before_peek.item(page, hand, facing.up)
        if answer == SURRENDER:
            hand = rules.surrendered[hand]
        elif answer == INSURE:
            facing = facing._replace(insurance=rules.insurance_net[has_blackjack])
        if has_blackjack and rules.peeks[facing.up]:
            return self._making(STAND, hand, facing)
        return self._making(playbook.moves.item(page, hand, facing.up, 0), hand, facing)

    def _choosing_anew(self, hand: int, facing: Facing) -> int:
        """The hand has just had a card."""
        moves = self._house.playbook.moves
        return self._by_page(
            facing, lambda page: self._making(moves.item(page, hand, facing.up, 0), hand, facing)
        )

    def _making_anew(self, move: int, hand: int, facing: Facing) -> int:
        rules = self._rules
        if move == SPLIT:
            return ESCAPE
        if move == SURRENDER:
            return self._making(STAND, rules.surrendered[hand], facing)
        if move == STAND:
            pay: Row = tuple(net + facing.insurance for net in rules.payout[hand])
            dealer = self._dealer(facing)
            if rules.waits[hand]:
                return self._dealer_drawing(dealer, pay)
            # A dealer who has no need to draw may have no end, and then any but a blackjack pays the same.
            return pay[max(0, int(rules.dealer_end[dealer]))] & PAYLOAD
        with_each_card = rules.doubled[hand] if move == DOUBLE else rules.next[hand]
        return self._state(self._choosing(after, facing) for after in with_each_card)

    def _dealer_drawing_anew(self, dealer: int, pay: Row) -> int:
        """`pay` is the round's result for each way that the dealer's hand can end."""
        if (end := int(self._rules.dealer_end[dealer])) != NONE:
            return pay[end] & PAYLOAD
        return self._state(
            self._dealer_drawing(self._rules.dealer_next[dealer][value], pay) for value in self._values
        )

    def _dealer(self, facing: Facing) -> int:
        following = self._rules.dealer_next
        return int(following[following[NO_CARDS][facing.up]][facing.hole])

    def _state(self, transitions: Iterable[int]) -> int:
        row = tuple(transitions)
        number = self._house.shoe_size + self._rows.setdefault(row, len(self._rows))
        if (number + 1) * len(row) > MOST_TRANSITIONS:
            raise _TooLargeError
        return into_state(number, len(row))

    def _by_page(self, facing: Facing, transition_on: Callable[[int], int]) -> int:
        transitions = tuple(map(transition_on, self._pages))
        if len(set(transitions)) == 1:
            return transitions[0]
        return FORK | self._forks.setdefault(transitions, len(self._forks)) << PAYLOAD_BITS | facing.hole


@inlined
def into_state(number: int, kinds: int) -> int:
    return number * kinds << PAYLOAD_BITS


@inlined
def result_in(transition: int) -> int:
    return (signed(transition) & PAYLOAD ^ _SIGN) - _SIGN
