/* Steps many tables for the learning environment. Each has one seat, and a shoe and generator of its own.
 *
 * For example, a table is RESET and deals T 6 against a 9, so its observation is a move on hard 16. The
 * action HIT brings a 7, and that step ends the episode with a reward of -1. Whatever the next action is, it
 * deals again.
 */
#include "dealer.h"

/* In place of an action: start an episode whatever is in play, and do nothing. */
enum { RESET = -1, WAIT = -2 };
/* No hand takes more moves than it has pips. */
enum { MOST_MOVES = MOST_HANDS * 24, FIELDS = 11, RANKS_IN_A_DECK = 13, TABLE_WORDS = 104 };

/* environment.py explains it. */
typedef struct {
    const RuleTables *rules;
    const int64_t *observations;
    const int8_t *masks;
    const uint8_t *card_ranks, *full_shoe;
    int64_t upcard_field, splits_field, insured_field, hole_turn, cut, classes;
} Environment;

typedef struct {
    Shoe shoe;
    Round round;
    /* The episode's last step has been taken. A round that ends on the deal is over before then. */
    bool terminated;
    uint8_t moves_made, moves[MOST_MOVES];
    /* By rank, the cards left once the first `counted` were dealt. */
    uint8_t undealt[RANKS_IN_A_DECK];
    int counted;
    uint8_t cards[MOST_CARDS];
} Table;

/* Python holds each table as plain words. */
typedef union {
    Table table;
    uint64_t words[TABLE_WORDS];
} Slot;
_Static_assert(sizeof(Slot) == TABLE_WORDS * sizeof(uint64_t), "a table fits its words");

KERNEL void open_tables(const Environment *environment, uint64_t *tables, const int64_t *chosen,
                        const uint64_t *seeds, int64_t opened) {
    for (int64_t each = 0; each < opened; each++) {
        Table *table = &((Slot *)tables)[chosen[each]].table;
        int size = (int)environment->rules->shoe_size;
        *table = (Table){.shoe = {.generator = generator_from(seeds + each * GENERATOR_WORDS), .end = size}};
        for (int place = 0; place < size; place++) table->cards[place] = environment->rules->shoe[place];
    }
}

/* Returns the reward, in tenths. */
INLINE int take_action(const Environment *environment, Table *table, int action) {
    Round *round = &table->round;
    /* Python may have moved or copied the table since the last step. */
    Shoe shoe = table->shoe;
    shoe.cards = table->cards, shoe.stride = 1, shoe.steps = NULL, shoe.refilled = false;
    if (table->terminated || action == RESET) {
        /* The shuffle waits until now, so that the last round's cards can still be shown. */
        if (shoe.next >= environment->cut) shuffle(&shoe), table->counted = 0;
        deal(environment->rules, &shoe, round, 0, 1, false);
        table->terminated = false, table->moves_made = 0;
    } else {
        if (round->question != ROUND_OVER) {
            int move = answer(environment->rules, &shoe, round, action);
            if (table->moves_made < MOST_MOVES) table->moves[table->moves_made++] = (uint8_t)move;
        }
        table->terminated = round->question == ROUND_OVER;
    }
    if (shoe.refilled) table->counted = 0;
    table->shoe = shoe;
    return table->terminated * winnings(environment->rules, &shoe, round);
}

INLINE void observe(const Environment *environment, const Round *round, int64_t *observed, int8_t *mask) {
    int64_t row = round->question * environment->classes + round->hands[0],
            is_asked = round->question != ROUND_OVER;
    __builtin_memcpy(observed, environment->observations + row * FIELDS, FIELDS * sizeof *observed);
    __builtin_memcpy(mask, environment->masks + round->legal * MOVES, MOVES);
    observed[environment->upcard_field] = is_asked * (round->up + 1);
    observed[environment->splits_field] = is_asked * (round->finished + round->waiting);
    observed[environment->insured_field] = is_asked * round->insured;
}

KERNEL void step_tables(const Environment *environment, uint64_t *tables, const int64_t *actions,
                        int64_t *hands, int8_t *masks, double *rewards, bool *terminated, int64_t count) {
    for (int64_t each = 0; each < count; each++) {
        Table *table = &((Slot *)tables)[each].table;
        rewards[each] =
            actions[each] == WAIT ? 0 : take_action(environment, table, (int)actions[each]) / (double)BET;
        terminated[each] = table->terminated;
        observe(environment, &table->round, hands + each * FIELDS, masks + each * MOVES);
    }
}

/* Counting is put off until now, since doing it at each draw would slow the many agents that never ask. */
KERNEL void count_unseen(const Environment *environment, uint64_t *tables, int64_t *unseen, int64_t count) {
    for (int64_t each = 0; each < count; each++, unseen += RANKS_IN_A_DECK) {
        Table *table = &((Slot *)tables)[each].table;
        const uint8_t *ranks = environment->card_ranks;
        if (!table->counted) __builtin_memcpy(table->undealt, environment->full_shoe, RANKS_IN_A_DECK);
        for (; table->counted < table->shoe.next; table->counted++)
            table->undealt[ranks[table->cards[table->counted]]]--;
        bool in_round = table->round.question != ROUND_OVER,
             is_due_a_shuffle = table->shoe.next >= environment->cut;
        const uint8_t *left = is_due_a_shuffle && !in_round ? environment->full_shoe : table->undealt;
        for (int rank = 0; rank < RANKS_IN_A_DECK; rank++) unseen[rank] = left[rank];
        unseen[ranks[table->cards[table->shoe.round_start + environment->hole_turn]]] += in_round;
    }
}

KERNEL void read_round(const uint64_t *words, uint8_t *cards, uint8_t *moves, int64_t *lengths) {
    const Table *table = &((const Slot *)words)->table;
    __builtin_memcpy(cards, table->cards, MOST_CARDS);
    __builtin_memcpy(moves, table->moves, MOST_MOVES);
    lengths[0] = table->shoe.round_start, lengths[1] = table->shoe.next, lengths[2] = table->moves_made;
}
