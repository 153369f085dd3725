"""One test for each of lines 1 to 11 of the Videocart's rules in docs/rules.md."""

import pytest

from upcard import Hand, IllegalError, Table
from upcard.engine.events import Shuffled
from upcard.engine.table import snapshot
from upcard.rules.cards import DECK, parse_cards

from helpers import VIDEOCART, nets, ranks, stacked_table, staged


def two_seated(cards):
    table = stacked_table(VIDEOCART, cards, seats=2)
    table.bet(10)
    table.bet(10)
    return table


def test_01_one_deck_and_an_ace_counts_whichever_is_better():
    assert sorted(snapshot(Table(VIDEOCART)).stock) == sorted(DECK)
    assert [Hand(parse_cards(cards)).total for cards in ("2 9", "T K", "A 6", "A 6 J")] == [11, 20, 17, 17]


def test_02_one_or_two_players_and_all_bets_come_first():
    table = Table(VIDEOCART, 2)
    assert table.bet(10) == []
    assert table.view.cards_left == 52
    with pytest.raises(IllegalError, match="1 to 2 players"):
        Table(VIDEOCART, 3)


def test_03_the_hole_card_turns_only_after_both_finish():
    table = two_seated("T 9 7 9 9 K")
    table.play("stand")
    assert ranks(table.view.dealer) == "7 ?"
    table.play("stand")
    assert ranks(table.view.dealer) == "7 K"


def test_04_a_bust_loses_even_if_the_dealer_busts():
    assert nets(VIDEOCART, "T 2|T 3", "T 6", "2 K Q", "hit hit stand") == [-10, 10]


def test_05_any_two_cards_double_and_nothing_else_is_offered():
    assert two_seated("8 T A 8 T 5").view.moves == ("hit", "stand", "double")
    assert nets(VIDEOCART, "T T", "T 7", "A", "double") == [20]


@pytest.mark.parametrize(("dealt", "final"), [("T 6", "T 6 2"), ("A 6", "A 6 2"), ("T 7", "T 7")])
def test_06_the_dealer_draws_to_16_and_on_soft_17(dealt, final):
    assert ranks(staged(VIDEOCART, "T 9", dealt, "2", "stand").dealer) == final


def test_07_the_dealer_draws_nothing_against_busts_and_blackjacks():
    assert ranks(staged(VIDEOCART, "T 6|A K", "5 4", "9 9", "hit").dealer) == "5 4"


def test_08_the_higher_total_wins_even_money_and_equal_totals_tie():
    assert nets(VIDEOCART, "T 9|T 8", "K 8", "", "stand stand") == [10, 0]


def test_09_blackjack_wins_half_as_much_again_and_ties_the_dealers():
    assert nets(VIDEOCART, "A K", "T T") == [15]
    assert nets(VIDEOCART, "A K|7 7", "A Q", "7", "hit") == [0, -10]


def test_10_totals_change_when_the_hand_is_over():
    table = two_seated("T 9 7 6 9 K Q")
    table.play("hit")
    assert table.view.seats[0].bankroll == 500
    table.play("stand")
    assert table.view.seats[0].bankroll == 490


@pytest.mark.parametrize(("last_moves", "shuffled"), [("stand", False), ("hit stand", True)])
def test_11_the_dealer_shuffles_at_16_cards_or_fewer(last_moves, shuffled):
    # Seven five-card hands leave 17.
    table = stacked_table(VIDEOCART, "2 K 3 Q 4 " * 4 + "5 J 6 T A " * 2 + "5 J 6 T A A")
    for _ in range(6):
        table.bet(1)
        table.play("hit")
        table.play("stand")
    table.bet(1)
    table.play("hit")
    steps = [step for move in last_moves.split() for step in table.play(move)]
    assert (steps[-1].event == Shuffled(), table.view.cards_left) == (shuffled, 52 if shuffled else 17)
