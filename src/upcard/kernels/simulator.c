/* Plays a batch of rounds and adds them up: by the fast path where it can, and else by the dealer.
 *
 * For example, a batch of 10,000 rounds at `classic`, where a shoe holds about 43 and never more than 59. The
 * dealer joins one shoe at a random round and plays it out. The fast path then takes 64 shoes at a time, and
 * fewer towards the end, so that each is sure to fit. The dealer plays the last few rounds.
 *
 * The sums can be kept apart by bands of depth. The rounds that begin before some cut are just those that a
 * table with that cut would deal, so one run to a deep cut also gives the result of every shallower one.
 */
#include "fast_path.h"

/* Cards dealt past the cut for each seat, for the dealer and once more: enough for nearly every last round.
 */
enum { MARGIN = 4 };
/* The columns of the sums, and of an audited round, whose cards follow. */
enum { SUM_ROUNDS, SUM_WON, SUM_SQUARES, SUMS };
enum { AUDIT_SHOE, AUDIT_SITUATION, AUDIT_WON, AUDIT_IN_PAIRS, AUDIT_CARDS, AUDIT_HEADER };
enum { AUDIT_WIDTH = AUDIT_HEADER + MOST_CARDS, GENERATORS = 1 + VECTOR_GENERATORS, WORKSPACE_WORDS = 24000 };

typedef struct {
    Shoes shoes;
    Rounds rounds;
    /* The one shoe that the dealer deals alone. */
    Shoe shoe;
    uint8_t cards[MOST_CARDS];
    const TableSetup *table;
    const uint8_t *band_at;
    int64_t rounds_left, shoes_begun, *sums, bands;
    int32_t *audit, *audit_end;
} Batch;

enum { CACHE_LINE = 64 };
_Static_assert(sizeof(Batch) + CACHE_LINE <= WORKSPACE_WORDS * sizeof(uint64_t),
               "a batch fits its workspace");

/* A round that has been played, and where its cards lie. */
typedef struct {
    int situation, won;
    bool in_pairs;
    const uint8_t *cards;
    int stride, size;
} Played;

INLINE void add_round(int64_t *sums, int situation, int won) {
    sums += situation * SUMS;
    sums[SUM_ROUNDS]++, sums[SUM_WON] += won, sums[SUM_SQUARES] += won * won;
}

/* The sums for a round that begins with so many cards dealt. */
INLINE int64_t *sums_at(const Batch *batch, int depth) {
    return batch->sums + batch->band_at[depth] * batch->table->seating->situations * SUMS;
}

/* The rounds that go by on the way to a fresh shoe are counted in the situation that was left. */
static void walk_away(Batch *batch, int depth, int situation, int64_t rounds) {
    if (rounds > batch->rounds_left) rounds = batch->rounds_left;
    sums_at(batch, depth)[situation * SUMS + SUM_ROUNDS] += rounds;
    batch->rounds_left -= rounds;
}

static void audit_round(Batch *batch, int64_t shoe, Played played) {
    if (batch->audit == batch->audit_end) return;
    int32_t *row = batch->audit;
    row[AUDIT_SHOE] = (int32_t)shoe, row[AUDIT_SITUATION] = played.situation, row[AUDIT_WON] = played.won;
    row[AUDIT_IN_PAIRS] = played.in_pairs, row[AUDIT_CARDS] = played.size;
    for (int card = 0; card < played.size; card++)
        row[AUDIT_HEADER + card] = played.cards[card * played.stride];
    batch->audit += AUDIT_WIDTH;
}

static Played deal_round(const TableSetup *table, Shoe *shoe, int situation, bool in_pairs) {
    int won = play_round(table, shoe, table->seating->hands[situation], UNLIMITED, in_pairs);
    const uint8_t *cards = shoe->cards + shoe->round_start * shoe->stride;
    return (Played){situation, won, in_pairs, cards, shoe->stride, shoe->next - shoe->round_start};
}

/* Deals on to the cut or to the batch's last round, from a round whose situation is known. */
static void deal_to_the_cut(Batch *batch, int64_t number, int situation, bool in_pairs) {
    const Seating *seating = batch->table->seating;
    /* A shoe that has run dry starts again from its discards, but only a cut this deep lets it. */
    int deepest = 0;
    for (Shoe *shoe = &batch->shoe; shoe->next < batch->table->cut && batch->rounds_left; in_pairs = false) {
        if (shoe->next > deepest) deepest = shoe->next;
        if (leaves_in(seating, situation)) {
            walk_away(batch, deepest, situation, seating->walk);
            return;
        }
        Played played = deal_round(batch->table, shoe, situation, in_pairs);
        add_round(sums_at(batch, deepest), situation, played.won);
        audit_round(batch, number, played);
        batch->rounds_left--;
        situation = situation_at(batch->table, shoe, situation);
    }
}

/* With the walk to the next. */
static int most_rounds_in_a_shoe(const TableSetup *table) {
    return (int)((table->cut - 1) / (2 * (table->seating->others + 2)) + 1 + table->seating->walk);
}

/* Joins at a random round and plays the shoe out. Starting at the top would favour its low counts.
 *
 * A round's number is drawn blind, and drawn again with a new shoe if this one has no such round.
 * That makes every round of every shoe as likely as any other. */
static void join_shoe(Batch *batch) {
    const TableSetup *table = batch->table;
    Shoe *shoe = &batch->shoe;
    for (;;) {
        shuffle(shoe);
        int situation = situation_at(table, shoe, WATCHING);
        uint32_t skipped = random_below(&shoe->generator, (uint32_t)most_rounds_in_a_shoe(table));
        for (; skipped && shoe->next < table->cut && !shoe->refilled; skipped--) {
            if (leaves_in(table->seating, situation)) break;
            deal_round(table, shoe, situation, false);
            situation = situation_at(table, shoe, situation);
        }
        if (shoe->next >= table->cut || shoe->refilled) continue;
        if (!leaves_in(table->seating, situation))
            deal_to_the_cut(batch, batch->shoes_begun++, situation, false);
        else if (skipped < table->seating->walk)
            walk_away(batch, shoe->next, situation, table->seating->walk - skipped);
        else
            continue;
        return;
    }
}

/* Has the dealer play a lane's round again, and says whether the cards that were dealt are enough. */
static bool hand_to_dealer(Batch *batch, LaneSet lane) {
    Rounds *rounds = &batch->rounds;
    const CountMap *counts = batch->table->counts;
    uint32_t start = rounds->start.of[lane];
    int left = batch->shoes.depth - (int)(start / LANES);
    Shoe shoe = {.cards = batch->shoes.cards + start, .stride = LANES, .shuffled = left, .end = left};
    shoe.steps = counts->steps, shoe.marker = marker_at(&batch->shoes, counts, start);
    rounds->won.of[lane] =
        (uint32_t)deal_round(batch->table, &shoe, (int)rounds->situation.of[lane], true).won;
    rounds->place.of[lane] = start + (uint32_t)shoe.next * LANES;
    return !shoe.ran_out;
}

/* The dealer finishes a shoe whose round needs more cards than were dealt. It keeps the cards already seen.
 */
static void finish_lane(Batch *batch, LaneSet lane, uint32_t start, int situation) {
    const TableSetup *table = batch->table;
    Shoe *shoe = &batch->shoe;
    copy_lane(&batch->shoes, table->rules, (int)lane, shoe);
    shoe->next = (int)(start / LANES), shoe->marker = marker_at(&batch->shoes, table->counts, start);
    if (table->counts->ace_weight) shoe->aces = batch->shoes.aces[start];
    deal_to_the_cut(batch, batch->shoes_begun + (int64_t)lane, situation, true);
}

APART void add_lanes_by_depth(Batch *batch, LaneSet lanes) {
    const Rounds *rounds = &batch->rounds;
    FOR_LANES_IN(lanes, lane) {
        int64_t *band = sums_at(batch, (int)(rounds->start.of[lane] / LANES));
        add_round(band, (int)rounds->situation.of[lane], (int)rounds->won.of[lane]);
    }
}

INLINE void add_lanes(Batch *batch, LaneSet lanes, const Lanes *is_in_play) {
    const Rounds *rounds = &batch->rounds;
    int64_t *sums = batch->sums, played = __builtin_popcountll(lanes);
    batch->rounds_left -= played;
    if (RARELY(batch->bands > 1)) {
        add_lanes_by_depth(batch, lanes);
    } else if (batch->table->counts->width) {
        FOR_LANES_IN(lanes, lane) add_round(sums, (int)rounds->situation.of[lane], (int)rounds->won.of[lane]);
    } else {
        Lanes won = {rounds->won.all & is_in_play->all}, squares = {won.all * won.all};
        sums[SUM_ROUNDS] += played, sums[SUM_WON] += sum_of_lanes(&won),
            sums[SUM_SQUARES] += sum_of_lanes(&squares);
    }
    FOR_LANES_IN(batch->audit != batch->audit_end ? lanes : 0, lane) {
        uint32_t start = rounds->start.of[lane];
        Played round = {
            .situation = (int)rounds->situation.of[lane], .won = (int)rounds->won.of[lane], .in_pairs = true};
        round.cards = batch->shoes.cards + start, round.stride = LANES;
        round.size = (int)(rounds->place.of[lane] - start) / LANES;
        audit_round(batch, batch->shoes_begun + (int64_t)lane, round);
    }
}

/* Ends the shoes that the player leaves, whose latest round then counts for nothing. Returns the rest. */
APART LaneSet leave_lanes(Batch *batch, LaneSet in_play, Lanes *is_in_play) {
    const Rounds *rounds = &batch->rounds;
    const Seating *seating = batch->table->seating;
    LaneSet staying = lanes_from(&rounds->situation, 2 * (int32_t)seating->leaves_below);
    FOR_LANES_IN(in_play & ~staying, lane) {
        walk_away(batch, (int)(rounds->start.of[lane] / LANES), (int)rounds->situation.of[lane],
                  seating->walk);
        is_in_play->of[lane] = 0;
    }
    return in_play & staying;
}

static void play_shoes(Batch *batch, const Walks *walks, int shoes) {
    const TableSetup *table = batch->table;
    Rounds *rounds = &batch->rounds;
    deal_shoes(&batch->shoes, table->rules);
    if (table->counts->width) count_shoes(&batch->shoes, table->counts, (int)table->rules->kinds);
    if (table->counts->ace_weight) count_aces(&batch->shoes);
    int past = (batch->shoes.depth + 1) * LANES, cut = (int)table->cut * LANES;
    Walker walker = {*walks, *table->counts, table->playbook->page_at, &batch->shoes, past, walks->pages > 1};

    Lanes tops, is_in_play, stopped_at, stopped_in;
    FOR_EVERY_LANE(lane) tops.of[lane] = (uint32_t)lane;
    rounds->start = tops, is_in_play.all = tops.all < shoes;
    rounds->situation.all = (AllLanes){0} + (table->counts->width ? WATCHING : 0);
    LaneSet stopped = 0;
    for (LaneSet in_play; (in_play = lanes_with(&is_in_play, 1));) {
        LaneSet for_the_dealer = walk_rounds(&walker, table->seating, rounds, in_play);
        if (RARELY(table->seating->leaves_below)) in_play = leave_lanes(batch, in_play, &is_in_play);
        FOR_LANES_IN(for_the_dealer & in_play, lane) {
            if (hand_to_dealer(batch, lane)) continue;
            stopped |= (LaneSet)1 << lane, is_in_play.of[lane] = 0;
            stopped_at.of[lane] = rounds->start.of[lane], stopped_in.of[lane] = rounds->situation.of[lane];
        }
        add_lanes(batch, in_play & ~stopped, &is_in_play);
        is_in_play.all &= rounds->place.all < cut;
        rounds->start.all = CHOOSE(is_in_play.all, rounds->place.all, tops.all);
    }
    FOR_LANES_IN(stopped, lane) finish_lane(batch, lane, stopped_at.of[lane], (int)stopped_in.of[lane]);
    batch->shoes_begun += shoes;
}

KERNEL void play_batch(const TableSetup *table, const Walks *walks, const uint64_t *seeds, int64_t rounds,
                       bool from_the_top, const uint8_t *band_at, uint64_t *workspace, int64_t *sums,
                       int32_t *audit, int64_t bands, int64_t audited) {
    Batch *batch = (Batch *)(((uintptr_t)workspace + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    batch->table = table, batch->rounds_left = rounds, batch->shoes_begun = 0;
    batch->sums = sums, batch->audit = audit, batch->audit_end = audit + audited * AUDIT_WIDTH;
    batch->band_at = band_at, batch->bands = bands;
    batch->shoe = new_shoe(table, batch->cards, generator_from(seeds));
    if (!from_the_top) join_shoe(batch);

    /* A shoe that runs dry plays on from its discards, for any number of rounds. The batch could then end
     * with the late rounds of many shoes unplayed, which would bias it. So such tables are left to the
     * dealer. Runs by depth are not: their batches are so long that the last few shoes weigh nothing. */
    int64_t depth = table->cut + MARGIN * (table->seating->others + table->seating->most_hands + 2);
    if (bands > 1 && depth >= table->rules->shoe_size) depth = table->rules->shoe_size - 1;
    if (table->cut <= depth && depth < table->rules->shoe_size) {
        open_shoes(&batch->shoes, table->rules, seeds + GENERATOR_WORDS, (int)depth);
        for (int64_t shoes; (shoes = batch->rounds_left / most_rounds_in_a_shoe(table));)
            play_shoes(batch, walks, shoes < LANES ? (int)shoes : LANES);
    }
    while (batch->rounds_left) {
        shuffle(&batch->shoe);
        deal_to_the_cut(batch, batch->shoes_begun++, situation_at(table, &batch->shoe, WATCHING), false);
    }
}
