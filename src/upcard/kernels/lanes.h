/* Sixty-four numbers side by side, one for each shoe, and sets of those lanes as the bits of a word. */
#pragma once

#include "kernels.h"

enum { LANES = 64 };

typedef uint32_t Lanes[LANES];
typedef uint64_t LaneSet;

#define FOR_EVERY_LANE(lane) for (int lane = 0; lane < LANES; lane++)
/* For a loop of look-ups. Vector instructions would gather them more slowly than plain ones do. */
#define FOR_EVERY_LANE_IN_TURN(lane) _Pragma("GCC unroll 16") FOR_EVERY_LANE(lane)
#define FOR_LANES_IN(set, lane)                                                                              \
    for (LaneSet rest = (set), lane; rest && (lane = (LaneSet)__builtin_ctzll(rest), true); rest &= rest - 1)

typedef int32_t Eight __attribute__((vector_size(32), aligned(4), may_alias));

/* The lanes whose number, in the bits of `mask`, is above `limit`. */
INLINE LaneSet lanes_where(const Lanes numbers, uint32_t mask, int32_t limit) {
    LaneSet found = 0;
    for (int half = 0; half < LANES; half += 32) {
        Eight bits = {0};
        for (int first = 0; first < 32; first += 8) {
            Eight holds = (*(const Eight *)&numbers[half + first] & (int32_t)mask) > limit;
            typedef uint32_t Weights __attribute__((vector_size(32)));
            bits |= holds & (Eight)((Weights){1, 2, 4, 8, 16, 32, 64, 128} << first);
        }
        bits |= __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
        bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1, 2, 3, 0, 1);
        found |= (LaneSet)(uint32_t)(bits[0] | bits[1]) << half;
    }
    return found;
}

INLINE LaneSet lanes_with(const Lanes numbers, uint32_t flags) { return lanes_where(numbers, flags, 0); }

INLINE LaneSet lanes_from(const Lanes numbers, int least) { return lanes_where(numbers, ~0u, least - 1); }

/* With no branch: `mask` is all ones for the first, and all zeros for the second. */
INLINE uint32_t choose(uint32_t mask, uint32_t first, uint32_t second) {
    return (first & mask) | (second & ~mask);
}
