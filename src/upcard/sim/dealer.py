"""Any round, compiled. Only the order of its phases is written here; the rest is looked up.

For example, one seat at `classic` with the cards 8 6 8 T 3 9 T 7. `_deal` gives the seat the class of a
pair of eights, and the dealer the state of 16 with a six up. Nothing is asked before the peek, and a six
is not peeked under. In `_play_seat` the playbook splits, and the second eight waits. The first draws the 3,
doubles, and gets the 9; the second draws the ten and stands. `_play_dealer` draws the 7 and busts, and
`_settle` adds the payouts of a doubled 20 and a plain 18 against a bust: 30 tenths.
"""

from upcard.jit import inlined, internal
from upcard.rules.compiled import BET, BLACKJACK, DOUBLE, INSURE, NO_CARDS, NONE, SPLIT, STAND, SURRENDER
from upcard.sim.house import House
from upcard.sim.layout import Ints, signed
from upcard.sim.playbook import PLAIN_CHART
from upcard.sim.shoe import Shoe, draw

# More chips than any round can ask for.
UNLIMITED = 1 << 32


class Felt:
    """What lies on the table in a round."""

    # By seat, with the dealer after the last: the two cards dealt, and for a seat the class that they make.
    first_cards: Ints
    second_cards: Ints
    dealt: Ints
    up: int
    dealer: int
    dealer_must_draw: int
    # The player's chips not yet bet, in tenths of the bet.
    spare: int
    # Of the seat in play: split hands still to be played, as a class and its one card, and those finished.
    waiting: Ints
    waiting_cards: Ints
    finished: Ints
    hands_finished: int


@internal
def play_round(house: House, shoe: Shoe, felt: Felt, spare: int = UNLIMITED) -> int:
    """The last seat's result, in tenths of its bet. It makes no move that `spare` does not cover."""
    felt.spare = spare
    _deal(house, shoe, felt)
    dealer_has_blackjack = house.rules.dealer_end[felt.dealer] == BLACKJACK
    is_insured = _ask_before_peek(house, shoe, felt)
    if dealer_has_blackjack and house.rules.peeks[felt.up]:
        felt.finished[0], felt.hands_finished = felt.dealt[house.seats - 1], 1
    else:
        for seat in range(house.seats):
            _play_seat(house, shoe, felt, seat)
        _play_dealer(house, shoe, felt)
    insurance = signed(house.rules.insurance_net[int(dealer_has_blackjack)]) if is_insured else 0
    return 0 if shoe.cursor.ran_out else _settle(house, felt) + insurance


@inlined
def _deal(house: House, shoe: Shoe, felt: Felt) -> None:
    rules = house.rules
    for seat in house.deal_order:
        # Of the two cards that pass through, the earlier ends up first.
        felt.first_cards[seat] = felt.second_cards[seat]
        felt.second_cards[seat] = draw(shoe, house.counts)
    for seat in range(house.seats):
        felt.dealt[seat] = rules.next[rules.next[NO_CARDS, felt.first_cards[seat]], felt.second_cards[seat]]
    up, hole = house.values[felt.first_cards[house.seats]], house.values[felt.second_cards[house.seats]]
    felt.up, felt.dealer = up, rules.dealer_next[rules.dealer_next[NO_CARDS, up], hole]
    felt.dealer_must_draw = 0


@inlined
def _page(house: House, shoe: Shoe, felt: Felt, seat: int) -> int:
    """Where a seat looks up its plays: the last by its count, which lacks the hole card."""
    if seat < house.seats - 1:
        return PLAIN_CHART
    marker = shoe.cursor.marker - house.counts.steps[felt.second_cards[house.seats]]
    count = house.counts.slots[marker]
    return signed(house.playbook.page_at[count] if felt.spare >= BET else house.playbook.short_at[count])


@inlined
def _ask_before_peek(house: House, shoe: Shoe, felt: Felt) -> bool:
    """Take any early surrenders, and say whether the last seat insures."""
    is_insured = False
    for seat in range(house.seats):
        answer = house.playbook.before_peek[_page(house, shoe, felt, seat), felt.dealt[seat], felt.up]
        if answer == SURRENDER:
            felt.dealt[seat] = house.rules.surrendered[felt.dealt[seat]]
        is_insured = answer == INSURE and felt.spare + house.rules.insurance_net[0] >= 0
    if is_insured:
        # Its price is what it loses when the dealer has no blackjack.
        felt.spare += house.rules.insurance_net[0]
    return is_insured


@inlined
def _play_seat(house: House, shoe: Shoe, felt: Felt, seat: int) -> None:
    """Each seat writes over the finished hands of the one before, which leaves the last seat's."""
    rules = house.rules
    hand, first, latest = felt.dealt[seat], felt.first_cards[seat], felt.second_cards[seat]
    finished = waiting = 0
    while True:
        move = house.playbook.moves[_page(house, shoe, felt, seat), hand, felt.up, finished + waiting]
        if seat == house.seats - 1:
            felt.spare -= rules.price[hand, move]
        if move == SURRENDER:
            hand = rules.surrendered[hand]
            continue
        if move == SPLIT:
            felt.waiting[waiting], felt.waiting_cards[waiting] = (
                rules.next[rules.split[hand, 1], latest],
                latest,
            )
            hand, waiting = rules.next[rules.split[hand, 0], first], waiting + 1
        elif move == STAND:
            felt.finished[finished], finished = hand, finished + 1
            felt.dealer_must_draw |= rules.waits[hand]
            if not waiting:
                break
            waiting -= 1
            hand, first = felt.waiting[waiting], felt.waiting_cards[waiting]
        # The card for a hit or a double, or a split hand's second.
        latest = draw(shoe, house.counts)
        hand = rules.doubled[hand, latest] if move == DOUBLE else rules.next[hand, latest]
    felt.hands_finished = finished


@inlined
def _play_dealer(house: House, shoe: Shoe, felt: Felt) -> None:
    while felt.dealer_must_draw and house.rules.dealer_end[felt.dealer] == NONE:
        felt.dealer = house.rules.dealer_next[felt.dealer, house.values[draw(shoe, house.counts)]]


@inlined
def _settle(house: House, felt: Felt) -> int:
    # A dealer who had no need to draw has no end, and then any but a blackjack pays the same.
    end = max(0, house.rules.dealer_end[felt.dealer])
    won = signed(house.rules.payout[felt.finished[0], end])
    for later in range(1, felt.hands_finished):
        won += house.rules.later_payout[felt.finished[later], end]
    return won
