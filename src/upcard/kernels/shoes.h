/* Deals many shoes side by side, with no shuffle, one to each lane of the processor's vectors.
 *
 * A shoe is kept as running totals of the cards left of each kind. All the shoes lose a card a step, so all
 * have the same number left. A random number below that is a place in the sorted shoe, and the card is the
 * one there.
 *
 * For example, with 2 aces, 3 twos and 1 three left, the totals are 2 and 5, of 6. The number 4 is at least
 * one total, so the card is kind 1, a two. The totals above 4 fall by one, which leaves 2 and 4, of 5.
 *
 * The vectors here are always 256 bits, which a narrower processor works in halves. So a seed deals the same
 * cards on every machine.
 */
#pragma once

#include "lanes.h"
#include "player.h"

enum { VECTOR_LANES = 16, VECTOR_GENERATORS = 4, MOST_KINDS = 32 };
/* The fast path may read a little past the cards that were dealt: see `walk_seat`. */
enum { ROWS = MOST_CARDS + 3 * MOST_OPENING_CARDS };

typedef uint64_t Words __attribute__((vector_size(32), aligned(8)));
typedef uint16_t Bits __attribute__((vector_size(32), aligned(2), may_alias));
typedef int16_t Shorts __attribute__((vector_size(32), aligned(2), may_alias));
typedef uint32_t Products __attribute__((vector_size(64)));
typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));

typedef struct {
    Words a, b, c, counter;
} Generators;

/* A place in these arrays is LANES times the cards dealt before it, plus the lane. */
typedef struct {
    uint8_t cards[ROWS * LANES];
    /* A card times the number of kinds, plus the card after it. */
    uint16_t pairs[ROWS * LANES];
    /* The sum of the tags of the cards before. */
    int16_t tags[ROWS * LANES];
    /* By cards dealt: how many of the 65,536 values of a draw's bits are thrown back. */
    uint16_t surplus[MOST_CARDS];
    /* By kind: how many of it a full shoe holds. */
    int16_t full[MOST_KINDS];
    Generators generators;
    /* How many cards of each shoe are dealt. */
    int depth;
    /* How many aces came before. It is filled only for a side count. */
    uint8_t aces[ROWS * LANES];
} Shoes;

static void open_shoes(Shoes *shoes, const RuleTables *rules, const uint64_t *seeds, int depth) {
    Generators *generators = &shoes->generators;
    for (int each = 0; each < VECTOR_GENERATORS; each++) {
        Generator one = generator_from(seeds + each * GENERATOR_WORDS);
        generators->a[each] = one.a, generators->b[each] = one.b, generators->c[each] = one.c;
        generators->counter[each] = one.counter;
    }
    for (int kind = 0; kind < MOST_KINDS; kind++) shoes->full[kind] = 0;
    for (int dealt = 0; dealt < rules->shoe_size; dealt++) {
        shoes->full[rules->shoe[dealt]]++;
        shoes->surplus[dealt] = (uint16_t)(65536 % (rules->shoe_size - dealt));
    }
    /* Whatever is read past the last card must still be a card. */
    for (int place = 0; place < (depth + ROWS - MOST_CARDS) * LANES; place++)
        shoes->cards[place] = 0, shoes->pairs[place] = 0, shoes->tags[place] = 0;
    shoes->depth = depth;
}

INLINE bool any_lane(const Shorts *flags) {
    Words words = (Words)*flags;
    return words[0] | words[1] | words[2] | words[3];
}

/* Leaves each draw's pick in `pairs`, by Lemire's method as in `random_below`, on 16 bits a lane. */
INLINE void pick_places(Shoes *shoes, int first, int size) {
    Generators generators = shoes->generators;
    Bits left = (Bits){0} + (uint16_t)size;
    for (int dealt = 0, depth = shoes->depth; dealt < depth; dealt++, left -= 1) {
        Words words;
        STEP_GENERATOR(&generators, words);
        Bits bits = (Bits)words;
        for (Shorts again; again = bits * left < shoes->surplus[dealt], RARELY(any_lane(&again));) {
            STEP_GENERATOR(&generators, words);
            bits ^= (bits ^ (Bits)words) & (Bits)again;
        }
        Products products = __builtin_convertvector(bits, Products) * __builtin_convertvector(left, Products);
        *(Shorts *)&shoes->pairs[dealt * LANES + first] = __builtin_convertvector(products >> 16, Shorts);
    }
    shoes->generators = generators;
}

/* Turns the picks into cards. A comparison gives -1 in each lane where it holds. */
INLINE void find_cards(Shoes *shoes, int first, int kinds) {
    Shorts totals[MOST_KINDS], total = {0};
    for (int kind = 0; kind < kinds - 1; kind++) totals[kind] = total += shoes->full[kind];
    for (int place = first, end = shoes->depth * LANES; place < end; place += LANES) {
        Shorts picks = *(Shorts *)&shoes->pairs[place], cards = {0};
        for (int kind = 0; kind < kinds - 1; kind++) {
            Shorts is_above = totals[kind] > picks;
            totals[kind] += is_above, cards += is_above;
        }
        *(Bytes *)&shoes->cards[place] = __builtin_convertvector(cards + (int16_t)(kinds - 1), Bytes);
    }
}

/* The same for twice the lanes, where every total fits in a byte. The last kind, the tens, needs no total, so
 * seven decks do. Bytes are compared with a sign, so all are kept 128 less than they are. */
INLINE void find_cards_in_bytes(Shoes *shoes, int first, int kinds) {
    typedef uint16_t Picks __attribute__((vector_size(64), aligned(2), may_alias));
    typedef int8_t Signed __attribute__((vector_size(32), aligned(1), may_alias));
    Signed totals[MOST_KINDS];
    for (int kind = 0, total = -128; kind < kinds - 1; kind++)
        totals[kind] = (Signed){0} + (int8_t)(total += shoes->full[kind]);
    for (int place = first, end = shoes->depth * LANES; place < end; place += LANES) {
        Picks wide = *(Picks *)&shoes->pairs[place];
        Signed picks = __builtin_convertvector((wide | (Picks)(wide > 255)) & 255, Signed) ^ -128,
               cards = {0};
        for (int kind = 0; kind < kinds - 1; kind++) {
            Signed is_above = totals[kind] > picks;
            totals[kind] += is_above, cards += is_above;
        }
        *(Signed *)&shoes->cards[place] = cards + (int8_t)(kinds - 1);
    }
}

INLINE void pair_cards(Shoes *shoes, int kinds) {
    for (int place = 0, end = shoes->depth * LANES; place < end; place += VECTOR_LANES) {
        Shorts cards = __builtin_convertvector(*(Bytes *)&shoes->cards[place], Shorts);
        Shorts next = __builtin_convertvector(*(Bytes *)&shoes->cards[place + LANES], Shorts);
        *(Shorts *)&shoes->pairs[place] = cards * (int16_t)kinds + next;
    }
}

INLINE void deal_shoes_of(Shoes *shoes, int size, int kinds) {
    for (int first = 0; first < LANES; first += VECTOR_LANES) pick_places(shoes, first, size);
    if (size - shoes->full[kinds - 1] <= UINT8_MAX)
        for (int first = 0; first < LANES; first += 2 * VECTOR_LANES)
            find_cards_in_bytes(shoes, first, kinds);
    else
        for (int first = 0; first < LANES; first += VECTOR_LANES) find_cards(shoes, first, kinds);
    pair_cards(shoes, kinds);
}

/* A new shoe in every lane. With the usual ten kinds known to the compiler, the totals stay in registers. */
static void deal_shoes(Shoes *shoes, const RuleTables *rules) {
    if (rules->kinds == VALUES)
        deal_shoes_of(shoes, (int)rules->shoe_size, VALUES);
    else
        deal_shoes_of(shoes, (int)rules->shoe_size, (int)rules->kinds);
}

/* Fills `tags`. Few tags differ from that of the kind before, so each card's is summed from those changes. */
static void count_shoes(Shoes *shoes, const CountMap *counts, int kinds) {
    typedef int16_t Row __attribute__((vector_size(LANES * sizeof(int16_t)), aligned(2), may_alias));
    typedef uint8_t CardRow __attribute__((vector_size(LANES), aligned(1), may_alias));
    Shorts before[MOST_KINDS], change[MOST_KINDS];
    int changes = 0;
    for (int kind = 1; kind < kinds; kind++) {
        before[changes] = (Shorts){0} + (int16_t)(kind - 1);
        change[changes] = (Shorts){0} + (int16_t)(counts->steps[kind] - counts->steps[kind - 1]);
        changes += change[changes][0] != 0;
    }
    int16_t first_tag = (int16_t)(counts->steps[0] - counts->width);
    union {
        Row all;
        Shorts parts[LANES / VECTOR_LANES];
    } cards, sums = {{0}};
    for (int place = 0, end = shoes->depth * LANES; place < end; place += LANES) {
        cards.all = __builtin_convertvector(*(CardRow *)&shoes->cards[place], Row);
        sums.all += first_tag;
        for (int each = 0; each < changes; each++)
            for (int part = 0; part < LANES / VECTOR_LANES; part++)
                sums.parts[part] += (cards.parts[part] > before[each]) & change[each];
        *(Row *)&shoes->tags[place + LANES] = sums.all;
    }
}

APART void count_aces(Shoes *shoes) {
    for (int lane = 0; lane < LANES; lane++) shoes->aces[lane] = 0;
    for (int place = 0, end = shoes->depth * LANES; place < end; place++)
        shoes->aces[place + LANES] = (uint8_t)(shoes->aces[place] + (shoes->cards[place] == AN_ACE));
}

/* What a `Shoe`'s marker would be with the cards before this place dealt. */
INLINE int marker_at(const Shoes *shoes, const CountMap *counts, uint32_t place) {
    return (int)(place / LANES * counts->width) + shoes->tags[place];
}

/* Makes `shoe` one lane's whole shoe: the cards that were dealt, and then the rest, still to be shuffled. */
static void copy_lane(const Shoes *shoes, const RuleTables *rules, int lane, Shoe *shoe) {
    int left[MOST_KINDS], place = 0;
    for (int kind = 0; kind < rules->kinds; kind++) left[kind] = shoes->full[kind];
    for (; place < shoes->depth; place++) left[shoe->cards[place] = shoes->cards[place * LANES + lane]]--;
    for (int kind = 0; kind < rules->kinds; kind++)
        for (int copy = 0; copy < left[kind]; copy++) shoe->cards[place++] = (uint8_t)kind;
    shuffle(shoe);
    shoe->shuffled = shoes->depth;
}
