/* How the dealer's hand ends: what ends.c offers to sweeps.c. Python's structs are described in ends.py. */
#pragma once

#include "kernels.h"

/* So many hands, or layers, are worked side by side. The compiler makes vectors of them, at any width. */
enum { LANES = 16, LAYERS = 8 };
#define EACH_LANE for (int lane = 0; lane < LANES; lane++)
#define EACH_LAYER for (int layer = 0; layer < LAYERS; layer++)

typedef struct {
    const int16_t *parents;
    const int8_t *values;
    const double *copies;
    const int16_t *halves;
    const double *orders;
    const int8_t *counts, *most;
    const int16_t *last_sets;
    int64_t parts, sets, sizes;
} DealerHands;

typedef struct {
    const DealerHands *hands;
    const double *shoe;
    int64_t blackjack_card;
    double *ways, *shares, *stock;
} DealerShoe;

/* A player's hand in each lane. A layer is the shoe less that hand, and less so many more cards of the value
 * `pair`. Only the first few `layers` have any weight, and with a pair of NONE only one. */
typedef struct {
    int pair, layers;
    int8_t counts[VALUES][LANES];
    double weights[LAYERS][LANES];
} Batch;

/* For each lane, the chance of each end in every layer, added up by their weights. */
void dealer_ends(const DealerShoe *dealer, const Batch *batch, double ends[ENDS][LANES]);

KERNEL void ends_against_hands(const DealerShoe *dealer, const int8_t *counts, double *chances,
                               bool *possible, int64_t hands);

/* For a divisor. Where the shoe has run out, whatever it divides is already 0. */
INLINE double at_least_one(double cards) { return cards > 1 ? cards : 1; }
