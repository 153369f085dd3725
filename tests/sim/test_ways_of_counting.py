"""Red 7, the side count, walking away and the tally by cut, against the engine and counts kept by hand."""

import random

import numpy as np
import pytest
from counters import ByHand

from upcard import Move, Rules, Table, UpcardError, best_chart, current_count, generate_indices, simulate
from upcard.engine import events
from upcard.formats.index_file import read_indices
from upcard.formats.omissions import read_omissions
from upcard.rules import Card, Hand
from upcard.rules.compiled import compile_rules
from upcard.sim.scenario import Scenario
from upcard.sim.tally import play_chunk
from upcard.solver.indices.generator import correlations
from upcard.solver.indices.swings import Swings
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.ramp import read_ramp
from upcard.strategy.strategy import Strategy

from audits import audited, in_table_order, play_batch
from helpers import CLASSIC, deal_kinds, random_chart

TWO_DECKS = CLASSIC.replace(decks=2)


def counter(rules, system, side_count=None, bets="0:1", **more):
    keeping = CountKeeping(SYSTEMS[system], SYSTEMS[system].start(rules.decks), side_count=side_count)
    chart = best_chart(CLASSIC) if rules.deck == "standard" else random_chart(random.Random(1), rules=rules)
    return Scenario(
        rules, Strategy(chart, keeping, read_indices(["illustrious-18"]), read_ramp(bets)), **more
    )


def replay(scenario, system, rounds):
    """Deals the kernel's shoes at a real table, with the count kept card by card. Returns the shoes left."""
    rules, strategy, others = scenario.rules, scenario.strategy, scenario.seats - 1
    table, left = Table(rules.replace(stake=10**6), others + strategy.ramp.most_hands), 0
    deal_kinds(table, kinds := [], strategy.counting.system.suited_cards)
    *shoes, _ = audited(scenario, rounds)
    for shoe in shoes:
        table.shuffle()
        mind, is_in = (
            ByHand(rules, system, aces=bool(strategy.counting.side_count)),
            scenario.enter_at is None,
        )
        for played in shoe:
            kinds += in_table_order(scenario, played)
            count = mind.for_a_bet()
            is_in = is_in or count >= scenario.enter_at
            assert scenario.situations[played.situation] == (count, not is_in)
            assert scenario.walk is None or count >= scenario.leave_below
            hands = strategy.ramp.hands(count) if is_in else 1
            steps = []
            for seat in range(len(table.view.seats)):
                steps += mind.watch(table.bet(10) if seat < others + hands else table.sit_out())
            while (view := table.view).moves:
                move = strategy.move_at(mind.for_a_play(), rules, view.hand, view.upcard, view.moves)
                steps += mind.watch(table.play(move if view.turn >= others else strategy.chart.move(view)))
            assert (sum(seat.net for seat in table.view.seats[others : others + hands]), kinds) == (
                played.won,
                [],
            )
        if not isinstance(steps[-1].event, events.Shuffled):
            assert mind.for_a_bet() < scenario.leave_below
            left += 1
    return left


@pytest.mark.soak
@pytest.mark.parametrize(
    ("system", "side_count", "rules", "more"),
    [
        ("red-7", None, TWO_DECKS, {}),
        ("red-7", None, Rules.preset("uptime"), {"seats": 2}),
        ("red-7", None, Rules.preset("spanish-21").replace(decks=2), {}),
        ("hi-opt-2", "aces", TWO_DECKS, {"bets": "2:2x1"}),
        ("hi-opt-1", "aces", CLASSIC.replace(decks=1, reshuffle_at=14), {"seats": 2}),
        ("hi-opt-2", "aces", CLASSIC, {"leave_below": -2, "walk": 3}),
        ("hi-lo", None, TWO_DECKS, {"leave_below": -1, "walk": 0, "seats": 3}),
        ("hi-lo", None, TWO_DECKS, {"enter_at": 2, "leave_below": -2, "walk": 7}),
        ("red-7", None, TWO_DECKS, {"leave_below": -6, "walk": 4}),
    ],
)
def test_the_kernel_and_the_engine_agree_round_by_round(system, side_count, rules, more, vector_width):
    scenario = counter(rules, system, side_count, **more)
    left = replay(scenario, system, 700 // scenario.seats)
    assert (left > 0) == ("walk" in more)


def test_each_walk_takes_its_rounds_and_wins_nothing():
    scenario = counter(TWO_DECKS, "hi-lo", leave_below=-1, walk=5)
    shoes, (sums, _) = audited(scenario, 5_000), play_batch(scenario, 5_000)
    left = sum(sum(len(played.cards) for played in shoe) < scenario.cut for shoe in shoes[:-1])
    walked, won, _ = sums[[count < -1 for count, _ in scenario.situations]].sum(axis=0)
    assert (sums[:, 0].sum(), won) == (5_000, 0)
    assert 0 < 5 * left <= walked <= 5 * (left + 1)


def test_short_batches_walk_as_often_as_one_long_run_does():
    scenario = counter(CLASSIC, "hi-lo", leave_below=-1, walk=30)
    sums, _ = play_batch(scenario, 3_000_000)
    in_one_run = sums[1::2, 0].sum() / 3_000_000
    # Eight batches of 20 rounds a chunk. Begun at the top of a shoe, they would walk a fifth less.
    by_count = sum(play_chunk(scenario, 1, chunk, 160).by_count for chunk in range(500))
    assert by_count[:, 1, 0].sum() / by_count[..., 0].sum() == pytest.approx(in_one_run, abs=0.025)


@pytest.mark.slow
def test_a_function_at_a_real_table_walks_as_the_kernel_does():
    asked = {"seed": 1, "count": "hi-opt-2", "side_count": "aces", "leave_below": -2, "walk": 4}
    real = simulate(TWO_DECKS, 12_000, play=best_chart(TWO_DECKS).move, **asked)
    assert real.average_bet == pytest.approx(simulate(TWO_DECKS, 10**6, **asked).average_bet, abs=0.02)


@pytest.mark.parametrize("rules", [TWO_DECKS, CLASSIC.replace(decks=1)], ids=["two decks", "running dry"])
def test_each_cuts_sums_are_the_rounds_that_its_table_would_deal(rules):
    cuts = (rules.shoe_size // 2, 3 * rules.shoe_size // 4, rules.shoe_size - 4)
    scenario = counter(rules, "hi-lo", seats=2, cuts=cuts)
    sums, _ = play_batch(scenario, 4_000)
    for cut, found in zip(cuts, sums.cumsum(axis=0), strict=True):
        expected = np.zeros_like(found)
        for shoe in audited(scenario, 4_000):
            dealt = 0
            for played in shoe:
                if dealt >= cut:
                    break
                expected[played.situation] += 1, played.won, played.won**2
                dealt += len(played.cards)
                # A shoe that runs dry goes on, less the cards then on the table.
                dealt = len(played.cards) if dealt > rules.shoe_size else dealt
        assert np.array_equal(found, expected)


def test_the_count_outlasts_saving_and_a_shoe_that_runs_dry():
    rules = CLASSIC.replace(decks=1, reshuffle_at=0, stake=10**6)
    table, mind, seen = Table(rules, seed=3), ByHand(rules, "red-7"), set()
    for _ in range(300):
        view = table.view
        steps = mind.watch(table.play(best_chart(CLASSIC).move(view)) if view.moves else table.bet(1))
        seen |= {type(event) for event, _ in steps}
        table = Table.from_dict(table.to_dict())
        assert current_count(table.view, "red-7") == mind.for_a_play()
    assert events.Refilled in seen


def test_a_tabulated_function_may_go_by_red_sevens():
    def bet(view):
        return 5 if current_count(view, "red-7") >= 0 else 1

    own = simulate(TWO_DECKS, 10**5, seed=1, count="red-7", bet=bet, tabulate=True)
    assert own.ev == simulate(TWO_DECKS, 10**5, seed=1, count="red-7", bets="0:5").ev


@pytest.mark.parametrize("system", ["hi-opt-1", "hi-opt-2", "omega-2", "zen"])
def test_an_aces_weight_is_the_whole_number_that_best_follows_the_effects_of_removal(system):
    by_weight = {weight: correlations(CLASSIC, SYSTEMS[system], weight)[0] for weight in range(5)}
    assert max(by_weight, key=by_weight.get) == SYSTEMS[system].ace_weight
    assert by_weight[SYSTEMS[system].ace_weight] > by_weight[0] + 0.005


def test_a_side_count_that_changes_nothing_says_so():
    with pytest.warns(UserWarning, match="Hi-Lo already counts an ace as it does a ten"):
        assert simulate(CLASSIC, 100, side_count="aces").setup.side_count is None


@pytest.mark.slow
def test_red_7_is_as_published():
    assert SYSTEMS["red-7"].start(6) == -12
    insurance, *_ = generate_indices(CLASSIC, count="red-7").to_rows()
    assert (insurance["hand"], insurance["index"]) == ("insurance", pytest.approx(2, abs=1))
    red, hi_lo = (
        simulate(TWO_DECKS, 3 * 10**7, seed=1, count=count).kelly(8).score for count in ("red-7", "hi-lo")
    )
    assert 0.75 < red / hi_lo < 1.1


def test_the_swings_of_the_moves_are_those_of_the_rules():
    rules = CLASSIC.replace(surrender="late")
    swings = Swings(rules, best_chart(rules), Card("6"))
    sixteen, tens = (compile_rules(rules).class_of(Hand((Card("T"), Card(rank)))) for rank in "6T")
    assert [swings.mean_square(sixteen, move) for move in (Move.STAND, Move.SURRENDER)] == pytest.approx(
        [1, 0.25]
    )
    # A dealer who shows a six ends on 20 in 10.2% of rounds.
    assert swings.mean_square(tens, Move.STAND) == pytest.approx(1 - 0.102, abs=0.002)
    assert 2 * 0.9 < swings.mean_square(tens, Move.SPLIT) < 4 * 0.95


@pytest.mark.slow
def test_indices_that_allow_for_risk_double_later_and_surrender_sooner():
    rules = CLASSIC.replace(surrender="late")
    bold, wary = (
        {
            (row["hand"], row["up"], row["above"]): row["index"]
            for row in generate_indices(rules, risk_averse=wanted)
        }
        for wanted in (False, True)
    )
    moved = {play: wary[play] - bold[play] for play in bold if play in wary}
    assert moved["10", "T", "double"] >= 2
    assert moved["16", "T", "stand"] == moved["insurance", "A", "insure"] == 0
    assert min(step for play, step in moved.items() if play[2] == "double") == 0
    surrenders = [step for play, step in moved.items() if play[2] == "surrender"]
    assert min(surrenders) < 0 == max(surrenders)


@pytest.mark.slow
def test_a_play_left_out_costs_about_what_is_said():
    rules, asked = CLASSIC.replace(decks=1, reshuffle_at=16), {"seed": 1, "bets": "2:8", "indices": "best"}
    whole, lacking = (simulate(rules, 2 * 10**7, without=plays, **asked) for plays in ((), "insurance"))
    # Insuring changes no card, so the two runs have the same shoes, and their difference is nearly exact.
    assert lacking.left_out == {"insurance": pytest.approx(whole.ev - lacking.ev, rel=0.3)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(
            (text, ("pair T", None))
            for text in ("Splitting tens", "split 10s", "TT", "10-10", "pair T", "split T")
        ),
        ("T,T vs. 6", ("pair T", 6)),
        ("double down on soft 19 against a 6", ("soft 19", 6)),
        ("16 v ten", ("hard 16", 10)),
        ("insurance", ("None", None)),
    ],
)
def test_ways_to_name_a_play(text, expected):
    [omission] = read_omissions(text)
    assert (str(omission.row), omission.up) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"walk": 5}, "needs a count to leave below"),
        ({"walk": -1, "leave_below": -1}, "The walk"),
        ({"walk": 5, "leave_below": 1}, "must be 0 or less"),
        ({"walk": 5, "leave_below": -1, "count": "red-7"}, "must be -12 or less"),
        ({"side_count": "fives"}, "Unknown side count 'fives'"),
        ({"side_count": "aces", "bet": len}, "`bet` or `side_count`"),
        ({"without": "tipping"}, "'tipping' is not a play"),
        ({"indices": [{"hand": "16"}]}, "lacks 'up'"),
        ({"plan": 7}, "plan must be"),
    ],
)
def test_bad_input_names_its_cause(options, cause):
    with pytest.raises(UpcardError, match=cause):
        simulate(CLASSIC, 10, **options)
