"""Any round under any rules, compiled: the simulator's own statement of the game."""

from upcard.jit import inlined, internal
from upcard.sim.generator import below
from upcard.sim.layout import (
    DOUBLE,
    INSURE,
    PAIR_ROWS,
    SOFT_ROWS,
    SPLIT,
    STAND,
    SURRENDER,
    Bytes,
    Game,
    Ints,
    Longs,
    signed,
    unsigned,
)

# The round's notebook: where the deal has got to, and then each seat's cards and the player's hands.
NEXT, START, SHUFFLED, END, COUNT, VOID = range(6)
FIRSTS, SECONDS, TOTALS, STAKES, NOTEBOOK = 8, 16, 24, 28, 32
BET, HAS_ACE = 10, 64
NATURAL = HAS_ACE + 11
SURRENDERED, BLACKJACK = -1, -2


@inlined
def add(hand: int, card: int) -> int:
    """A hand is its hard total, plus HAS_ACE if it holds one."""
    return (hand + min(card, 10)) | (HAS_ACE * (card == 1))


@inlined
def is_soft(hand: int) -> bool:
    return HAS_ACE < hand <= NATURAL


@inlined
def total(hand: int) -> int:
    return (hand & (HAS_ACE - 1)) + 10 * is_soft(hand)


@inlined
def must_draw(game: Game, dealer: int) -> bool:
    return total(dealer) < 17 or (game.hit_soft_17 and dealer == HAS_ACE + 7)


@inlined
def showdown(standing: int, dealer: int) -> int:
    """1 if the total beats the dealer's finished hand, 0 for a tie, and otherwise -1."""
    to_beat = 0 if total(dealer) > 21 else total(dealer)
    return (standing > to_beat) - (standing < to_beat)


@inlined
def open_book(book: Ints, start: int, shuffled: int, end: int, count: int) -> None:
    book[NEXT] = book[START] = start
    book[SHUFFLED], book[END], book[COUNT], book[VOID] = shuffled, end, count, 0


@internal
def take_back_discards(game: Game, shoe: Bytes, book: Ints, steps: Ints) -> None:
    """Swap this round's cards to the front, so that the discards are what is left to deal."""
    on_table = game.size - book[START]
    book[COUNT] = game.count_start
    for place in range(on_table):
        shoe[place], shoe[book[START] + place] = shoe[book[START] + place], shoe[place]
        book[COUNT] += steps[shoe[place]]
    book[NEXT] = book[SHUFFLED] = on_table
    book[START] = 0


@inlined
def draw(game: Game, shoe: Bytes, book: Ints, steps: Ints, random: Longs) -> int:
    """The next card. The shoe is shuffled one place at a time, as it is dealt."""
    if book[NEXT] == book[END]:
        if book[START] == 0:
            book[VOID] = 1
            return 10
        take_back_discards(game, shoe, book, steps)
    place = book[NEXT]
    if place >= book[SHUFFLED]:
        pick = unsigned(place) + below(random, unsigned(game.size - place))
        shoe[pick], shoe[place] = shoe[place], shoe[pick]
    card = signed(shoe[place])
    book[NEXT] = place + 1
    book[COUNT] += steps[card]
    return card


@inlined
def choose(game: Game, plays: Bytes, who: int, hand: int, pair: int, up: int, allowed: int) -> int:
    """One of the `allowed` wishes, or STAND, or 0 to hit. `pair` is its value, or 0."""
    wishes = plays[who, total(hand) + SOFT_ROWS * is_soft(hand), up]
    if pair:
        own = plays[who, PAIR_ROWS + pair, up]
        if own & allowed & SURRENDER or not own & SPLIT:
            wishes = own
        elif allowed & SPLIT:
            return SPLIT
    if wishes & allowed & SURRENDER:
        return SURRENDER
    if wishes & allowed & DOUBLE and game.double_from <= total(hand) <= game.double_to:
        return DOUBLE
    return wishes & STAND  # type: ignore[no-any-return]


@internal
def play_round(
    game: Game, shoe: Bytes, book: Ints, steps: Ints, buckets: Bytes, plays: Bytes, random: Longs
) -> int:
    """The last seat's result. Cards before `book[SHUFFLED]` are already in their places."""
    for turn in range(2 * game.seats + 2):
        card = draw(game, shoe, book, steps, random)
        if game.dealer_first:
            lap, seat = (turn, game.seats) if turn < 2 else divmod(turn - 2, game.seats)
        else:
            lap, seat = (0, turn) if turn <= game.seats else (1, turn - game.seats - 1)
        book[FIRSTS + lap * (SECONDS - FIRSTS) + seat] = card
    up, hole = min(book[FIRSTS + game.seats], 10), book[SECONDS + game.seats]
    dealer = add(add(0, up), hole)
    dealer_has_blackjack = dealer == NATURAL

    won = 0
    if up == 1 and plays[buckets[book[COUNT] - steps[hole]], 0, 1] & INSURE:
        won = BET if dealer_has_blackjack else -BET // 2

    hands, dealer_needed = 1, False
    for seat in range(game.seats):
        first, second = book[FIRSTS + seat], book[SECONDS + seat]
        hands, played = 1, 0
        while played < hands:
            if hands > 1:
                second = draw(game, shoe, book, steps, random)
            hand, stake = add(add(0, first), second), BET
            pair = min(first, 10) if first == second else 0
            is_split_ace = hands > 1 and first == 1
            allowed = SURRENDER * (game.surrender and hands == 1)
            allowed |= DOUBLE * (hands == 1 or game.double_after_split)
            allowed |= SPLIT * (hands < game.max_hands and (game.resplit_aces or not is_split_ace))

            move = STAND
            while total(hand) < 21 and not (game.peek and dealer_has_blackjack):
                who = buckets[book[COUNT] - steps[hole]] if seat == game.seats - 1 else len(plays) - 1
                move = choose(game, plays, who, hand, pair, up, allowed)
                if move & (STAND | SPLIT | SURRENDER) or (is_split_ace and not game.hit_split_aces):
                    break
                hand, pair, allowed = add(hand, draw(game, shoe, book, steps, random)), 0, 0
                if move == DOUBLE:
                    stake = 2 * BET
                    break
            if move == SPLIT:
                hands += 1
                continue

            ending = total(hand)
            if move == SURRENDER:
                ending = SURRENDERED
            elif hands == 1 and add(add(0, first), second) == NATURAL:
                ending = BLACKJACK
            dealer_needed |= 0 < ending <= 21
            # Each seat writes over the one before, which leaves the last seat's hands.
            book[TOTALS + played], book[STAKES + played] = ending, stake
            played += 1

    while dealer_needed and must_draw(game, dealer):
        dealer = add(dealer, draw(game, shoe, book, steps, random))
    for played in range(hands):
        ending, stake = book[TOTALS + played], book[STAKES + played]
        if ending == BLACKJACK:
            won += 0 if dealer_has_blackjack else game.blackjack_pays
        elif dealer_has_blackjack or ending > 21:
            won -= stake
        elif ending == SURRENDERED:
            won -= stake // 2
        else:
            won += stake * showdown(ending, dealer)
    return 0 if book[VOID] else won
