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
    int64_t openings, pages;
} Walks;

/* The round in play in each lane. */
typedef struct {
    /* The places of its first card and of its next. */
    Lanes start, place;
    Lanes situation, seats, column, dealer, states[MOST_SEATS], won;
    /* The flags of all its hands together. */
    Lanes flags;
    /* The lanes where the player has split, and what the hands that were split off win at each end. */
    LaneSet has_split;
    int16_t split_off[LANES][ENDS];
} Rounds;

/* All that the walks read. As a copy in a function, it can stay in registers. */
typedef struct {
    Walks walks;
    CountMap counts;
    const uint8_t *page_at;
    const Shoes *shoes;
    /* The first place past the cards that were dealt. */
    int past;
    bool plays_by_count;
} Walker;

INLINE uint32_t offset_of(uint32_t state) { return state >> OFFSET_SHIFT; }

INLINE uint32_t look_ahead(const Walker *walker, uint32_t state, uint32_t place) {
    return walker->walks.steps[offset_of(state) + walker->shoes->pairs[place]];
}

/* A state that does not draw stays as it is. Its look-up is wasted, but a branch would cost more. */
INLINE void step_every_lane(const Walker *walker, const Lanes *from, Lanes *states, Lanes *taken,
                            const Lanes *places) {
    Lanes next;
    FOR_EVERY_LANE(lane) next.of[lane] = look_ahead(walker, from->of[lane], places->of[lane]);
    AllLanes draws = -(from->all & DRAWS);
    taken->all = next.all & draws & TAKEN;
    states->all = CHOOSE(draws, next.all, from->all);
}

INLINE int page_at(const Walker *walker, uint32_t start, uint32_t place) {
    int hole = walker->shoes->cards[start + HOLE * LANES];
    return walker
        ->page_at[slot_in_round(&walker->counts, marker_at(walker->shoes, &walker->counts, place), hole)];
}

INLINE uint32_t step(const Walker *walker, uint32_t state, uint32_t *place) {
    uint32_t next = look_ahead(walker, state, *place), draws = -(state & DRAWS);
    *place += next & draws & TAKEN;
    return CHOOSE(draws, next, state);
}

INLINE uint32_t take_fork(const Walker *walker, uint32_t state, uint32_t start, uint32_t place) {
    if (!walker->plays_by_count) return state;
    uint32_t is_fork = -(state / FORK & 1), page = (uint32_t)page_at(walker, start, place);
    return CHOOSE(is_fork, walker->walks.forks[(offset_of(state) & is_fork) + page], state);
}

/* Returns the state of the last hand. The others are settled through `split_off`. */
INLINE uint32_t walk_split(const Walker *walker, Rounds *rounds, LaneSet lane, uint32_t state, bool is_own) {
    uint32_t waiting[MOST_HANDS], start = rounds->start.of[lane], place = rounds->place.of[lane];
    int16_t *split_off = rounds->split_off[lane], kept = (int16_t)-(rounds->has_split >> lane & 1);
    for (int end = 0; end < ENDS; end++) split_off[end] &= kept;
    rounds->has_split |= (LaneSet)is_own << lane;
    for (uint32_t splits = 0, to_come = 0; (int)place < walker->past;) {
        if (state & SPLITS) {
            if (RARELY(++splits == MOST_HANDS)) break;
            waiting[to_come++] = offset_of(state) + MOST_HANDS;
            state = walker->walks.splits[offset_of(state) + splits];
        } else if (!(state & UNFINISHED)) {
            if (!to_come) break;
            const int16_t *restrict payout = walker->walks.payouts + offset_of(state);
            for (int end = 0; end < ENDS; end++) split_off[end] += payout[end];
            rounds->flags.of[lane] |= state;
            state = walker->walks.splits[waiting[--to_come] + splits];
        } else {
            state = take_fork(walker, state, start, place);
        }
        state = step(walker, step(walker, state, &place), &place);
    }
    rounds->place.of[lane] = place;
    return state;
}

/* Leaves a round to the dealer if, at the count that the deal ends on, the player says yes before the peek.
 */
INLINE void check_answers(const Walker *walker, Rounds *rounds, const uint16_t *pairs, LaneSet lanes) {
    FOR_LANES_IN(lanes, lane) {
        uint32_t start = rounds->start.of[lane], deal_ends = start + 2 * (rounds->seats.of[lane] + 1) * LANES;
        const bool *answers =
            walker->walks.answers + page_at(walker, start, deal_ends) * walker->walks.openings;
        rounds->flags.of[lane] |= answers[rounds->column.of[lane] + pairs[start]] ? FOR_THE_DEALER : 0;
    }
}

/* One step ends most hands. A hand that goes on stops once it is past the last card dealt. */
INLINE void walk_seat(const Walker *walker, Rounds *rounds, int seat, bool is_own, LaneSet in_play) {
    const uint32_t *openings = is_own ? walker->walks.own_openings : walker->walks.others_openings;
    const uint16_t *pairs = walker->shoes->pairs + (FIRST_SEAT + 2 * seat) * LANES;
    Lanes opening, states, taken;
    FOR_EVERY_LANE(lane) opening.of[lane] = openings[rounds->column.of[lane] + pairs[rounds->start.of[lane]]];
    if (is_own && seat) opening.all &= rounds->seats.all > seat;
    if (walker->plays_by_count) check_answers(walker, rounds, pairs, in_play & lanes_with(&opening, ASKED));
    step_every_lane(walker, &opening, &states, &taken, &rounds->place);
    rounds->place.all += taken.all;

    LaneSet splitting = 0;
    for (LaneSet going = in_play & lanes_with(&states, UNFINISHED), going_on; going; going = going_on) {
        going_on = 0;
        FOR_LANES_IN(going, lane) {
            uint32_t place = rounds->place.of[lane];
            if (RARELY((int)place >= walker->past)) continue;
            uint32_t state =
                step(walker, take_fork(walker, states.of[lane], rounds->start.of[lane], place), &place);
            states.of[lane] = state, rounds->place.of[lane] = place;
            going_on |= (LaneSet)((state & (DRAWS | FORK)) != 0) << lane;
            splitting |= (LaneSet)(state / SPLITS & 1) << lane;
        }
    }
    FOR_LANES_IN(splitting, lane) states.of[lane] = walk_split(walker, rounds, lane, states.of[lane], is_own);
    rounds->flags.all |= states.all;
    if (is_own) rounds->states[seat].all = states.all & ((states.all & UNFINISHED) == 0);
}

static void walk_seat_by_chart(Walker walker, Rounds *rounds, int seat, bool is_own, LaneSet in_play) {
    walker.plays_by_count = false;
    walk_seat(&walker, rounds, seat, is_own, in_play);
}

static void walk_seat_by_count(Walker walker, Rounds *rounds, int seat, LaneSet in_play) {
    walker.plays_by_count = true;
    walk_seat(&walker, rounds, seat, true, in_play);
}

/* Leaves each lane's end. If no hand waits, the dealer's cards go back, and any end pays the same. */
INLINE void walk_dealer(const Walker *walker, Rounds *rounds, Lanes *ends) {
    Lanes taken, states;
    step_every_lane(walker, &rounds->dealer, &states, &taken, &rounds->place);
    FOR_LANES_IN(lanes_with(&states, DRAWS), lane) {
        uint32_t place = rounds->place.of[lane] + taken.of[lane];
        states.of[lane] = step(walker, states.of[lane], &place);
        taken.of[lane] = place - rounds->place.of[lane];
    }
    rounds->place.all += taken.all & -(rounds->flags.all >> __builtin_ctz(WAITS) & 1);
    rounds->flags.all |= states.all & DRAWS;
    ends->all = states.all >> OFFSET_SHIFT & (ENDS - 1);
}

INLINE void settle(const Walker *walker, Rounds *rounds, const Lanes *ends, int first_seat, int seats) {
    rounds->won.all = (AllLanes){0};
    for (int seat = first_seat; seat < seats; seat++) {
        Lanes won = {(rounds->states[seat].all >> OFFSET_SHIFT) + ends->all};
        FOR_EVERY_LANE(lane) won.of[lane] = (uint32_t)walker->walks.payouts[won.of[lane]];
        rounds->won.all += won.all;
    }
    FOR_LANES_IN(rounds->has_split, lane)
    rounds->won.of[lane] += (uint32_t)rounds->split_off[lane][ends->of[lane]];
}

/* Finds each round's situation and seats, as `situation_at` does for one. */
INLINE void take_seats(const Walker *walker, const Seating *seating, Rounds *rounds) {
    rounds->seats.all = (AllLanes){0} + (int32_t)(seating->others + seating->most_hands);
    if (!walker->counts.width) return;
    const uint8_t *becomes = seating->becomes, *hands = seating->hands,
                  *slots = walker->counts.bet_slots + walker->counts.top;
    Lanes slot = {(rounds->start.all >> __builtin_ctz(LANES)) * (int32_t)walker->counts.width};
    if (RARELY(walker->counts.ace_weight)) {
        uint32_t weight = (uint32_t)walker->counts.ace_weight;
        FOR_EVERY_LANE(lane) slot.of[lane] -= weight * walker->shoes->aces[rounds->start.of[lane]];
    }
    FOR_EVERY_LANE(lane)
    slot.of[lane] = slots[(int)slot.of[lane] + walker->shoes->tags[rounds->start.of[lane]]];
    slot.all = 2 * slot.all + (rounds->situation.all & WATCHING);
    FOR_EVERY_LANE(lane) rounds->situation.of[lane] = becomes[slot.of[lane]];
    if (seating->most_hands == 1) return;
    FOR_EVERY_LANE(lane) rounds->seats.of[lane] = hands[rounds->situation.of[lane]];
    rounds->seats.all += (int32_t)seating->others;
}

/* Plays the round at each lane's start, and returns the lanes in play where it is left to the dealer. */
INLINE LaneSet walk_rounds(const Walker *walker, const Seating *seating, Rounds *rounds, LaneSet in_play) {
    take_seats(walker, seating, rounds);
    rounds->place.all = rounds->start.all + (rounds->seats.all + 1) * (2 * LANES);
    rounds->flags.all = (AllLanes){0}, rounds->has_split = 0;
    FOR_EVERY_LANE(lane) {
        uint32_t pair = walker->shoes->pairs[rounds->start.of[lane]];
        rounds->column.of[lane] = walker->walks.columns[pair];
        rounds->dealer.of[lane] = walker->walks.dealer_openings[pair];
    }
    int others = (int)seating->others, seats = others + (int)seating->most_hands;
    for (int seat = 0; seat < seats; seat++) {
        if (seat >= others && walker->plays_by_count)
            walk_seat_by_count(*walker, rounds, seat, in_play);
        else
            walk_seat_by_chart(*walker, rounds, seat, seat >= others, in_play);
    }
    Lanes ends;
    walk_dealer(walker, rounds, &ends);
    settle(walker, rounds, &ends, others, seats);
    rounds->flags.all |= (rounds->place.all >= walker->past) & FOR_THE_DEALER;
    return in_play & lanes_with(&rounds->flags, FOR_THE_DEALER | UNFINISHED);
}
