/* Plays the ordinary rounds of many shoes at once, with almost no branch for the processor to guess wrong.
 *
 * A hand is a walk through a table: its state and the next two cards give its next state, and how many of the
 * two it took. The walks know no rule. A round with anything else in it, such as insurance taken, is marked
 * FOR_THE_DEALER.
 *
 * For example, one seat at `classic` and the cards 9 8, 5 6, T 4, read in pairs. The dealer's 9 8 chooses the
 * column of a nine, where 5 6 opens in the state of a double on 11. T 4 leads from there to the finished
 * state of a doubled 21, and takes one card. The dealer's 17 draws nothing, and the payout is 20 tenths.
 *
 * Each stage is done for every lane before the next begins, since the processor overlaps short loops best.
 * That includes lanes whose shoe is over, which replay its first round for nothing.
 */
#pragma once

#include "shoes.h"

/* A state is an offset << OFFSET_SHIFT, plus flags. One that DRAWS has its offset in `steps`; a FORK, which
 * is a move that depends on the count, in `forks`; one that SPLITS in `splits`; and a finished hand in
 * `payouts`. The dealer's finished states have the end as their offset. TAKEN is LANES for each card that a
 * step took. */
enum { DRAWS = 1, FORK = 2, SPLITS = 4, FOR_THE_DEALER = 8, WAITS = 16, ASKED = 32, TAKEN = 3 * LANES };
/* An EMPTY_SEAT is a finished state that neither waits nor pays. */
enum { OFFSET_SHIFT = 8, EMPTY_SEAT = 0, UNFINISHED = DRAWS | FORK | SPLITS };

/* fast_path.py has the shapes. */
typedef struct {
    const uint32_t *columns, *others_openings, *own_openings, *dealer_openings, *steps, *forks, *splits;
    const bool *answers;
    const int16_t *payouts;
    int64_t openings;
} Walks;

/* The round in play in each lane. */
typedef struct {
    /* The places of its first card and of its next. */
    Lanes start, place;
    Lanes situation, seats, column, dealer, states[MOST_SEATS];
    /* The flags of all its hands together. */
    Lanes flags;
    int32_t won[LANES];
    /* The lanes where the player has split, and what the hands that were split off win at each end. */
    LaneSet has_split;
    int16_t split_off[LANES][ENDS];
} Rounds;

/* What the walks read. */
typedef struct {
    const TableSetup *table;
    const Walks *walks;
    const Shoes *shoes;
    bool counts;
} Walker;

INLINE uint32_t offset_of(uint32_t state) { return state >> OFFSET_SHIFT; }

INLINE int first_place_past(const Shoes *shoes) { return (shoes->depth + 1) * LANES; }

INLINE uint32_t look_ahead(Walker walker, uint32_t state, uint32_t place) {
    return walker.walks->steps[offset_of(state) + walker.shoes->pairs[place]];
}

/* A state that does not draw stays as it is. Its look-up is wasted, but a branch would cost more. */
INLINE void take_step(uint32_t next, uint32_t *state, uint32_t *place) {
    uint32_t draws = -(*state & DRAWS);
    *place += next & draws & TAKEN;
    *state = choose(draws, next, *state);
}

INLINE void step_every_lane(Walker walker, uint32_t *restrict states, uint32_t *restrict places) {
    Lanes next;
    FOR_EVERY_LANE_IN_TURN(lane) next[lane] = look_ahead(walker, states[lane], places[lane]);
    FOR_EVERY_LANE(lane) take_step(next[lane], &states[lane], &places[lane]);
}

INLINE int page_at(Walker walker, uint32_t start, uint32_t place) {
    int hole = walker.shoes->cards[start + HOLE * LANES],
        marker = marker_at(walker.shoes, walker.table, place);
    return walker.table->playbook->page_at[slot_in_round(walker.table, marker, hole)];
}

/* Takes a fork, if this is one, and then a step. */
INLINE void step_one_lane(Walker walker, uint32_t start, uint32_t *state, uint32_t *place) {
    if (walker.counts) {
        uint32_t is_fork = -(*state / FORK & 1), page = (uint32_t)page_at(walker, start, *place);
        *state = choose(is_fork, walker.walks->forks[(offset_of(*state) & is_fork) + page], *state);
    }
    take_step(look_ahead(walker, *state, *place), state, place);
}

/* Returns the state of the last hand. The others are settled through `split_off`. */
INLINE uint32_t walk_split(Walker walker, Rounds *rounds, LaneSet lane, uint32_t state, bool is_own) {
    uint32_t waiting[MOST_HANDS], place = rounds->place[lane],
                                  past = (uint32_t)first_place_past(walker.shoes);
    int16_t *split_off = rounds->split_off[lane];
    for (int end = 0; end < ENDS; end++) split_off[end] &= (int16_t)-(rounds->has_split >> lane & 1);
    rounds->has_split |= (LaneSet)is_own << lane;
    for (int splits = 0, to_come = 0; place < past;) {
        if (state & SPLITS) {
            if (RARELY(++splits == MOST_HANDS)) break;
            waiting[to_come++] = offset_of(state) + MOST_HANDS;
            state = walker.walks->splits[offset_of(state) + (uint32_t)splits];
        } else if (!(state & UNFINISHED)) {
            if (!to_come) break;
            const int16_t *payout = walker.walks->payouts + offset_of(state);
            for (int end = 0; end < ENDS; end++) split_off[end] += payout[end];
            rounds->flags[lane] |= state;
            state = walker.walks->splits[waiting[--to_come] + (uint32_t)splits];
        }
        step_one_lane(walker, rounds->start[lane], &state, &place);
        if (place < past) step_one_lane(walker, rounds->start[lane], &state, &place);
    }
    rounds->place[lane] = place;
    return state;
}

/* Leaves a round to the dealer if, at the count that the deal ends on, the player says yes before the peek.
 */
INLINE void check_answers(Walker walker, Rounds *rounds, int seat, LaneSet lanes) {
    FOR_LANES_IN(lanes, lane) {
        uint32_t start = rounds->start[lane], deal_ends = start + 2 * (rounds->seats[lane] + 1) * LANES;
        uint32_t opening =
            rounds->column[lane] + walker.shoes->pairs[start + (FIRST_SEAT + 2 * seat) * LANES];
        bool says_yes =
            walker.walks->answers[page_at(walker, start, deal_ends) * walker.walks->openings + opening];
        rounds->flags[lane] |= says_yes ? FOR_THE_DEALER : 0;
    }
}

/* One step ends most hands. A hand that goes on stops once it is past the last card dealt. */
INLINE void walk_seat(Walker walker, Rounds *rounds, int seat, bool is_own, LaneSet in_play) {
    const uint32_t *openings = is_own ? walker.walks->own_openings : walker.walks->others_openings;
    const uint16_t *pairs = walker.shoes->pairs + (FIRST_SEAT + 2 * seat) * LANES;
    uint32_t *states = rounds->states[seat], past = (uint32_t)first_place_past(walker.shoes);
    FOR_EVERY_LANE_IN_TURN(lane) states[lane] = openings[rounds->column[lane] + pairs[rounds->start[lane]]];
    if (walker.counts) {
        FOR_EVERY_LANE(lane) states[lane] &= -(uint32_t)((int)rounds->seats[lane] > seat);
        check_answers(walker, rounds, seat,
                      lanes_with(states, ASKED) & ~lanes_from(rounds->place, (int)past));
    }
    step_every_lane(walker, states, rounds->place);

    LaneSet splitting = 0;
    for (LaneSet going = in_play & lanes_with(states, UNFINISHED), going_on; going; going = going_on) {
        going_on = 0;
        FOR_LANES_IN(going, lane) {
            uint32_t state = states[lane], place = rounds->place[lane];
            if (RARELY(place >= past)) continue;
            step_one_lane(walker, rounds->start[lane], &state, &place);
            states[lane] = state, rounds->place[lane] = place;
            going_on |= (LaneSet)((state & (DRAWS | FORK)) != 0) << lane;
            splitting |= (LaneSet)(state / SPLITS & 1) << lane;
        }
    }
    FOR_LANES_IN(splitting, lane) states[lane] = walk_split(walker, rounds, lane, states[lane], is_own);
    FOR_EVERY_LANE(lane) {
        rounds->flags[lane] |= states[lane];
        states[lane] = choose(-(uint32_t)((states[lane] & UNFINISHED) == 0), states[lane], EMPTY_SEAT);
    }
}

/* The dealer walks whether or not any hand waits. If none does the cards go back, and any end pays the same.
 */
INLINE void walk_dealer(Walker walker, Rounds *rounds) {
    Lanes places;
    FOR_EVERY_LANE(lane) places[lane] = rounds->place[lane];
    step_every_lane(walker, rounds->dealer, places);
    FOR_LANES_IN(lanes_with(rounds->dealer, DRAWS), lane) {
        uint32_t *state = &rounds->dealer[lane];
        take_step(look_ahead(walker, *state, places[lane]), state, &places[lane]);
        if (RARELY(*state & DRAWS)) rounds->flags[lane] |= FOR_THE_DEALER, *state = 0;
    }
    FOR_EVERY_LANE(lane) {
        rounds->place[lane] = choose(-(rounds->flags[lane] / WAITS & 1), places[lane], rounds->place[lane]);
        rounds->dealer[lane] = offset_of(rounds->dealer[lane]) % ENDS;
    }
}

INLINE void settle(Walker walker, Rounds *rounds, int first_seat, int seats) {
    FOR_EVERY_LANE(lane) rounds->won[lane] = 0;
    for (int seat = first_seat; seat < seats; seat++) {
        Lanes cells;
        int32_t won[LANES];
        FOR_EVERY_LANE(lane) cells[lane] = offset_of(rounds->states[seat][lane]) + rounds->dealer[lane];
        FOR_EVERY_LANE_IN_TURN(lane) won[lane] = walker.walks->payouts[cells[lane]];
        FOR_EVERY_LANE(lane) rounds->won[lane] += won[lane];
    }
    FOR_LANES_IN(rounds->has_split, lane) rounds->won[lane] += rounds->split_off[lane][rounds->dealer[lane]];
}

INLINE void open_rounds(Walker walker, Rounds *rounds, LaneSet in_play) {
    const Seating *seating = walker.table->seating;
    uint32_t others = (uint32_t)seating->others, hands = seating->hands[0];
    FOR_EVERY_LANE(lane) rounds->seats[lane] = others + hands;
    FOR_LANES_IN(walker.counts ? in_play : 0, lane) {
        int marker = marker_at(walker.shoes, walker.table, rounds->start[lane]);
        rounds->situation[lane] = (uint32_t)situation_at(walker.table, marker, (int)rounds->situation[lane]);
        rounds->seats[lane] = others + seating->hands[rounds->situation[lane]];
    }
    FOR_EVERY_LANE(lane) {
        rounds->place[lane] = rounds->start[lane] + 2 * (rounds->seats[lane] + 1) * LANES;
        rounds->flags[lane] = 0;
    }
    FOR_EVERY_LANE_IN_TURN(lane) {
        uint32_t pair = walker.shoes->pairs[rounds->start[lane]];
        rounds->column[lane] = walker.walks->columns[pair],
        rounds->dealer[lane] = walker.walks->dealer_openings[pair];
    }
    rounds->has_split = 0;
}

/* Plays the round at each lane's start, and returns the lanes in play where it is left to the dealer. */
INLINE LaneSet walk_rounds(Walker walker, Rounds *rounds, LaneSet in_play) {
    int others = (int)walker.table->seating->others, seats = others + (int)walker.table->seating->most_hands;
    Walker by_chart = walker;
    by_chart.counts = false;
    open_rounds(walker, rounds, in_play);
    for (int seat = 0; seat < others; seat++) walk_seat(by_chart, rounds, seat, false, in_play);
    for (int seat = others; seat < seats; seat++) walk_seat(walker, rounds, seat, true, in_play);
    walk_dealer(walker, rounds);
    settle(walker, rounds, others, seats);
    LaneSet ran_past = lanes_from(rounds->place, first_place_past(walker.shoes));
    return in_play & (ran_past | lanes_with(rounds->flags, FOR_THE_DEALER | UNFINISHED));
}
