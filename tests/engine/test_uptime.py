"""One test for each numbered line of UpTime's rules in docs/rules.md."""

import pytest

from upcard import Card, IllegalError, Move, Table
from upcard.engine.events import Dealt, Peeked
from upcard.tui.colours import colours_of

from helpers import UPTIME, nets, ranks, stacked_table, staged


def test_01_each_plays_the_dealer_alone_and_cards_count_their_face():
    assert nets(UPTIME, "K Q|A 8|9 8|A 5", "J 8", "J", "stand stand stand hit stand") == [10, 10, -10, -10]


def test_02_the_dealer_is_dealt_first_one_up_one_down():
    steps = stacked_table(UPTIME, "9s 7s 2s 3s").bet(10)
    assert [step.event for step in steps] == [
        Dealt(None, Card("9", "s")),
        Dealt(None, None),
        Dealt("Player 1", Card("2", "s")),
        Dealt("Player 1", Card("3", "s")),
    ]


def test_03_a_blackjack_wins_three_to_two_at_once():
    table = stacked_table(UPTIME, "9 7 A 5 K 5", seats=2)
    table.bet(10)
    table.bet(10)
    assert (table.view.turn, table.view.seats[0].bankroll) == (1, 515)


def test_04_a_dealers_blackjack_beats_all_but_a_blackjack():
    assert nets(UPTIME, "A J|T T", "K A") == [0, -10]


def test_05_a_bust_loses_at_once_whatever_the_dealer_does():
    table = stacked_table(UPTIME, "6 T T 9 2 9 2 K Q", seats=2)
    table.bet(10)
    table.bet(10)
    table.play("hit")
    table.play("hit")
    assert table.view.seats[0].bankroll == 490
    table.play("stand")
    assert table.view.dealer_hand.is_bust
    assert table.view.seats[0].bankroll == 490


@pytest.mark.parametrize(("dealt", "final"), [("T 6", "T 6 2"), ("T 7", "T 7"), ("6 A", "6 A")])
def test_06_the_dealer_draws_on_16_and_stands_on_any_17(dealt, final):
    assert ranks(staged(UPTIME, "T 9", dealt, "2", "stand").dealer) == final


def test_07_the_higher_total_wins_and_a_tie_returns_the_bet():
    assert nets(UPTIME, "T 9|T 8|T 7", "K 8", "", "stand stand stand") == [10, 0, -10]


def test_08_insurance_is_half_the_bet_and_pays_two_to_one():
    assert nets(UPTIME, "T 9|T 9", "A K", "", "insure decline") == [0, -10]
    assert nets(UPTIME, "T 9", "A 8", "", "insure stand") == [-5]


def test_09_a_pair_splits_into_hands_scored_apart():
    seat = staged(UPTIME, "8 8", "T 8", "A 9", "split stand stand").seats[0]
    assert [(hand.bet, hand.net) for hand in seat.hands] == [(10, 10), (10, -10)]


def test_10_nine_ten_or_eleven_doubles_for_one_card():
    assert nets(UPTIME, "5 4|6 4|6 5", "T 7", "2 K Q", "double double double") == [-20, 20, 20]
    with pytest.raises(IllegalError, match="UpTime doubles only on 9, 10 or 11; you hold 8"):
        staged(UPTIME, "5 3", "T 7", "2", "double")


def test_11_the_dealer_peeks_after_insurance_and_before_play():
    table = stacked_table(UPTIME, "A K 6 5")
    table.bet(10)
    assert table.view.moves == (Move.INSURE, Move.DECLINE)
    assert Peeked(True) in [step.event for step in table.play("decline")]
    assert not table.view.in_round


def test_12_a_pair_is_one_rank():
    assert nets(UPTIME, "K K", "T 7", "9 9", "split stand stand") == [20]
    with pytest.raises(IllegalError, match="one rank; you hold K-Q"):
        staged(UPTIME, "K Q", "T 7", "9 9", "split")


def test_13_only_the_two_cards_dealt_split_double_or_make_blackjack():
    with pytest.raises(IllegalError, match="2 hands at most"):
        staged(UPTIME, "8 8", "T 7", "8", "split split")
    with pytest.raises(IllegalError, match="no double after a split"):
        staged(UPTIME, "8 8", "T 7", "3", "split double")
    assert nets(UPTIME, "K K", "T 7", "A A", "split") == [20]


def test_14_split_aces_play_on():
    hands = staged(UPTIME, "A A", "T 7", "2 5 9", "split hit stand stand").seats[0].hands
    assert [ranks(hand.cards) for hand in hands] == ["A 2 5", "A 9"]


def test_15_a_double_goes_by_the_best_total():
    with pytest.raises(IllegalError, match="you hold 19"):
        staged(UPTIME, "A 8", "6 7", "2", "double")


def test_16_one_deck_shuffled_at_26_with_seven_seats_and_bets_to_500():
    assert (UPTIME.decks, UPTIME.reshuffle_point) == (1, 26)
    table = Table(UPTIME, 7)
    assert [seat.bankroll for seat in table.view.seats] == [500] * 7
    with pytest.raises(IllegalError, match="from 1 to 500"):
        table.bet(501)
    with pytest.raises(IllegalError, match="seats are taken"):
        table.join("Eighth")


def test_17_the_look_is_the_commodores():
    look = colours_of(UPTIME.theme)
    assert (look.felt, look.rail, look.text, look.red, look.gold) == (
        "#352879",
        "#6C5EB5",
        "#FFFFFF",
        "#68372B",
        "#B8C76F",
    )
