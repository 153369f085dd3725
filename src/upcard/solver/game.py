"""One table's rules, laid over the lattice of hands. No shoe is involved."""

from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.binding import Floats
from upcard.kernels.sweeps import ClassMoves, ClassRules, Starts, classify
from upcard.rules import TEN, Card, Hand, Rules
from upcard.rules.compiled import (
    BET,
    BLACKJACK,
    DOUBLE,
    HIT,
    NO_CARDS,
    NONE,
    SPLIT,
    STAND,
    SURRENDER,
    Classes,
    compile_rules,
)
from upcard.solver.lattice import VALUES, dealer_hands, place_of, player_hands
from upcard.strategy.rows import Row, row_of, rows_at


class Position(NamedTuple):
    """A hand's place in the lattice, and its class."""

    place: int
    kind: int


class Game:
    """`payout` leaves out whatever a dealer's blackjack takes from the opening bet however it is played.

    That part is `sunk`. It is counted once for the seat, so every split hand can share one table.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.compiled, self.hands = rules, compile_rules(rules), player_hands()
        compiled = self.compiled
        self.payout: Floats = compiled.later_payout / BET
        self.sunk: Floats = (compiled.payout - compiled.later_payout)[:, BLACKJACK] / BET
        # The solver's cards have no suits, so the first ten kinds are all that it needs.
        self._next, self._doubled = compiled.next[:, :TEN].copy(), compiled.doubled[:, :TEN].copy()
        self._legal = compiled.legal[:, :, 0].T.copy()
        self.may_rescue = np.array([hand.doubled for hand in compiled.hands]) & (compiled.surrendered != NONE)
        self.chart_rows = rows_at(rules)
        # An analysis asks these hundreds of times.
        self.classes, self.most_hands = cache(self._classes), cache(self._most_hands)
        self.dealer_hands = cache(partial(dealer_hands, compiled))
        self.split_hands = lru_cache(maxsize=256)(self._split_hands)
        self._moves_against = cache(self._class_moves)
        self.plain_rules = cache(partial(self.class_rules, payout=self.payout))

    def prepare(self) -> None:
        """Build now what every analysis of these rules shares, and would otherwise build as it goes."""
        for up in VALUES:
            self.dealer_hands(up)
            self.plain_rules(up)
            self.most_hands(up)

    def class_rules(self, up: int, payout: Floats) -> ClassRules:
        return ClassRules(self._moves_against(up), payout)

    def _class_moves(self, up: int) -> ClassMoves:
        compiled = self.compiled
        return ClassMoves(
            self._next, self._doubled, compiled.surrendered, self._legal[up - 1], compiled.waits
        )

    def position(self, hand: Hand) -> Position:
        plain = replace(hand, cards=tuple(Card(card.rank) for card in hand.cards))
        return Position(place_of(*(card.value for card in hand.cards)), self.compiled.class_of(plain))

    def classes_from(self, start: Position) -> Classes:
        classes = np.full(self.hands.hands, NONE, np.int16)
        classes[start.place] = start.kind
        classify(self.hands, self._next, classes)
        return classes

    def _classes(self, kind: int = NO_CARDS, *values: int) -> Classes:
        """Every hand that grows from a class with no cards, once it has been dealt these values."""
        for value in values:
            kind = int(self._next[kind, value - 1])
        return self.classes_from(Position(place_of(*values), kind))

    def _split_hands(self, kind: int, value: int, rules: ClassRules) -> Starts:
        """A split hand of this class and first card, with each second card."""
        return Starts(self.hands.after[place_of(value)], self.classes(kind, value), value - 1, rules)

    def unsplit(self, kind: int) -> int:
        """The class with no cards and the same stake as this one, but never split."""
        return self.compiled.no_cards_free if self.compiled.hands[kind].free else NO_CARDS

    def opening_moves(self, kinds: Classes | int, up: int) -> NDArray[np.uint8]:
        """Bits of all that a hand just dealt may do, before the peek or after."""
        early = self.compiled.early_surrender[kinds, up - 1].astype(np.uint8) << SURRENDER
        return np.asarray(self._legal[up - 1, kinds] | early)

    def moves_in_row(self, row: Row, up: int) -> NDArray[np.uint8]:
        """Bits of all that any hand of a further row may do. At a table, only a split makes a free hand."""
        is_real = [hand.from_split or hand.bet > 0 for hand in self.compiled.hands]
        legal = self._legal[up - 1, (self.rows == self.chart_rows.index(row)) & is_real]
        return np.bitwise_or.reduce(legal, keepdims=True, initial=1 << STAND) & ~np.uint8(1 << SPLIT)

    def _most_hands(self, value: int, hands_held: int = 1) -> int:
        """How many hands a pair can become, at a seat that holds so many before splitting it."""
        if (paired_again := self._split_pair(value)) == NONE:
            return 1
        return 2 + int(np.count_nonzero(self.compiled.legal[paired_again, 0, hands_held:] & 1 << SPLIT))

    def split_limits(self, value: int, hands_held: int = 1) -> range:
        """The numbers of hands at which a player could stop resplitting, from splitting once upwards."""
        return range(2, self.most_hands(value, hands_held) + 1)

    def plays_on_after_split(self, value: int) -> bool:
        return bool(self._legal[0, self._split_pair(value)] & (1 << HIT | 1 << DOUBLE))

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        """For each class, the place in `chart_rows` of its total's row. -1 where it has none."""
        places = {row: place for place, row in enumerate(self.chart_rows)}
        return np.array(
            [
                places.get(row_of(self.rules, hand).as_total, -1) if len(hand.cards) > 1 else -1
                for hand in self.compiled.hands
            ]
        )

    def _split_pair(self, value: int) -> int:
        """The class of a split hand that has drawn its pair again."""
        pair = place_of(value, value)
        first = int(self.compiled.split[self.classes()[pair], 0])
        return NONE if first == NONE else int(self.classes(first, value)[pair])


@lru_cache(maxsize=32)
def game_of(rules: Rules) -> Game:
    return Game(rules)
