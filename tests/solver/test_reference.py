import math
import random

import pytest

import upcard as library
from upcard import Rules, best_chart, chart_ev, edge, odds, removal_effects
from upcard.errors import IllegalError
from upcard.rules.cards import rank_counts
from upcard.rules.deck import deck_of
from upcard.strategy.chart import Chart
from upcard.strategy.codes import CODES
from upcard.strategy.rows import CELLS

from helpers import CLASSIC, UPTIME, VIDEOCART, cases, flags, random_rules


@pytest.mark.parametrize("case", cases("exact"))
def test_reference_values(upcard, case):
    if "hand" in case:
        got = upcard.json("odds", *flags(case, "rules", "shoe", "hand", "up"))
        assert sum(got["dealer"].values()) == pytest.approx(1)
    else:
        got = upcard.json("edge", *flags(case, "rules"))
        assert got["ev"] >= got["basic_ev"] >= case.get("basic_ev_about", -1) - 1e-12
    assert got["ev"] == pytest.approx(case["ev"], abs=1e-12)
    assert got["exact"]


@pytest.mark.soak
@pytest.mark.parametrize("rules", [UPTIME, VIDEOCART, Rules(decks=2, surrender="late", peek=False)])
def test_no_single_cell_improves_the_best_chart(rules):
    from upcard.solver.analysis import Analysis
    from upcard.solver.shoes import read_shoe

    chart = best_chart(rules)
    for up, opening in Analysis(rules, read_shoe(rules, None)).openings.items():
        column = {cell.row: chart[cell] for cell in CELLS if cell.up == up}
        value = opening.chart_value(column)
        for row in column:
            for code in CODES if row.kind == "pairs" else ("H", "S", "Dh", "Ds", "Rh", "Rs"):
                assert opening.chart_value(column | {row: code}) <= value + 1e-12


def test_a_pair_has_its_own_code():
    chart = best_chart(Rules(decks=1)).to_dict()
    assert (chart["pairs"]["7"]["T"], chart["hard"]["14"]["T"]) == ("S", "H")


def test_always_standing_is_much_worse_than_the_chart():
    assert chart_ev(CLASSIC, Chart(("S",) * len(CELLS))) == pytest.approx(-0.16, abs=0.005)


def test_insurance_is_a_bet_on_the_tens_left():
    assert odds(UPTIME, "5 5", "A").insurance == pytest.approx((3 * 16 / 49 - 1) / 2)
    assert odds(VIDEOCART, "5 5", "A").insurance is None


def test_a_hand_of_21_can_only_stand():
    assert odds(CLASSIC, "A K", "A").ev == {"stand": pytest.approx(1.5)}
    assert odds(VIDEOCART, "A K", "A").ev == {"stand": pytest.approx(1.5 * 34 / 49)}
    assert list(odds(CLASSIC, "7 7 7", "2").ev) == ["stand"]


def test_ten_counts_spread_the_tens_evenly_and_thirteen_tell_them_apart():
    rules, small = UPTIME.replace(max_hands=4), [4] * 9
    even = odds(rules, "K K", "6", [*small, 8]).ev["split"]
    assert even == odds(rules, "K K", "6", [*small, 2, 2, 2, 2]).ev["split"]
    assert even != odds(rules, "K K", "6", [*small, 2, 1, 1, 4]).ev["split"]


def test_an_effect_of_removal_is_the_change_in_the_edge():
    effects = removal_effects(VIDEOCART)
    assert effects["5"] == pytest.approx(
        edge(VIDEOCART, [4, 4, 4, 4, 3, 4, 4, 4, 4, 16]).ev - edge(VIDEOCART).ev
    )
    assert effects["A"] < 0 < effects["5"] == max(effects.values())


@pytest.mark.slow
def test_the_thinnest_shoes_get_a_sane_answer():
    chance, inexact = random.Random(1), 0
    for _ in range(300):
        rules = random_rules(chance)
        cards = chance.sample(deck_of(rules), chance.randint(4, 14))
        pair = next((card for card in cards[2:] if card.rank == cards[0].rank), cards[2])
        try:
            found = odds(rules, f"{cards[0]} {pair}", str(cards[1]), rank_counts(cards))
        except IllegalError as error:
            refusal = str(error)
            assert "gives the dealer blackjack" in refusal
            continue
        inexact += not found.exact
        assert all(math.isfinite(value) and abs(value) <= 8 for value in found.ev.values())
        assert sum(found.dealer.values()) == pytest.approx(1)
    assert inexact > 30
    thin = edge(CLASSIC, "0,0,0,0,0,0,0,0,0,4")
    assert (thin.exact, math.isfinite(thin.ev + thin.basic_ev)) == (False, True)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--hand", "T T T"], "bust"),
        (["--hand", "T"], "two cards or more"),
        (["--up", "T 9"], "one card"),
        (["--hand", "A A A A A", "--rules", "uptime"], "need 5 of rank A"),
        (["--hand", "Qh Qh", "--rules", "uptime"], "another Q♥"),
        (["--shoe", "1,2,3"], "ten counts"),
        (["--shoe", "4,4,4,4,4,4,4,4,-4,16"], "'-4' is not a count"),
        (["--shoe", "4,4,4,4,4,0,4,4,4,16"], "need 1 of rank 6"),
        (["--shoe", "4,4,4,4,4,4,4,4,4,1"], "need 2 ten-cards"),
        (["--shoe", "25,4,4,4,4,4,4,4,4,16"], "only 24"),
        (["--shoe", "0,0,0,0,0,1,0,0,0,2"], "no card left"),
        (["--up", "A", "--shoe", "1,0,0,0,0,1,0,0,0,9"], "gives the dealer blackjack"),
    ],
)
def test_impossible_hands_and_shoes(upcard, args, cause):
    assert cause in upcard.refusal("odds", "--hand", "T 6", "--up", "T", *args)


def test_people_see_moves_dealer_insurance_and_tables_side_by_side(upcard):
    assert all(
        word in upcard.text("odds", "--hand", "8 8", "--up", "A") for word in ("best", "bust", "decline")
    )
    compared = upcard.text("edge", "--rules", "uptime", "--rules", "videocart", "--removal")
    assert all(word in compared for word in ("+0.0198%", "-0.6162%", "Removing one card"))


def test_every_public_name_exists():
    assert all(hasattr(library, name) for name in library.__all__)
