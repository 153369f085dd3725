"""What the compiled dealer reads and writes. Hands, moves and money are numbered as in `rules.compiled`.

A card in a shoe is its place in `DECK`.
"""

from typing import Annotated, Any, get_args

import numpy as np
from numpy.typing import NDArray

from upcard.engine.round import deal_order
from upcard.gym.actions import ACTIONS, action_mask
from upcard.gym.observation import Asked, Observation, describe
from upcard.rules.cards import DECK, RANKS, TEN, rank_counts
from upcard.rules.compiled import ENDS, compile_rules, moves_in
from upcard.rules.deck import shoe_of
from upcard.rules.keys import KEYS
from upcard.rules.rules import Rules
from upcard.sim.layout import Ints

# An array of `House` or `Lane` records.
Records = NDArray[Any]
Bytes = NDArray[np.uint8]
Shorts = NDArray[np.int16]
# Unsigned, which spares compiled code a test for a negative index. No `NONE` among them is ever read.
Classes = NDArray[np.uint16]
Masks = NDArray[np.int8]
_ITEM_TYPES = {Bytes: np.uint8, Shorts: np.int16, Classes: np.uint16, Masks: np.int8, Ints: np.int64}

# Room for the most that any rules need.
_CLASSES, _KINDS, _DEALER_STATES = 2048, 32, 64
_HANDS = max(KEYS["max_hands"].allowed)
_CARDS = max(KEYS["decks"].allowed) * len(DECK)
# No hand takes more moves than it has pips.
_MOVES = _HANDS * 24


class House:
    """All that the tables share. The first arrays are those of `CompiledRules`."""

    next: Annotated[Classes, _CLASSES, _KINDS]
    doubled: Annotated[Classes, _CLASSES, _KINDS]
    surrendered: Annotated[Classes, _CLASSES]
    split: Annotated[Classes, _CLASSES, 2]
    legal: Annotated[Bytes, _CLASSES, TEN, _HANDS]
    early_surrender: Annotated[Bytes, _CLASSES, TEN]
    payout: Annotated[Shorts, _CLASSES, ENDS]
    later_payout: Annotated[Shorts, _CLASSES, ENDS]
    waits: Annotated[Bytes, _CLASSES]
    dealer_next: Annotated[Classes, _DEALER_STATES, TEN]
    dealer_end: Annotated[Shorts, _DEALER_STATES]
    peeks: Annotated[Bytes, TEN]
    insurance: Annotated[Bytes, TEN]
    insurance_net: Annotated[Shorts, 2]

    # By class: its observation in its turn, but for the fields that are not the hand's own.
    described: Annotated[Ints, _CLASSES, len(Observation._fields)]
    # By bits of legal moves.
    masks: Annotated[Masks, 1 << len(ACTIONS), len(ACTIONS)]
    # By card: its kind, its value less one, and its place in `RANKS`.
    card_kinds: Annotated[Bytes, len(DECK)]
    card_values: Annotated[Bytes, len(DECK)]
    card_ranks: Annotated[Bytes, len(DECK)]
    # By rank.
    full_shoe: Annotated[Bytes, len(RANKS)]
    # Which of the four opening cards are the agent's two, the upcard and the hole card.
    opening: Annotated[Bytes, 4]
    shoe_size: int
    reshuffle_point: int


class Lane:
    """One table. Its shoe is shuffled a card at a time, as it is dealt."""

    # Of `cards`, those before `round_start` are the discards, and those from `next` are still to come.
    round_start: int
    next: int
    # Those before this have been taken off `undealt`, which is by rank.
    counted: int

    asked: int
    legal: int
    # The class of the hand in play, and the kinds of its first and latest cards.
    hand: int
    first: int
    latest: int
    up: int
    hole: int
    dealer: int
    insured: int
    hands_waiting: int
    hands_finished: int
    moves_made: int
    # The last step has been taken. A round that ends on the deal is over before then.
    terminated: int

    # Split hands still to be played, each with its one card; and the hands that are done.
    waiting: Annotated[Classes, _HANDS]
    waiting_cards: Annotated[Bytes, _HANDS]
    finished: Annotated[Classes, _HANDS]
    undealt: Annotated[Bytes, len(RANKS)]
    moves: Annotated[Bytes, _MOVES]
    cards: Annotated[Bytes, _CARDS]


def build_house(rules: Rules) -> Records:
    """The one `House`. Its arrays are padded, so that one compilation serves every table."""
    compiled, order = compile_rules(rules), deal_order(rules, seats=1)
    described = [
        describe(rules, hand)._replace(asked=Asked.RESCUE if hand.doubled else Asked.MOVE)
        for hand in compiled.hands
    ]
    contents = vars(compiled) | {
        "described": described,
        "card_kinds": [compiled.kind_of(card) for card in DECK],
        "card_values": [card.value - 1 for card in DECK],
        "card_ranks": [RANKS.index(card.rank) for card in DECK],
        "full_shoe": rank_counts(shoe_of(rules)),
        "masks": [action_mask(moves_in(bits)) for bits in range(1 << len(ACTIONS))],
        "opening": sorted(range(len(order)), key=lambda place: order[place] is None),
        "shoe_size": rules.shoe_size,
        "reshuffle_point": rules.reshuffle_point,
    }
    house = np.zeros(1, _record_type(House))
    for name in House.__annotations__:
        content = np.asarray(contents[name])
        corner: tuple[int | slice, ...] = (0, *(slice(size) for size in content.shape))
        house[name][corner] = content
    return house


def new_lane(rules: Rules) -> Records:
    """A table before its first deal."""
    lane = np.zeros((), _record_type(Lane))
    lane["cards"][: rules.shoe_size] = [DECK.index(card) for card in shoe_of(rules)]
    return lane


def _record_type(fields: type) -> np.dtype[np.void]:
    """Shapes that are fixed make a look-up quicker, and one record is quick to hand to compiled code."""
    layout: list[tuple[str, Any, tuple[int, ...]]] = []
    for name, annotation in fields.__annotations__.items():
        parts: tuple[Any, ...] = get_args(annotation) or (Classes,)
        layout.append((name, _ITEM_TYPES[parts[0]], parts[1:]))
    return np.dtype(layout, align=True)
