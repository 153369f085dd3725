"""Several hands, back-counting, and saved plans."""

import json
import math
import random

import pytest

from upcard import IllegalError, UpcardError, best_chart, simulate
from upcard.formats.index_file import read_indices
from upcard.formats.plan_export import plan_toml
from upcard.sim.on_the_engine import rounds_played
from upcard.sim.scenario import Scenario
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.ramp import read_ramp
from upcard.strategy.strategy import Strategy

from helpers import CLASSIC

TWO_DECKS = CLASSIC.replace(decks=2)


def test_the_variance_of_a_hand_and_the_covariance_of_two_are_as_published():
    # The Wizard of Odds, blackjack appendix 4: six decks, hit soft 17, double after split.
    rules = CLASSIC.replace(hit_soft_17=True)
    one, two, three = (simulate(rules, 5 * 10**6, seed=1, bets={-50: (hands, 1)}) for hands in (1, 2, 3))
    assert one.sd**2 == pytest.approx(1.346, abs=0.005)
    assert two.sd**2 / 2 - one.sd**2 == pytest.approx(0.499, abs=0.01)
    assert (three.sd**2 / 3 - one.sd**2) / 2 == pytest.approx(0.499, abs=0.01)
    assert three.average_bet == pytest.approx(3)


def test_the_rows_by_count_add_up_to_the_result():
    found = simulate(TWO_DECKS, 10**6, seed=1, bets="1:2,3:2x6,6:3x5", enter_at=2, leave_below=0, seats=2)
    rows = [row for row in found.by_count if row.played]
    assert {row.count: (row.hands, row.units) for row in rows if row.count in (2, 3, 6)} == {
        2: (1, 2),
        3: (2, 12),
        6: (3, 15),
    }
    squares = sum(row.frequency * row.units**2 / row.played * (row.sd**2 + row.edge**2) for row in rows)
    assert sum(row.frequency * row.units * row.edge for row in rows) == pytest.approx(found.ev)
    assert math.sqrt(squares - found.ev**2) == pytest.approx(found.sd)


def test_a_back_counter_plays_as_often_as_a_count_kept_by_hand_says():
    chance, tags = random.Random(1), [1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1, -1] * 8
    rounds = played = 0
    for _ in range(6_000):
        chance.shuffle(tags)
        dealt, is_in = 0, False
        while (left := len(tags) - dealt) > 26:
            is_in = sum(tags[:dealt]) * 52 // left >= (-1 if is_in else 3)
            # A round of one hand takes about 5.4 cards.
            rounds, played, dealt = (
                rounds + 1,
                played + is_in,
                dealt + chance.choice([4, 4, 5, 5, 5, 6, 7, 7]),
            )
    found = simulate(TWO_DECKS, 10**6, seed=1, enter_at=3, leave_below=-1)
    assert found.average_bet == pytest.approx(played / rounds, abs=0.015)
    shares = {row.count: row.played for row in found.by_count}
    assert shares[-2] == 0 < shares[-1] < shares[2] < shares[3] == 1


def test_entering_and_leaving_at_one_count_is_sitting_out_below_it():
    watching, sitting = (
        simulate(TWO_DECKS, 10**5, seed=1, bets="2:2x3", **{how: 1}) for how in ("enter_at", "sit_out_below")
    )
    assert (watching.ev, watching.by_count) == (sitting.ev, sitting.by_count)


def test_a_function_at_a_real_table_gets_the_ramps_hands_and_watches_each_new_shoe():
    chart = best_chart(TWO_DECKS)
    strategy = Strategy(chart, CountKeeping(SYSTEMS["hi-lo"]), ramp=read_ramp("3:2x5"))
    rounds = rounds_played(Scenario(TWO_DECKS, strategy, 2, enter_at=2, leave_below=-50), chart.move, None, 1)
    bets = {
        (count >= 2, count >= 3, units, hands)
        for (count, units, hands, _), _ in zip(rounds, range(400), strict=False)
    }
    assert bets == {(False, False, 0, 1), (False, False, 1, 1), (True, False, 1, 1), (True, True, 5, 2)}


def test_the_advised_ramp_keeps_its_hands_and_gives_the_figures_printed():
    asked = {
        "rules": TWO_DECKS,
        "rounds": 3 * 10**6,
        "seed": 1,
        "enter_at": 2,
        "leave_below": 0,
        "tell": print,
    }
    kelly = simulate(**asked, bets="3:2x1").kelly()
    again = simulate(**asked, bets=kelly.ramp)
    assert [read_ramp(kelly.ramp).hands(count) for count in (2, 3, 20)] == [1, 2, 2]
    assert (again.win_rate, again.score) == pytest.approx((kelly.win_rate, kelly.score))


@pytest.mark.parametrize(
    "spec", ["1:2, 3: 2 X 6", "1:1x2 3:2\N{MULTIPLICATION SIGN}6", {1: 2, 3: "2x6"}, [(1, 2), (3, (2, 6))]]
)
def test_ways_to_write_two_hands(spec):
    assert str(read_ramp(spec)) == "1:2,3:2x6"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bets": "1:2,3:6x2"}, "Step 2 .* 6 hands"),
        ({"bets": "3:0x2"}, "Step 1 .* 0 hands"),
        ({"bets": "3:2x"}, "Step 1"),
        ({"bets": {3: (4, 2)}}, "number of hands at count 3"),
        ({"bets": "3:3x2", "seats": 6}, "3 hands do not fit beside 5"),
        ({"leave_below": 0}, "needs a count to enter at"),
        ({"enter_at": 1, "leave_below": 2}, "count to leave below"),
        ({"enter_at": 1.5}, "count to enter at"),
    ],
)
def test_bad_hands_and_entries_are_named(options, cause):
    with pytest.raises(UpcardError, match=cause):
        simulate(CLASSIC, 10, **options)


def test_a_table_of_two_seats_has_no_room_for_three_hands():
    with pytest.raises(IllegalError, match="table of 2 seats"):
        simulate(CLASSIC.replace(seats=2), 10, bets="1:3x1")


def test_an_entry_that_is_never_reached_says_so():
    with pytest.warns(UserWarning, match="never reached 40, so every round was watched"):
        assert simulate(CLASSIC, 1_000, seed=1, enter_at=40).average_bet == 0


def test_a_plan_plays_as_its_options_would_and_overrides_them(upcard, tmp_path):
    rules, path = TWO_DECKS.replace(min_bet=25), tmp_path / "plan.toml"
    plan = Plan(
        rules=rules,
        counting=CountKeeping(SYSTEMS["hi-lo"], 0, "truncate", "half"),
        steps=(BetStep(-50, 250), BetStep(3, 375, 2)),
        bankroll=20_000,
        indices=read_indices(["illustrious-18"])[:3],
        enter_at=2,
        leave_below=1,
        seats=3,
    )
    path.write_text(plan_toml(plan))
    (tmp_path / "plays.txt").write_text("insurance A 3 insure\n16 T 0 stand\n15 T 4 stand\n")
    expected = simulate(
        rules,
        10**5,
        seed=1,
        seats=3,
        bets="-50:10,3:2x15",
        indices=tmp_path / "plays.txt",
        rounding="truncate",
        deck_estimate="half",
        enter_at=2,
        leave_below=1,
        tell=lambda _: None,
    )
    run = ("sim", "--plan", path, "--rounds=1e5", "--seed=1")
    _, printed, notes = upcard.call(*run, "--json")
    found = json.loads(printed)
    assert (found["ev"], found["sd"], found["bankroll"], notes) == (expected.ev, expected.sd, 800, "")

    _, printed, notes = upcard.call(*run, "--seats=2", "--count=ko", "--rules=uptime")
    assert "The plan overrides --seats, --count, --rules" in notes
    assert f"makes {expected.ev * 25 * 100:+,.2f}" in " ".join(printed.split())
