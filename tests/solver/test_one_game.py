"""The solver and the engine play one game: every deal from a small shoe, walked through the engine."""

import random
from collections import Counter
from decimal import Decimal
from functools import cache

import pytest

from upcard import Card, Hand, Move
from upcard.engine.record import Record
from upcard.engine.round import Entry, Round
from upcard.rules.cards import RANKS
from upcard.solver.analysis import Analysis
from upcard.solver.decision import value_moves
from upcard.solver.lattice import VALUES
from upcard.solver.matchup import best_of
from upcard.solver.shoes import deep_enough, without
from upcard.strategy.chart import CELLS, Chart

from helpers import random_chart, random_rules

# Few kinds of card keep the walk short. Between them they give every move and every rule its say.
KINDS = ["8 T", "A T", "A 9", "5 T", "6 9", "7 T", "J K", "A 8 T", "9 J K", "A J K", "4 T", "5 6", "A 7"]


class NeedsCardError(Exception):
    pass


def walk(rules, shoe, choose):
    """The exact value of a round, and the most hands that it was split to."""
    most_hands = 1

    def explore(cards, moves):
        nonlocal most_hands
        waiting, asked = list(reversed(cards)), list(reversed(moves))

        def draw():
            if not waiting:
                raise NeedsCardError
            return waiting.pop()

        round_ = Round(rules, [Entry("Walker", 10, Decimal(1000))], draw)
        try:
            round_.start()
            while round_.turn:
                round_.play(asked.pop() if asked else choose(Record.of(round_).view(round_)))
        except NeedsCardError:
            left = shoe - Counter(card.rank for card in cards)
            assert left, "the shoe ran dry"
            return sum(
                n / left.total() * explore([*cards, Card(rank)], round_.moves) for rank, n in left.items()
            )
        most_hands = max(most_hands, len(round_.seats[0].hands))
        return float(round_.seats[0].net) / 10

    return explore([], []), most_hands


def small_shoe(rules, chance, kinds):
    shoe = Counter(kinds.split())
    while deep_enough(rules, counts(shoe), VALUES, rules.max_hands) != counts(shoe):
        shoe[chance.choice(kinds.split())] += 1
    return shoe


def counts(shoe):
    return tuple(shoe[rank] for rank in RANKS)


def solvers_strategy(rules, shoe):
    @cache
    def best(cards, up, moves):
        found = value_moves(rules, Hand(cards), up, without(counts(shoe), (*cards, up)), moves)
        return best_of(found.ev.items())

    def choose(view):
        if Move.DECLINE in view.moves:
            return Move.DECLINE
        if view.hand.from_split and Move.SPLIT in view.moves:
            return Move.SPLIT
        return best(tuple(sorted(view.hand.cards)), view.upcard, view.moves)

    return choose


@pytest.mark.parametrize("seed", range(3 * len(KINDS)))
def test_best_play_through_the_engine_has_the_solvers_value(seed):
    chance, kinds = random.Random(seed), KINDS[seed % len(KINDS)]
    rules = random_rules(
        chance, decks=8, max_hands=chance.randint(1, 4 if "T" in kinds and len(kinds) == 3 else 2)
    )
    shoe = small_shoe(rules, chance, kinds)
    walked, _ = walk(rules, shoe, solvers_strategy(rules, shoe))
    assert Analysis(rules, counts(shoe)).best_value() == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize("seed", range(2 * len(KINDS)))
def test_any_chart_through_the_engine_has_the_solvers_value(seed):
    chance, kinds = random.Random(seed), KINDS[seed % len(KINDS)]
    rules = random_rules(chance, decks=8, max_hands=chance.randint(2, 3 if len(kinds) == 3 else 2))
    shoe = small_shoe(rules, chance, kinds)
    chart = random_chart(chance, splits=("P",) * 9)
    walked, _ = walk(rules, shoe, chart.move)
    assert Analysis(rules, counts(shoe)).chart_value(chart) == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize(
    ("kinds", "changes"),
    [
        ("J K", {"split_by": "rank"}),
        ("A T", {"resplit_aces": True, "hit_split_aces": False, "peek": True}),
        ("A 9", {"resplit_aces": True, "hit_split_aces": True}),
        ("A T", {"resplit_aces": False, "hit_split_aces": True, "peek": False}),
    ],
)
def test_resplits_to_four_hands(kinds, changes):
    chance = random.Random(kinds)
    rules = random_rules(chance, decks=8, max_hands=4, **changes)
    shoe = small_shoe(rules, chance, kinds)
    chart = Chart.of({cell: "P" if cell.row.kind == "pairs" else "S" for cell in CELLS})
    walked, most_hands = walk(rules, shoe, chart.move)
    assert most_hands == 4
    assert Analysis(rules, counts(shoe)).chart_value(chart) == pytest.approx(walked, abs=1e-12)
