"""The rules as arrays, for the solver and the simulators. Each entry is got by asking the rules themselves.

For example, at `classic`, from the class `NO_CARDS`: `next` with a six and then a five gives the class of
two-card hard 11. Its `legal` has the bits of hit, stand and double. Its `doubled` with a nine gives the
class of a doubled 20, whose `payout` is 20 tenths against a dealer's 19, and -20 against 21.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import assert_never

import numpy as np
from numpy.typing import NDArray

from upcard.rules import legality, payout
from upcard.rules.cards import ACE, RANKS, TEN, Card
from upcard.rules.classes import card_kinds, class_key, kind_of
from upcard.rules.hand import Hand, Move, opening_bet, with_card
from upcard.rules.moves import apply
from upcard.rules.rules import Rules

# Money is in tenths of the opening bet.
BET = 10
# A move's number is its place in `Move`, and its bit in `legal` is 1 shifted by that.
MOVES = tuple(Move)
HIT, STAND, DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE = range(len(MOVES))
# How a dealer's hand ends: 17 to 21 are ends 0 to 4, and `BUST` is 23 or more.
TWENTY_TWO, BUST, BLACKJACK, ENDS = 5, 6, 7, 8
# The class of a seat's hand, and the dealer's state, before the deal.
NO_CARDS = 0
# In place of a class after a move that is never legal, or of the end of a dealer who draws on.
NONE = -1

Classes = NDArray[np.int16]
Flags = NDArray[np.bool_]
Tenths = NDArray[np.int16]
_VALUE_CARDS = tuple(map(Card, RANKS[:TEN]))


@dataclass(frozen=True, eq=False)
class CompiledRules:
    """A `card` is a place in `kinds`; an `up` or a dealer's card is a value less one."""

    rules: Rules
    kinds: tuple[Card, ...]
    # A hand of each class, with an opening bet of `BET`.
    hands: tuple[Hand, ...]
    # The class of no cards with a free stake on them, or `NONE`.
    no_cards_free: int

    # [class, card]: after a card that is dealt or hit; and after a double and its card.
    next: Classes
    doubled: Classes
    # [class]
    surrendered: Classes
    # [class, 2]: the two hands of a split, with no cards. Deal each its card of the pair through `next`.
    split: Classes
    # [class, up, hands held less one]: bits of moves. With only STAND's, the hand is not asked.
    legal: NDArray[np.uint8]
    # [class, move]: the player's own chips that it takes. A double or split on the house takes none.
    price: Tenths
    # [class, up]: whether a hand just dealt is asked about surrender before insurance and the peek.
    early_surrender: Flags

    # [class, end]: for a seat's first hand, and for the later hands of a split.
    payout: Tenths
    later_payout: Tenths
    # [class]: whether the dealer must draw for it. If not, every end but `BLACKJACK` pays the same.
    waits: Flags

    # [state, card] and [state]
    dealer_next: Classes
    dealer_end: NDArray[np.int8]
    # [up]
    peeks: Flags
    insurance: Flags
    # [whether the dealer has blackjack]
    insurance_net: Tenths

    def kind_of(self, card: Card) -> int:
        return kind_of(self.kinds, card)

    def class_of(self, hand: Hand) -> int:
        """A hand with no bet is taken to have the usual one."""
        unit = opening_bet(hand)
        bet, free = (BET * hand.bet // unit, BET * hand.free // unit) if unit else (BET, 0)
        cards = tuple(self.kinds[self.kind_of(card)] for card in hand.cards)
        return self._by_key[class_key(self.rules, replace(hand, cards=cards, bet=bet, free=free))]

    def telling_apart(self, cards: Iterable[Card]) -> "CompiledRules":
        """With a kind for each of these cards too, for a count that goes by more than the rules do."""
        added = [card for card in cards if card not in self.kinds]
        columns = [*range(len(self.kinds)), *map(self.kind_of, added)]
        after, doubled = (np.ascontiguousarray(table[:, columns]) for table in (self.next, self.doubled))
        return replace(self, kinds=(*self.kinds, *added), next=after, doubled=doubled)

    def short_of_chips(self) -> "CompiledRules":
        """As they stand for a player who cannot cover another bet."""
        paid_for = ((self.price > 0) @ (1 << np.arange(len(MOVES)))).astype(np.uint8)
        return replace(self, legal=self.legal & ~paid_for[:, None, None])

    @cached_property
    def _by_key(self) -> dict[Hashable, int]:
        return {class_key(self.rules, hand): number for number, hand in enumerate(self.hands)}


def move_bits(moves: Iterable[Move]) -> int:
    return sum(1 << MOVES.index(move) for move in moves)


@cache
def moves_in(bits: int) -> tuple[Move, ...]:
    return tuple(move for number, move in enumerate(MOVES) if bits >> number & 1)


class _Catalogue:
    """Numbers hands by their key, keeping the first of each as the example."""

    def __init__(self, key: Callable[[Hand], Hashable]) -> None:
        self.hands: list[Hand] = []
        self._key, self._numbers = key, dict[Hashable, int]()

    def number(self, hand: Hand) -> int:
        number = self._numbers.setdefault(self._key(hand), len(self.hands))
        if number == len(self.hands):
            self.hands.append(hand)
        return number

    def after_each(self, hand: Hand, cards: Iterable[Card]) -> list[int]:
        return [self.number(with_card(hand, card)) for card in cards]


@lru_cache(maxsize=32)
def compile_rules(rules: Rules) -> CompiledRules:
    kinds, classes = card_kinds(rules), _Catalogue(partial(class_key, rules))
    classes.number(Hand(bet=BET))
    no_cards_free = classes.number(Hand(free=BET)) if rules.free_bets else NONE
    legal, early, effects, prices = [], [], [], []
    # Each hand's moves add the hands that they lead to, and this loop then reaches those.
    for hand in classes.hands:
        bits, asked_early = _legal(rules, hand)
        legal.append(bits)
        early.append(asked_early)
        ever_legal = int(np.bitwise_or.reduce(bits, axis=None)) | any(asked_early) << SURRENDER
        effects.append(_effects(rules, hand, moves_in(ever_legal), kinds, classes))
        prices.append([_price(rules, hand, move) if move in moves_in(ever_legal) else 0 for move in MOVES])
    after_card, doubled, surrendered, split = (
        np.array(part, np.int16) for part in zip(*effects, strict=True)
    )

    dealer_next, dealer_end, endings = _dealer(rules)
    first, later = (_payouts(rules, classes.hands, endings, is_first) for is_first in (True, False))
    price = payout.insurance_price(BET)
    return CompiledRules(
        rules=rules,
        kinds=kinds,
        hands=tuple(classes.hands),
        no_cards_free=no_cards_free,
        next=after_card,
        doubled=doubled,
        surrendered=surrendered,
        split=split,
        legal=np.array(legal, np.uint8),
        price=np.array(prices, np.int16),
        early_surrender=np.array(early),
        payout=first,
        later_payout=later,
        waits=np.array([payout.waits_for_dealer(rules, hand) for hand in classes.hands]),
        dealer_next=dealer_next,
        dealer_end=dealer_end,
        peeks=np.array([legality.dealer_peeks(rules, up) for up in _VALUE_CARDS]),
        insurance=np.array([legality.offers_insurance(rules, up) for up in _VALUE_CARDS]),
        insurance_net=np.array([payout.insurance_net(price, found) for found in (False, True)], np.int16),
    )


def _legal(rules: Rules, hand: Hand) -> tuple[NDArray[np.uint8], list[bool]]:
    """By upcard and hands held; and by upcard, whether early surrender is asked."""
    bits = np.full((TEN, rules.max_hands), 1 << STAND, np.uint8)
    if len(hand.cards) < 2:
        bits[:] = 1 << HIT
    elif not (hand.is_bust or hand.surrendered):
        # No rule tells the upcards 2 to 9 apart, and only a pair minds how many hands are held.
        for ups, up in ((slice(None), 9), (ACE - 1, ACE), (TEN - 1, TEN)):
            for held in range(rules.max_hands if legality.is_pair(rules, hand.cards) else 1):
                moves = legality.legal_moves(rules, hand, _VALUE_CARDS[up - 1], held + 1)
                bits[ups, held:] = move_bits(moves)
    return bits, [
        not hand.surrendered and legality.offers_early_surrender(rules, hand, up) for up in _VALUE_CARDS
    ]


def _price(rules: Rules, hand: Hand, move: Move) -> int:
    return sum(made.bet for made in apply(rules, hand, move)) - hand.bet


def _effects(
    rules: Rules, hand: Hand, moves: tuple[Move, ...], kinds: tuple[Card, ...], classes: _Catalogue
) -> tuple[list[int], list[int], int, list[int]]:
    """The hand's rows of `next`, `doubled`, `surrendered` and `split`."""
    after_card = doubled = [NONE] * len(kinds)
    surrendered, split = NONE, [NONE, NONE]
    # Not only where a hit is legal: the solver is asked about hands whatever the order of their cards.
    if not (hand.is_bust or hand.doubled or hand.surrendered):
        after_card = classes.after_each(hand, kinds)
    for move in moves:
        made = apply(rules, hand, move)
        match move:
            case Move.DOUBLE:
                doubled = classes.after_each(made[0], kinds)
            case Move.SURRENDER:
                surrendered = classes.number(made[0])
            case Move.SPLIT:
                split = [classes.number(replace(half, cards=())) for half in made]
            case Move.HIT | Move.STAND | Move.INSURE | Move.DECLINE:
                pass
            case _:
                assert_never(move)
    return after_card, doubled, surrendered, split


def _dealer(rules: Rules) -> tuple[Classes, NDArray[np.int8], list[Hand]]:
    """`dealer_next`, `dealer_end`, and a hand for each end."""

    def end_of(hand: Hand) -> int:
        if rules.dealer_draws(hand.total, hand.is_soft):
            return NONE
        return BLACKJACK if hand.is_blackjack else min(hand.total - 17, BUST)

    def key(hand: Hand) -> Hashable:
        return end if (end := end_of(hand)) != NONE else (hand.total, hand.is_soft, len(hand.cards) < 2)

    states = _Catalogue(key)
    states.number(Hand())
    rows = [
        states.after_each(hand, _VALUE_CARDS) if end_of(hand) == NONE else [NONE] * TEN
        for hand in states.hands
    ]
    ends = [end_of(hand) for hand in states.hands]
    return (
        np.array(rows, np.int16),
        np.array(ends, np.int8),
        [states.hands[ends.index(e)] for e in range(ENDS)],
    )


def _payouts(rules: Rules, hands: list[Hand], endings: list[Hand], is_first: bool) -> Tenths:
    nets = [
        [payout.settle(rules, hand, dealer, is_first=is_first).net for dealer in endings] for hand in hands
    ]
    if any(net != int(net) for row in nets for net in row):
        raise NotImplementedError("A payout is not a whole number of tenths.")
    return np.array([[int(net) for net in row] for row in nets], np.int16)
