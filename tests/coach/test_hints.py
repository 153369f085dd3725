import dataclasses
import random

import pytest
from hypothesis import given, settings, strategies as st

from upcard import Move, Rules, Table, edge, odds
from upcard.coach import jobs as coach_jobs
from upcard.coach.advice import hint_for, side_bet_hint
from upcard.coach.model import Standard
from upcard.coach.session import Coaching, CoachSettings
from upcard.engine.table import restore, snapshot
from upcard.errors import UpcardError
from upcard.solver import cached
from upcard.strategy.counting import SYSTEMS, read_system, true_count

from helpers import CLASSIC, UPTIME, any_rules, random_rules, stacked_table, with_other_hidden_cards


def view_after(rules, cards, *moves):
    table = stacked_table(rules, cards)
    table.bet(10)
    for move in moves:
        table.play(move)
    return table.view


def test_a_cost_is_the_solvers_difference_in_chips(upcard):
    got = upcard.json("round", "--coach", "--seat=20:T 2", "--dealer=A 7", "--moves=insure stand")[
        "decisions"
    ]
    found = odds(CLASSIC, "T 2", "A")
    assert [(each["move"], each["best"]) for each in got] == [("insure", "decline"), ("stand", "hit")]
    assert [each["cost"] for each in got] == pytest.approx(
        [-20 * found.insurance, 20 * (found.ev["hit"] - found.ev["stand"])]
    )


def test_a_bad_split_is_not_charged_for_resplits(upcard):
    args = ("--seat=10:T T", "--dealer=6 T", "--draws=9 9 5", "--moves=split stand stand")
    assert upcard.json("round", "--coach", *args)["decisions"][0]["cost"] == pytest.approx(1.36, abs=0.005)


@pytest.mark.parametrize("pair", "A258T")
@pytest.mark.parametrize("up", "6T")
def test_a_split_is_worth_what_it_is_at_the_best_limit_on_hands(pair, up):
    rules = CLASSIC.replace(resplit_aces=True)
    once, *resplit = (odds(rules.replace(max_hands=most), [pair, pair], up) for most in (2, 3, 4))
    values = [found.ev["split"] for found in (once, *resplit)]
    hint = hint_for(view_after(rules, f"{pair} {up} {pair} 7"), Standard.CHART)
    assert hint.values["split"] == pytest.approx(max(values))
    assert once.split_once is None
    assert resplit[-1].split_once == (pytest.approx(values[0]) if values[0] > values[-1] else None)


def test_odds_says_when_splitting_once_is_worth_more(upcard):
    assert "Splitting only once is worth more: +0.56" in upcard.text("odds", "--hand=T T", "--up=6")
    assert "only once" not in upcard.text("odds", "--hand=8 8", "--up=6")


def test_a_set_up_round_explains_the_move_made(upcard):
    args = ("--seat=10:5 5", "--dealer=6 T", "--draws=T T 5", "--moves=split stand stand")
    why = upcard.json("round", "--coach", *args)["decisions"][0]["why"]
    assert why.startswith("Double: two hands that start from a 5")
    assert "splitting" in why
    assert "hitting" not in why


def test_odds_refuses_counts_that_already_leave_out_the_hand():
    for rules in (UPTIME, Rules(side_bets="21+3")):
        view = view_after(rules, "T 9 6 7")
        with pytest.raises(UpcardError, match=r"advise\(view\)"):
            odds(rules, view.hand, view.upcard, shoe=view.unseen)
        # Between rounds they are a whole shoe, from which a hand is still to come.
        assert odds(rules, "T 6", "9", shoe=Table(rules).view.unseen) == odds(rules, "T 6", "9")


def test_other_seats_cards_are_seen_cards(upcard):
    args = (
        "--rules=uptime",
        "--seat=10:T 6",
        "--seat=10:5 5",
        "--dealer=T 7",
        "--draws=2",
        "--moves=hit stand stand",
    )
    first = upcard.json("round", "--coach", *args)["decisions"][0]
    found = odds(UPTIME, "T 6", "T", "4,4,4,4,2,4,4,4,4,16").ev
    assert (first["best"], first["cost"]) == ("stand", pytest.approx(10 * (found["stand"] - found["hit"])))


def test_in_mid_split_the_other_hands_are_seen_and_the_splits_left_are_counted():
    hint = hint_for(view_after(CLASSIC, "8 6 8 T 8 8", "split", "split"), Standard.CARDS)
    shoe = [24] * 7 + [22, 24, 96]
    assert hint.values == pytest.approx(odds(CLASSIC.replace(max_hands=2), "8 8", "6", shoe).ev)


def test_a_chart_play_is_no_mistake_by_the_chart_but_gets_a_note():
    view = view_after(CLASSIC, "4 T 5 7 7", "hit")
    by_chart, by_cards = hint_for(view, Standard.CHART), hint_for(view, Standard.CARDS)
    assert (by_chart.advised, by_chart.cost(Move.HIT), by_chart.cost(Move.STAND)) == ("hit", 0, 0)
    assert "Right by the chart. The cards left favour standing" in by_chart.verdict(Move.HIT)
    assert by_cards.advised == "stand"
    assert by_cards.cost(Move.HIT) > 0


def test_the_advice_follows_the_rules():
    tables = (CLASSIC, CLASSIC.replace(hit_soft_17=True))
    assert [
        hint_for(view_after(rules, "6 A 5 7", "decline"), Standard.CHART).advised for rules in tables
    ] == ["hit", "double"]


def test_the_reason_is_drawn_from_the_numbers():
    # Of the 49 unseen cards, 29 bust a 16: three sixes, twelve 7 to 9s, and fourteen tens.
    assert "the 59% risk of busting" in hint_for(view_after(UPTIME, "T 7 T 6"), Standard.CHART).why


def test_the_coach_insures_by_the_cards_only_when_over_a_third_are_tens():
    # On one deck, with two more seats' small cards gone, 16 of the 45 unseen count ten.
    table = stacked_table(UPTIME, "A 9 2 3 4 2 3 4", seats=3)
    for _ in range(3):
        table.bet(10)
    by_cards, by_chart = hint_for(table.view, Standard.CARDS), hint_for(table.view, Standard.CHART)
    assert (by_cards.advised, by_cards.cost(Move.DECLINE)) == ("insure", pytest.approx(10 * (16 / 30 - 0.5)))
    assert (by_chart.advised, by_chart.best, by_chart.cost(Move.INSURE)) == ("decline", "insure", 0)
    assert "the chart never insures, though this time 16 of the 45" in by_chart.why
    assert hint_for(view_after(UPTIME, "A 9 2 3"), Standard.CARDS).advised == "decline"


def test_a_reason_says_how_it_counts_a_push():
    # Against a 7 the dealer ends on 17 about 37% of the time, and busts 26%.
    assert (
        "Counting a tie as half a win, standing wins 45%"
        in hint_for(view_after(CLASSIC, "K 7 7 9"), Standard.CHART).why
    )


def test_side_bets_are_priced_for_the_cards_left_beside_the_hand():
    table = stacked_table(Rules(decks=1, side_bets="perfect-pairs"), "As 9s Ks 9h")
    table.bet(10)
    hint = side_bet_hint(table.view)
    # Ten whole ranks, two of three cards and the nines' two: pairs of one colour, and of two.
    coloured, mixed, deals = 10 * 2 + 2 * 1, 10 * 4 + 2 * 2 + 1, 48 * 47 / 2
    assert hint.values == {"perfect-pairs": pytest.approx((13 * coloured + 7 * mixed) / deals - 1)}
    assert hint.hand == pytest.approx(edge(table.view.rules, table.view.unseen).ev)
    assert hint.lines[1].startswith("Perfect Pairs loses 46.72: ")


@pytest.mark.slow
@settings(max_examples=20)
@given(any_rules(decks=st.integers(1, 2), reshuffle_at=st.just(15)), st.integers(1, 4), st.integers())
def test_swapping_the_hole_card_or_reordering_unseen_cards_changes_no_hint(rules, seats, seed):
    chance, table = random.Random(seed), Table(rules, seats, seed=seed)
    for _ in range(chance.randrange(30)):
        table.play(chance.choice(table.view.moves)) if table.view.moves else table.bet(1)
    while not table.view.moves:
        table.bet(1)
    state = snapshot(table)
    other = restore(with_other_hidden_cards(state, chance.sample(state.stock, len(state.stock))))
    assert hint_for(other.view, Standard.CARDS) == hint_for(table.view, Standard.CARDS)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(4))
def test_every_position_of_a_shoe_dealt_to_the_last_card_gets_a_hint(seed):
    chance = random.Random(seed)
    table, fewest = Table(random_rules(chance, decks=1, reshuffle_at=0), 7, seed=seed), 52
    for _ in range(700):
        if (view := table.view).moves:
            assert set(hint_for(view, Standard.CARDS).values) == set(view.moves)
            fewest = min(fewest, sum(view.unseen))
            table.play("split" if "split" in view.moves else chance.choice(view.moves))
        else:
            table.bet(1)
    assert fewest <= 2


def test_running_4_with_104_unseen_is_exactly_2():
    assert true_count(4, 104) == 2
    # Four small cards and 48 others that cancel out are gone from three decks.
    unseen = (8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8)
    view = dataclasses.replace(Table(Rules(decks=3)).view, unseen=(12, *unseen[1:6], 4, 8, 8, *unseen[9:]))
    coach = Coaching(view.rules)
    coach.settings = CoachSettings(count=SYSTEMS["hi-lo"])
    assert coach.count_line(view) == "Hi-Lo: running +4 · true +2.0 · 104 cards unseen (2.0 decks)"


def test_systems_are_balanced_but_for_ko_and_are_found_by_name_or_tags():
    assert {key: system.imbalance for key, system in SYSTEMS.items() if system.imbalance} == {
        "ko": 4,
        "red-7": 2,
    }
    assert SYSTEMS["ko"].running(6, (24,) * 13) == -20
    assert [read_system(name).name for name in ("HiLo", "Hi-Opt II", "omega_2")] == [
        "Hi-Lo",
        "Hi-Opt II",
        "Omega II",
    ]
    assert read_system("−1, .5, +1, 1, 1.5, 1, 0.5, 0, -0.5, -1").tags == SYSTEMS["halves"].tags


def test_the_plain_table_hints_prices_mistakes_and_counts(upcard):
    out = upcard.typing(["count zen", "10", "hint", "stand"], "play", "--seed", 3, "--coach", "mistakes")
    assert all(text in out for text in ("Zen: running +6", "double    +0.641", "Standing cost 7.98 chips"))
    assert "The coach is off." in upcard.typing(["10", "hint"], "play", "--seed", 3, "--coach", "off")


def test_a_fault_in_the_coach_is_a_refusal_and_it_carries_on():
    with pytest.raises(UpcardError, match="stopped before it was done: AttributeError"):
        coach_jobs.round_hints(None, Standard.CHART).result()
    assert cached.chart_and_edge.job(UPTIME).result()[0].to_dict()["hard"]["20"]["T"] == "S"
