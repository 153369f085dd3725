import random
from collections import Counter
from itertools import islice

import pytest

from upcard import Move
from upcard.counting.drills import CountSetup
from upcard.counting.index_plays import IndexPlays
from upcard.counting.problems import Division, Run, TrayReading, TrueCount, countdowns, runs, true_counts
from upcard.errors import IllegalError
from upcard.formats.index_file import read_indices
from upcard.solver.cached import best_chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.strategy import Strategy
from upcard.table.tray import Tray

from helpers import CLASSIC, SPANISH, UPTIME

HI_LO = CountKeeping(SYSTEMS["hi-lo"])


def hi_lo(cards):
    return sum((card.rank in "23456") - (card.rank in "TJQKA") for card in cards)


def index_plays(rules, *sources):
    return IndexPlays(rules, Strategy(best_chart(rules), HI_LO, read_indices(sources)), random.Random(1))


@pytest.mark.parametrize(("rules", "size", "whole"), [(CLASSIC, 52, 0), (SPANISH, 48, 4)])
def test_a_countdown_is_one_of_the_tables_decks_less_three_cards(rules, size, whole):
    for deck in islice(countdowns(rules, HI_LO, random.Random(1)), 20):
        assert (len(deck.cards), len({*deck.cards, *deck.held_back})) == (size - 3, size)
        assert deck.count == hi_lo(deck.cards) == whole - hi_lo(deck.held_back)


def test_a_running_count_carries_over_until_the_shuffle():
    count, seen, shuffles = 0, [], 0
    for problem in islice(runs(UPTIME, HI_LO, random.Random(1)), 14):
        if isinstance(problem, Run):
            seen = [*([] if problem.is_fresh else seen), *problem.cards]
            count, shuffles = hi_lo(seen), shuffles + problem.is_fresh
            assert (problem.count, len(set(seen))) == (count, len(seen))
        else:
            assert problem.running == count
    assert shuffles == 3


@pytest.mark.parametrize(("rules", "system", "start"), [(CLASSIC, "ko", -20), (SPANISH, "hi-lo", -24)])
def test_a_shoe_starts_from_its_counts_own_number(rules, system, start):
    keeping = CountSetup.of_table(rules, SYSTEMS[system]).keeping
    first, second = islice(runs(rules, keeping, random.Random(1)), 2)
    assert (first.start, isinstance(second, Division)) == (start, system == "hi-lo")


def test_a_true_count_with_the_decks_given_may_be_rounded_either_way():
    assert [answer for answer in (1, 2, 2.5, 3, 4) if Division(5, 104).accepts(str(answer))] == [2, 2.5, 3]


@pytest.mark.parametrize(
    ("tray", "fair"),
    [(Tray(104, 312, 6), [3.5, 4, 4.5]), (Tray(250, 312, 6), [1]), (Tray(48, 288, 6), [4.5, 5, 5.5])],
)
def test_a_tray_is_read_more_closely_as_it_fills(tray, fair):
    assert [halves / 2 for halves in range(14) if TrayReading(tray).accepts(str(halves / 2))] == fair


@pytest.mark.parametrize(
    ("running", "rounding", "fair"), [(9, "floor", [2, 3]), (9, "nearest", [3, 4]), (-9, "floor", [-4, -3])]
)
def test_a_true_count_allows_for_an_honest_reading_of_the_tray(running, rounding, fair):
    # Three decks are left, and 9 over 3.5 and 2.5 is 2.57 and 3.6.
    problem = TrueCount(Tray(156, 312, 6), running, CountKeeping(SYSTEMS["hi-lo"], rounding=rounding))
    assert [answer for answer in range(-9, 10) if problem.accepts(str(answer))] == fair


def test_trays_stop_at_the_cut_card():
    left = [problem.tray.cards_left for problem in islice(true_counts(CLASSIC, HI_LO, random.Random(1)), 200)]
    assert 78 <= min(left) < 100 < 260 < max(left) < 312


def test_every_index_is_asked_in_turn_on_both_sides():
    plays = list(islice(index_plays(CLASSIC, "illustrious-18"), 18 * 12))
    assert set(Counter(play.index for play in plays).values()) == {12}
    published = {"None": (3, "decline", "insure"), "hard 16 against T": (0, "hit", "stand")}
    for cell, (index, below, above) in published.items():
        asked = {(play.count >= index, play.move) for play in plays if str(play.index.cell) == cell}
        assert asked == {(False, below), (True, above)}


def test_a_missed_index_is_the_third_question_after():
    plays = index_plays(CLASSIC, "illustrious-18")
    missed = next(plays)
    plays.ask_again_soon(missed)
    assert [play.index == missed.index for play in islice(plays, 4)] == [False, False, True, False]


def test_a_surrender_that_would_hide_an_index_is_not_offered():
    plays = islice(index_plays(CLASSIC.replace(surrender="late"), "illustrious-18"), 18)
    offered = {str(play.index.cell): Move.SURRENDER in play.view.moves for play in plays}
    assert (offered["hard 16 against T"], offered["hard 12 against 2"]) == (False, True)


def test_indices_that_change_nothing_at_the_table_are_set_aside():
    idle = index_plays(CLASSIC.replace(insurance=False), "illustrious-18", "fab-4").idle
    assert Counter(index.move for index in idle) == {Move.INSURE: 1, Move.SURRENDER: 4}
    with pytest.raises(IllegalError, match="no indices to drill"):
        index_plays(CLASSIC, "fab-4")


def test_a_spanish_tray_says_how_large_the_decks_in_its_answer_are():
    assert TrayReading(Tray(80, 288, 6)).working() == "That was 4 decks of 52 left: 208 cards."
    assert TrayReading(Tray(104, 312, 6)).working() == "That was 4 decks left: 208 cards."
