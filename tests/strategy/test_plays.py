"""A reader who has only the printed lines and the chart plays as the strategy does."""

import random
import re
from itertools import combinations_with_replacement

import pytest

from upcard import Rules
from upcard.formats.index_file import indices_in, read_indices
from upcard.rules.cards import RANKS, Card
from upcard.rules.hand import Hand, Move
from upcard.rules.legality import first_moves
from upcard.solver.cached import best_chart, index_set
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.examples import example_view
from upcard.strategy.plays import play_lines, play_words
from upcard.strategy.rows import Cell, Row, cell_of
from upcard.strategy.strategy import Strategy

HI_LO = CountKeeping(SYSTEMS["hi-lo"], 0)
VEGAS = Rules(hit_soft_17=True, surrender="late")
CARDS = [Card(rank) for rank in RANKS[:10]]


def lines_of(rules, strategy):
    return {line.hand: line.play for line in play_lines(rules, strategy)}


def follow(line, count, cards, legal):
    """The first move named that is allowed, and whose count has come."""
    line, _, unsplit = line.partition(". If you can't split, ")
    play, *exceptions = (unsplit if unsplit and Move.SPLIT not in legal else line).split(". With ")
    for exception in exceptions:
        sizes, words = exception.split(" cards, ")
        if int(sizes[0]) <= cards and (sizes[-1] == "+" or cards <= int(sizes[-1])):
            play = words
    was_barred = False
    when = r"(?: (from|below|at) (\S?\d+)(?: to (\S?\d+))?)?"
    pattern = r"(if you can't, )?(surrender|split|double|stand|hit)" + when
    for only_if_barred, move, side, index, end in re.findall(pattern, play):
        lowest = int(index) if side in ("from", "at") else -99
        highest = int(index) - 1 if side == "below" else int(end or index) if side == "at" else 99
        is_due = lowest <= count <= highest
        if is_due and (was_barred or not only_if_barred):
            if move in legal:
                return move
            was_barred = True
    return None


def hands_at(rules):
    """One hand of each row and size, first as dealt and then as it comes after a split."""
    found = {}
    for size in range(2, rules.charlie or 6):
        for cards in combinations_with_replacement(CARDS[::-1], size):
            if (hand := Hand(cards, 10)).total < 21:
                found.setdefault((cell_of(rules, hand, CARDS[0]).row, size), hand)
    after_a_split = (hand for hand in found.values() if len(hand.cards) == 2 and hand.cards[0].value > 1)
    return [*found.values(), *(Hand(hand.cards, 10, from_split=True) for hand in after_a_split)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "source"),
    [
        (VEGAS, "best"),
        (VEGAS, "book"),
        (Rules(decks=1, double_after_split=False, surrender="late"), "book"),
        (Rules(surrender="early", max_hands=1), "book"),
        (Rules(charlie=5), "book"),
        (Rules.preset("spanish-21"), "book"),
    ],
)
def test_following_the_lines_plays_the_strategy(rules, source):
    indices = index_set(rules, HI_LO).top() if source == "best" else read_indices(["i18", "fab-4"])
    chart = best_chart(rules)
    strategy = Strategy(chart, HI_LO, indices)
    lines, followed = {line.cell: line.play for line in play_lines(rules, strategy)}, 0
    for hand in hands_at(rules):
        for up in CARDS:
            cell, offered = cell_of(rules, hand, up).plain, first_moves(rules, hand, up)
            # With no chips left there is neither a double nor a split.
            for legal in (offered, [move for move in offered if move not in (Move.DOUBLE, Move.SPLIT)]):
                by_chart = chart.decide(rules, hand, up, legal)
                line = lines.get(cell) or (by_chart is not Move.SPLIT and lines.get(cell.as_total))
                if line and "play it as" in line and Move.SPLIT not in legal:
                    line, by_chart = lines.get(cell.as_total), chart.choose(cell.as_total, legal)
                for count in range(-9, 10) if line else (-9, 9):
                    read = follow(line, count, len(hand.cards), legal) if line else by_chart
                    assert read == strategy.move_at(count, rules, hand, up, legal), (hand, up, count, line)
                    followed += bool(line)
    assert followed > 1000


def test_a_hand_has_one_line_and_it_names_the_surrender_that_comes_first():
    plays = "insurance A 3 insure\n16 T 0 stand\n15 T 4 stand\n15 T 0 surrender\n10 T 4 double"
    assert lines_of(VEGAS, Strategy(best_chart(VEGAS), HI_LO, indices_in(plays, "mine"))) == {
        "insurance": "insure from +3, else decline",
        "16 v T": "surrender at every count; if you can't, stand from 0; else hit",
        "15 v T": "surrender from 0; if you can't, stand from +4; else hit",
        "10 v T": "double from +4, else hit",
    }


def test_eights_that_may_not_surrender_are_split_again():
    indices = indices_in("hand,up,index,above,below\npair 8,T,2,surrender,split", "mine")
    strategy, eights = Strategy(best_chart(VEGAS), HI_LO, indices), Hand((CARDS[7],) * 2, 10, from_split=True)
    assert strategy.move_at(5, VEGAS, eights, CARDS[9], first_moves(VEGAS, eights, CARDS[9])) is Move.SPLIT


def test_a_hand_that_cannot_surrender_is_told_the_whole_line():
    strategy = Strategy(best_chart(VEGAS), HI_LO, read_indices(["i18"]))
    view = example_view(VEGAS, Cell(Row("hard", 16), 10), random.Random(1), held=(7, 5, 4))
    assert Move.SURRENDER not in view.moves
    assert play_words(strategy, view) == "surrender at every count; if you can't, stand from 0; else hit"
