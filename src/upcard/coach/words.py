"""Why one move is better than another, in a sentence. Every figure in it is of the cards unseen.

A reason ends on the two figures that settle it, in one unit. Half of the case, such as the risk of a
bust alone, would argue as well for the wrong move in the next cell of the chart.
"""

from collections.abc import Mapping
from typing import assert_never

from upcard.coach.model import DOING
from upcard.engine import TableView
from upcard.rules import ACE, TEN, Move, Question
from upcard.rules.cards import best_total, value_counts
from upcard.rules.moves import is_free

Values = Mapping[Move, float]
MOST_DECIMALS = 2
# Of two moves, the one that comes first here is what the choice is about.
_BOLDEST_FIRST = (Move.INSURE, Move.SURRENDER, Move.SPLIT, Move.DOUBLE, Move.HIT, Move.STAND, Move.DECLINE)


def reason_for(view: TableView, values: Values, better: Move, worse: Move) -> str:
    at_issue, other = sorted((better, worse), key=_BOLDEST_FIRST.index)
    is_right = at_issue is better
    match at_issue:
        case Move.INSURE:
            tens, unseen = value_counts(view.unseen)[TEN - 1], sum(view.unseen)
            return f"{tens} of the {unseen} unseen cards count ten, and insurance needs over {unseen // 3}"
        case Move.SURRENDER:
            point = _on_surrender(view, is_right)
        case Move.SPLIT:
            point = _on_splitting(view, values, is_right)
        case Move.DOUBLE:
            point = _on_doubling(view, values, other, is_right)
        case Move.HIT | Move.STAND | Move.DECLINE:
            point = _on_drawing(view, is_right)
        case _:
            assert_never(at_issue)
    in_chances = _is_even_money(view) and {better, worse} <= {Move.HIT, Move.STAND, Move.SURRENDER}
    figures = (_chances if in_chances else _chips)(view, values, better, worse)
    return f"{point}. {figures}" if figures else f"it is all but level with {doing(view, worse)}"


def doing(view: TableView, move: Move) -> str:
    is_playing_on = move is Move.DECLINE and view.question is Question.EARLY_SURRENDER
    return "playing on" if is_playing_on else DOING[move]


def a_card(value: int) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def _on_drawing(view: TableView, is_right: bool) -> str:
    hand, busts = view.hand, _chance_of_bust(view)
    risk = f"the {busts:.0%} risk of busting"
    if hand.total < 17 and not busts:
        return "no card can bust you" if is_right else "the cards left would help the dealer more than you"
    if hand.total < 17:
        if is_right:
            return f"the dealer busts too seldom for standing to pay, so take {risk}"
        return f"the dealer busts often enough that it is better to wait than to take {risk}"
    if is_right:
        price = f"even at {risk}" if busts else "and no card can bust it"
        return f"{_total(view)} is too weak to keep here, {price}"
    if busts:
        return f"too few cards help {hand.total} to be worth {risk}"
    return f"a card would do {_total(view)} more harm than good"


def _on_doubling(view: TableView, values: Values, other: Move, is_right: bool) -> str:
    if is_free(view.rules, view.hand, Move.DOUBLE):
        if is_right:
            return "the house stakes the double, so a win pays twice and a loss costs no more"
        return "even a free double is not worth being held to one card"
    if values[Move.DOUBLE] < 0:
        if is_right:
            return "the hand loses either way, but a double loses less"
        return "with just one card you are the underdog, so a second bet adds to the loss"
    if is_right:
        return "with just one more card you are likely to win, so it pays to double the bet"
    if other is Move.HIT:
        return "doubling allows only one card, and you will often want another"
    return f"{_total(view)} is too good to spoil, even for twice the bet"


def _on_splitting(view: TableView, values: Values, is_right: bool) -> str:
    hand, card, one = view.hand, view.hand.cards[0], f"one {_total(view)}"
    two = f"two hands that start from {a_card(card.value)}"
    if is_free(view.rules, hand, Move.SPLIT):
        if is_right:
            return "the house stakes the second hand, which can win but cannot cost you"
        return f"{one} is worth more than {two}, even with one of them free"
    if is_right:
        return f"{two} {'win more' if values[Move.SPLIT] > 0 else 'lose less'} than {one}"
    return f"{two} {'win less' if values[Move.SPLIT] > 0 else 'lose more'} than {one}"


def _on_surrender(view: TableView, is_right: bool) -> str:
    hand = f"{view.hand.total}{', with no card to come,' if view.hand.doubled else ''}"
    if is_right:
        return f"{hand} wins too seldom to be worth playing on"
    return f"{hand} wins too often to give up half the bet"


def _total(view: TableView) -> str:
    return f"{'soft ' if view.hand.is_soft else ''}{view.hand.total}"


def _is_even_money(view: TableView) -> bool:
    """Whether hitting and standing win or lose just the bet, so that a value is a chance of winning."""
    hand, rules = view.hand, view.rules
    may_grow = rules.bonus_21 or rules.double_cards != "two"
    # A blackjack still to come may take less from a split hand than its bet.
    is_spared = hand.from_split and not rules.peek
    return not (hand.free or hand.doubled or may_grow or is_spared)


def _chances(view: TableView, values: Values, better: Move, worse: Move) -> str:
    figures = _told_apart(*(50 + 50 * values[move] for move in (better, worse)))
    if figures is None:
        return ""
    first, second = (
        f"{doing(view, move)} {'counts as' if move is Move.SURRENDER else 'wins'} {figure}%"
        for move, figure in zip((better, worse), figures, strict=True)
    )
    return f"Counting a tie as half a win, {first} and {second}"


def _chips(view: TableView, values: Values, better: Move, worse: Move) -> str:
    figures = _told_apart(100 * values[better], 100 * values[worse])
    if figures is None:
        return ""
    first, second = (
        f"{doing(view, move)} {'loses' if figure[0] == '-' else 'wins'} {figure.lstrip('-')}"
        for move, figure in zip((better, worse), figures, strict=True)
    )
    return f"For every 100 chips bet, {first} and {second}"


def _told_apart(first: float, second: float) -> tuple[str, str] | None:
    """With as few decimals as show a difference, and show neither as nothing."""
    for decimals in range(MOST_DECIMALS + 1):
        rounded = round(first, decimals), round(second, decimals)
        if rounded[0] != rounded[1] and (all(rounded) or decimals == MOST_DECIMALS):
            return f"{first:.{decimals}f}", f"{second:.{decimals}f}"
    return None


def _chance_of_bust(view: TableView) -> float:
    held = [card.value for card in view.hand.cards]
    return sum(
        count
        for value, count in enumerate(value_counts(view.unseen), start=1)
        if best_total(sum(held) + value, 1 in (*held, value))[0] > 21
    ) / sum(view.unseen)
