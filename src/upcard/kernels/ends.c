/* The solver's hottest loop: the chance of each of the dealer's ends, against many hands at once.
 *
 * Python lists the sets of cards that finish the dealer's hand. For example, under a 7 the set 2-2-3-4 makes
 * 18, and can be drawn in 12 orders. From 300 cards with 24 twos, 22 threes and 20 fours, each order has the
 * chance
 *
 *     (24 * 23) * (22 * 20) / (300 * 299 * 298 * 297)
 *
 * The first two brackets are the ways to draw the set's parts: its low cards and its high cards. A thousand
 * sets have only about two hundred different parts, so the ways are worked out once for each part.
 *
 * A split of threes also needs the same shoe with one, two or more other threes gone, each with a weight.
 * Only the 22 and the divisor change. So the threes are left out of the parts, and 22 / (300 * 299 * 298 *
 * 297) is added up over those shoes beforehand. That `share` serves every set of four cards with one three in
 * it.
 */
#include "ends.h"

INLINE double *share_of(const DealerShoe *dealer, int64_t size, int64_t pairs) {
    return dealer->shares + (pairs * dealer->hands->sizes + size) * LANES;
}

/* Adds one layer to the shares. `stock` has its shoe's size before each draw. */
INLINE void add_shares(const DealerShoe *dealer, int most_pairs, const double weights[LANES],
                       const double *stock, const double pair_cards[LANES]) {
    int64_t longest = dealer->hands->sizes - 1;
    double each_order[LANES];
    EACH_LANE each_order[lane] = 1;
    for (int64_t drawn = 0; drawn < longest; drawn++)
        EACH_LANE each_order[lane] *= stock[drawn * LANES + lane];
    EACH_LANE each_order[lane] = weights[lane] / each_order[lane];
    /* Division is slow, so the shorter sets' divisors come from the longest one's. */
    for (int64_t size = longest; size > 0; size--) {
        double share[LANES];
        EACH_LANE share[lane] = each_order[lane];
        for (int pairs = 0; pairs <= most_pairs && pairs <= size; pairs++) {
            double *sum = share_of(dealer, size, pairs);
            EACH_LANE sum[lane] += share[lane];
            EACH_LANE share[lane] *= pair_cards[lane] - pairs;
        }
        EACH_LANE each_order[lane] *= stock[(size - 1) * LANES + lane];
    }
}

/* Each part is an earlier one and one more card, of which that one already holds so many copies. */
INLINE void count_ways(const DealerShoe *dealer, int pair, double left[VALUES][LANES]) {
    const DealerHands hands = *dealer->hands;
    double *ways = dealer->ways;
    EACH_LANE ways[lane] = 1;
    for (int64_t part = 1; part < hands.parts; part++) {
        int value = hands.values[part];
        double found[LANES];
        EACH_LANE found[lane] = ways[hands.parents[part] * LANES + lane];
        if (value != pair) EACH_LANE found[lane] *= left[value][lane] - hands.copies[part];
        EACH_LANE ways[part * LANES + lane] = found[lane];
    }
}

/* With no pair, all the sets of one size have the same share, so it is left until they have been added up. */
INLINE void add_sets(const DealerShoe *dealer, int pair, int end, double sums[LANES]) {
    const DealerHands *hands = dealer->hands;
    const int16_t *last_sets = hands->last_sets + end * hands->sizes;
    EACH_LANE sums[lane] = 0;
    for (int64_t size = 1; size < hands->sizes; size++) {
        double of_size[LANES] = {0};
        if (last_sets[size] == last_sets[size - 1]) continue;
        for (int64_t set = last_sets[size - 1] + 1; set <= last_sets[size]; set++) {
            const double *low = dealer->ways + hands->halves[2 * set] * LANES;
            const double *high = dealer->ways + hands->halves[2 * set + 1] * LANES;
            if (pair == NONE) {
                EACH_LANE of_size[lane] += hands->orders[set] * low[lane] * high[lane];
            } else {
                const double *share = share_of(dealer, size, hands->counts[pair * hands->sets + set]);
                EACH_LANE sums[lane] += hands->orders[set] * low[lane] * high[lane] * share[lane];
            }
        }
        if (pair == NONE) EACH_LANE sums[lane] += of_size[lane] * share_of(dealer, size, 0)[lane];
    }
}

void dealer_ends(const DealerShoe *dealer, const Batch *batch, double ends[ENDS][LANES]) {
    int pair = batch->pair, most_pairs = pair == NONE ? 0 : dealer->hands->most[pair];
    double left[VALUES][LANES], cards[LANES], blackjack[LANES], bust[LANES];
    EACH_LANE cards[lane] = blackjack[lane] = bust[lane] = 0;
    for (int value = 0; value < VALUES; value++) {
        EACH_LANE left[value][lane] = dealer->shoe[value] - batch->counts[value][lane];
        EACH_LANE cards[lane] += left[value][lane];
    }
    count_ways(dealer, pair, left);

    double *stock = dealer->stock, no_cards[LANES] = {0}, *pair_cards = pair == NONE ? no_cards : left[pair];
    for (int64_t gone = 0; gone < dealer->hands->sizes - 1 + batch->layers; gone++) {
        EACH_LANE stock[gone * LANES + lane] = at_least_one(cards[lane]);
        EACH_LANE cards[lane] -= 1;
    }
    double *shares = dealer->shares, *after_shares = share_of(dealer, 0, most_pairs + 1);
    while (shares < after_shares) *shares++ = 0;
    for (int layer = 0; layer < batch->layers; layer++, stock += LANES) {
        const double *weights = batch->weights[layer];
        add_shares(dealer, most_pairs, weights, stock, pair_cards);
        if (dealer->blackjack_card != NONE)
            EACH_LANE blackjack[lane] += weights[lane] * left[dealer->blackjack_card][lane] / stock[lane];
        EACH_LANE bust[lane] += weights[lane];
        EACH_LANE pair_cards[lane] -= 1;
    }

    /* Most of the dealer's hands are busts, so they are taken as whatever is left over. */
    for (int end = 0; end < BUST; end++) {
        double sums[LANES];
        add_sets(dealer, pair, end, sums);
        EACH_LANE ends[end][lane] = sums[lane];
        EACH_LANE bust[lane] -= sums[lane];
    }
    EACH_LANE ends[BUST][lane] = bust[lane] - blackjack[lane];
    EACH_LANE ends[BLACKJACK][lane] = blackjack[lane];
}

INLINE bool can_make(const double *shoe, const int8_t *counts) {
    bool fits = true;
    for (int value = 0; value < VALUES; value++) fits &= counts[value] <= shoe[value];
    return fits;
}

KERNEL void ends_against_hands(const DealerShoe *dealer, const int8_t *counts, double *chances,
                               bool *possible, int64_t hands) {
    Batch batch = {.pair = NONE, .layers = 1};
    EACH_LANE batch.weights[0][lane] = 1;
    for (int64_t hand = 0; hand < hands;) {
        double *rows[LANES], ends[ENDS][LANES];
        int filled = 0;
        for (; hand < hands && filled < LANES; hand++) {
            double *row = chances + hand * ENDS;
            possible[hand] = can_make(dealer->shoe, counts + hand * VALUES);
            if (possible[hand]) {
                for (int value = 0; value < VALUES; value++)
                    batch.counts[value][filled] = counts[hand * VALUES + value];
                rows[filled++] = row;
            } else {
                for (int end = 0; end < ENDS; end++) row[end] = 0;
            }
        }
        dealer_ends(dealer, &batch, ends);
        for (int lane = 0; lane < filled; lane++) {
            /* Rounding can leave a bust that cannot happen just below 0. */
            if (ends[BUST][lane] < 0) ends[BUST][lane] = 0;
            for (int end = 0; end < ENDS; end++) rows[lane][end] = ends[end][lane];
        }
    }
}
