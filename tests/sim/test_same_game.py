"""On identical shoes the compiled kernel and the engine agree, round by round."""

import math
import random

import numpy as np
import pytest

from upcard import Card, Move, Table, best_chart
from upcard.engine import events
from upcard.rules.cards import RANKS
from upcard.sim import lanes
from upcard.sim.generator import STREAMS, fill, is_biased, scale, streams
from upcard.sim.layout import LANES
from upcard.sim.scenario import Scenario
from upcard.sim.tables import compile_scenario
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS, true_count
from upcard.strategy.files.index_file import read_indices
from upcard.strategy.indices import Index
from upcard.strategy.ramp import COUNTS
from upcard.strategy.strategy import Strategy

from helpers import CLASSIC, random_chart, random_rules


def count_of(counting, view):
    """The count as the coach works it out, from a view."""
    system, unseen = counting.system, sum(view.unseen)
    count = system.running(view.rules.decks, view.unseen)
    if not system.imbalance:
        step = {"exact": 1, "half": 26, "whole": 52}[counting.deck_estimate]
        count = true_count(count, step * max(1, math.floor(unseen / step + 0.5)))
    rounded = {"floor": math.floor, "truncate": math.trunc, "nearest": lambda x: math.floor(2 * x + 1) // 2}
    return max(-50, min(50, rounded[counting.rounding](count)))


def players_move(scenario, view):
    is_last_seat = view.turn == scenario.seats - 1
    return (scenario.strategy if is_last_seat else scenario.strategy.chart).move(view)


def replay(scenario, rounds, seed):
    """Deal the kernel's own shoes on real tables, and return the kinds of event that came up."""
    audit = lanes.play(
        compile_scenario(scenario),
        [rounds] + [rounds + 1] * (LANES - 1),
        streams(seed, 0),
        from_the_top=True,
        audited=True,
    ).audit
    rules, seen = scenario.rules.replace(stake=10**6), set()
    for lane in (0, LANES - 1):
        table, cards = Table(rules, scenario.seats), []

        def draw(shoe=table._shoe, cards=cards, real_draw=table._shoe.draw):
            if not shoe.stock:
                return real_draw()
            kind = cards.pop(0)
            by_rank = rules.split_by == "rank"
            card = next(c for c in shoe.stock if (RANKS.index(c.rank) + 1 if by_rank else c.value) == kind)
            shoe.stock.remove(card)
            return card

        table._shoe.draw = draw
        played = audit[audit[:, 0] == lane].tolist()
        assert len(played) == rounds + (lane > 0)
        for _, bucket, result, length, *dealt in played:
            cards += dealt[:length]
            assert scenario.counts[bucket] == (
                count_of(scenario.strategy.counting, table.view) if scenario.strategy.counting else 0
            )
            steps = [step for _ in range(scenario.seats) for step in table.bet(10)]
            while table.view.moves:
                steps += table.play(players_move(scenario, table.view))
            assert (table.view.seats[-1].net, cards) == (result, [])
            seen |= {event.move if isinstance(event, events.Moved) else type(event) for event, _ in steps}
            if scenario.fresh_shoe:
                table.shuffle()
    return seen


@pytest.mark.parametrize("seed", range(36))
def test_random_rules_seats_charts_and_counts(seed):
    chance = random.Random(seed)
    rules = random_rules(
        chance, decks=chance.choice([1, 1, 2, 6]), reshuffle_at=chance.choice([None, 0, 5, 16, 52])
    )
    system = chance.choice(list(SYSTEMS.values()))
    estimates = {
        "rounding": chance.choice(["floor", "nearest", "truncate"]),
        "deck_estimate": chance.choice(["exact", "half", "whole"]),
    }
    counting = CountKeeping(system, start=system.start(rules.decks), **estimates) if seed % 2 else None
    seats = 1 if seed % 3 else chance.randint(2, 7)
    seen = replay(
        Scenario(rules, Strategy(random_chart(chance), counting), seats, seed % 7 == 0), 260 // seats, seed
    )
    assert {Move.HIT, Move.STAND} <= seen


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
    greedy = random_chart(random.Random(1), codes=("H",), splits=("P",) * 50)
    rules = CLASSIC.replace(decks=1, reshuffle_at=0, hit_split_aces=True, resplit_aces=True)
    assert events.Refilled in replay(Scenario(rules, Strategy(greedy), 1), 200, 1)
    assert events.Refilled in replay(
        Scenario(rules, Strategy(greedy, CountKeeping(SYSTEMS["zen"])), 7), 40, 1
    )


def test_a_round_that_uses_up_every_card_is_void():
    greedy = random_chart(random.Random(1), codes=("H",), splits=("P",) * 500)
    rules = CLASSIC.replace(decks=1, hit_split_aces=True, resplit_aces=True)
    audit = lanes.play(
        compile_scenario(Scenario(rules, Strategy(greedy), 7, True)),
        [1500] * LANES,
        streams(1, 0),
        from_the_top=True,
        audited=True,
    ).audit
    voids = 0
    for _, _, result, _, *dealt in audit[audit[:, 3] == 52].tolist():
        table = Table(rules, 7)
        table._shoe.stock = [Card(RANKS[kind - 1]) for kind in reversed(dealt[:52])]
        for _ in range(7):
            table.bet(10)
        while table.view.moves:
            table.play(greedy.move(table.view))
        voids += table.view.seats[-1].hands[0].outcome == "void"
        assert table.view.seats[-1].net == result
    assert voids


def test_a_biased_draw_is_made_again():
    # With 52 choices, 32 zero bits are among the few that would favour the first.
    bits, out = np.array([0] * 40 + [1 << 31 | 5], np.uint32), np.zeros(41, np.uint32)
    with np.errstate(over="ignore"):
        scale(streams(1, 0), bits, np.full(41, 52, np.uint32), out)
    assert (len(set(out[:40])) > 20, out[40]) == (True, 26)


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
