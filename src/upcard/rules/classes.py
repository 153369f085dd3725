"""Sorts cards and hands into the few kinds that a table's rules can tell apart."""

from collections import Counter
from collections.abc import Hashable

from upcard.rules.cards import ACE, RANKS, SUITS, TEN, Card, total_of
from upcard.rules.hand import Hand
from upcard.rules.legality import is_pair
from upcard.rules.payout import BONUS_CARDS, BONUS_TRIOS, common_suit
from upcard.rules.rules import Rules

_BONUS_RANKS = sorted({rank for trio in BONUS_TRIOS for rank in trio})
_TOWARDS_A_TRIO = {
    tuple(ranks)
    for trio in BONUS_TRIOS
    for ranks in (trio, *(sorted((Counter(trio) - Counter([missing])).elements()) for missing in trio))
}


def card_kinds(rules: Rules) -> tuple[Card, ...]:
    """A card of each kind. The first ten are the values from the ace, with no suit."""
    ranks = RANKS if rules.split_by == "rank" else RANKS[:TEN]
    suited = [Card(rank, suit) for rank in _BONUS_RANKS for suit in SUITS] if rules.bonus_21 else []
    return (*map(Card, ranks), *suited)


def kind_of(kinds: tuple[Card, ...], card: Card) -> int:
    for closest in (card, Card(card.rank)):
        if closest in kinds:
            return kinds.index(closest)
    return card.value - 1


def most_cards_counted(rules: Rules) -> int:
    """No rule tells a hand of this many cards from a longer one."""
    return rules.charlie or (BONUS_CARDS if rules.bonus_21 else 3)


def class_key(rules: Rules, hand: Hand) -> Hashable:
    """Hands with one key have the same legal moves and the same pay, now and after any cards."""
    cards, stakes = hand.cards, (hand.bet, hand.free, hand.doubled)
    total, soft = total_of(cards)
    if total > 21 or hand.surrendered:
        return stakes, total > 21
    if len(cards) < 2:
        return stakes, hand.from_split, cards
    if hand.doubled:
        return stakes, total, 0 < rules.charlie <= len(cards)
    size = min(len(cards), most_cards_counted(rules))
    split = (hand.from_split, hand.from_split and cards[0].value == ACE)
    return stakes, split, total, soft, size, is_pair(rules, cards), _bonus_progress(rules, cards)


def _bonus_progress(rules: Rules, cards: tuple[Card, ...]) -> Hashable:
    if not rules.bonus_21 or len(cards) > 3:
        return None
    ranks = tuple(sorted([card.rank for card in cards]))
    return (ranks, common_suit(cards)) if ranks in _TOWARDS_A_TRIO else None
