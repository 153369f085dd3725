"""Compiles a one-seat round into a table of (state, card) -> (state, result).

Looking a card up takes no branch, so the processor never guesses wrong. A split is too rare and too
large to tabulate: its entry says ESCAPE, and the round is played again by `dealer.play_round`. Where
the play depends on the count, the entry says FORK and names a row with one entry for each count.
"""

from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from upcard.sim import dealer
from upcard.sim.dealer import BET, HAS_ACE, NATURAL
from upcard.sim.layout import DOUBLE, ESCAPE, EVEN, FORK, INSURE, SPLIT, STAND, SURRENDER, Bytes, Game, Words

add = cache(dealer.add)
total = cache(dealer.total)


class Dealing(NamedTuple):
    turn: int = 0
    hand: int = 0
    first: int = 0
    pair: int = 0
    up: int = 0
    dealer: int = 0


class Drawing(NamedTuple):
    """The player is about to get a card. `banked` is the result of insurance."""

    hand: int
    stake: int
    banked: int
    up: int
    dealer: int


class DealerDrawing(NamedTuple):
    standing: int
    stake: int
    banked: int
    dealer: int


State = Dealing | Drawing | DealerDrawing
# A state, the round's result, or None for a round that the table does not cover.
Next = State | int | None


class Machine:
    def __init__(self, game: Game, plays: Bytes) -> None:
        self._game, self._plays = game, plays
        self._choose = cache(lambda *position: int(dealer.choose(game, plays, *position)))
        self._stride = game.kinds
        # Counts at which the strategy is the same are worked out once.
        strategies = [table.tobytes() for table in plays[:-1]]
        self._like = [strategies.index(strategy) for strategy in strategies]
        self._distinct = sorted(set(self._like))
        self._forks: dict[tuple[int, ...], int] = {}
        # States with the same entries share a row, which keeps the table in the fastest cache.
        self._rows: dict[tuple[int, ...], int] = {}
        self._encode = lru_cache(maxsize=None, typed=True)(self._encode_anew)

    def tables(self) -> tuple[Words, Words]:
        """The entries, by a state's offset plus the card; and the forks, by row and count.

        State 0 starts a round. Below the shoe's size, state k passes over k cards that a split has used.
        """
        start = self._row(Dealing())
        skipping = [(cards * self._stride << 8,) * self._stride for cards in range(self._game.size - 1)]
        entries = [0, *chain(start, *skipping, *self._rows)]
        forks = [[fork[self._distinct.index(like)] for like in self._like] for fork in self._forks]
        return np.array(entries, np.uint32), np.array(forks, np.uint32).reshape(-1, len(self._like))

    def _row(self, state: State) -> tuple[int, ...]:
        return tuple(self._entry(state, card) for card in range(1, self._stride + 1))

    def _entry(self, state: State, card: int) -> int:
        if isinstance(state, DealerDrawing):
            return self._encode(self._dealer_turn(*state[:3], add(state.dealer, card)))
        entries = tuple(
            self._encode(
                self._deal(state, card, who) if isinstance(state, Dealing) else self._draw(state, card, who)
            )
            for who in self._distinct
        )
        if len(set(entries)) == 1:
            return entries[0]
        hole = state.dealer % HAS_ACE - state.up or min(card, 10)
        return FORK | self._forks.setdefault(entries, len(self._forks)) << 8 | hole

    def _encode_anew(self, following: Next) -> int:
        if following is None:
            return ESCAPE
        if isinstance(following, int):
            return EVEN + following
        row = self._row(following)
        return (self._game.size + self._rows.setdefault(row, len(self._rows))) * self._stride << 8

    def _deal(self, state: Dealing, card: int, who: int) -> Next:
        turn, hand, first, pair, up, dealers = state
        if turn in ((0, 1) if self._game.dealer_first else (1, 3)):
            up, dealers = up or min(card, 10), add(dealers, card)
        elif hand:
            hand, first, pair = add(hand, card), 0, min(card, 10) * (card == first)
        else:
            hand, first = add(0, card), card
        if turn < 3:
            return Dealing(turn + 1, hand, first, pair, up, dealers)

        banked = 0
        if up == 1 and self._plays[who, 0, 1] & INSURE:
            banked = BET if dealers == NATURAL else -BET // 2
        if hand == NATURAL:
            return banked + self._game.blackjack_pays * (dealers != NATURAL)
        if dealers == NATURAL and self._game.peek:
            return banked - BET
        allowed = DOUBLE | SPLIT * (self._game.max_hands > 1) | SURRENDER * self._game.surrender
        move = self._choose(who, hand, pair, up, allowed)
        if move == SURRENDER:
            return banked - (BET if dealers == NATURAL else BET // 2)
        if move == STAND:
            return self._stand(hand, BET, banked, dealers)
        return None if move == SPLIT else Drawing(hand, BET * (1 + (move == DOUBLE)), banked, up, dealers)

    def _draw(self, state: Drawing, card: int, who: int) -> Next:
        hand, (_, stake, banked, up, dealers) = add(state.hand, card), state
        if total(hand) > 21:
            return banked - stake
        if stake > BET or total(hand) == 21 or self._choose(who, hand, 0, up, 0) == STAND:
            return self._stand(hand, stake, banked, dealers)
        return Drawing(hand if hand <= NATURAL else hand - HAS_ACE, stake, banked, up, dealers)

    def _stand(self, hand: int, stake: int, banked: int, dealers: int) -> Next:
        return (
            banked - stake
            if dealers == NATURAL
            else self._dealer_turn(max(16, total(hand)), stake, banked, dealers)
        )

    def _dealer_turn(self, standing: int, stake: int, banked: int, dealers: int) -> Next:
        if dealer.must_draw(self._game, dealers):
            return DealerDrawing(
                standing, stake, banked, dealers if dealers <= NATURAL else dealers - HAS_ACE
            )
        return banked + stake * dealer.showdown(standing, dealers)
