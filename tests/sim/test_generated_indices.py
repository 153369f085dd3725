"""Generated indices win when they are played."""

import json
from functools import cache

import pytest

from upcard import Move, Rules, best_chart, simulate
from upcard.rules.cards import Card
from upcard.rules.hand import Hand
from upcard.rules.legality import first_moves
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.indices import Index
from upcard.strategy.rows import Cell, Row
from upcard.strategy.strategy import Strategy

from helpers import CLASSIC

# Indices earn most on few decks, so a short run shows it.
ONE_DECK = CLASSIC.replace(decks=1, reshuffle_at=16)


@cache
def flat_win(rules, rounds, count=None, indices=()):
    return simulate(rules, rounds, seed=1, count=count, indices=indices, tell=lambda _: None)


def assert_beats(better, worse, errors):
    assert better.ev - worse.ev > errors * (better.se**2 + worse.se**2) ** 0.5


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_they_beat_no_indices_for_every_system(system):
    assert_beats(flat_win(ONE_DECK, 6 * 10**6, system, "best"), flat_win(ONE_DECK, 10**8), 3)


@pytest.mark.slow
def test_hi_los_do_at_least_as_well_as_the_illustrious_18():
    best, published = (
        simulate(CLASSIC, 10**8, seed=1, bets="1:2,2:4,3:8,4:12", indices=name)
        for name in ("best", "illustrious-18")
    )
    assert best.ev >= published.ev


@pytest.mark.slow
def test_the_command_plays_the_same_set_as_the_library(upcard):
    words = (
        "sim",
        "--set=decks=1",
        "--set=reshuffle_at=16",
        "--count=ko",
        "--indices=Best",
        "--rounds=1e5",
        "--seed=1",
    )
    found, expected = json.loads(upcard.call(*words, "--json")[1]), flat_win(ONE_DECK, 10**5, "ko", "best")
    assert (found["ev"], found["setup"]["indices"]) == (expected.ev, list(expected.setup.indices))


@pytest.mark.parametrize(
    ("rules", "up", "index", "cards", "move"),
    [
        # One card short of a Charlie, a stiff hand hits however rich the shoe.
        (Rules(charlie=5), 2, (13, 0), "2 3 4 4", Move.HIT),
        (Rules(charlie=5), 4, (13, 0), "T 3", Move.STAND),
        (Rules(charlie=5), 10, (16, 0), "T 4 2", Move.STAND),
        # Spanish 21 pays a bonus on a 21 of many cards, so five cards hit where two stand.
        (Rules.preset("spanish-21"), 3, (15, -3), "2 2 3 4 4", Move.HIT),
        (Rules.preset("spanish-21"), 3, (15, -3), "K 5", Move.STAND),
    ],
)
def test_an_index_leaves_alone_a_hand_that_a_further_row_plays_its_own_way(rules, up, index, cards, move):
    total, lowest = index
    standing = Index(Cell(Row("hard", total), up), Move.STAND, range(lowest, 51), Move.HIT)
    hand, upcard = Hand(tuple(map(Card, cards.split())), 10), Card("K" if up == 10 else str(up))
    strategy = Strategy(best_chart(rules), indices=(standing,))
    assert strategy.move_at(1, rules, hand, upcard, first_moves(rules, hand, upcard)) is move
