"""The limits of a bet, the side bets' lines, and the corners of a rules file."""

from decimal import Decimal

import pytest

from upcard import Card, Hand, Rules, UpcardError
from upcard.rules.cards import parse_cards
from upcard.rules.legality import bet_refusal, highest_bet, legal_moves
from upcard.rules.rules import with_settings
from upcard.rules.side_bets import PAY_TABLES, side_bets_from

LIMITED = Rules(min_bet=5, max_bet=100, side_bets="21+3")


@pytest.mark.parametrize(
    ("bet", "side", "chips", "refusal"),
    [
        (5, {}, "5", None),
        (100, {"21+3": 100}, "200", None),
        (5, {"21+3": 1}, "6", None),
        (4, {}, "500", "That is too little: bets run from 5 to 100."),
        (101, {}, "500", "That is too much: bets run from 5 to 100."),
        (8, {}, "7.5", "You cannot bet 8; you have 7.5."),
        (5, {"21+3": 101}, "500", "Side bets run from 1 to 100."),
        (5, {"21+3": 3}, "7.5", "With side bets that makes 8; you have 7.5."),
    ],
)
def test_a_bet_is_allowed_up_to_its_limits_and_no_further(bet, side, chips, refusal):
    assert bet_refusal(LIMITED, bet, Decimal(chips), side_bets_from(side)) == refusal


def test_the_highest_bet_is_whole_chips_within_the_limit():
    assert [highest_bet(LIMITED, Decimal(chips)) for chips in ("7.5", "100", "101")] == [7, 100, 100]


@pytest.mark.parametrize(
    ("cards", "dealer_blackjack", "net"),
    [
        ("Qh Qh", True, 1000),
        ("Qh Qh", False, 125),
        ("Ks Ks", True, 19),
        ("Ad 9d", False, 9),
        ("Th Js", False, 4),
        ("9s 9s", False, -1),
        ("As Ks", False, -1),
    ],
)
def test_lucky_ladies_pays_its_best_line(cards, dealer_blackjack, net):
    assert PAY_TABLES["lucky-ladies"].settle(1, parse_cards(cards), Card("A"), dealer_blackjack).net == net


@pytest.mark.parametrize(
    ("heading", "title"),
    [("", "harbour"), ('title = "The Pier"', "The Pier"), ('name = "Quay\\u001b"', "Quay")],
)
def test_a_file_names_its_table(tmp_path, heading, title):
    (path := tmp_path / "harbour.toml").write_text(f"{heading}\ndecks = 4\n")
    assert Rules.load(path).title == title


def test_a_fault_in_a_file_names_the_file(tmp_path):
    (path := tmp_path / "empty.toml").write_text("# nothing\n")
    with pytest.raises(UpcardError, match=r"empty\.toml.*sets no rule"):
        Rules.load(path)


@pytest.mark.parametrize(("typed", "cards_left"), [("1", 0), ("50", 156), ("0", 312), ("'50%'", 156)])
def test_penetration_is_a_share_up_to_one_and_then_a_percentage(typed, cards_left):
    assert with_settings(Rules(), {"penetration": typed}).reshuffle_at == cards_left


def test_odds_typed_apart_join_those_typed_together():
    typed = {
        "side_bets": "perfect-pairs",
        "side_odds": "perfect-pairs.mixed:5",
        "Perfect Pairs.colored": "10",
    }
    assert with_settings(Rules(), typed).side_odds == "perfect-pairs.coloured:10,perfect-pairs.mixed:5"


@pytest.mark.parametrize(("spare", "moves"), [("10", "hit stand double split"), ("9.5", "hit stand")])
def test_a_second_stake_takes_exactly_the_bet_again(spare, moves):
    pair = Hand(parse_cards("8 8"), bet=10)
    assert legal_moves(Rules(), pair, Card("6"), spare=Decimal(spare)) == tuple(moves.split())
