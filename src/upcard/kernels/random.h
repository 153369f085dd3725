/* Random numbers: Chris Doty-Humphrey's SFC64, the same stream as NumPy's `SFC64`. */
#pragma once

#include "kernels.h"

enum { GENERATOR_WORDS = 4 };

typedef struct {
    uint64_t a, b, c, counter;
} Generator;

/* A macro, so that it serves for one generator and for a vector of them. */
#define STEP_GENERATOR(generator, word)                                                                      \
    do {                                                                                                     \
        word = (generator)->a + (generator)->b + (generator)->counter;                                       \
        (generator)->a = (generator)->b ^ (generator)->b >> 11;                                              \
        (generator)->b = (generator)->c + ((generator)->c << 3);                                             \
        (generator)->c = ((generator)->c << 24 | (generator)->c >> 40) + word;                               \
        (generator)->counter += 1;                                                                           \
    } while (0)

INLINE Generator generator_from(const uint64_t *words) {
    return (Generator){words[0], words[1], words[2], words[3]};
}

/* A number from 0 to `choices` less one, by Daniel Lemire's method.
 *
 * Random bits times `choices` has the number in its top half. A few of the numbers come from one more value
 * of the bits than the rest do, and drawing again for that value leaves all exactly as likely. */
INLINE uint32_t random_below(Generator *generator, uint32_t choices) {
    for (;;) {
        uint64_t word;
        STEP_GENERATOR(generator, word);
        uint64_t product = (word >> 32) * choices;
        uint32_t low = (uint32_t)product;
        if (!RARELY(low < choices && low < -choices % choices)) return (uint32_t)(product >> 32);
    }
}
