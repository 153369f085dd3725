"""On identical shoes the compiled kernel and the engine agree, round by round."""

import json
import math
import os
import random
import subprocess
import sys
from dataclasses import replace
from itertools import chain
from typing import get_args

import numpy as np
import pytest

from upcard import Chart, Move, Outcome, Rules, Table, best_chart
from upcard.engine import events
from upcard.rules.compiled import compile_rules
from upcard.rules.hand import Question
from upcard.rules.payout import bonus_for
from upcard.sim import lanes
from upcard.sim.generator import STREAMS, fill, is_biased, streams
from upcard.sim.layout import LANES
from upcard.sim.ledger import AUDIT_HEADER
from upcard.sim.scenario import Scenario
from upcard.sim.shuffler import new_shuffler, pick
from upcard.sim.tables import compile_scenario
from upcard.strategy.count_keeping import CountKeeping, DeckEstimate, Rounding
from upcard.strategy.counting import SYSTEMS, true_count
from upcard.strategy.files.index_file import read_indices
from upcard.strategy.indices import Index
from upcard.strategy.ramp import COUNTS, Ramp, read_ramp
from upcard.strategy.rows import CELLS
from upcard.strategy.strategy import Strategy

from helpers import CASES, CLASSIC, any_indices, deal_kinds, random_chart, random_rules


def count_of(counting, view):
    """The count as the coach works it out, from a view."""
    system, unseen = counting.system, sum(view.unseen)
    count = system.running(view.rules.decks, view.unseen)
    if not system.imbalance:
        step = {"exact": 1, "half": 26, "whole": 52}[counting.deck_estimate]
        count = true_count(count, step * max(1, math.floor(unseen / step + 0.5)))
    rounded = {"floor": math.floor, "truncate": math.trunc, "nearest": lambda x: math.floor(2 * x + 1) // 2}
    return max(-50, min(50, rounded[counting.rounding](count)))


def audited(scenario, rounds, seed=1):
    """For each lane, its rounds: the count with whether it was watched, the result, and the cards."""
    tables, situations = compile_scenario(scenario), scenario.situations
    audit = lanes.play(tables, rounds, streams(seed, 0), from_the_top=True, audited=True).audit
    audit = audit[..., : AUDIT_HEADER + audit[..., 2].max()]
    return [
        [
            (situations[situation], result, cards[:length])
            for situation, result, length, *cards in lane[:wanted][::-1].tolist()
        ]
        for lane, wanted in zip(audit, rounds, strict=True)
    ]


def table_dealing(scenario, kinds):
    """A real table whose next cards are always of the kinds at the front of this list."""
    table = Table(scenario.rules.replace(stake=10**6), scenario.seats - 1 + scenario.strategy.ramp.most_hands)
    deal_kinds(table, kinds)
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
    """Deal two of the kernel's lanes on real tables, and return what came up."""
    wanted, seen, counting = [rounds] + [rounds + 1] * (LANES - 1), set(), scenario.strategy.counting
    by_lane = audited(scenario, wanted, seed)
    assert list(map(len, by_lane)) == wanted
    for lane in (by_lane[0], by_lane[-1]):
        kinds, is_in = [], False
        table = table_dealing(scenario, kinds)
        for (count, watched), result, cards in lane:
            kinds += cards
            assert count == (count_of(counting, table.view) if counting else 0)
            is_in = scenario.enter_at is None or count >= (
                scenario.leave_below if is_in else scenario.enter_at
            )
            assert watched != is_in
            own_seats = scenario.strategy.ramp.hands(count) if is_in else 1
            came_up = play_round(scenario, table, own_seats)
            own = table.view.seats[scenario.seats - 1 :][:own_seats]
            assert (sum(seat.net for seat in own), kinds) == (result, [])
            seen |= came_up | {("in" if is_in else "out", count)}
            if scenario.fresh_shoe:
                table.shuffle()
            is_in &= not (scenario.fresh_shoe or events.Shuffled in came_up)
    return seen


@pytest.mark.parametrize("seed", range(36))
def test_random_rules_seats_charts_counts_and_indices(seed):
    chance = random.Random(seed)
    sizes = {"decks": chance.choice([1, 1, 2, 6]), "reshuffle_at": chance.choice([None, 0, 5, 16, 48])}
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
    assert {Move.HIT, Move.STAND} <= replay(scenario, 260 // seats, seed)


def test_a_back_counter_stays_through_counts_too_low_to_enter_at():
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), ramp=read_ramp("1:2x2,3:3x1"))
    seen = replay(Scenario(CLASSIC.replace(decks=2), strategy, 2, enter_at=2, leave_below=-1), 300)
    assert {("in", 0), ("in", 1), ("out", 0), ("out", 1), "1 seats", "2 seats", "3 seats"} <= seen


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
    assert expected <= replay(scenario, 500 // seats)


def test_suited_bonuses_agree_split_or_not():
    rules = Rules.preset("spanish-21").replace(decks=8)
    hitting = {cell: "H" if cell.row.as_total.number < 17 else "S" for cell in CELLS}
    chart = Chart.of(hitting | {cell: "P" for cell in CELLS if cell.row.kind == "pairs" and cell.up % 2})
    scenario, kinds = Scenario(rules, Strategy(chart), fresh_shoe=True), compile_rules(rules).kinds
    found = set()
    trios = [{kind for kind, card in enumerate(kinds) if card.suit == suit} for suit in "shdc"]
    lanes_dealt = (lane for seed in range(8) for lane in audited(scenario, [3000] * LANES, seed))
    for _, result, cards in chain.from_iterable(lanes_dealt):
        # Only rounds with a six, a seven and an eight of one suit are worth dealing again.
        if any(trio.issubset(cards) for trio in trios):
            table = table_dealing(scenario, cards)
            seen = play_round(scenario, table)
            assert table.view.seats[-1].net == result
            found |= {(bonus, "1 hands" in seen) for bonus in seen & {"suited 6-7-8", "6-7-8 in spades"}}
    assert found >= {("suited 6-7-8", True), ("suited 6-7-8", False), ("6-7-8 in spades", True)}


def test_a_spanish_count_starts_as_if_the_ten_spots_had_been_seen():
    rules = Rules.preset("spanish-21")
    strategy = Strategy(random_chart(random.Random(1), rules=rules), CountKeeping(SYSTEMS["hi-lo"]))
    # 24 tens over 288 cards is -4.33 a deck.
    assert {lane[0][0] for lane in audited(Scenario(rules, strategy), [1] * LANES)} == {(-5, False)}


@pytest.mark.parametrize(
    ("seats", "changes"), [(1, {}), (1, {"deal_order": "dealer_first", "peek": False}), (3, {})]
)
def test_playing_and_insuring_by_index(seats, changes):
    rules = CLASSIC.replace(decks=2, surrender="late", **changes)
    indices = read_indices(["illustrious-18", "fab-4"])
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), indices)
    assert {Move.INSURE, Move.SURRENDER, Move.SPLIT} <= replay(
        Scenario(rules, strategy, seats), 1200 // seats, 1
    )


@pytest.mark.parametrize("seats", [1, 2])
def test_nobody_insures_where_none_is_offered(seats):
    always = (Index(None, Move.INSURE, COUNTS),)
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), always)
    assert Move.INSURE in replay(Scenario(CLASSIC, strategy, seats), 100, 1)
    assert Move.INSURE not in replay(Scenario(CLASSIC.replace(insurance=False), strategy, seats), 100, 1)


def test_shoes_that_run_dry():
    rules = CLASSIC.replace(decks=1, reshuffle_at=0, hit_split_aces=True, resplit_aces=True)
    greedy = random_chart(random.Random(1), rules=rules, codes=("H",), splits=("P",) * 50)
    assert events.Refilled in replay(Scenario(rules, Strategy(greedy)), 200)
    assert events.Refilled in replay(Scenario(rules, Strategy(greedy, CountKeeping(SYSTEMS["zen"])), 7), 40)


def test_a_round_that_uses_up_every_card_is_void():
    rules = CLASSIC.replace(decks=1, hit_split_aces=True, resplit_aces=True)
    scenario = Scenario(
        rules,
        Strategy(random_chart(random.Random(1), rules=rules, codes=("H",), splits=("P",) * 500)),
        7,
        True,
    )
    seen = set()
    for _, result, cards in chain(*audited(scenario, [1500] * LANES)):
        if len(cards) == 52:
            table = table_dealing(scenario, cards)
            seen |= play_round(scenario, table)
            assert table.view.seats[-1].net == result
    assert Outcome.VOID in seen


def test_the_kernels_run_uncompiled_to_the_same_result(upcard):
    args = ["sim", "--rounds=1500", "--seed=1", "--rules=uptime", "--count=hi-lo"]
    args += ["--strategy", CASES / "charts" / "grid.csv"]
    done = subprocess.run(
        [sys.executable, "-m", "upcard", *args, "--json"],
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
    )
    assert "Warning" not in done.stderr
    assert json.loads(done.stdout)["by_count"] == json.loads(upcard.call(*args, "--json")[1])["by_count"]


@pytest.mark.parametrize("size", [52, 311])
def test_a_shuffle_keeps_as_many_values_of_its_bits_for_every_pick(size):
    def picks(seed):
        shuffler, found = new_shuffler(streams(seed, 0), size, 1), []
        for bits in np.arange(1 << 16).reshape(-1, LANES):
            shuffler.bits[:LANES] = bits
            pick(shuffler)
            found += shuffler.picks.tolist()
        return np.array(found)

    # A pick that was drawn again is one that changes with the seed.
    with np.errstate(over="ignore"):
        first, second, third = map(picks, (1, 2, 3))
    assert set(np.bincount(first[(first == second) & (first == third)], minlength=size)) == {
        (1 << 16) // size
    }


@pytest.mark.parametrize("decks", [1, 6])
def test_rounds_added_in_bulk_come_to_the_same_as_one_by_one(decks):
    tables = compile_scenario(Scenario(CLASSIC.replace(decks=decks), Strategy(best_chart(CLASSIC))))
    in_bulk, singly = (
        lanes.play(tables, [2000] * LANES, streams(1, 0), audited=each) for each in (False, True)
    )
    results = singly.audit[..., 1]
    assert in_bulk.sums[:, 0].tolist() == [[2000, sum(lane), sum(lane**2)] for lane in results]


def test_a_machine_too_large_for_its_offsets_is_left_to_the_walker(monkeypatch):
    monkeypatch.setattr("upcard.sim.machine.MOST_TRANSITIONS", 5_000)
    scenario = Scenario(CLASSIC, Strategy(random_chart(random.Random(99), rules=CLASSIC)))
    assert len(compile_scenario(scenario).machine.transitions) == 0
    assert Move.SPLIT in replay(scenario, 100)


def test_the_generator_is_numpys_sfc64():
    words = np.empty(STREAMS * 5, np.uint64)
    with np.errstate(over="ignore"):
        fill(streams(7, 3), words, len(words))
    theirs = []
    for state in streams(7, 3).reshape(4, STREAMS).T:
        generator = np.random.SFC64()
        generator.state = generator.state | {"state": {"state": state.copy()}}
        theirs.append(generator.random_raw(5))
    assert words.tolist() == np.array(theirs).T.ravel().tolist()


@pytest.mark.parametrize("choices", [3, 52, 311])
def test_every_choice_is_left_the_same_number_of_random_words(choices):
    for choice in range(choices):
        first, after = (-(-(number << 32) // choices) for number in (choice, choice + 1))
        # Only a choice's first word can be thrown back.
        thrown_back = sum(
            is_biased(np.uint64(word * choices), np.uint64(choices)) for word in (first, first + 1, after - 1)
        )
        assert after - first - thrown_back == (1 << 32) // choices
