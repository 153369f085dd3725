"""A round that stops at each question, compiled. Only the order of its phases is here: the rest is looked up.

`deal` and `answer` each run until the agent has a choice, or else to the end, when `asked` is `NOTHING`.
"""

from upcard.gym.layout import House, Lane
from upcard.gym.observation import Asked, Observation
from upcard.gym.shoe import draw, start_round
from upcard.jit import inlined
from upcard.rules.compiled import (
    BLACKJACK,
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    NO_CARDS,
    NONE,
    SPLIT,
    STAND,
    SURRENDER,
    move_bits,
)
from upcard.rules.hand import EARLY_SURRENDER_MOVES, INSURANCE_MOVES
from upcard.sim.layout import Longs, signed

NOTHING, INSURANCE, EARLY_SURRENDER = map(int, (Asked.NOTHING, Asked.INSURANCE, Asked.EARLY_SURRENDER))
_EARLY_SURRENDER_BITS, _INSURANCE_BITS = move_bits(EARLY_SURRENDER_MOVES), move_bits(INSURANCE_MOVES)
_ASKED = Observation._fields.index("asked")


@inlined
def deal(house: House, lane: Lane, random: Longs) -> None:
    start_round(house, lane)
    for _ in range(len(house.opening)):
        draw(house, lane, random)
    cards, start = lane.cards, lane.round_start
    lane.first = house.card_kinds[cards[start + house.opening[0]]]
    lane.latest = house.card_kinds[cards[start + house.opening[1]]]
    lane.up = house.card_values[cards[start + house.opening[2]]]
    lane.hole = cards[start + house.opening[3]]
    lane.hand = house.next[house.next[NO_CARDS, lane.first], lane.latest]
    lane.dealer = house.dealer_next[house.dealer_next[NO_CARDS, lane.up], house.card_values[lane.hole]]
    lane.insured = lane.hands_waiting = lane.hands_finished = lane.moves_made = 0

    if house.early_surrender[lane.hand, lane.up]:
        lane.asked, lane.legal = EARLY_SURRENDER, _EARLY_SURRENDER_BITS
    elif not _offer_insurance(house, lane):
        _peek(house, lane)
        _play_on(house, lane, random)


@inlined
def answer(house: House, lane: Lane, random: Longs, move: int) -> None:
    if not lane.legal >> move & 1:
        move = DECLINE if lane.legal >> DECLINE & 1 else STAND
    lane.moves[lane.moves_made] = move
    lane.moves_made += 1
    _make(house, lane, random, move)
    if lane.asked == EARLY_SURRENDER and move == DECLINE and _offer_insurance(house, lane):
        return
    if lane.asked in (EARLY_SURRENDER, INSURANCE):
        _peek(house, lane)
    _play_on(house, lane, random)


@inlined
def _offer_insurance(house: House, lane: Lane) -> bool:
    if not house.insurance[lane.up]:
        return False
    lane.asked, lane.legal = INSURANCE, _INSURANCE_BITS
    return True


@inlined
def _peek(house: House, lane: Lane) -> None:
    if house.peeks[lane.up] and house.dealer_end[lane.dealer] == BLACKJACK:
        _finish_hand(lane)


@inlined
def _play_on(house: House, lane: Lane, random: Longs) -> None:
    """Deal split hands their second cards, and stand those with no other move, until there is a choice."""
    while lane.hand != NO_CARDS:
        legal = house.legal[lane.hand, lane.up, lane.hands_finished + lane.hands_waiting]
        if legal == 1 << STAND:
            _finish_hand(lane)
        elif legal == 1 << HIT:
            _make(house, lane, random, HIT)
        else:
            lane.asked, lane.legal = house.described[lane.hand, _ASKED], legal
            return
    _play_dealer(house, lane, random)
    lane.asked, lane.legal = NOTHING, 0


@inlined
def _make(house: House, lane: Lane, random: Longs, move: int) -> None:
    hand = lane.hand
    if move in (HIT, DOUBLE):
        lane.latest = house.card_kinds[draw(house, lane, random)]
        lane.hand = house.next[hand, lane.latest] if move == HIT else house.doubled[hand, lane.latest]
    elif move == STAND:
        _finish_hand(lane)
    elif move == SPLIT:
        lane.waiting[lane.hands_waiting] = house.next[house.split[hand, 1], lane.latest]
        lane.waiting_cards[lane.hands_waiting] = lane.latest
        lane.hands_waiting += 1
        lane.hand = house.next[house.split[hand, 0], lane.first]
    elif move == SURRENDER:
        lane.hand = house.surrendered[hand]
    elif move == INSURE:
        lane.insured = 1


@inlined
def _finish_hand(lane: Lane) -> None:
    """Go on to the split hand that waits next, or to `NO_CARDS`."""
    lane.finished[lane.hands_finished] = lane.hand
    lane.hands_finished += 1
    if lane.hands_waiting:
        lane.hands_waiting -= 1
        lane.hand, lane.first = lane.waiting[lane.hands_waiting], lane.waiting_cards[lane.hands_waiting]
    else:
        lane.hand = NO_CARDS


@inlined
def _play_dealer(house: House, lane: Lane, random: Longs) -> None:
    must_draw = 0
    for index in range(lane.hands_finished):
        must_draw |= house.waits[lane.finished[index]]
    while must_draw and house.dealer_end[lane.dealer] == NONE:
        lane.dealer = house.dealer_next[lane.dealer, house.card_values[draw(house, lane, random)]]


@inlined
def settle(house: House, lane: Lane) -> int:
    """What a round that is over has won."""
    # A dealer who had no need to draw has no end, and then any but a blackjack pays the same.
    end = max(0, house.dealer_end[lane.dealer])
    won = signed(house.payout[lane.finished[0], end])
    for later in range(1, lane.hands_finished):
        won += house.later_payout[lane.finished[later], end]
    if lane.insured:
        won += house.insurance_net[int(end == BLACKJACK)]
    return won
