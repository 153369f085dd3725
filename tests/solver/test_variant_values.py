"""The further keys against outside values, and against sums worked another way."""

import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from upcard import Card, Chart, Move, Rules, UpcardError, advise, best_chart, chart_ev, edge, odds
from upcard.rules.cards import DECK, parse_cards, rank_counts
from upcard.rules.side_bets import pay_tables
from upcard.solver.analysis import Analysis, explain
from upcard.solver.shoes import read_shoe
from upcard.solver.side_bets import side_bet_values
from upcard.strategy.rows import KINDS

from helpers import CLASSIC, FREE_BET, SPANISH, UPTIME, cases, flags, random_rules, stacked_table


@pytest.mark.parametrize("case", cases("table-exact"))
def test_reference_values(upcard, case):
    got = upcard.json("odds" if "hand" in case else "edge", *flags(case, "rules", "hand", "up"))
    for key in case.keys() & {"ev", "side_bets"}:
        assert got[key] == pytest.approx(case[key], abs=1e-8 if "within" in case else 1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_original_bets_only_is_worth_what_a_peek_is(seed):
    rules = random_rules(random.Random(seed), blackjack_takes="original")
    with_peek, without = (
        Analysis(rules.replace(peek=peek), read_shoe(rules, None)) for peek in (True, False)
    )
    assert without.best_value() == pytest.approx(with_peek.best_value(), abs=1e-14)


def test_a_hands_own_suits_count_towards_its_bonus():
    spades, hearts, mixed = (odds(SPANISH, hand, "5c").ev[Move.HIT] for hand in ("6s 7s", "6h 7h", "6h 7s"))
    # Six of the 285 unseen cards make it in suit, and pay 3:1 or 2:1 in place of 3:2.
    assert (spades - mixed, hearts - mixed) == pytest.approx((6 / 285 * 1.5, 6 / 285 * 0.5))
    assert odds(SPANISH, "7s 7s 7s", "K").ev == {"stand": pytest.approx(3)}


def test_side_bets_for_the_cards_left_are_the_mean_of_every_deal():
    cards = parse_cards("Qh Qh Qh Kh Ah As Js Qd 9s 2h")
    rules = Rules(side_bets="21+3,perfect-pairs,lucky-ladies", side_odds="21+3.trips:2.5")
    got = side_bet_values(rules, rank_counts(cards), [Counter(cards)[card] for card in DECK])
    for name, table in pay_tables(rules).items():
        nets = [
            table.settle(1, (first, second), up, {up.value, hole.value} == {1, 10}).net
            for first, second, up, hole in permutations(cards, 4)
        ]
        assert got[name] == pytest.approx(float(sum(nets) / len(nets)))


def test_each_rules_effect_is_about_as_published_and_they_add_up():
    rules = Rules(hit_soft_17=True, blackjack_pays="6:5", double_after_split=False, seats=2, settle="at_end")
    effects = explain(rules)
    # The Wizard of Odds' table of rule variations.
    published = {"hit_soft_17": -0.0022, "blackjack_pays": -0.0139, "double_after_split": -0.0014}
    assert {effect.key: effect.change for effect in effects} == pytest.approx(published, abs=4e-4)
    assert effects[2].words == "double after a split: no"
    assert sum(effect.change for effect in effects) == pytest.approx(edge(rules).ev - edge(CLASSIC).ev)


@pytest.mark.soak
@pytest.mark.parametrize(
    ("rules", "kind", "row", "up", "codes"),
    [
        # A small card more is worth a bonus or a Charlie, and a free 17 has nothing to lose.
        (SPANISH, "hard 5+ cards", "14", "5", ("S", "H")),
        (SPANISH, "hard 6+ cards", "17", "T", ("S", "H")),
        (Rules(charlie=5), "hard 4+ cards", "15", "4", ("S", "H")),
        (FREE_BET, "free hard", "17", "9", ("S", "H")),
        # A double on three cards is not free.
        (FREE_BET.replace(double_cards="any"), "hard 3+ cards", "9", "T", ("Dh", "H")),
        (FREE_BET, "free soft", "19", "6", ("S", "Ds")),
    ],
)
def test_a_chart_shows_where_the_cards_or_the_stake_change_the_move(rules, kind, row, up, codes):
    chart = best_chart(rules).to_dict()
    assert (chart["hard"][row][up], chart[kind][row][up]) == codes


@pytest.mark.soak
@pytest.mark.parametrize(
    "rules", [FREE_BET.replace(double_rescue=True), Rules(charlie=5, decks=2), SPANISH.replace(charlie=6)]
)
def test_no_single_cell_of_a_further_row_improves_the_best_chart(rules):
    analysis, chart = Analysis(rules, read_shoe(rules, None)), best_chart(rules)
    for up in (6, 10):
        opening, column = analysis.openings[up], analysis.column(chart, up)
        value = opening.chart_value(column)
        for row in (row for row in column if row.kind not in KINDS):
            for code in ("S", "Rs") if row.section.base == "doubled" else ("H", "S", "Dh", "Ds"):
                assert opening.chart_value(column | {row: code}) <= value + 1e-12, (row, up, code)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(6))
def test_a_chart_for_six_decks_is_within_three_hundredths_of_a_point_of_best_play(seed):
    fixed = {"free_bets": True, "double_cards": "any"} if seed % 2 else {}
    found = edge(random_rules(random.Random(seed), decks=6, **fixed))
    assert found.ev - found.basic_ev < 0.0003


def test_a_poor_double_is_rescued_against_a_strong_upcard_only():
    rescues = best_chart(SPANISH).to_dict()["doubled"]["16"]
    assert [up for up, code in rescues.items() if code == "Rs"] == ["8", "9", "T", "A"]


def test_an_ordinary_table_has_no_further_row():
    assert tuple(best_chart(Rules(surrender="early", double_cards="any")).to_dict()) == KINDS


@pytest.mark.parametrize("rules", [UPTIME, FREE_BET, SPANISH, Rules(surrender="early", charlie=5)])
def test_a_chart_comes_back_from_its_dict_and_from_its_own_moves(rules):
    chart = best_chart(rules)
    assert Chart.from_dict(chart.to_dict()) == chart
    assert chart_ev(rules, Chart.from_function(rules, chart.move)) == pytest.approx(chart_ev(rules, chart))


def test_playing_like_the_dealer_costs_what_is_published():
    chart = Chart.from_function(CLASSIC, lambda view: "hit" if view.hand.total < 17 else "stand")
    assert chart_ev(CLASSIC, chart) == pytest.approx(-0.0567, abs=2e-4)


def test_a_functions_error_comes_back_with_its_hand():
    with pytest.raises(ZeroDivisionError) as caught:
        Chart.from_function(CLASSIC, lambda view: 1 / 0)
    assert "against 2" in caught.value.__notes__[0]
    with pytest.raises(UpcardError, match="chose to split, which is not on offer"):
        Chart.from_function(CLASSIC, lambda view: "split")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hard": {}}, "row hard 4, column 2"),
        ({"heard": {}}, "Did you mean 'hard'"),
        ({"soft": {"9": {}}}, "no row '9' under soft"),
        ({"soft": {18: {3: "X"}}}, "Row soft 18: 'X' is not a code"),
        ({"soft": {18: {3: "P"}}}, "only a pair"),
        ({"doubled": {16: {"A": "Rs"}}}, "row doubled 16 or less, column 2"),
        ({"pairs": []}, "pairs must be a Mapping"),
    ],
)
def test_a_bad_dict_is_refused_by_its_place(change, cause):
    with pytest.raises(UpcardError, match=cause):
        Chart.from_dict(best_chart(CLASSIC).to_dict() | change)


def test_advice_takes_the_cards_on_show_out_once():
    table = stacked_table(UPTIME, "K 9 K 7")
    table.bet(10)
    assert advise(table.view).ev == pytest.approx(odds(UPTIME, "K 7", "K").ev)


def test_advice_answers_each_question_in_turn():
    rules = Rules(surrender="early")
    table = stacked_table(rules, "K A 6 5")
    with pytest.raises(UpcardError, match="Place a bet"):
        advise(table.view)
    table.bet(10)
    before_the_peek = odds(rules, "K 6", "A").ev
    assert advise(table.view).ev == pytest.approx({"surrender": -0.5, "decline": before_the_peek[Move.HIT]})
    table.play("decline")
    assert advise(table.view).ev == pytest.approx({"decline": 0, "insure": 1.5 * 95 / 309 - 0.5})
    table.play("decline")
    assert advise(table.view).ev == pytest.approx(odds(CLASSIC, "K 6", "A").ev)


def test_a_rescue_is_priced_in_opening_bets():
    table = stacked_table(SPANISH, "6 9 5 9 2")
    table.bet(10)
    table.play("double")
    standing = odds(SPANISH, "6 5 2", "9").ev[Move.STAND]
    assert advise(table.view).ev == pytest.approx({"stand": 2 * standing, "surrender": -1})


def test_shoes_and_cards_may_be_lists_dicts_and_arrays():
    counts = [4, 4, 4, 4, 2, 4, 4, 4, 4, 16]
    wanted = odds(UPTIME, "T 6", "T", "4,4,4,4,2,4,4,4,4,16").ev
    shoes = (np.array(counts), dict(zip("A23456789T", counts, strict=True)), dict(enumerate(counts, start=1)))
    for shoe in shoes:
        assert odds(UPTIME, [Card("T"), np.int64(6)], Card("T"), shoe).ev == wanted


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: odds("classic", "T 6", "T"), "rules must be a Rules"),
        (lambda: odds(CLASSIC, None, "T"), "not a card"),
        (lambda: odds(CLASSIC, "T 6", "T", 5), "as text, a list or a dict"),
        (lambda: odds(CLASSIC, "T 6", "T", {"X": 1}), "not a card"),
        (lambda: odds(SPANISH, "K 6", "T"), "has no 10s"),
        (lambda: odds(Rules(charlie=5), "2 2 2 2 2 2", "T"), "stops at 5"),
        (lambda: edge(SPANISH, [24] * 13), "A spanish deck has none"),
        (lambda: edge(None), "rules must be a Rules"),
        (lambda: best_chart({}), "rules must be a Rules"),
        (lambda: chart_ev(CLASSIC, {}), "chart must be a Chart"),
        (lambda: advise(None), "view must be a TableView"),
    ],
)
def test_misuse_is_named(misuse, cause):
    with pytest.raises(UpcardError, match=cause):
        misuse()
