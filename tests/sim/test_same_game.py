"""On identical shoes the compiled kernel and the engine agree, round by round."""

import math
import random
from dataclasses import replace
from itertools import chain
from typing import get_args

import pytest

from upcard import Chart, Move, Outcome, Rules, Table, best_chart
from upcard.engine import events
from upcard.formats.index_file import read_indices
from upcard.rules.compiled import compile_rules
from upcard.rules.hand import Question
from upcard.rules.payout import bonus_for
from upcard.sim.scenario import Scenario
from upcard.strategy.count_keeping import CountKeeping, DeckEstimate, Rounding
from upcard.strategy.counting import SYSTEMS, true_count
from upcard.strategy.indices import Index
from upcard.strategy.ramp import COUNTS, Ramp, read_ramp
from upcard.strategy.rows import CELLS
from upcard.strategy.strategy import Strategy

from audits import audited, in_table_order
from helpers import CLASSIC, any_indices, deal_kinds, random_chart, random_rules


def count_of(counting, view):
    """The count as the coach works it out, from a view."""
    system, unseen = counting.system, sum(view.unseen)
    count = system.running(view.rules.decks, view.unseen, view.red_sevens_seen)
    if not system.imbalance:
        step = {"exact": 1, "half": 26, "whole": 52}[counting.deck_estimate]
        count = true_count(count, step * max(1, math.floor(unseen / step + 0.5)))
    rounded = {"floor": math.floor, "truncate": math.trunc, "nearest": lambda x: math.floor(2 * x + 1) // 2}
    return max(-50, min(50, rounded[counting.rounding](count)))


def table_dealing(scenario, kinds):
    """A real table whose next cards are always of the kinds at the front of this list."""
    table = Table(scenario.rules.replace(stake=10**6), scenario.seats - 1 + scenario.strategy.ramp.most_hands)
    counting = scenario.strategy.counting
    deal_kinds(table, kinds, counting.system.suited_cards if counting else ())
    return table


def play_round(scenario, table, own_seats=1):
    """What came up: moves and kinds of event, and for the player's last seat how its hands ended."""
    plain, others, steps = Strategy(scenario.strategy.chart), scenario.seats - 1, []
    for seat in range(len(table.view.seats)):
        steps += table.bet(10) if seat < others + own_seats else table.sit_out()
    while (view := table.view).moves:
        steps += table.play((scenario.strategy if view.turn >= others else plain).move(view))
    moves = [event for event, _ in steps if isinstance(event, events.Moved)]
    hands = table.view.seats[others + own_seats - 1].hands
    return {
        *(type(event) for event, _ in steps),
        *(event.move for event in moves),
        *((event.asked, event.move) for event in moves),
        *(hand.outcome for hand in hands),
        *(bonus.words for hand in hands if (bonus := bonus_for(scenario.rules, hand))),
        *("free stake" for hand in hands if hand.free),
        f"{len(hands)} hands",
        f"{own_seats} seats",
    }


def replay(scenario, rounds, seed=1):
    """Deal the kernel's shoes on real tables, and return what came up."""
    seen, counting, shoes = set(), scenario.strategy.counting, audited(scenario, rounds, seed)
    assert sum(map(len, shoes)) == rounds
    table = table_dealing(scenario, kinds := [])
    for shoe in shoes:
        table.shuffle()
        is_in, has_ended = False, False
        for played in shoe:
            assert not has_ended
            kinds += in_table_order(scenario, played)
            count, watched = scenario.situations[played.situation]
            assert count == (count_of(counting, table.view) if counting else 0)
            is_in = scenario.enter_at is None or count >= (
                scenario.leave_below if is_in else scenario.enter_at
            )
            assert watched != is_in
            own_seats = scenario.strategy.ramp.hands(count) if is_in else 1
            came_up = play_round(scenario, table, own_seats)
            own = table.view.seats[scenario.seats - 1 :][:own_seats]
            assert (sum(seat.net for seat in own), kinds) == (played.won, [])
            seen |= came_up | {("in" if is_in else "out", count), ("in pairs", played.in_pairs)}
            has_ended = scenario.fresh_shoe or events.Shuffled in came_up
        # Only the end of the batch cuts a shoe short. Shoes that run dry can go on for several passes.
        assert has_ended or shoe is shoes[-1] or events.Refilled in seen
    return seen


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(36))
def test_random_rules_seats_charts_counts_and_indices(seed, vector_width):
    chance = random.Random(seed)
    sizes = {"decks": chance.choice([1, 1, 2, 6]), "reshuffle_at": chance.choice([None, None, 0, 16, 40, 48])}
    rules, system = random_rules(chance, **sizes), chance.choice(list(SYSTEMS.values()))
    rounding, estimate = chance.choice(get_args(Rounding)), chance.choice(get_args(DeckEstimate))
    strategy = Strategy(random_chart(chance, rules=rules))
    if seed % 2:
        counting = CountKeeping(system, system.start(rules.decks), rounding, estimate)
        strategy = Strategy(strategy.chart, counting, any_indices(chance))
    seats = 1 if seed % 3 else chance.randint(2, 7)
    scenario = Scenario(rules, strategy, seats, seed % 7 == 0)
    if seed % 4 == 1:
        hands = {count: chance.randint(1, min(3, 8 - seats)) for count in COUNTS}
        scenario = replace(scenario, strategy=replace(strategy, ramp=Ramp.of(lambda _: 1, hands.get)))
    if seed % 8 in (1, 3):
        scenario = replace(scenario, enter_at=0, leave_below=-2)
    seen = replay(scenario, 320 // seats, seed)
    assert {Move.HIT, Move.STAND} <= seen
    assert ("in pairs", True) in seen or rules.reshuffle_point <= 36


def test_a_back_counter_stays_through_counts_too_low_to_enter_at():
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), ramp=read_ramp("1:2x2,3:3x1"))
    seen = replay(Scenario(CLASSIC.replace(decks=2), strategy, 2, enter_at=2, leave_below=-1), 600)
    assert {("in", 0), ("in", 1), ("out", 0), ("out", 1), "1 seats", "2 seats", "3 seats"} <= seen


@pytest.mark.soak
@pytest.mark.parametrize(("seats", "bets"), [(1, "0:1"), (2, "-5:2x1,0:3x1")])
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (Rules.preset("free-bet"), {"free stake", "4 hands"}),
        (Rules.preset("spanish-21"), {(Question.RESCUE, Move.SURRENDER), "5-card 21", "3 hands"}),
        (Rules(charlie=5, double_cards="any"), {Outcome.CHARLIE, "3 hands"}),
        (Rules(surrender="early"), {(Question.EARLY_SURRENDER, Move.SURRENDER), Move.INSURE}),
        (
            Rules(surrender="early-no-ace", peek=False, blackjack_takes="original"),
            {Move.SURRENDER, "3 hands"},
        ),
    ],
)
def test_what_sets_a_table_apart_comes_up_and_agrees(rules, expected, seats, bets):
    chart = random_chart(
        random.Random(2), rules=rules, codes=("H", "H", "H", "S", "Dh", "Rh"), splits=("P",) * 60
    )
    strategy = Strategy(chart, CountKeeping(SYSTEMS["hi-lo"]), (Index(None, Move.INSURE, range(-4, 51)),))
    scenario = Scenario(rules, replace(strategy, ramp=read_ramp(bets)), seats)
    assert expected <= replay(scenario, 1000 // seats)


@pytest.mark.slow
def test_suited_bonuses_agree_split_or_not():
    rules = Rules.preset("spanish-21").replace(decks=8)
    hitting = {cell: "H" if cell.row.as_total.number < 17 else "S" for cell in CELLS}
    chart = Chart.of(hitting | {cell: "P" for cell in CELLS if cell.row.kind == "pairs" and cell.up % 2})
    scenario, kinds = Scenario(rules, Strategy(chart), fresh_shoe=True), compile_rules(rules).kinds
    found = set()
    trios = [{kind for kind, card in enumerate(kinds) if card.suit == suit} for suit in "shdc"]
    for [played] in chain.from_iterable(audited(scenario, 24_000, seed) for seed in range(8)):
        # Only rounds with a six, a seven and an eight of one suit are worth dealing again.
        if any(trio.issubset(played.cards) for trio in trios):
            table = table_dealing(scenario, in_table_order(scenario, played))
            seen = play_round(scenario, table)
            assert table.view.seats[-1].net == played.won
            found |= {(bonus, "1 hands" in seen) for bonus in seen & {"suited 6-7-8", "6-7-8 in spades"}}
    assert found >= {("suited 6-7-8", True), ("suited 6-7-8", False), ("6-7-8 in spades", True)}


def test_a_spanish_count_starts_as_if_the_ten_spots_had_been_seen():
    rules = Rules.preset("spanish-21")
    strategy = Strategy(random_chart(random.Random(1), rules=rules), CountKeeping(SYSTEMS["hi-lo"]))
    # 24 tens over 288 cards is -4.33 a deck.
    scenario = Scenario(rules, strategy)
    assert {scenario.situations[shoe[0].situation] for shoe in audited(scenario, 500)} == {(-5, False)}


@pytest.mark.soak
@pytest.mark.parametrize(
    ("seats", "changes"), [(1, {}), (1, {"deal_order": "dealer_first", "peek": False}), (3, {})]
)
def test_playing_and_insuring_by_index(seats, changes, vector_width):
    rules = CLASSIC.replace(decks=2, surrender="late", **changes)
    indices = read_indices(["illustrious-18", "fab-4"])
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), indices)
    assert {Move.INSURE, Move.SURRENDER, Move.SPLIT} <= replay(
        Scenario(rules, strategy, seats), 2400 // seats, 1
    )


@pytest.mark.parametrize("seats", [1, 2])
def test_nobody_insures_where_none_is_offered(seats):
    always = (Index(None, Move.INSURE, COUNTS),)
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), always)
    assert Move.INSURE in replay(Scenario(CLASSIC, strategy, seats), 200, 1)
    assert Move.INSURE not in replay(Scenario(CLASSIC.replace(insurance=False), strategy, seats), 200, 1)


def test_shoes_that_run_dry():
    rules = CLASSIC.replace(decks=1, reshuffle_at=0, hit_split_aces=True, resplit_aces=True)
    greedy = random_chart(random.Random(1), rules=rules, codes=("H",), splits=("P",) * 50)
    assert events.Refilled in replay(Scenario(rules, Strategy(greedy)), 400)
    assert events.Refilled in replay(Scenario(rules, Strategy(greedy, CountKeeping(SYSTEMS["zen"])), 7), 80)


def test_a_round_that_uses_up_every_card_is_void():
    rules = CLASSIC.replace(decks=1, hit_split_aces=True, resplit_aces=True)
    scenario = Scenario(
        rules,
        Strategy(random_chart(random.Random(1), rules=rules, codes=("H",), splits=("P",) * 500)),
        7,
        True,
    )
    seen = set()
    for [played] in audited(scenario, 12_000):
        if len(played.cards) == 52:
            table = table_dealing(scenario, in_table_order(scenario, played))
            seen |= play_round(scenario, table)
            assert table.view.seats[-1].net == played.won
    assert Outcome.VOID in seen
