/* Steps many tables for the learning environment. Each has one seat, and a shoe and generator of its own.
 *
 * For example, a table is RESET and deals T 6 against a 9, so its observation is a move on hard 16. The
 * action HIT brings a 7, and that step ends the episode with a reward of -1. Whatever the next action is, it
 * deals again.
 */
#include "dealer.h"
#include "lanes.h"

/* In place of an action: start an episode whatever is in play, and do nothing. */
enum { RESET = -1, WAIT = -2 };
/* No hand takes more moves than it has pips. */
enum { MOST_MOVES = MOST_HANDS * 24, FIELDS = 11, RANKS_IN_A_DECK = 13, TABLE_WORDS = 92 };

/* environment.py explains these two. */
typedef struct {
    const RuleTables *rules;
    const int64_t *observations;
    const int8_t *masks;
    const uint8_t *card_ranks, *full_shoe;
    int64_t upcard_field, splits_field, insured_field, hole_turn, cut, classes;
} Environment;

typedef struct {
    const Environment *environment;
    uint64_t *tables;
    const int64_t *actions;
    int8_t *masks;
    double *rewards;
    bool *terminated;
    int64_t count;
} Step;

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

/* Python may have moved or copied the table since the last step. */
INLINE Shoe shoe_of(Table *table) {
    Shoe shoe = table->shoe;
    shoe.cards = table->cards, shoe.stride = 1, shoe.steps = NULL, shoe.refilled = shoe.ran_out = false;
    return shoe;
}

INLINE void keep_shoe(Table *table, const Shoe *shoe) {
    table->shoe.generator = shoe->generator;
    table->shoe.round_start = shoe->round_start, table->shoe.next = shoe->next;
    table->shoe.shuffled = shoe->shuffled;
    if (shoe->refilled) table->counted = 0;
}

INLINE void start_episode(const Environment *environment, const RuleTables *rules, Table *table) {
    Shoe shoe = shoe_of(table);
    /* The shuffle waits until now, so that the last round's cards can still be shown. */
    if (shoe.next >= environment->cut || !shoe.next) {
        shuffle(&shoe), table->counted = 0;
        shuffle_ahead(&shoe, (int)environment->cut);
    }
    deal(rules, &shoe, &table->round, 0, 1, false);
    table->terminated = false, table->moves_made = 0;
    keep_shoe(table, &shoe);
}

/* Returns the reward. One seat cannot use a whole deck, so no round is void. */
INLINE double take_action(const RuleTables *rules, Table *table, int action) {
    Shoe shoe = shoe_of(table);
    if (table->round.question != ROUND_OVER) {
        int move = answer(rules, &shoe, &table->round, action);
        if (table->moves_made < MOST_MOVES) table->moves[table->moves_made++] = (uint8_t)move;
    }
    table->terminated = table->round.question == ROUND_OVER;
    keep_shoe(table, &shoe);
    return table->terminated ? winnings(rules, &shoe, &table->round) / (double)BET : 0;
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

/* The tables are sorted by what they must do, 64 at a time, so that the processor seldom guesses wrong. */
KERNEL void step_tables(const Step *step, int64_t *hands) {
    const Environment *environment = step->environment;
    /* As a copy, it cannot be changed by a card that is written, and so need not be read again. */
    const RuleTables rules = *environment->rules;
    for (int64_t first = 0; first < step->count; first += LANES) {
        Slot *slots = (Slot *)step->tables + first;
        const int64_t *actions = step->actions + first;
        double *rewards = step->rewards + first;
        int64_t lanes = step->count - first < LANES ? step->count - first : LANES;
        LaneSet dealing = 0, acting = 0, standing = 0;
        for (int64_t lane = 0; lane < lanes; lane++) {
            bool deals =
                (actions[lane] == RESET) | ((actions[lane] != WAIT) & step->terminated[first + lane]);
            dealing |= (LaneSet)deals << lane, acting |= (LaneSet)(!deals & (actions[lane] != WAIT)) << lane;
            __builtin_prefetch(&slots[lane].table.cards[slots[lane].table.shoe.next]);
            __builtin_prefetch(&slots[lane].table.round.hands),
                __builtin_prefetch(&slots[lane].table.terminated);
            standing |= (LaneSet)(actions[lane] == STAND) << lane, rewards[lane] = 0;
        }
        FOR_LANES_IN(dealing, lane) start_episode(environment, &rules, &slots[lane].table);
        FOR_LANES_IN(acting & standing, lane) rewards[lane] = take_action(&rules, &slots[lane].table, STAND);
        FOR_LANES_IN(acting & ~standing, lane) {
            rewards[lane] = take_action(&rules, &slots[lane].table, (int)((uint64_t)actions[lane] % MOVES));
        }
        for (int64_t lane = 0, each = first; lane < lanes; lane++, each++) {
            step->terminated[each] = slots[lane].table.terminated;
            observe(environment, &slots[lane].table.round, hands + each * FIELDS, step->masks + each * MOVES);
        }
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
