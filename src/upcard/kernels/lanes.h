/* Sixty-four numbers side by side, one for each shoe, and sets of those lanes as the bits of a word. */
#pragma once

#include "kernels.h"

enum { LANES = 64 };

/* Arithmetic on one of these is done in every lane, and a comparison gives all ones where it holds. */
typedef int32_t AllLanes __attribute__((vector_size(LANES * sizeof(int32_t)), aligned(4)));
typedef int32_t Eight __attribute__((vector_size(32), aligned(4)));

typedef union {
    AllLanes all;
    Eight eights[LANES / 8];
    uint32_t of[LANES];
} Lanes;

typedef uint64_t LaneSet;

/* For look-ups, which plain instructions do faster than vector ones. */
#ifdef __clang__
#define FOR_EVERY_LANE(lane)                                                                                 \
    _Pragma("clang loop vectorize(disable) unroll_count(8)") for (size_t lane = 0; lane < LANES; lane++)
#else
#define FOR_EVERY_LANE(lane) for (size_t lane = 0; lane < LANES; lane++)
#endif

#define FOR_LANES_IN(set, lane)                                                                              \
    for (LaneSet rest = (set), lane; rest && (lane = (LaneSet)__builtin_ctzll(rest), true); rest &= rest - 1)

/* The lanes whose number, in the bits of `mask`, is above `limit`. */
INLINE LaneSet lanes_where(const Lanes *numbers, int32_t mask, int32_t limit) {
    LaneSet found = 0;
    for (int half = 0; half < 2; half++) {
        typedef uint32_t Weights __attribute__((vector_size(32)));
        Weights bits = {0}, weights = {1, 2, 4, 8, 16, 32, 64, 128};
        for (int eight = 4 * half; eight < 4 * half + 4; eight++, weights <<= 8)
            bits |= (Weights)((numbers->eights[eight] & mask) > limit) & weights;
        bits |= __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
        bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1, 2, 3, 0, 1);
        found |= (LaneSet)(bits[0] | bits[1]) << 32 * half;
    }
    return found;
}

INLINE LaneSet lanes_with(const Lanes *numbers, int32_t flags) { return lanes_where(numbers, flags, 0); }

INLINE LaneSet lanes_from(const Lanes *numbers, int32_t least) { return lanes_where(numbers, -1, least - 1); }

INLINE int sum_of_lanes(const Lanes *numbers) {
    Eight sums = {0};
    for (int eight = 0; eight < LANES / 8; eight++) sums += numbers->eights[eight];
    return sums[0] + sums[1] + sums[2] + sums[3] + sums[4] + sums[5] + sums[6] + sums[7];
}

/* With no branch: `mask` is all ones for the first, and all zeros for the second. */
#define CHOOSE(mask, first, second) ((second) ^ (((first) ^ (second)) & (mask)))
