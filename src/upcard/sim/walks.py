"""The rules and a playbook as flat tables, in which playing a hand is a walk with no branch in it.

An action is a move made on a class of hand. It is the offset of a row that gives the class after each
card, with its lowest bit set if it takes that card. To stand is a row that gives the same class whatever
the card, so a step too many does no harm.

For example, at `classic`, hard 12 against a ten with 3 9 to come. `actions` gives an odd number, the hit of
a 12; `after` that plus the 3 is hard 15. Its action is odd too, and the 9 leads to a bust. The action of a
bust is even: it stands.

The plain chart has no count to look up between cards, so its steps lead straight from action to action.
So do the dealer's.
"""

from typing import NamedTuple

import numpy as np

from upcard.rules.cards import TEN
from upcard.rules.compiled import (
    BLACKJACK,
    DECLINE,
    DOUBLE,
    ENDS,
    HIT,
    MOVES,
    NO_CARDS,
    NONE,
    SPLIT,
    STAND,
    SURRENDER,
    Flags,
    Tenths,
)
from upcard.sim.house import House, RuleArrays
from upcard.sim.layout import PLACES, Bytes, Shorts, Words
from upcard.sim.playbook import PLAIN_CHART

# A row has room for every kind of card, even when it starts late by an action's flags.
ROW = 32
DRAWS, SPLITS = 1, 2
# A hand is played in its upcard's column, or in one more, where all stand: the peek has found a blackjack.
COLUMNS, ROUND_OVER = TEN + 1, TEN


class Walks(NamedTuple):
    """Two `cards` are looked up at the first times `ROW` plus the second."""

    # [seats * 2 * PLACES + seat * 2]: how far into the round a seat's two cards lie. The dealer is seat 7.
    places: Bytes
    # [cards]: the class of a seat's hand. For the dealer's, its state and its column's offset in `actions`.
    dealt: Shorts
    dealer_dealt: Shorts
    columns: Words
    # [page + `split_page` for each hand split off + column + class], and the page for each count slot.
    actions: Words
    pages: Words
    split_page: int
    # [action + card]
    after: Shorts
    # For the plain chart: a page of actions, and by [action + card] the next of them.
    chart_actions: Words
    chart_steps: Words
    # [dealer's state + card]. A state is a row's offset, odd if the dealer draws. The ends come first.
    dealer_steps: Words
    # [class]
    waits: Flags
    # [class * ENDS + end], and `later_hands` classes further on for the later hands of a split.
    payout: Tenths
    later_hands: int
    # Whether the player's moves differ from the other seats', and whether anyone says yes before the peek.
    has_own_moves: bool
    has_answers: bool


def build_walks(house: House) -> Walks:
    rules, playbook = house.rules, house.playbook
    classes, up, hole = len(rules.next), house.values[:, None], house.values[None, :]
    dealer = rules.dealer_next[rules.dealer_next[NO_CARDS, up], hole]
    is_over = rules.peeks[up] & (rules.dealer_end[dealer] == BLACKJACK)
    actions, states = _actions(rules, playbook.moves), _dealer_states(rules)
    after = _after(rules)
    chart_actions, chart_steps = _chart_walk(actions[PLAIN_CHART], after)
    return Walks(
        places=_places(house),
        dealt=_rows(rules.next[rules.next[NO_CARDS]]).astype(np.uint16),
        dealer_dealt=_rows(states[dealer]).astype(np.uint16),
        columns=_rows(np.where(is_over, ROUND_OVER, up).astype(int) * classes).astype(np.uint32),
        actions=actions.ravel(),
        pages=playbook.page_at.astype(np.uint32) * actions[0].size,
        split_page=COLUMNS * classes,
        after=after,
        chart_actions=chart_actions,
        chart_steps=chart_steps,
        dealer_steps=_dealer_steps(house, states),
        waits=rules.waits,
        payout=np.concatenate([rules.payout, rules.later_payout]).ravel(),
        later_hands=classes,
        has_own_moves=bool(
            np.any(playbook.moves[np.unique(playbook.page_at)] != playbook.moves[PLAIN_CHART])
        ),
        has_answers=bool(np.any(playbook.before_peek != DECLINE)),
    )


def _rows(by_card: np.ndarray, start: int = 0) -> np.ndarray:
    """Flat, with each row widened to `ROW`."""
    return np.pad(np.maximum(by_card, 0), ((0, 0), (start, ROW - start - by_card.shape[1]))).ravel()


def _places(house: House) -> Bytes:
    places = np.zeros((PLACES, PLACES, 2), np.uint8)
    for seats in range(1, PLACES):
        turns = np.argsort(house.deal_orders[seats, : 2 * seats + 2], kind="stable").reshape(-1, 2)
        places[seats, :seats], places[seats, -1] = turns[:-1], turns[-1]
    return places.ravel()


def _actions(rules: RuleArrays, moves: Bytes) -> Words:
    """By page, hands held, column and class. The rows are in the order of `_after`."""
    classes = np.arange(len(rules.next))
    by_move = np.zeros((len(MOVES), len(classes)), np.uint32)
    by_move[STAND] = classes * ROW
    by_move[SPLIT] = classes * ROW + SPLITS
    by_move[SURRENDER] = np.maximum(rules.surrendered, 0).astype(int) * ROW
    by_move[HIT] = (len(classes) + classes) * ROW + DRAWS
    by_move[DOUBLE] = (2 * len(classes) + classes) * ROW + DRAWS
    in_columns = np.insert(moves.transpose(0, 3, 2, 1), ROUND_OVER, STAND, axis=2)
    return np.ascontiguousarray(by_move[in_columns, classes])


def _after(rules: RuleArrays) -> Shorts:
    staying = np.arange(len(rules.next)).repeat(ROW)
    return np.concatenate([staying, _rows(rules.next, DRAWS), _rows(rules.doubled, DRAWS)]).astype(np.uint16)


def _chart_walk(page: Words, after: Shorts) -> tuple[Words, Words]:
    """The rows are a stand for each class, one for every split, and then one for each action that draws."""
    classes = page.shape[-1]
    actions = page.reshape(-1, classes).copy()
    columns, hands = np.nonzero(actions & DRAWS)
    classes_after = after.reshape(-1, ROW)[actions[columns, hands] // ROW]
    actions[columns, hands] = (classes + 1 + np.arange(len(hands))) * ROW + DRAWS
    actions[actions & SPLITS > 0] = classes * ROW + SPLITS
    staying = np.append(np.arange(classes) * ROW, classes * ROW + SPLITS).repeat(ROW)
    steps = np.concatenate([staying, actions[columns[:, None], classes_after].ravel()])
    return actions.ravel(), steps.astype(np.uint32)


def _dealer_states(rules: RuleArrays) -> np.ndarray:
    """For each of the rules' states of the dealer, the walk's."""
    ends = rules.dealer_end.astype(int)
    return np.where(ends == NONE, (ENDS + np.arange(len(ends))) * ROW + DRAWS, ends * ROW)


def _dealer_steps(house: House, states: np.ndarray) -> Words:
    ended = (np.arange(ENDS) * ROW).repeat(ROW)
    drawing = _rows(states[house.rules.dealer_next[:, house.values]], DRAWS)
    return np.concatenate([ended, drawing]).astype(np.uint32)
