"""One round from a real shoe, which may run dry, for a player whose chips may run short.

Only the order of its phases is written here; the rest is looked up. `walker.py` plays most rounds faster.

For example, one seat at `classic` with the cards 8 6 8 T 3 9 T 7. `_deal` gives the seat the class of a
pair of eights, and the dealer the state of 16 with a six up. Nothing is asked before the peek, and a six
is not peeked under. In `_play_seat` the playbook splits, and the second eight waits. The first draws the 3,
doubles, and gets the 9; the second draws the ten and stands. `_play_dealer` draws the 7 and busts, and
the payouts of a doubled 20 and a plain 18 against a bust come to 30 tenths.
"""

from upcard.jit import inlined
from upcard.rules.compiled import (
    BET,
    BLACKJACK,
    DOUBLE,
    ENDS,
    INSURE,
    NO_CARDS,
    NONE,
    SPLIT,
    STAND,
    SURRENDER,
)
from upcard.sim.house import House
from upcard.sim.layout import Ints, signed
from upcard.sim.playbook import PLAIN_CHART
from upcard.sim.shoe import Shoe, draw

# More chips than any round can ask for.
UNLIMITED = 1 << 32


class Felt:
    """What lies on the table in a round."""

    seats: int
    # By seat, with the dealer after the last: the two cards dealt, and for a seat the class that they make.
    first_cards: Ints
    second_cards: Ints
    dealt: Ints
    up: int
    dealer: int
    dealer_must_draw: int
    # The player's chips not yet bet, in tenths of the bet.
    spare: int
    # Of the seat in play: split hands still to be played, as a class and its one card.
    waiting: Ints
    waiting_cards: Ints
    # By the dealer's end: what the player's finished hands would win.
    owed: Ints


@inlined
def play_round(house: House, shoe: Shoe, felt: Felt, spare: int = UNLIMITED, hands: int = 1) -> int:
    """The result of the player's `hands`, in tenths of one bet. No move goes beyond `spare`."""
    felt.seats, felt.spare = house.others + hands, spare
    _deal(house, shoe, felt)
    dealer_has_blackjack = house.rules.dealer_end[felt.dealer] == BLACKJACK
    insurance = _ask_before_peek(house, shoe, felt) * house.rules.insurance_net[int(dealer_has_blackjack)]
    if dealer_has_blackjack and house.rules.peeks[felt.up]:
        for seat in range(felt.seats):
            _finish(house, felt, seat, felt.dealt[seat], 0)
    else:
        for seat in range(felt.seats):
            _play_seat(house, shoe, felt, seat)
        _play_dealer(house, shoe, felt)
    # A dealer who had no need to draw has no end, and then any but a blackjack pays the same.
    won = felt.owed[max(0, house.rules.dealer_end[felt.dealer])]
    return 0 if shoe.cursor.ran_out else signed(won + insurance)


@inlined
def _deal(house: House, shoe: Shoe, felt: Felt) -> None:
    rules, seats = house.rules, felt.seats
    for turn in range(2 * seats + 2):
        seat = house.deal_orders[seats, turn]
        # Of the two cards that pass through, the earlier ends up first.
        felt.first_cards[seat] = felt.second_cards[seat]
        felt.second_cards[seat] = draw(shoe, house.counts)
    for seat in range(seats):
        felt.dealt[seat] = rules.next[rules.next[NO_CARDS, felt.first_cards[seat]], felt.second_cards[seat]]
    up, hole = house.values[felt.first_cards[seats]], house.values[felt.second_cards[seats]]
    felt.up, felt.dealer = up, rules.dealer_next[rules.dealer_next[NO_CARDS, up], hole]
    felt.dealer_must_draw = 0
    for end in range(ENDS):
        felt.owed[end] = 0


@inlined
def _page(house: House, shoe: Shoe, felt: Felt, seat: int) -> int:
    """Where a seat looks up its plays: the player's by their count, which lacks the hole card."""
    if seat < house.others:
        return PLAIN_CHART
    marker = shoe.cursor.marker - house.counts.steps[felt.second_cards[felt.seats]]
    count = house.counts.slots[marker]
    return signed(house.playbook.page_at[count] if felt.spare >= BET else house.playbook.short_at[count])


@inlined
def _ask_before_peek(house: House, shoe: Shoe, felt: Felt) -> int:
    """Take any early surrenders, and say how many hands are insured."""
    # The price of insurance is what it loses when the dealer has no blackjack.
    insured, price = 0, -signed(house.rules.insurance_net[0])
    for seat in range(felt.seats):
        answer = house.playbook.before_peek[_page(house, shoe, felt, seat), felt.dealt[seat], felt.up]
        if answer == SURRENDER:
            felt.dealt[seat] = house.rules.surrendered[felt.dealt[seat]]
        elif answer == INSURE and felt.spare >= price:
            insured, felt.spare = insured + 1, felt.spare - price
    return insured


@inlined
def _play_seat(house: House, shoe: Shoe, felt: Felt, seat: int) -> None:
    rules = house.rules
    hand, first, latest = felt.dealt[seat], felt.first_cards[seat], felt.second_cards[seat]
    finished = waiting = 0
    while True:
        move = house.playbook.moves[_page(house, shoe, felt, seat), hand, felt.up, finished + waiting]
        if seat >= house.others:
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
            _finish(house, felt, seat, hand, finished)
            if not waiting:
                break
            finished, waiting = finished + 1, waiting - 1
            hand, first = felt.waiting[waiting], felt.waiting_cards[waiting]
        # The card for a hit or a double, or a split hand's second.
        latest = draw(shoe, house.counts)
        hand = rules.doubled[hand, latest] if move == DOUBLE else rules.next[hand, latest]


@inlined
def _finish(house: House, felt: Felt, seat: int, hand: int, hands_before: int) -> None:
    rules = house.rules
    felt.dealer_must_draw |= rules.waits[hand]
    if seat >= house.others:
        for end in range(ENDS):
            felt.owed[end] += rules.later_payout[hand, end] if hands_before else rules.payout[hand, end]


@inlined
def _play_dealer(house: House, shoe: Shoe, felt: Felt) -> None:
    while felt.dealer_must_draw and house.rules.dealer_end[felt.dealer] == NONE:
        felt.dealer = house.rules.dealer_next[felt.dealer, house.values[draw(shoe, house.counts)]]
