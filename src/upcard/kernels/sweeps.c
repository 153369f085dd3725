/* The solver's two sweeps over every hand: backwards for best play, and forwards for a given policy.
 *
 * A `hand` is a place in the lattice, which knows its cards, and a `kind` is its class, which knows its moves
 * and its pay. Values are per unit of the opening bet, before any peek. The structs are described in
 * sweeps.py.
 *
 * Take 10-2. Going backwards, 10-2-A to 10-2-9 have been valued before it. Hitting is worth their best values
 * and a bust's pay, each times its card's chance; standing is worth its pay at each of the dealer's ends,
 * times the chance of that end. Going forwards, with a policy of hitting to 13, its weight of 1 flows to
 * 10-2-A, 10-2-2 and so on, by each card's chance. The share that draws a ten is paid as a bust there and
 * then, and the nine hands that stand are paid by the dealer's chances against them.
 */
#include "ends.h"

typedef struct {
    const int8_t *counts;
    const int16_t *after;
    int64_t hands;
} Lattice;

typedef struct {
    const int16_t *next, *doubled, *surrendered;
    const uint8_t *legal;
    const bool *waits;
} ClassMoves;

typedef struct {
    const ClassMoves *moves;
    const double *payout;
} ClassRules;

typedef struct {
    const DealerShoe *dealer;
    const Lattice *lattice;
    const double *chances;
    const bool *possible;
    double *live;
    bool *reached;
} Deal;

typedef struct {
    const int16_t *first_hands, *classes;
    int64_t pair;
    const ClassRules *rules;
    int64_t count;
} Starts;

typedef struct {
    const int8_t *moves;
    const bool *rescues;
} Policy;

INLINE bool may(const ClassRules *rules, int kind, int move) {
    return kind != NONE && rules->moves->legal[kind] >> move & 1;
}

INLINE double paid(const ClassRules *rules, int kind, const double *chances) {
    const double *pay = rules->payout + kind * ENDS;
    double sums[ENDS / 2];
    for (int end = 0; end < ENDS / 2; end++)
        sums[end] = pay[end] * chances[end] + pay[end + ENDS / 2] * chances[end + ENDS / 2];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/* For a hand that the dealer need not draw for, such as a bust. */
INLINE double paid_at_once(const ClassRules *rules, int kind, double blackjack_chance) {
    const double *pay = rules->payout + kind * ENDS;
    return pay[BUST] + blackjack_chance * (pay[BLACKJACK] - pay[BUST]);
}

/* The cards that a hand leaves in the shoe: by value, in all, and those that give the dealer blackjack. */
typedef struct {
    double of[VALUES], all, blackjacks;
} Left;

INLINE Left left_by(const Deal *deal, int64_t hand) {
    Left left = {.all = 0, .blackjacks = 0};
    for (int value = 0; value < VALUES; value++) {
        left.of[value] = deal->dealer->shoe[value] - deal->lattice->counts[hand * VALUES + value];
        left.all += left.of[value];
        if (value == deal->dealer->blackjack_card) left.blackjacks = left.of[value];
    }
    return left;
}

KERNEL void classify(const Lattice *lattice, const int16_t *next, int16_t *classes) {
    for (int64_t hand = 0; hand < lattice->hands; hand++) {
        if (classes[hand] == NONE) continue;
        for (int value = 0; value < VALUES; value++) {
            int drawn = lattice->after[hand * VALUES + value];
            if (drawn != NONE) classes[drawn] = next[classes[hand] * VALUES + value];
        }
    }
}

/* Backwards. */

INLINE double hit_value(const Deal *deal, const ClassRules *rules, int64_t hand, int kind, const Left *left,
                        const double *best) {
    double sum = 0, share_after = 1 / at_least_one(left->all - 1);
    for (int value = 0; value < VALUES; value++) {
        int drawn = deal->lattice->after[hand * VALUES + value];
        double blackjack_chance = (left->blackjacks - (value == deal->dealer->blackjack_card)) * share_after;
        sum +=
            left->of[value] *
            (drawn == NONE ? paid_at_once(rules, rules->moves->next[kind * VALUES + value], blackjack_chance)
                           : best[drawn]);
    }
    return sum / at_least_one(left->all);
}

/* Also marks the cards after which it is better to give the doubled hand up. */
INLINE double double_value(const Deal *deal, const ClassRules *rules, int64_t hand, int kind,
                           const Left *left, double tie, bool *rescues) {
    double sum = 0, share_after = 1 / at_least_one(left->all - 1);
    for (int value = 0; value < VALUES; value++) {
        int drawn = deal->lattice->after[hand * VALUES + value],
            doubled = rules->moves->doubled[kind * VALUES + value];
        if (drawn == NONE) {
            double blackjack_chance =
                (left->blackjacks - (value == deal->dealer->blackjack_card)) * share_after;
            sum += left->of[value] * paid_at_once(rules, doubled, blackjack_chance);
            continue;
        }
        const double *chances = deal->chances + drawn * ENDS;
        double worth = paid(rules, doubled, chances);
        if (may(rules, doubled, SURRENDER)) {
            double rescued = paid(rules, rules->moves->surrendered[doubled], chances);
            rescues[value] = rescued > worth + tie;
            if (rescued > worth) worth = rescued;
        }
        sum += left->of[value] * worth;
    }
    return sum / at_least_one(left->all);
}

KERNEL void best_play(const Deal *deal, const ClassRules *rules, const int16_t *classes, double tie,
                      double *values, double *best, int8_t *moves, bool *rescues) {
    for (int64_t hand = deal->lattice->hands - 1; hand >= 0; hand--) {
        int kind = classes[hand], first = STAND, second = STAND;
        double *worth = values + hand * (DOUBLE + 1);
        worth[HIT] = worth[STAND] = worth[DOUBLE] = 0;
        if (kind != NONE && deal->possible[hand]) {
            worth[STAND] = paid(rules, kind, deal->chances + hand * ENDS);
            if (may(rules, kind, HIT) || may(rules, kind, DOUBLE)) {
                Left left = left_by(deal, hand);
                worth[HIT] = hit_value(deal, rules, hand, kind, &left, best);
                if (may(rules, kind, HIT) && worth[HIT] > worth[STAND] + tie) first = second = HIT;
                if (may(rules, kind, DOUBLE)) {
                    worth[DOUBLE] =
                        double_value(deal, rules, hand, kind, &left, tie, rescues + hand * VALUES);
                    if (worth[DOUBLE] > worth[first] + tie) first = DOUBLE;
                }
            }
        }
        best[hand] = worth[first], moves[2 * hand] = first, moves[2 * hand + 1] = second;
    }
}

/* Forwards. Each hand has a weight in every layer, which is the shoe with that many more pair cards gone. */

typedef struct {
    const Deal *deal;
    const ClassRules *rules;
    /* The hands that wait for the dealer's chances, with their classes. */
    Batch batch;
    int kinds[LANES], waiting;
    /* The value of the hands paid so far: without the dealer, by layer, and by how the dealer ends. */
    double at_once[LAYERS], by_dealer;
} Sweep;

/* Few hands are ever reached, so each is cleared only when it first is. */
INLINE void flow_to(Sweep *sweep, int64_t hand, const double weights[LAYERS]) {
    double *live = sweep->deal->live + hand * LAYERS, sums[LAYERS];
    EACH_LAYER sums[layer] = weights[layer];
    if (sweep->deal->reached[hand]) EACH_LAYER sums[layer] += live[layer];
    EACH_LAYER live[layer] = sums[layer];
    sweep->deal->reached[hand] = true;
}

static void pay_waiting(Sweep *sweep) {
    double ends[ENDS][LANES];
    dealer_ends(sweep->deal->dealer, &sweep->batch, ends);
    for (int lane = 0; lane < sweep->waiting; lane++) {
        double chances[ENDS];
        for (int end = 0; end < ENDS; end++) chances[end] = ends[end][lane];
        sweep->by_dealer += paid(sweep->rules, sweep->kinds[lane], chances);
    }
    sweep->waiting = 0;
}

INLINE void face_dealer(Sweep *sweep, int64_t hand, int kind, const double weights[LAYERS]) {
    if (sweep->batch.pair == NONE) {
        sweep->by_dealer += weights[0] * paid(sweep->rules, kind, sweep->deal->chances + hand * ENDS);
        return;
    }
    int lane = sweep->waiting++;
    const int8_t *counts = sweep->deal->lattice->counts + hand * VALUES;
    for (int value = 0; value < VALUES; value++) sweep->batch.counts[value][lane] = counts[value];
    EACH_LAYER sweep->batch.weights[layer][lane] = weights[layer];
    sweep->kinds[lane] = kind;
    if (sweep->waiting == LANES) pay_waiting(sweep);
}

/* Pays a hand that leaves so many `cards` and `blackjacks` in the first layer. */
INLINE void pay_at_once(Sweep *sweep, int kind, const double weights[LAYERS], double cards,
                        double blackjacks) {
    double fewer = sweep->deal->dealer->blackjack_card == sweep->batch.pair;
    EACH_LAYER {
        double blackjack_chance = (blackjacks - fewer * layer) / at_least_one(cards - layer);
        sweep->at_once[layer] += weights[layer] * paid_at_once(sweep->rules, kind, blackjack_chance);
    }
}

INLINE void draw_card(Sweep *sweep, int64_t hand, int kind, int move, const bool *rescues) {
    const ClassRules *rules = sweep->rules;
    Left left = left_by(sweep->deal, hand);
    double shares[LAYERS];
    EACH_LAYER shares[layer] = sweep->deal->live[hand * LAYERS + layer] / at_least_one(left.all - layer);
    for (int value = 0; value < VALUES; value++) {
        if (left.of[value] <= 0) continue;
        double flows[LAYERS], fewer = value == sweep->batch.pair;
        EACH_LAYER flows[layer] = shares[layer] * (left.of[value] - fewer * layer);
        int drawn = sweep->deal->lattice->after[hand * VALUES + value];
        if (move == HIT && drawn != NONE) {
            flow_to(sweep, drawn, flows);
            continue;
        }
        int final = (move == HIT ? rules->moves->next : rules->moves->doubled)[kind * VALUES + value];
        if (may(rules, final, SURRENDER) && rescues[value]) final = rules->moves->surrendered[final];
        if (drawn != NONE && rules->moves->waits[final])
            face_dealer(sweep, drawn, final, flows);
        else
            pay_at_once(sweep, final, flows, left.all - 1,
                        left.blackjacks - (value == sweep->deal->dealer->blackjack_card));
    }
}

INLINE void play_hand(Sweep *sweep, const Policy *policy, int64_t hand, int kind) {
    const ClassRules *rules = sweep->rules;
    const int8_t *choices = policy->moves + 2 * hand;
    int move = may(rules, kind, choices[0]) ? choices[0] : may(rules, kind, choices[1]) ? choices[1] : STAND;
    if (move != STAND) {
        draw_card(sweep, hand, kind, move, policy->rescues + hand * VALUES);
    } else if (rules->moves->waits[kind]) {
        face_dealer(sweep, hand, kind, sweep->deal->live + hand * LAYERS);
    } else {
        Left left = left_by(sweep->deal, hand);
        pay_at_once(sweep, kind, sweep->deal->live + hand * LAYERS, left.all, left.blackjacks);
    }
}

KERNEL double policy_value(const Deal *deal, const Starts *starts, const Policy *policy,
                           const double *weights) {
    Sweep sweep = {.deal = deal, .rules = starts->rules, .batch = {.pair = starts->pair, .layers = 1}};
    int64_t hands = deal->lattice->hands;
    bool *reached = deal->reached;
    for (int64_t hand = 0; hand < hands; hand++) reached[hand] = false;
    for (int64_t start = 0; start < starts->count; start++, weights += LAYERS) {
        flow_to(&sweep, starts->first_hands[start], weights);
        for (int layer = sweep.batch.layers; layer < LAYERS; layer++)
            if (weights[layer] != 0) sweep.batch.layers = layer + 1;
    }
    for (int64_t hand = 0; hand < hands; hand++)
        if (reached[hand] && starts->classes[hand] != NONE)
            play_hand(&sweep, policy, hand, starts->classes[hand]);
    if (sweep.waiting) pay_waiting(&sweep);
    double value = sweep.by_dealer;
    EACH_LAYER value += sweep.at_once[layer];
    return value;
}
