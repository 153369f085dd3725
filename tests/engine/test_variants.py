"""Where two of the further keys meet, and what a player sees of them."""

import pytest

from upcard import IllegalError, Question, Rules, Settled, SideBetSettled
from upcard.table.words.narration import narrate

from helpers import FREE_BET, SPANISH, nets, stacked_table, staged

ORIGINAL = Rules(peek=False, blackjack_takes="original")
SIDES = Rules(side_bets="21+3,perfect-pairs,lucky-ladies")


def story(rules, cards, *moves, side=None):
    table = stacked_table(rules, cards)
    steps = table.bet(10, side=side)
    for move in moves:
        steps += table.play(move)
    return [line for line in map(narrate, steps) if line]


@pytest.mark.parametrize(
    ("rules", "seats", "dealer", "draws", "moves", "won"),
    [
        (FREE_BET, "8 8", "9 K", "9 A 5", "split stand double", -20),
        (FREE_BET, "8 8", "7 K", "8 K K K", "split split stand stand stand", 30),
        (FREE_BET, "A K", "6 K", "6", "", 15),
        (FREE_BET.replace(charlie=5), "2 3", "6 K", "2 3 4 6", "hit hit hit", 10),
        (FREE_BET.replace(double_rescue=True), "6 5", "K K", "2", "double surrender", -5),
        (FREE_BET.replace(double_cards="any"), "2 3", "K K", "6 2", "hit double", -20),
        (FREE_BET.replace(bonus_21=True), "7h 7c", "K K", "K 7d 7s", "split stand hit", 5),
        (SPANISH, "2 3", "K K", "2 2 2 2 8", "hit hit hit hit hit", 30),
        (SPANISH, "2 3", "K K", "2 4 5 5", "hit hit hit hit", 20),
        (SPANISH, "6h 7h", "K K", "8h", "hit", 20),
        (SPANISH, "A A", "K K", "K K", "split", 20),
        (SPANISH.replace(charlie=5), "2 3", "K K", "2 3 4", "hit hit double", 20),
        (SPANISH.replace(peek=False), "6 5", "K A", "2", "double surrender", -20),
        (SPANISH.replace(peek=False), "6 5", "K A", "K", "hit", -10),
        (SPANISH.replace(peek=False, surrender="early"), "6 5", "K A", "2", "double surrender", -20),
        (Rules(bonus_21=True), "6 7", "K 6", "8 5", "hit", 0),
        (ORIGINAL, "6 5", "A K", "9", "insure double", 0),
        (ORIGINAL.replace(surrender="late"), "K 6", "K A", "", "surrender", -10),
    ],
)
def test_where_keys_meet(rules, seats, dealer, draws, moves, won):
    assert nets(rules, seats, dealer, draws, moves) == [won]


def test_split_aces_may_be_barred_from_doubling():
    with pytest.raises(IllegalError, match="no double on split aces"):
        staged(SPANISH.replace(double_split_aces=False), "A A", "6 K", "5", "split double")


def test_early_surrender_goes_round_first_and_skips_blackjacks():
    table = stacked_table(Rules(surrender="early"), "K A 9 A 6 K 9 5", seats=3)
    for _ in range(3):
        table.bet(10)
    asked = []
    for move in ("surrender", "decline", "decline", "decline", "stand"):
        asked.append((table.view.turn, table.view.question))
        table.play(move)
    early, insurance = Question.EARLY_SURRENDER, Question.INSURANCE
    assert asked == [(0, early), (2, early), (1, insurance), (2, insurance), (2, Question.MOVE)]


def test_a_later_bust_waits_where_a_blackjack_would_give_its_bet_back():
    table = stacked_table(ORIGINAL.replace(max_hands=3), "8 K 8 A 8 6 K 6 K 9")
    table.bet(10)
    steps = [step for move in ("split", "split", "hit", "hit") for step in table.play(move)]
    assert [event.hand.net for event, _ in steps if isinstance(event, Settled)] == [-10]
    table.play("stand")
    assert [hand.net for hand in table.view.seats[0].hands] == [-10, 0, 0]


def test_only_a_side_bet_that_hangs_on_the_hole_card_waits_for_it():
    table = stacked_table(SIDES.replace(peek=False), "Qh Ks Qh A")
    steps = table.bet(10, side={"21+3": 1, "perfect-pairs": 2, "lucky-ladies": 3})
    paid = [
        (event.side_bet.name, event.side_bet.net) for event, _ in steps if isinstance(event, SideBetSettled)
    ]
    assert (paid, table.view.seat.bankroll) == ([("21+3", -1), ("perfect-pairs", 50)], 549)
    table.play("split")
    table.forfeit()
    assert table.view.seat.bankroll == 549 - 3 - 20


def test_side_bets_are_chips_that_a_double_cannot_use():
    table = stacked_table(SIDES.replace(stake=20), "6s 9h 5d 9c")
    table.bet(10, side={"21+3": 1})
    assert table.view.moves == ("hit", "stand")


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        ({"lucky-ladies": 1}, "does not offer lucky-ladies"),
        ({"21+3": -1}, "from 1 to 500"),
        ({"21+3": 491}, "makes 501; you have 500"),
        ({"21+3": 1.5}, "whole number"),
        ("21+3", "must be a Mapping"),
    ],
)
def test_bad_side_bets_are_refused(side, cause):
    with pytest.raises(IllegalError, match=cause):
        stacked_table(Rules(side_bets="21+3"), "").bet(10, side=side)


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "lines"),
    [
        (
            FREE_BET,
            "6 6 5 K 2 6",
            ["double"],
            ["doubles on the house.", "22, which pushes.", "pushes with 13."],
        ),
        (
            FREE_BET,
            "8 K 8 K 9 9",
            ["split", "stand", "stand"],
            ["loses 10 with 17.", "loses nothing with 17."],
        ),
        (Rules(), "K 6 K K 6", ["stand"], ["Dealer draws 6: 22, bust.", "wins 10 with 20."]),
        (SPANISH, "6s K 7s K 8s", ["hit"], ["wins 30 with the bonus for 6-7-8 in spades."]),
        (Rules(charlie=5), "2 K 3 K 2 3 4", ["hit"] * 3, ["wins 10 with a 5-card Charlie."]),
        (Rules(surrender="early"), "K A 6 K", ["decline", "insure"], ["plays on.", "insurance wins 10."]),
        (
            Rules(surrender="late"),
            "K A 6 5",
            ["decline", "surrender"],
            ["declines insurance.", "gives up 5."],
        ),
    ],
)
def test_the_round_in_words(rules, cards, moves, lines):
    told = story(rules, cards, *moves)
    assert [line for line in lines if not any(each.endswith(line) for each in told)] == []


def test_side_bets_in_words():
    told = story(SIDES, "8h 9s 8d 9c", side={"21+3": 5, "perfect-pairs": 2})
    assert told[-2:] == ["Player 1's 21+3 loses 5.", "Player 1's Perfect Pairs wins 24: pair of one colour."]
