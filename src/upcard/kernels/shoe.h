/* One shoe, shuffled a place at a time as it is dealt. */
#pragma once

#include "random.h"

enum { MOST_CARDS = 8 * 52, NO_CARD = -1, AN_ACE = 0 };

typedef struct {
    /* The card at a place is `cards[place * stride]`. */
    uint8_t *cards;
    int stride;
    Generator generator;
    /* Cards before `round_start` are the discards, and those before `shuffled` are already in their places.
     */
    int round_start, next, shuffled, end;
    /* If a count is kept, each card dealt adds its step to `marker`, and an ace 1 to `aces`: see `CountMap`.
     */
    const int32_t *steps;
    int marker;
    uint8_t aces;
    /* Set once the discards have been taken back, and once every card is on the table. */
    bool refilled, ran_out;
} Shoe;

INLINE void shuffle(Shoe *shoe) {
    shoe->round_start = shoe->next = shoe->shuffled = shoe->marker = shoe->aces = 0;
    shoe->refilled = shoe->ran_out = false;
}

INLINE void count_card(Shoe *shoe, int card) {
    if (shoe->steps) shoe->marker += shoe->steps[card], shoe->aces += card == AN_ACE;
}

INLINE void swap_cards(Shoe *shoe, int here, int there) {
    uint8_t card = shoe->cards[here * shoe->stride];
    shoe->cards[here * shoe->stride] = shoe->cards[there * shoe->stride];
    shoe->cards[there * shoe->stride] = card;
}

/* A step of Fisher and Yates's shuffle. */
INLINE void pick_card(Shoe *shoe, int place) {
    swap_cards(shoe, place, place + (int)random_below(&shoe->generator, (uint32_t)(shoe->end - place)));
}

/* The same cards as picking each when it is drawn, but a draw then has less to wait for. */
INLINE void shuffle_ahead(Shoe *shoe, int depth) {
    for (; shoe->shuffled < depth; shoe->shuffled++) pick_card(shoe, shoe->shuffled);
}

/* Swaps this round's cards to the front, so that the discards are what is left to deal. */
INLINE void take_back_discards(Shoe *shoe) {
    int start = shoe->round_start, on_table = shoe->end - start;
    shuffle(shoe);
    for (int place = 0; place < on_table; place++) {
        swap_cards(shoe, place, start + place);
        count_card(shoe, shoe->cards[place * shoe->stride]);
    }
    shoe->next = shoe->shuffled = on_table;
    shoe->refilled = true;
}

INLINE int draw(Shoe *shoe) {
    if (RARELY(shoe->next == shoe->end)) {
        shoe->ran_out = shoe->round_start == 0;
        if (shoe->ran_out) return NO_CARD;
        take_back_discards(shoe);
    }
    int place = shoe->next++;
    if (place >= shoe->shuffled) pick_card(shoe, place);
    int card = shoe->cards[place * shoe->stride];
    count_card(shoe, card);
    return card;
}
