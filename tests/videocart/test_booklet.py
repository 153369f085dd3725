"""One test for each of lines 12 to 33 of the Videocart's rules in docs/rules.md."""

from dataclasses import replace
from decimal import Decimal

import pytest

from upcard.engine.table import restore, snapshot
from upcard.rules.cards import parse_cards
from upcard.videocart.console import Console
from upcard.videocart.model import BUZZ, INPUTS
from upcard.videocart.picture import GLYPHS

from helpers import ranks

BETTING = "1 L.pull"
DEAL = f"{BETTING} L.push R.push"
STAY = "L.pull R.pull"
BOTH_WIN = "T 9 7 9 9 K"
BOTH_LOSE = "2 3 K 4 5 Q"


def press(console, script):
    for name in script.split():
        console.reel.tick(0)
        console.press(name)
        console.reel.skip()
    return console.scene()


def after(script, cards=""):
    return press(Console(1, parse_cards(cards)), script)


def betting_with(left, right, cards=""):
    console = Console(1)
    press(console, BETTING)
    state = snapshot(console.table)
    players = [
        replace(p, bankroll=Decimal(chips)) for p, chips in zip(state.players, (left, right), strict=True)
    ]
    console.table = restore(replace(state, players=tuple(players)))
    console.table._shoe.stacked.extend(parse_cards(cards))
    return console


def each(scene, field):
    return [getattr(side, field) for side in scene.sides]


def shows(console, text, x, y):
    rows = console.reel.picture().rows
    return all(
        tuple("".join(".#"[pixel] for pixel in row[x + 6 * i : x + 6 * i + 5]) for row in rows[y : y + 5])
        == GLYPHS[letter]
        for i, letter in enumerate(text)
    )


@pytest.mark.parametrize("script", ["", "1", "1 2", BETTING, DEAL, f"{DEAL} {STAY}"])
def test_12_reset_shows_g_and_starts_afresh(script):
    assert after(f"{script} reset", BOTH_WIN) == after("")
    assert after("").prompt == "G?"


def test_13_button_1_starts_for_two_at_the_cut():
    assert (after("1").prompt, each(after("1"), "playing")) == ("CUT?", [True, True])


def test_14_either_controller_cuts_seated_or_not():
    assert {after(f"1 2 1 {side}.pull").prompt for side in "LR"} == {"BET?"}


def test_15_a_twist_right_changes_the_units():
    assert each(after(f"{BETTING} R.cw R.cw"), "bet") == [1, 3]


def test_16_a_twist_left_changes_the_tens():
    assert each(after(f"{BETTING} L.ccw L.ccw"), "bet") == [21, 1]


def test_17_a_push_places_the_bet():
    assert each(after(f"{BETTING} R.push"), "placed") == [False, True]


def test_18_push_hits_and_pull_stays():
    scene = after(f"{DEAL} L.push L.pull", "2 9 7 3 9 K 4")
    assert (ranks(scene.hands[0]), scene.asked) == ("2 3 4", (1,))


@pytest.mark.parametrize("twist", ["L.cw", "L.ccw"])
def test_19_either_twist_doubles_with_two_cards_only(twist):
    assert after(f"{DEAL} {twist} R.pull", "6 9 7 5 9 K 9").totals[0] == 502
    assert after(f"{DEAL} L.push {twist}", "2 9 7 3 9 K 4") == after(f"{DEAL} L.push", "2 9 7 3 9 K 4")


def test_20_mode_works_at_the_cut_and_the_bet_only():
    assert [after(f"{script} 2", BOTH_WIN).prompt for script in ("", "1", BETTING, DEAL)] == [
        "G?",
        "M?",
        "M?",
        "HIT?",
    ]


@pytest.mark.parametrize(("button", "playing"), [(1, [True, False]), (2, [True, True]), (3, [False, True])])
def test_21_mode_seats_players_and_reshuffles(button, playing):
    scene = after(f"{DEAL} {STAY} 2 {button}", BOTH_WIN)
    assert (scene.prompt, scene.cards_left, each(scene, "playing")) == ("CUT?", 52, playing)


def test_22_the_forced_reshuffle_changes_no_total_or_bet():
    scene = after(f"{BETTING} L.ccw L.push R.push {STAY} 2 2 L.pull", BOTH_WIN)
    assert (scene.totals, each(scene, "bet")) == ((511, 501), [11, 1])


def test_23_the_broke_are_out_until_seated_again_with_0100():
    console = betting_with(1, 50, f"{BOTH_LOSE} T 7 9 K")
    assert each(press(console, f"L.push R.push {STAY}"), "playing") == [False, True]
    assert press(console, "R.push R.pull").totals == (0, 50)
    assert press(console, "2 2").totals == (100, 50)
    assert shows(console, "0100", 8, 52)


def test_24_marks_and_results():
    scene = after(f"{DEAL} R.push", "A T 5 K 6 4 Q")
    assert (each(scene, "mark"), each(scene, "result")) == (["+", "B"], ["W", "L"])
    scene = after(f"{DEAL} L.cw R.pull", "6 T 7 5 7 K 9")
    assert (each(scene, "mark"), each(scene, "result")) == (["X", "---"], ["W", "T"])


def test_25_old_cards_stay_until_the_betting_is_over():
    cards = f"{BOTH_WIN} {BOTH_LOSE}"
    assert ranks(after(f"{DEAL} {STAY} L.push", cards).hands[0]) == "T 9"
    assert ranks(after(f"{DEAL} {STAY} L.push R.push", cards).hands[0]) == "2 4"


def test_26_0500_each_bets_to_99_and_one_card_for_a_double():
    scene = after(f"{BETTING} {'L.cw ' * 8} {'L.ccw ' * 9} L.push R.push L.cw R.pull", f"{BOTH_LOSE} 2")
    assert (ranks(scene.hands[0]), scene.totals) == ("2 4 2", (500 - 198, 499))


def test_27_a_dealers_blackjack_takes_a_double_whole():
    assert after(f"{DEAL} L.cw R.pull", "6 9 A 5 9 K T").totals == (498, 499)


def test_28_the_order_of_cards_and_play_and_what_21_and_a_busted_double_show():
    scene = after(DEAL, "2 3 4 5 6 7")
    assert ([*map(ranks, scene.hands), ranks(scene.dealer)], scene.asked) == (["2 5", "3 6", "4 ?"], (0,))
    assert after(BETTING).asked == (0, 1)
    assert each(after(f"{DEAL} L.push R.cw", "T T 7 5 5 K 6 Q"), "mark") == ["---", "B"]


def test_29_digits_wrap_without_carry_and_a_placed_bet_is_fixed():
    assert each(after(f"{BETTING} {'L.cw ' * 9} {'R.ccw ' * 10}"), "bet") == [0, 1]
    assert each(after(f"{BETTING} L.cw L.push L.cw L.ccw R.push {STAY}", BOTH_WIN), "bet") == [2, 1]


@pytest.mark.parametrize("script", [f"{'L.cw ' * 9} L.push", "L.ccw L.push", "L.cw L.push R.push L.cw"])
def test_30_00_and_what_cannot_be_covered_get_the_buzz(script):
    console = betting_with(3, 50, BOTH_LOSE)
    *first, last = script.split()
    assert press(console, " ".join(first)) == press(console, last)
    assert console.reel.tick(0)[-1] == BUZZ


def test_31_half_chips_and_totals_past_9999_are_shown():
    console = betting_with(9999, "1.5", "A 2 K K 3 Q")
    scene = press(console, "L.push R.push R.pull")
    assert (scene.totals, each(scene, "playing")) == ((10000.5, 0.5), [True, False])
    assert shows(console, "10000½", 8, 52)


def test_32_money_waits_and_placed_bets_last_through_mode():
    assert after(f"{DEAL} {STAY} 2 3 2 2", BOTH_WIN).totals == (501, 501)
    assert press(betting_with(1, 1, BOTH_LOSE), f"L.push R.push {STAY}").prompt == "M?"
    assert each(after(f"{BETTING} L.push 2 3 2 2"), "placed") == [False, False]
    assert after(f"{BETTING} L.push 2 1 R.pull", BOTH_LOSE).prompt == "HIT?"


@pytest.mark.parametrize(
    ("script", "meaningful"),
    [
        ("", "1"),
        ("1", "2 L.pull R.pull"),
        ("1 2", "1 2 3"),
        ("1 2 1 L.pull", "2 L.push L.cw L.ccw"),
        (DEAL, "L.push L.pull L.cw L.ccw"),
    ],
)
def test_33_other_inputs_do_nothing(script, meaningful):
    before = after(script, BOTH_LOSE)
    changing = {name for name in INPUTS[1:] if after(f"{script} {name}", BOTH_LOSE) != before}
    assert changing == set(meaningful.split())


def test_33_old_cards_on_show_after_a_shuffle_are_only_a_picture():
    assert ranks(after(f"{DEAL} {STAY} 2 2 L.pull L.push R.push", "9 9 7 9 9 K " * 2).hands[0]) == "9 9"
