"""`simulate` with a program's own functions, and with Python's habits."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from statistics import mean, pstdev

import numpy as np
import pytest

from upcard import IllegalError, Move, Rules, Table, UpcardError, best_chart, chart_ev, simulate
from upcard.rules.compiled import compile_rules
from upcard.rules.deck import shoe_of
from upcard.rules.hand import Question
from upcard.sim.refining import refine
from upcard.strategy.count_keeping import current_count

from helpers import CLASSIC, UPTIME


def timeless(found):
    return replace(found, rounds_per_second=0)


def as_the_dealer(view):
    if Move.DECLINE in view.moves:
        return Move.DECLINE
    return "hit" if view.hand.total < 17 and Move.HIT in view.moves else "stand"


def martingale(view):
    return min(2 * view.seat.last_bet, 64) if view.seat.net < 0 else 1


def test_functions_get_the_statistics_of_a_table_played_by_hand():
    table, nets, bets = Table(CLASSIC.replace(stake=10**6), seed=4), [], []
    for _ in range(1500):
        bets.append(martingale(table.view))
        table.bet(bets[-1])
        while table.view.moves:
            table.play(as_the_dealer(table.view))
        nets.append(float(table.view.seats[0].net))
    found = simulate(CLASSIC, 1500, seed=4, play=as_the_dealer, bet=martingale)
    assert (found.rounds, max(bets)) == (1500, 64)
    assert (found.ev, found.sd, found.average_bet) == pytest.approx((mean(nets), pstdev(nets), mean(bets)))
    assert 0.3 < found.se / (found.sd / 1500**0.5) < 1.5


def test_either_function_can_be_left_out():
    by_chart = simulate(UPTIME, 1000, seed=1, seats=3, play=best_chart(UPTIME).move)
    tripled = simulate(UPTIME, 1000, seed=1, seats=3, bet=lambda view: np.int64(3))
    assert (tripled.ev, tripled.sd, tripled.se) == pytest.approx(
        (3 * by_chart.ev, 3 * by_chart.sd, 3 * by_chart.se)
    )


def test_a_bet_function_and_a_ramp_agree_on_the_engine_sitting_out_too():
    def backing_off(view):
        return 0 if current_count(view) < 0 else 4 if current_count(view) >= 2 else 1

    common = {"rules": UPTIME, "rounds": 1000, "seed": 2, "count": "hi-lo", "play": as_the_dealer}
    by_function, by_ramp = simulate(**common, bet=backing_off), simulate(**common, bets="-50:0,0:1,2:4")
    assert (by_function.ev, by_function.by_count) == (by_ramp.ev, by_ramp.by_count)
    assert by_function.to_dict()["setup"]["bets"] is None


@pytest.mark.soak
@pytest.mark.parametrize("rules", [CLASSIC.replace(surrender="early"), Rules.preset("spanish-21")])
def test_a_tabulated_chart_plays_the_very_rounds_of_the_chart(rules):
    own = simulate(rules, 10**6, seed=1, play=best_chart(rules).move, tabulate=True)
    assert timeless(own) == timeless(simulate(rules, 10**6, seed=1))


@pytest.mark.slow
def test_tabulated_functions_of_the_count_equal_indices_and_a_ramp(tmp_path):
    chart = best_chart(UPTIME)

    def play(view):
        if view.question is Question.INSURANCE:
            return "insure" if current_count(view) >= 3 else "decline"
        if (view.hand.total, view.hand.is_soft, view.upcard.value) == (15, False, 10):
            return "stand" if current_count(view) >= 4 else "hit"
        return chart.move(view)

    (tmp_path / "two.csv").write_text("insurance,A,3,insure\n15,T,4,stand")
    own = simulate(
        UPTIME, 10**6, seed=1, play=play, bet=lambda v: 1 + 7 * (current_count(v) >= 2), tabulate=True
    )
    listed = simulate(UPTIME, 10**6, seed=1, indices=tmp_path / "two.csv", bets="2:8")
    assert (own.ev, own.by_count, own.setup.bets) == (listed.ev, listed.by_count, "2:8")


@pytest.mark.slow
def test_a_tabulated_function_may_go_by_the_very_cards_and_cross_to_another_process():
    class Pickling(ThreadPoolExecutor):
        def submit(self, job, *args):
            return super().submit(job, *pickle.loads(pickle.dumps(args)))

    def fearing_fives(view):
        holds_a_five = any(card.value == 5 for card in view.hand.cards)
        return "stand" if holds_a_five and Move.STAND in view.moves else best_chart(CLASSIC).move(view)

    with Pickling(1) as executor:
        fast = simulate(CLASSIC, 10**6, seed=1, play=fearing_fives, tabulate=True, executor=executor)
    slow = simulate(CLASSIC, 20_000, seed=1, play=fearing_fives)
    assert fast.ev == pytest.approx(slow.ev, abs=3 * slow.se)
    assert fast.ev < chart_ev(CLASSIC, best_chart(CLASSIC)) - 0.02


@pytest.mark.slow
@pytest.mark.parametrize("rules", [UPTIME, Rules(deck="spanish")])
def test_a_function_need_only_cope_with_cards_that_its_table_deals(rules):
    shoe = Counter(card.rank for card in shoe_of(rules))

    def strict(view):
        assert Counter(card.rank for card in (*view.hand.cards, view.upcard)) <= shoe
        return as_the_dealer(view)

    own = simulate(rules, 10**5, seed=1, play=strict, tabulate=True)
    assert own.ev == simulate(rules, 10**5, seed=1, play=as_the_dealer, tabulate=True).ev


def test_classes_are_parted_no_further_than_a_function_needs():
    plain = compile_rules(CLASSIC)

    def is_ten_two(_, hand):
        return not hand.from_split and sorted(card.value for card in hand.cards) == [2, 10]

    assert len(refine(plain, lambda *_: 0).hands) == len(plain.hands)
    assert len(refine(plain, is_ten_two).hands) == len(plain.hands) + 1


@pytest.mark.parametrize(
    "functions",
    [
        {"bet": martingale},
        {"bet": lambda view: 1 + (current_count(view, "zen") > 2)},
        {"play": lambda view: as_the_dealer(view) if current_count(view) < 1 else view.moves[1]},
    ],
)
def test_a_function_that_goes_by_more_is_not_tabulated_in_silence(functions):
    with pytest.raises(IllegalError, match="Leave out `tabulate`"):
        simulate(CLASSIC, 10, tabulate=True, **functions)


@pytest.mark.parametrize("tabulate", [False, True])
def test_an_error_comes_back_with_the_hand_that_caused_it(tabulate):
    asked = []

    def careless(view):
        asked.append(view)
        return 1 / (view.hand.total - 13) and as_the_dealer(view)

    with pytest.raises(ZeroDivisionError) as caught:
        simulate(CLASSIC, 1000, seed=1, play=careless, tabulate=tabulate)
    cards = " ".join(map(str, asked[-1].hand.cards))
    assert f"{cards} against {asked[-1].upcard}" in caught.value.__notes__[0]
    with pytest.raises(IllegalError, match=r"split, which is not on offer.* against "):
        simulate(CLASSIC, 1000, seed=1, play=lambda view: "split", tabulate=tabulate)


def test_ramps_tags_and_numbers_in_pythons_own_forms():
    usual = timeless(simulate(CLASSIC, 10**5, seed=1, seats=2, bets="1:2,3:8", sit_out_below=-2))
    hi_lo = {"A": -1, "K": -1, 10: -1} | dict.fromkeys(range(2, 7), 1)
    tags = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1]
    for count, bets in [
        (hi_lo, {3: 8, 1: 2}),
        (tags, [(1, 2), (3, 8)]),
        (np.array(tags), np.array([[1, 2], [3, 8]])),
    ]:
        numbers = {
            "seed": np.int8(1),
            "seats": np.int64(2),
            "jobs": np.uint8(1),
            "sit_out_below": np.int64(-2),
        }
        found = simulate(CLASSIC, np.int64(10**5), count=count, bets=bets, **numbers)
        assert replace(timeless(found), setup=usual.setup) == usual
        assert type(found.seed) is int


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"rules": "classic"}, "rules must be a Rules"),
        ({"rounds": "1000"}, "Rounds must"),
        ({"rounds": 1.5}, "Rounds must"),
        ({"rounds": True}, "Rounds must"),
        ({"rounds": float("inf")}, "Rounds must"),
        ({"precision": "fine"}, "precision"),
        ({"seed": "one"}, "seed"),
        ({"seats": 1.5}, "seats"),
        ({"jobs": "all"}, "Jobs"),
        ({"fresh_shoe": "no"}, "fresh_shoe"),
        ({"chart": {}}, "chart must be a Chart"),
        ({"count": 5}, "not a counting system"),
        ({"count": [1] * 9}, "ten tags"),
        ({"count": {"Z": 1}}, "not a card"),
        ({"count": {"T": -1, "K": -2}}, "two tags"),
        ({"count": {"5": None}}, "tag for 5"),
        ({"bets": [1, 2, 4]}, "not a bet ramp"),
        ({"bets": martingale}, "not a bet ramp"),
        ({"bets": {1.5: 2}}, "A count in the bet ramp"),
        ({"bets": {1: -2}}, "The bet at count 1"),
        ({"indices": [18]}, "Indices are a name"),
        ({"start_count": "0"}, "starting count"),
        ({"sit_out_below": 0.5}, "sit out below"),
        ({"rounding": None}, "rounding"),
        ({"executor": 4}, "executor"),
        ({"progress": True}, "progress must be a function"),
        ({"play": "hit"}, "play must be a function"),
        ({"bet": {1: 2}}, "use `bets`"),
        ({"bet": lambda view: 1.5}, "whole number"),
        ({"bet": lambda view: None}, "whole number"),
        ({"bet": martingale, "bets": "1:2"}, "not both"),
        ({"play": as_the_dealer, "indices": "fab-4"}, "not both"),
        ({"play": lambda view: None}, "Unknown move"),
    ],
)
def test_wrong_types_and_values_are_named(wrong, cause):
    with pytest.raises(UpcardError, match=cause):
        simulate(**{"rules": CLASSIC, "rounds": 10} | wrong)


@pytest.mark.parametrize("wrong", [-5, float("nan"), float("inf"), "100", None])
def test_a_bankroll_or_spread_that_makes_no_sense_is_refused(wrong):
    found = simulate(CLASSIC, 10, count="hi-lo")
    for method in (found.risk_of_ruin, found.kelly):
        with pytest.raises(IllegalError):
            method(wrong)


def test_with_nobody_to_tell_a_note_is_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="fab-4 does nothing") as caught:
        simulate(CLASSIC, 10, indices="fab-4")
    assert caught[0].filename == __file__


def test_a_result_shows_itself_briefly_in_a_notebook_and_as_rows():
    found = simulate(replace(CLASSIC, title="<Ours>"), 10**7, seed=1, bets="2:4")
    assert repr(found).startswith("<Simulation of <Ours>: 10,000,000 rounds, ev +0.00")
    assert len(repr(found)) < 80
    page = found._repr_html_()
    assert all(words in page for words in ("&lt;Ours&gt;", "Risk of ruin", "cut at 78", found.kelly().ramp))
    rows = found.to_rows()
    assert list(rows[0]) == ["count", "frequency", "units", "edge", "sd", "hands", "played"]
    assert sum(row["frequency"] * row["units"] * row["edge"] for row in rows) == pytest.approx(found.ev)
    [whole] = simulate(CLASSIC, 100).to_rows()
    assert whole.keys() == rows[0].keys()
