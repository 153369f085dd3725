"""Real hands for a chart's rows, and the view that a player holding one would have."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from upcard.engine import SeatView, TableView
from upcard.engine.view import UnseenInRound
from upcard.rules import ACE, TEN, Card, Hand, Move, Question, Rules
from upcard.rules.cards import best_total, value_counts
from upcard.rules.deck import by_rank, census, full_census, shoe_of, suits_matter
from upcard.rules.legality import first_moves
from upcard.strategy.rows import LOWEST_DOUBLED, Cell, Row, row_of

EXAMPLE_BET = 10
Values = tuple[int, ...]


def example_view(rules: Rules, cell: Cell, chance: random.Random, held: Values = ()) -> TableView | None:
    """A hand of the cell from a fresh shoe, as likely as it is to be dealt. None if no hand fits the row.

    An early surrender is offered among the other moves, so that one answer says all.
    `held` are the values of the cards wanted, if it matters.
    """
    in_shoe = list(value_counts(by_rank(full_census(rules))))
    in_shoe[cell.up - 1] -= 1
    choices = [held] if held else _values_in(cell.row)
    ways = [prod(comb(in_shoe[value - 1], count) for value, count in Counter(c).items()) for c in choices]
    if not any(ways):
        return None
    while True:
        shoe = chance.sample(shoe_of(rules), rules.shoe_size)
        up, *cards = (_take(shoe, value) for value in (cell.up, *chance.choices(choices, ways)[0]))
        hand = _staked(cell.row, tuple(cards))
        # Where pairs go by rank, two ten-cards may fall in either of two rows.
        could_differ = rules.split_by == "rank" and [card.value for card in cards] == [TEN, TEN]
        if not could_differ or row_of(rules, hand) == cell.row:
            return _view(rules, hand, up)


def with_moves(view: TableView, *, without: tuple[Move, ...]) -> TableView:
    return replace(view, moves=tuple(move for move in view.moves if move not in without))


@cache
def _values_in(row: Row) -> list[Values]:
    """The row's hands of the fewest cards. A pair stands in for a total only if nothing else makes it."""
    base, fewest, _ = row.section
    if base == "pairs":
        return [(row.number, row.number)]

    def fits(values: Values) -> bool:
        total, soft = best_total(sum(values), ACE in values)
        if base == "doubled":
            return total == row.number or (row.number == LOWEST_DOUBLED and 12 <= total < row.number)
        return (total, soft) == (row.number, base == "soft")

    def hands_of(size: int) -> list[Values]:
        # Aces go last, so that a hand with a free stake is not taken for a split ace.
        found = filter(fits, combinations_with_replacement(range(ACE, TEN + 1), size))
        return [tuple(sorted(values, key=lambda value: value == ACE)) for values in found]

    exact = hands_of(3 if base == "doubled" else fewest)
    unpaired = [values for values in exact if len(values) > 2 or values[0] != values[1]]
    return unpaired or exact or hands_of(fewest + 1)


def _take(shoe: list[Card], value: int) -> Card:
    return shoe.pop(next(place for place, card in enumerate(shoe) if card.value == value))


def _staked(row: Row, cards: tuple[Card, ...]) -> Hand:
    base, _, free = row.section
    if base == "doubled":
        return Hand(cards, EXAMPLE_BET * (1 if free else 2), doubled=True, free=EXAMPLE_BET if free else 0)
    return Hand(cards, from_split=True, free=EXAMPLE_BET) if free else Hand(cards, EXAMPLE_BET)


def _view(rules: Rules, hand: Hand, up: Card) -> TableView:
    seen = census(rules, (*hand.cards, up))
    unseen = tuple(count - gone for count, gone in zip(full_census(rules), seen, strict=True))
    return TableView(
        rules,
        seats=(SeatView("You", Decimal(10 * EXAMPLE_BET), False, EXAMPLE_BET, None, (hand,)),),
        dealer=(up, None),
        in_round=True,
        turn=0,
        hand_index=0,
        moves=first_moves(rules, hand, up),
        unseen=UnseenInRound(by_rank(unseen)),
        cards_left=sum(unseen) - 1,
        question=Question.RESCUE if hand.doubled else Question.MOVE,
        unseen_cards=unseen if suits_matter(rules) else (),
    )
