"""Builds the fast path's tables by following the rules and a playbook from every pair of opening cards.

Hands that go on alike share a state, which keeps the tables small enough for the processor's cache. A move
that is not known here is left to the dealer.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from upcard.kernels import fast_path
from upcard.kernels.binding import UInt32s
from upcard.kernels.dealer import MOST_HANDS
from upcard.kernels.player import PLAIN_CHART, TableSetup
from upcard.rules import TEN
from upcard.rules.compiled import BLACKJACK, DECLINE, DOUBLE, ENDS, HIT, NO_CARDS, SPLIT, STAND, SURRENDER

# Pages of the playbook that a seat may play from.
Pages = tuple[int, ...]
# The kinds of a hand's first card and its latest, which a split parts.
Cards = tuple[int, int]


def build_walks(table: TableSetup) -> fast_path.Walks:
    rules, playbook, states = table.rules, table.playbook, _States(table)
    up, hole = rules.values[:, None], rules.values[None, :]
    dealers = rules.dealer_next[rules.dealer_next[NO_CARDS, up], hole]
    hands = rules.next[rules.next[NO_CARDS]].ravel()
    # There is a column for each upcard, and another for when the peek under it ends the round.
    columns = up + TEN * (rules.peeks[up] & (rules.dealer_end[dealers] == BLACKJACK))
    answers = np.tile(playbook.before_peek[:, hands].transpose(0, 2, 1) != DECLINE, (1, 2, 1))
    return fast_path.Walks(
        columns=(columns.ravel() * len(hands)).astype(np.uint32),
        others_openings=states.openings((PLAIN_CHART,)),
        own_openings=states.openings(states.own_pages),
        dealer_openings=np.array([states.dealer(state) for state in dealers.ravel().tolist()], np.uint32),
        steps=states.steps(),
        forks=states.forks.array(),
        splits=states.splits.array().reshape(-1, 2, MOST_HANDS),
        answers=np.ascontiguousarray(answers.reshape(len(answers), -1)),
        payouts=np.array(list(states.payouts), np.int16),
    )


class _Seat(NamedTuple):
    """All that a hand's play and pay depend on, besides its class."""

    pages: Pages
    up: int
    splits: int = 0
    is_later_hand: bool = False


class _Rows(dict[tuple[int, ...], int]):
    """The rows of a table, each kept once, with its state. `width` is the room that a row takes there."""

    def __init__(self, width: int, flag: int = 0) -> None:
        self.width, self._flag = width, flag

    def state(self, row: Iterable[int]) -> int:
        return self.setdefault(tuple(row), len(self) * self.width << fast_path.OFFSET_SHIFT | self._flag)

    def array(self) -> UInt32s:
        return np.array(list(self) or [(fast_path.EMPTY_SEAT,) * self.width], np.uint32)


class _States:
    def __init__(self, table: TableSetup) -> None:
        self._rules, self._playbook = table.rules, table.playbook
        self.own_pages: Pages = tuple(sorted(set(self._playbook.page_at.tolist())))
        # Lists are far quicker than arrays to read one item at a time.
        self._next, self._doubled = self._rules.next.tolist(), self._rules.doubled.tolist()
        self._pays_later_hands_otherwise = bool(np.any(self._rules.payout != self._rules.later_payout))
        self._can_split = (self._playbook.moves == SPLIT).any(axis=(0, 2, 3)).tolist()
        by_splits = self._playbook.moves != self._playbook.moves[..., :1]
        self._move_minds_splits = by_splits.any(axis=(0, 2, 3)).tolist()

        self.draws = _Rows(self._rules.kinds**2, fast_path.DRAWS)
        self.forks = _Rows(len(self._playbook.moves), fast_path.FORK)
        self.splits = _Rows(2 * MOST_HANDS, fast_path.SPLITS)
        self.payouts = _Rows(ENDS)
        self.payouts[(0,) * ENDS] = fast_path.EMPTY_SEAT
        self.openings, self.dealer = cache(self._openings), cache(self._dealer)
        self._choosing, self._finished = cache(self._choice), cache(self._finish)
        self._drawing, self._minds_splits = cache(self._draw), cache(self._future_minds_splits)

    def steps(self) -> UInt32s:
        """For each state that draws and each pair of cards: the state after them, and how many it took."""
        first = self.draws.array()
        draws_on = first & fast_path.DRAWS > 0
        second = first[np.where(draws_on, (first >> fast_path.OFFSET_SHIFT) // self.draws.width, 0)]
        steps = np.where(
            draws_on[..., None], second | 2 * fast_path.LANES, first[..., None] | fast_path.LANES
        )
        # Every state is looked up here, even one whose offset is into another table.
        furthest = max(len(rows) * rows.width for rows in (self.forks, self.splits, self.payouts))
        spare_rows = max(0, furthest // self.draws.width + 2 - len(steps))
        return np.pad(steps.reshape(len(steps), -1), ((0, spare_rows), (0, 0)))

    def _openings(self, pages: Pages) -> UInt32s:
        """By whether the peek ends the round, by upcard, and by pair of cards."""
        kinds, answers = self._rules.kinds, self._playbook.before_peek[list(pages)]
        openings = np.empty((2, TEN, kinds, kinds), np.uint32)
        for up, first, second in np.ndindex(TEN, kinds, kinds):
            hand = self._next[self._next[NO_CARDS][first]][second]
            said = set(answers[:, hand, up].tolist())
            if said == {SURRENDER}:
                states = [self._finished(self._rules.surrendered.item(hand), False)] * 2
            elif DECLINE in said:
                playing = self._holding(_Seat(pages, up), hand, (first, second))
                flag = fast_path.ASKED if len(said) > 1 else 0
                states = [playing | flag, self._finished(hand, False) | flag]
            else:
                states = [fast_path.FOR_THE_DEALER] * 2
            openings[:, up, first, second] = states
        return openings.ravel()

    def _holding(self, seat: _Seat, hand: int, cards: Cards | None) -> int:
        """The state of a hand that has just had a card. What cannot matter is dropped, to share more."""
        if seat.splits and not self._minds_splits(hand):
            seat = _Seat(seat.pages, seat.up, 0, seat.is_later_hand)
        return self._choosing(seat, hand, cards if self._can_split[hand] else None)

    def _future_minds_splits(self, hand: int) -> bool:
        can_hit = np.any(self._rules.legal[hand] >> HIT & 1)
        following = self._next[hand] if can_hit else []
        minds = self._move_minds_splits[hand] or self._can_split[hand]
        return minds or any(map(self._minds_splits, following))

    def _choice(self, seat: _Seat, hand: int, cards: Cards | None) -> int:
        moves = self._playbook.moves[:, hand, seat.up, seat.splits].tolist()
        states = {
            move: self._making(move, seat, hand, cards)
            for move in sorted({moves[page] for page in seat.pages})
        }
        if len(states) == 1:
            return states.popitem()[1]
        return self.forks.state(states.get(move, fast_path.FOR_THE_DEALER) for move in moves)

    def _making(self, move: int, seat: _Seat, hand: int, cards: Cards | None) -> int:
        if move in (HIT, DOUBLE):
            return self._drawing(seat, tuple((self._next if move == HIT else self._doubled)[hand]), None)
        if move in (STAND, SURRENDER):
            hand = self._rules.surrendered.item(hand) if move == SURRENDER else hand
            return self._finished(hand, seat.is_later_hand)
        if move == SPLIT and cards:
            return self._splitting(seat, hand, cards)
        return fast_path.FOR_THE_DEALER

    def _draw(self, seat: _Seat, following: tuple[int, ...], first_card: int | None) -> int:
        return self.draws.state(
            self._holding(seat, after, None if first_card is None else (first_card, card))
            for card, after in enumerate(following)
        )

    def _splitting(self, seat: _Seat, hand: int, cards: Cards) -> int:
        row = [fast_path.FOR_THE_DEALER] * self.splits.width
        for half, (empty, card) in enumerate(zip(self._rules.split[hand].tolist(), cards, strict=True)):
            following = tuple(self._next[self._next[empty][card]])
            is_later = seat.is_later_hand or (half == 1 and self._pays_later_hands_otherwise)
            for splits in range(seat.splits + 1, self._rules.max_hands):
                row[half * MOST_HANDS + splits] = self._drawing(
                    _Seat(seat.pages, seat.up, splits, is_later), following, card
                )
        return self.splits.state(row)

    def _finish(self, hand: int, is_later_hand: bool) -> int:
        payout = self._rules.later_payout if is_later_hand else self._rules.payout
        state = self.payouts.state(payout[hand].tolist())
        return state | fast_path.WAITS if self._rules.waits[hand] else state

    def _dealer(self, state: int) -> int:
        if not self._rules.dealer_draws[state]:
            return int(self._rules.dealer_end[state]) << fast_path.OFFSET_SHIFT
        return self.draws.state(map(self.dealer, self._rules.dealer_next[state, self._rules.values].tolist()))
