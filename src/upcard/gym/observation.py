"""What an agent sees: a few small numbers about its hand, and if it asks, the state of the shoe."""

from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from upcard.arguments import require
from upcard.engine import TableView
from upcard.gym.options import Options
from upcard.rules import DECK_SIZE, TEN, Card, Hand, Rules
from upcard.rules.cards import DECK, RANKS
from upcard.rules.classes import most_cards_counted
from upcard.rules.hand import opening_bet, with_card
from upcard.rules.legality import is_pair
from upcard.rules.payout import bonus_for
from upcard.strategy.counting import CountingSystem

# One array, or with the shoe a dict of them.
Observed = Any


class Asked(IntEnum):
    """The question before the agent."""

    NOTHING = 0
    MOVE = 1
    RESCUE = 2
    INSURANCE = 3
    EARLY_SURRENDER = 4


class Observation(NamedTuple):
    """The names of an observation's numbers, in order: `Observation(*numbers).total`."""

    asked: int = 0
    total: int = 0
    soft: int = 0
    pair: int = 0
    upcard: int = 0
    cards: int = 0
    splits: int = 0
    split_ace: int = 0
    free_stakes: int = 0
    bonus: int = 0
    insured: int = 0


def observe(view: TableView) -> Observation:
    """What an agent would observe in this view, so that it can play at any `Table`."""
    if not require("view", view, TableView).moves:
        return Observation()
    assert view.question
    seat = view.seat
    return describe(view.rules, view.hand)._replace(
        asked=Asked[view.question.name].value,
        upcard=view.upcard.value,
        splits=len(seat.hands) - 1,
        insured=int(seat.insurance > 0),
    )


def describe(rules: Rules, hand: Hand) -> Observation:
    """The fields that follow from the hand alone. They are the same for all the hands of a class."""
    free_stakes = hand.free // opening_bet(hand) if hand.free else 0
    if hand.doubled:
        return Observation(total=hand.total, free_stakes=free_stakes)
    return Observation(
        total=hand.total,
        soft=int(hand.is_soft),
        pair=int(is_pair(rules, hand.cards)),
        cards=min(len(hand.cards), most_cards_counted(rules)),
        split_ace=int(bool(hand.cards) and hand.is_split_ace),
        free_stakes=free_stakes,
        bonus=_bonus_in_reach(rules, hand),
    )


def with_shoe(options: Options, hand: NDArray[np.int64], unseen: NDArray[np.int64]) -> Observed:
    """The dict that goes with `unseen` or `count`. The arrays are one table's, or have a row for each."""
    observed: dict[str, NDArray[Any]] = {"hand": hand}
    if options.count:
        observed["count"] = _counts(options.count, options.rules.decks, unseen)
    if options.unseen:
        observed["unseen"] = unseen
    return observed


def observation_space(options: Options) -> spaces.Space[Observed]:
    rules = options.rules
    highest = Observation(
        asked=max(Asked),
        total=21,
        soft=1,
        pair=1,
        upcard=TEN,
        cards=most_cards_counted(rules),
        splits=rules.max_hands - 1,
        split_ace=1,
        free_stakes=2 * rules.free_bets,
        bonus=3 * rules.bonus_21,
        insured=rules.insurance,
    )
    parts: dict[str, spaces.Space[Any]] = {"hand": spaces.MultiDiscrete(np.array(highest) + 1)}
    of_a_rank = rules.decks * DECK_SIZE // len(RANKS)
    if options.count:
        start, weights = _count_weights(options.count, rules.decks)
        most = abs(start) + of_a_rank * np.abs(weights[:, 0]).sum() + 1
        bounds = np.array([most, most * DECK_SIZE], np.float32)
        parts["count"] = spaces.Box(-bounds, bounds)
    if options.unseen:
        parts["unseen"] = spaces.Box(0, of_a_rank, (len(RANKS),), np.int64)
    return spaces.Dict(parts) if len(parts) > 1 else parts["hand"]


def _bonus_in_reach(rules: Rules, hand: Hand) -> int:
    """The best odds, rounded down, that a third card could earn."""
    if not rules.bonus_21 or len(hand.cards) != 2:
        return 0
    needed = 21 - hand.total
    bonuses = [bonus_for(rules, with_card(hand, card)) for card in DECK if card.value == needed]
    return max((int(bonus.rate) for bonus in bonuses if bonus), default=0)


@lru_cache(maxsize=32)
def _count_weights(system: CountingSystem, decks: int) -> tuple[float, NDArray[np.float64]]:
    """The count with every card seen. And by rank, an unseen card's tag and its share of the cards left."""
    all_seen = system.running(decks, (0,) * len(RANKS))
    return all_seen, np.array([(system.tag(Card(rank)), 1) for rank in RANKS], np.float64)


def _counts(system: CountingSystem, decks: int, unseen: NDArray[np.int64]) -> NDArray[np.float32]:
    all_seen, weights = _count_weights(system, decks)
    tags_unseen, cards_unseen = (unseen.astype(np.float64) @ weights).T
    running = all_seen - tags_unseen
    return np.array([running, running * DECK_SIZE / cards_unseen], np.float32).T.copy()
