"""Parts the rules' classes of hand further, wherever a function plays two hands of one class differently."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from upcard.rules import Hand
from upcard.rules.compiled import HIT, NONE, CompiledRules
from upcard.rules.hand import with_card


def refine(compiled: CompiledRules, answers: Callable[[int, Hand], Hashable]) -> CompiledRules:
    """The fewest classes in which all hands have the same `answers`, now and after any cards.

    The rules' own classes keep their numbers, so that only `next` has to lead to the new ones.
    """
    classes, hands, following = _every_hand(compiled)
    labels = _numbered((number, answers(number, hand)) for number, hand in zip(classes, hands, strict=True))
    while True:
        after_each_card = np.where(following == NONE, NONE, labels[following])
        finer = _numbered(row.tobytes() for row in np.column_stack([labels, after_each_card]))
        if finer.max() == labels.max():
            break
        labels = finer

    examples = np.unique(labels, return_index=True)[1]
    parents = np.array(classes)[examples]
    return replace(
        compiled,
        hands=tuple(hands[example] for example in examples),
        next=after_each_card[examples].astype(np.int16),
        doubled=compiled.doubled[parents],
        surrendered=compiled.surrendered[parents],
        split=compiled.split[parents],
        legal=compiled.legal[parents],
        price=compiled.price[parents],
        early_surrender=compiled.early_surrender[parents],
        payout=compiled.payout[parents],
        later_payout=compiled.later_payout[parents],
        waits=compiled.waits[parents],
    )


def _every_hand(compiled: CompiledRules) -> tuple[list[int], list[Hand], NDArray[np.int64]]:
    """Each class's every set of card values: its class, a hand, and where each kind of card leads."""
    classes, hands = list(range(len(compiled.hands))), list(compiled.hands)
    places = {(number, _values(hand)): number for number, hand in enumerate(hands)}
    can_hit = [np.any(legal >> HIT & 1) for legal in compiled.legal]
    is_bust = [hand.is_bust for hand in hands]

    def place_of(number: int, hand: Hand) -> int:
        if is_bust[number]:
            return number
        place = places.setdefault((number, _values(hand)), len(hands))
        if place == len(hands):
            classes.append(number)
            hands.append(hand)
        return place

    following = []
    # Each hand adds those that it leads to, and this loop then reaches them.
    for number, hand in zip(classes, hands, strict=True):
        draws = zip(compiled.next[number].tolist(), compiled.kinds, strict=True)
        following.append(
            [place_of(after, with_card(hand, card)) if can_hit[number] else NONE for after, card in draws]
        )
    return classes, hands, np.array(following)


def _values(hand: Hand) -> tuple[int, ...]:
    return tuple(sorted([card.value for card in hand.cards]))


def _numbered(keys: Iterable[Hashable]) -> NDArray[np.int64]:
    """Equal keys get one number, in the order that they first come."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])
