/* A player who answers the dealer from a playbook, by the count and as far as their chips allow.
 *
 * For example, a Hi-Lo counter holds 16 against a ten. The shoe's marker, less the hole card's step, is a
 * place in the count map, which holds the slot of a true count of +1. That slot's page of the playbook says
 * STAND.
 */
#pragma once

#include "dealer.h"

enum { PLAIN_CHART = 0, WATCHING = 1 };
/* More chips than any round can ask for. */
enum { UNLIMITED = 1 << 30 };

/* player.py explains these four. */
typedef struct {
    const uint8_t *page_at, *short_at, *before_peek, *moves;
    int64_t classes;
} Playbook;

typedef struct {
    const int32_t *steps;
    const uint8_t *slots, *bet_slots;
    int64_t top, width, ace_weight;
} CountMap;

typedef struct {
    const uint8_t *becomes, *hands;
    int64_t others, most_hands, leaves_below, walk, situations;
} Seating;

typedef struct {
    const RuleTables *rules;
    const Playbook *playbook;
    const CountMap *counts;
    const Seating *seating;
    int64_t cut;
} TableSetup;

INLINE Shoe new_shoe(const TableSetup *table, uint8_t *cards, Generator generator) {
    int size = (int)table->rules->shoe_size;
    for (int place = 0; place < size; place++) cards[place] = table->rules->shoe[place];
    return (Shoe){
        .cards = cards, .stride = 1, .generator = generator, .end = size, .steps = table->counts->steps};
}

INLINE int count_slot(const CountMap *counts, int marker) { return counts->slots[counts->top + marker]; }

/* The count that the player goes by in a round lacks the hole card. */
INLINE int slot_in_round(const CountMap *counts, int marker, int hole) {
    return count_slot(counts, marker - counts->steps[hole]);
}

/* The situation of the shoe's next round, given that of the round before. */
INLINE int situation_at(const TableSetup *table, const Shoe *shoe, int before) {
    const CountMap *counts = table->counts;
    int slot = counts->bet_slots[counts->top + shoe->marker - counts->ace_weight * shoe->aces];
    return table->seating->becomes[2 * slot + (before & WATCHING)];
}

/* Whether the player gives the shoe up for a fresh one, and so plays no round in this situation. */
INLINE bool leaves_in(const Seating *seating, int situation) { return situation < 2 * seating->leaves_below; }

/* Plays a whole round, and returns what the player's `hands` won. No move costs more than is `spare`. */
INLINE int play_round(const TableSetup *table, Shoe *shoe, int hands, int spare, bool in_pairs) {
    const RuleTables *rules = table->rules;
    const Playbook *playbook = table->playbook;
    Round round;
    deal(rules, shoe, &round, (int)table->seating->others, hands, in_pairs);
    while (round.question != ROUND_OVER) {
        bool is_own = round.seat >= round.others;
        const uint8_t *pages = spare >= BET ? playbook->page_at : playbook->short_at;
        int page =
            is_own ? pages[slot_in_round(table->counts, shoe->marker, round.opening[HOLE])] : PLAIN_CHART;
        int hand = round.hands[round.seat], move, price;
        int64_t cell = (page * playbook->classes + hand) * VALUES + round.up;
        if (round.question == ASK_MOVE) {
            move = playbook->moves[cell * rules->max_hands + round.finished + round.waiting];
            price = rules->price[hand * MOVES + move];
        } else {
            move = playbook->before_peek[cell];
            /* The price of insurance is what it loses when the dealer has no blackjack. */
            price = move == INSURE && round.question == ASK_INSURANCE ? -rules->insurance_net[0] : 0;
            if (price > spare) move = DECLINE, price = 0;
        }
        if (is_own) spare -= price;
        answer(rules, shoe, &round, move);
    }
    return winnings(rules, shoe, &round);
}
