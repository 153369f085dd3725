import random
import re
from dataclasses import replace
from functools import cache

import pytest

from upcard import Move, Rules, best_chart
from upcard.coach.advice import hint_for
from upcard.coach.model import DOING, Standard
from upcard.strategy.examples import example_view
from upcard.strategy.rows import UPCARDS, Cell, Row

from helpers import CLASSIC, stacked_table

TABLES = {
    **{name: Rules.preset(name) for name in ("classic", "six-five", "european", "free-bet", "spanish-21")},
    "charlie": Rules(charlie=5, surrender="early"),
}
MOVES = {word: move for move, word in DOING.items()}
FIGURE = re.compile(rf"({'|'.join(MOVES)}) (wins|loses|counts as) ([\d.]*\d)(%?)")
# What a reader takes each opening to argue for, or against.
ARGUES = {
    "no card can bust you": "hit",
    "busts too seldom": "hit",
    "too weak to keep": "hit",
    "busts often enough": "stand",
    "too few cards help": "stand",
    "more harm than good": "stand",
    "it pays to double": "double",
    "house stakes the double": "double",
    "a double loses less": "double",
    "underdog": "not double",
    "will often want another": "not double",
    "too good to spoil": "not double",
    "even a free double": "not double",
    "(win more|lose less) than one": "split",
    "house stakes the second": "split",
    "(win less|lose more) than one": "not split",
    "even with one of them free": "not split",
    "wins too seldom": "surrender",
    "wins too often": "not surrender",
}


@cache
def hints(table):
    rules, chance = TABLES[table], random.Random(1)
    cells = (Cell(row, up) for row in best_chart(rules).rows for up in UPCARDS)
    views = {cell: example_view(rules, cell, chance) for cell in cells}
    return {cell: hint_for(view, Standard.CARDS) for cell, view in views.items() if view}


def read(reason):
    """Each move's value per chip, from the words alone, and how far rounding may have moved it."""
    values = {}
    for word, verb, figure, percent in FIGURE.findall(reason):
        number = float(figure) / 100
        values[MOVES[word]] = 2 * number - 1 if percent else -number if verb == "loses" else number
    return values, 0.0101 / 10 ** len(figure.partition(".")[2])


def comparisons(table):
    for cell, hint in hints(table).items():
        for move, reason in hint.against.items():
            if "all but level" in reason:
                assert hint.values[hint.advised] - hint.values[move] < 2e-4
            else:
                yield cell, hint, move, reason


def hint_after(rules, cards, *moves, standard=Standard.CHART):
    table = stacked_table(rules, cards)
    table.bet(10)
    for move in moves:
        table.play(move)
    return hint_for(table.view, standard)


@pytest.mark.soak
@pytest.mark.parametrize("table", TABLES)
def test_every_reason_is_about_the_two_moves_and_its_figures_settle_it(table):
    checked = 0
    for cell, hint, move, reason in comparisons(table):
        values, rounding = read(reason)
        assert values == pytest.approx(
            {each: hint.values[each] for each in (hint.advised, move)}, abs=rounding
        )
        assert values[hint.advised] > values[move], (cell, reason)
        [argued] = (side for words, side in ARGUES.items() if re.search(words, reason.split(". ")[0]))
        assert argued in (hint.advised, f"not {move}"), (cell, reason)
        assert not any("%" in sentence and "chips" in sentence for sentence in reason.split(". "))
        checked += 1
    assert checked > 500


@pytest.mark.parametrize("table", TABLES)
def test_no_reason_supports_the_opposite_move_in_a_nearby_cell(table):
    """Wherever the next cell wants the other move, the claim made here is false there."""
    borders = 0
    for cell, hint, move, reason in comparisons(table):
        (kind, number), column = cell.row, UPCARDS.index(cell.up)
        nearby = [Cell(Row(kind, number + step), cell.up) for step in (-1, 1)]
        nearby += [Cell(cell.row, up) for up in UPCARDS[max(0, column - 1) : column + 2]]
        for other in filter(None, map(hints(table).get, nearby)):
            theirs = other.against.get(hint.advised, "")
            if other.advised is move and FIGURE.search(theirs):
                here, there = read(reason)[0], read(theirs)[0]
                assert max(here, key=here.get) is not max(there, key=there.get)
                claim = next(words for words in ARGUES if re.search(words, reason))
                assert not re.search(claim, theirs), (cell, reason, theirs)
                borders += 1
    assert borders > 60


@pytest.mark.parametrize("table", TABLES)
def test_a_hint_sets_the_best_move_against_the_runner_up(table):
    for hint in hints(table).values():
        if FIGURE.search(hint.reason):
            assert set(read(hint.reason)[0]) == {move for move, _ in hint.ranked[:2]}


def test_a_mistake_is_explained_by_the_move_made():
    hint = hint_after(CLASSIC, "6 T 4 9")
    assert hint.verdict(Move.DOUBLE).count("Better to hit: with just one card you are the underdog") == 1
    assert "standing" not in hint.verdict(Move.DOUBLE)
    assert "standing wins 23%" in hint.verdict(Move.STAND)


@pytest.mark.parametrize(
    ("table", "cards", "moves", "rule", "otherwise"),
    [
        ("european", "6 T 5 9", [], "With no hole card", "doubling"),
        ("european", "8 T 8 9", [], "With no hole card", "splitting"),
        ("free-bet", "9 4 3 9", [], "A dealer's 22", "standing"),
        ("free-bet", "8 7 8 9 T 9", ["split", "stand"], "On a free stake", "standing"),
        ("charlie", "2 5 3 9 4 6", ["hit", "hit"], "A Charlie of 5 cards", "standing"),
        ("spanish-21", "2 2 3 9 2 4 4", ["hit"] * 3, "Some 21s earn a bonus", "standing"),
        ("spanish-21", "9 5 3 9", [], "This deck has no 10s", "standing"),
    ],
)
def test_the_rule_is_named_when_it_is_the_cause(table, cards, moves, rule, otherwise):
    *_, named, last = hint_after(TABLES[table], cards, *moves).why.split(". ")
    assert named.startswith(rule)
    assert last == f"Without that rule, {otherwise} would be better."


def test_no_rule_is_named_where_the_usual_game_agrees():
    assert not any("Without that rule" in hint.reason for hint in hints("classic").values())
    assert "Without that rule" not in hint_after(TABLES["free-bet"], "T 6 6 9").why


def test_a_chart_move_that_the_cards_do_not_bear_out_is_not_argued_for():
    hint = hint_after(CLASSIC, "4 T 5 7 7", "hit")
    assert hint.why.startswith("Hit: so says the chart, though this time the dealer busts often enough")


def test_an_early_surrender_is_set_against_playing_on():
    assert "surrendering loses 50 and playing on loses 57" in hint_after(TABLES["charlie"], "T T 6 9").why


def test_a_hint_says_what_its_figures_mean_and_a_near_tie_is_not_given_as_two_equal_figures():
    hint = hint_after(CLASSIC, "T T 6 9")
    assert hint.words.endswith("average win per chip bet.")
    close = replace(hint, values={Move.HIT: -0.561, Move.STAND: -0.5611})
    assert close.verdict(Move.STAND).startswith("Standing cost under 0.01 chips.")
    assert len(set(read(hint.reason)[0].values())) == 2
