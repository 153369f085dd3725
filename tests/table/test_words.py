"""Whole rounds as they are told. The cards go to the player, the dealer, the player, the dealer, and on."""

import pytest

from upcard import Rules
from upcard.history.model import Played
from upcard.history.words import result_lines
from upcard.table.words.narration import narrate
from upcard.table.words.questions import question

from helpers import CLASSIC, FREE_BET, SPANISH, stacked_table, staged


def told(rules, cards, moves, side=None):
    table = stacked_table(rules, cards, seats=["North"])
    lines = [*map(narrate, table.bet(10, side=side))]
    for move in moves.split():
        lines += [question(table.view), *map(narrate, table.play(move))]
    return [line for line in lines if line]


def test_a_split_with_insurance_lost():
    assert told(CLASSIC, "8 A 8 6 T 3 9", "insure split stand double") == [
        "North has 8, 8 (16).",
        "Dealer shows ace.",
        "North: the dealer shows an ace. Insure for 5?",
        "North insures.",
        "Dealer checks the hole card: no blackjack.",
        "North's insurance loses 5.",
        "North: 16 against ace.",
        "North splits.",
        "North has 8, 10 (18).",
        "North, hand 1 of 2: 18 against ace.",
        "North stands.",
        "North has 8, 3 (11).",
        "North, hand 2 of 2: 11 against ace.",
        "North doubles.",
        "North has 8, 3, 9 (20).",
        "Dealer turns over 6: soft 17.",
        "North wins 10 with 18.",
        "North wins 20 with 20.",
    ]


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "lines"),
    [
        (CLASSIC, "9 A 9 K", "insure", ["North's insurance wins 10.", "North loses 10 with 18."]),
        (CLASSIC, "A A K K", "decline", ["North declines insurance.", "North pushes with blackjack."]),
        (CLASSIC, "A 5 K 5", "", ["North has blackjack and wins 15."]),
        (CLASSIC, "T 6 6 T 9", "hit", ["North busts and loses 10."]),
        (CLASSIC, "T 6 6 T 6", "stand", ["Dealer draws 6: 22, bust.", "North wins 10 with 16."]),
        (FREE_BET, "T 6 6 T 6", "stand", ["Dealer draws 6: 22, which pushes.", "North pushes with 16."]),
        (
            FREE_BET,
            "9 T 9 T T 8",
            "split stand stand",
            ["North splits on the house.", "North loses 10 with 19.", "North loses nothing with 17."],
        ),
        (SPANISH, "6h 9 7h 9 8h", "hit", ["North wins 20 with the bonus for suited 6-7-8."]),
        (SPANISH, "7h 9 7s 9 7d", "hit", ["North wins 15 with the bonus for 7-7-7."]),
        (SPANISH, "2 9 3 9 4 5 7", "hit hit hit", ["North wins 15 with the bonus for 5-card 21."]),
        (
            SPANISH,
            "6 9 5 9 2",
            "double surrender",
            ["North: 13 against 9. Keep the double, or give up 10?", "North gives up 10."],
        ),
        (Rules(charlie=5), "2 9 3 9 2 4 2", "hit hit hit", ["North wins 10 with a 5-card Charlie."]),
        (
            Rules(surrender="early"),
            "T K 9 9",
            "decline stand",
            ["North: 19 against king. Give up 5 before the dealer checks?", "North plays on."],
        ),
    ],
)
def test_each_ending_is_told_as_it_was(rules, cards, moves, lines):
    assert [line for line in told(rules, cards, moves) if line in lines] == lines


def test_side_bets_are_told_won_or_lost():
    rules = Rules(side_bets="21+3,perfect-pairs")
    lines = told(rules, "Th 7h 9h Ts", "stand", side={"21+3": 2, "perfect-pairs": 3})
    assert {"North's 21+3 wins 10: flush.", "North's Perfect Pairs loses 3."} <= set(lines)


@pytest.mark.parametrize(
    ("dealer", "forfeited", "lines"),
    [
        ("A 7", False, ["Doubled, win", "Lose", "Insurance -5"]),
        ("A 7", True, ["Doubled, win", "Forfeited by RESET", "Insurance -5"]),
    ],
)
def test_history_lists_each_hand_and_then_the_other_bets(dealer, forfeited, lines):
    [seat] = staged(CLASSIC, "8 8", dealer, "3 9 9", "insure split double stand").seats
    assert result_lines(Played(None, seat, forfeited)) == lines
