/* A round that stops at each question. Only the order of its phases is written here: the rest is looked up.
 *
 * `deal` and `answer` each run until a seat has a choice, or else to the end, when `question` is ROUND_OVER.
 *
 * For example, one seat at `classic` with the cards 8 6 8 T 3 9 T 7. `deal` gives the seat the class of a
 * pair of eights, and the dealer the state of 16 with a six up. Nothing is asked before the peek, so the
 * question is a move. To SPLIT leaves the second eight waiting, and the first gets the 3. To DOUBLE brings
 * the 9, which ends that hand, and the second eight gets the ten. After STAND the dealer draws the 7 and
 * busts, and `winnings` is the payouts of a doubled 20 and a plain 18 against a bust: 30 tenths.
 */
#pragma once

#include "shoe.h"

enum { MOST_SEATS = 7, MOST_HANDS = 4, MOST_OPENING_CARDS = 2 * (MOST_SEATS + 1) };
/* A round's questions, in the order that they come. */
enum { ASK_EARLY_SURRENDER, ASK_INSURANCE, ASK_MOVE, ROUND_OVER, QUESTIONS };
/* The opening cards in pairs: the dealer's two, and then each seat's. */
enum { UP, HOLE, FIRST_SEAT };

/* dealer.py has the shapes, and rules/compiled.py the meanings. */
typedef struct {
    const uint16_t *next, *doubled, *surrendered, *split;
    const uint8_t *legal;
    const int16_t *price;
    const bool *early_surrender;
    const int16_t *payout, *later_payout;
    const bool *waits;
    const uint8_t *dealer_next, *dealer_end;
    const bool *dealer_draws, *peeks, *insurance;
    const int16_t *insurance_net;
    const uint8_t *deal_order, *shoe, *card_kinds, *values;
    int64_t kinds, max_hands, shoe_size;
} RuleTables;

typedef struct {
    /* The first `others` seats are not the player's, and what they win is not added up. */
    uint16_t seats, others;
    uint16_t question, legal, seat;
    /* Kinds of card, in pairs. */
    uint16_t opening[MOST_OPENING_CARDS];
    /* The value of the upcard less one, and the state of the dealer's hand. */
    uint16_t up, dealer;
    bool dealer_must_draw, peek_found_blackjack;
    /* By seat, the class of its hand in play. And as bits, the seats that surrendered early. */
    uint16_t hands[MOST_SEATS], gave_up;
    /* At the seat in play: the kinds of its hand's first and latest cards, and the split hands to come. */
    uint16_t first, latest, finished, waiting, waiting_hands[MOST_HANDS], waiting_cards[MOST_HANDS];
    /* The player's hands that are insured; and for each end of the dealer's, what the finished ones win. */
    int insured, owed[ENDS];
} Round;

/* With no card left it is a ten, which soon ends a round that will not count. */
INLINE int draw_kind(const RuleTables *rules, Shoe *shoe) {
    int card = draw(shoe);
    return RARELY(card == NO_CARD) ? VALUES - 1 : rules->card_kinds[card];
}

INLINE int with_card(const RuleTables *rules, int hand, int kind) {
    return rules->next[hand * rules->kinds + kind];
}

INLINE int dealer_with(const RuleTables *rules, int dealer, int kind) {
    return rules->dealer_next[dealer * VALUES + rules->values[kind]];
}

INLINE void go_to_seat(Round *round, int seat) {
    round->question += seat == round->seats;
    round->seat = seat == round->seats ? 0 : seat;
    round->first = round->opening[FIRST_SEAT + 2 * round->seat];
    round->latest = round->opening[FIRST_SEAT + 2 * round->seat + 1];
    round->finished = round->waiting = 0;
}

/* Goes on to the split hand that waits next, or to the next seat. */
INLINE void finish_hand(const RuleTables *rules, Round *round) {
    int hand = round->hands[round->seat];
    round->dealer_must_draw |= rules->waits[hand];
    if (round->seat >= round->others) {
        const int16_t *payout = (round->finished ? rules->later_payout : rules->payout) + hand * ENDS;
        for (int end = 0; end < ENDS; end++) round->owed[end] += payout[end];
    }
    if (!round->waiting) {
        go_to_seat(round, round->seat + 1);
        return;
    }
    round->finished++, round->waiting--;
    round->hands[round->seat] = round->waiting_hands[round->waiting];
    round->first = round->waiting_cards[round->waiting];
}

INLINE void make_move(const RuleTables *rules, Shoe *shoe, Round *round, int move) {
    uint16_t *hand = &round->hands[round->seat];
    if (move == STAND) {
        finish_hand(rules, round);
    } else if (move == SPLIT) {
        round->waiting_hands[round->waiting] = with_card(rules, rules->split[*hand * 2 + 1], round->latest);
        round->waiting_cards[round->waiting++] = round->latest;
        *hand = with_card(rules, rules->split[*hand * 2], round->first);
    } else if (move == SURRENDER) {
        *hand = rules->surrendered[*hand];
    } else {
        round->latest = draw_kind(rules, shoe);
        *hand = (move == HIT ? rules->next : rules->doubled)[*hand * rules->kinds + round->latest];
    }
}

/* Passes over the seats that are not asked, and makes the moves that are forced, until there is a choice. */
INLINE void play_on(const RuleTables *rules, Shoe *shoe, Round *round) {
    for (; round->question == ASK_EARLY_SURRENDER; go_to_seat(round, round->seat + 1)) {
        round->legal = 1 << SURRENDER | 1 << DECLINE;
        if (rules->early_surrender[round->hands[round->seat] * VALUES + round->up]) return;
    }
    for (; round->question == ASK_INSURANCE; go_to_seat(round, round->seat + 1)) {
        round->legal = 1 << INSURE | 1 << DECLINE;
        if (rules->insurance[round->up] && !(round->gave_up >> round->seat & 1)) return;
    }
    while (round->question == ASK_MOVE) {
        int cell = round->hands[round->seat] * VALUES + round->up;
        round->legal = rules->legal[cell * rules->max_hands + round->finished + round->waiting];
        if (round->legal == 1 << STAND || round->peek_found_blackjack)
            finish_hand(rules, round);
        else if (round->legal == 1 << HIT)
            make_move(rules, shoe, round, HIT);
        else
            return;
    }
    round->legal = 0;
    while (round->dealer_must_draw && rules->dealer_draws[round->dealer])
        round->dealer = dealer_with(rules, round->dealer, draw_kind(rules, shoe));
}

/* The opening cards go round in the table's order, or `in_pairs`. Since one order of a shuffled shoe is as
 * likely as another, that makes no difference, unless the shoe runs dry among them. */
INLINE void deal(const RuleTables *rules, Shoe *shoe, Round *round, int others, int hands, bool in_pairs) {
    int seats = others + hands;
    const uint8_t *order = rules->deal_order + seats * MOST_OPENING_CARDS;
    shoe->round_start = shoe->next;
    for (int turn = 0; turn < 2 * (seats + 1); turn++)
        round->opening[in_pairs ? turn : order[turn]] = draw_kind(rules, shoe);
    for (int seat = 0; seat < seats; seat++) {
        const uint16_t *cards = &round->opening[FIRST_SEAT + 2 * seat];
        round->hands[seat] = with_card(rules, with_card(rules, NO_CARDS, cards[0]), cards[1]);
    }
    round->seats = seats, round->others = others;
    round->up = rules->values[round->opening[UP]];
    round->dealer =
        dealer_with(rules, dealer_with(rules, NO_CARDS, round->opening[UP]), round->opening[HOLE]);
    round->peek_found_blackjack = rules->peeks[round->up] & (rules->dealer_end[round->dealer] == BLACKJACK);
    round->dealer_must_draw = false;
    round->gave_up = round->insured = 0;
    for (int end = 0; end < ENDS; end++) round->owed[end] = 0;
    /* Most rounds ask nothing before the peek. */
    bool is_asked = rules->insurance[round->up];
    for (int seat = 0; seat < seats; seat++)
        is_asked |= rules->early_surrender[round->hands[seat] * VALUES + round->up];
    round->question = is_asked ? ASK_EARLY_SURRENDER : ASK_MOVE;
    go_to_seat(round, 0);
    play_on(rules, shoe, round);
}

/* A move that is not legal is played as DECLINE or STAND. Returns the move that was made. */
INLINE int answer(const RuleTables *rules, Shoe *shoe, Round *round, int move) {
    if (!(round->legal >> move & 1)) move = round->question == ASK_MOVE ? STAND : DECLINE;
    if (round->question == ASK_MOVE) {
        make_move(rules, shoe, round, move);
    } else {
        if (move == SURRENDER) round->hands[round->seat] = rules->surrendered[round->hands[round->seat]];
        round->gave_up |= (move == SURRENDER) << round->seat;
        round->insured += move == INSURE && round->seat >= round->others;
        go_to_seat(round, round->seat + 1);
    }
    play_on(rules, shoe, round);
    return move;
}

/* What the player's hands won in a round that is over. */
INLINE int winnings(const RuleTables *rules, const Shoe *shoe, const Round *round) {
    int end = rules->dealer_end[round->dealer];
    return shoe->ran_out ? 0 : round->owed[end] + round->insured * rules->insurance_net[end == BLACKJACK];
}
