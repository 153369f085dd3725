/* Whole trips: choose a bet, have the dealer play the round, and pay it.
 *
 * Bets are in chips, and all other money in tenths of a chip. The dealer works in tenths of the bet, so its
 * result times the bet is exact.
 *
 * For example, a martingale with 25 chips left, on the rung that calls for 40. The bet is cut to 25, which
 * leaves nothing spare, so the playbook's page is the one that never doubles or splits. A win of 10 tenths
 * pays 250.
 */
#include "player.h"

/* The columns of a trip's row: its last chips, its rounds, its opening bets, and whether any was cut. */
enum { CHIPS, ROUNDS, WAGERED, WAS_CUT, COLUMNS };

/* trips.py explains it. */
typedef struct {
    const int64_t *bets, *next_rung;
    int64_t bankroll, goal, rounds, min_bet, max_bet;
} TripTerms;

INLINE int64_t smaller(int64_t one, int64_t other) { return one < other ? one : other; }

INLINE void play_trip(const TableSetup *table, const TripTerms *terms, Shoe *shoe, int64_t *row,
                      const volatile uint8_t *stop) {
    int64_t chips = terms->bankroll, rung = 0, rounds = 0, wagered = 0, was_cut = 0;
    int situation = WATCHING;
    for (; rounds < terms->rounds && terms->min_bet * BET <= chips && chips < terms->goal && !*stop;
         rounds++) {
        if (!rounds || shoe->next >= table->cut) shuffle(shoe), situation = WATCHING;
        situation = situation_at(table, shoe, situation);
        if (RARELY(leaves_in(table->seating, situation))) {
            rounds = smaller(rounds + table->seating->walk, terms->rounds);
            if (rounds == terms->rounds) break;
            shuffle(shoe), situation = situation_at(table, shoe, WATCHING);
        }
        int64_t wanted_bet = terms->bets[rung * table->seating->situations + situation];
        int64_t wanted_hands = table->seating->hands[situation];
        int64_t bet = smaller(smaller(wanted_bet, terms->max_bet), chips / BET);
        /* With no bet a stand-in plays, who is never short of chips. */
        int64_t tenths_of_bet = bet ? smaller(chips / bet, UNLIMITED) : UNLIMITED;
        int64_t hands = smaller(wanted_hands, tenths_of_bet / BET);
        int64_t won = bet * play_round(table, shoe, (int)hands, (int)(tenths_of_bet - hands * BET), false);
        rung = terms->next_rung[rung * 3 + 1 + (won > 0) - (won < 0)];
        chips += won, wagered += bet * hands, was_cut |= bet * hands < wanted_bet * wanted_hands;
    }
    row[CHIPS] = chips, row[ROUNDS] = rounds, row[WAGERED] = wagered, row[WAS_CUT] = was_cut;
}

KERNEL int64_t play_trips(const TableSetup *table, const TripTerms *terms, const uint64_t *seed,
                          const uint8_t *stop, int64_t *rows, uint8_t *cards, int64_t trips) {
    Shoe shoe = new_shoe(table, cards, generator_from(seed));
    for (int64_t trip = 0; trip < trips; trip++) play_trip(table, terms, &shoe, rows + trip * COLUMNS, stop);
    for (int place = shoe.round_start; place < shoe.next; place++)
        cards[place - shoe.round_start] = cards[place];
    return shoe.next - shoe.round_start;
}
