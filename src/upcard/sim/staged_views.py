"""Views of a table at each count, to put to a function that is being tabulated."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, product

from upcard.engine.view import SeatView, TableView
from upcard.rules.cards import Card
from upcard.rules.compiled import BET
from upcard.rules.deck import Census, by_rank, census, shoe_of, suits_matter
from upcard.rules.hand import EARLY_SURRENDER_MOVES, INSURANCE_MOVES, Hand, Move, Question
from upcard.rules.keys import MAX_CHIPS
from upcard.rules.rules import Rules
from upcard.strategy.count_keeping import CountKeeping

_BEFORE_THE_PEEK: dict[tuple[Move, ...], Question] = {
    INSURANCE_MOVES: Question.INSURANCE,
    EARLY_SURRENDER_MOVES: Question.EARLY_SURRENDER,
}


class StagedViews:
    """`counts` are those that some shoe can have. Each gets the fullest shoe that has it."""

    def __init__(self, rules: Rules, counting: CountKeeping | None) -> None:
        self._rules = rules
        self._lacks_ten_spots = all(card.rank != "T" for card in shoe_of(rules))
        shoes = _shoes_by_count(rules, counting) if counting else {0: census(rules, shoe_of(rules))}
        self._unseen = {count: (by_rank(shoe), shoe * suits_matter(rules)) for count, shoe in shoes.items()}
        self.counts = sorted(shoes)

    def _nearest(self, count: int) -> int:
        return count if count in self._unseen else min(self.counts, key=lambda other: abs(other - count))

    def can_deal(self, cards: Iterable[Card]) -> bool:
        return Counter(card.value for card in cards) <= Counter(card.value for card in shoe_of(self._rules))

    def before_betting(self, count: int) -> TableView:
        return self._view(count, (), (), (), Question.BET)

    def asking(self, count: int, hand: Hand, up: Card, legal: Collection[Move]) -> TableView:
        question = _BEFORE_THE_PEEK.get(tuple(legal), Question.RESCUE if hand.doubled else Question.MOVE)
        if self._lacks_ten_spots:
            up, *cards = (Card("K") if card.rank == "T" else card for card in (up, *hand.cards))
            hand = replace(hand, cards=tuple(cards))
        return self._view(count, (hand,), (up, None), tuple(legal), question)

    def _view(
        self,
        count: int,
        hands: tuple[Hand, ...],
        dealer: tuple[Card | None, ...],
        moves: tuple[Move, ...],
        question: Question,
    ) -> TableView:
        unseen, by_suit = self._unseen[self._nearest(count)]
        return TableView(
            self._rules,
            seats=(SeatView("Player 1", Decimal(MAX_CHIPS), False, BET, None, hands),),
            dealer=dealer,
            in_round=bool(hands),
            turn=0,
            hand_index=0,
            moves=moves,
            unseen=unseen,
            cards_left=sum(unseen) - bool(hands),
            question=question,
            unseen_cards=by_suit,
        )


def _shoes_by_count(rules: Rules, counting: CountKeeping) -> dict[int, Census]:
    """Tries every number of plus cards seen with every number of minus cards. The rest thin in step."""
    shoe, tag = shoe_of(rules), counting.system.tag
    plus, minus = [card for card in shoe if tag(card) > 0], [card for card in shoe if tag(card) < 0]
    neutral = [card for card in shoe if not tag(card)]
    plus_left, minus_left = (list(accumulate(map(tag, cards), initial=0.0)) for cards in (plus, minus))
    found: dict[int, Census] = {}
    for pluses, minuses in sorted(
        product(range(len(plus) + 1), range(len(minus) + 1)), key=sum, reverse=True
    ):
        neutrals = len(neutral) * (pluses + minuses + 1) // (len(plus) + len(minus) + 1)
        running = counting.running_with(rules.decks, plus_left[pluses] + minus_left[minuses])
        if (size := pluses + minuses + neutrals) and (count := counting.judge(running, size)) not in found:
            found[count] = census(rules, plus[:pluses] + minus[:minuses] + neutral[:neutrals])
    return found
