"""The solver and the engine play one game: every deal from a small shoe, walked through the engine."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from upcard import Card, Move
from upcard.engine.record import Record
from upcard.engine.round import Round
from upcard.engine.seat import Entry
from upcard.rules.cards import RANKS
from upcard.rules.legality import first_moves
from upcard.solver.analysis import Analysis
from upcard.solver.decision import value_moves
from upcard.solver.game import game_of
from upcard.solver.lattice import VALUES
from upcard.solver.shoes import deep_enough, without
from upcard.strategy.chart import Chart
from upcard.strategy.rows import CELLS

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


def unsuited_rules(chance, **fixed):
    """The walk's cards have no suits, so bonuses have a walk of their own."""
    return random_rules(chance, decks=8, bonus_21=False, **fixed)


def small_shoe(rules, chance, kinds):
    kinds = kinds.replace("T", "Q") if rules.deck == "spanish" else kinds
    shoe = Counter(kinds.split())
    while deep_enough(game_of(rules), counts(shoe), VALUES) != counts(shoe):
        shoe[chance.choice(kinds.split())] += 1
    return shoe


def counts(shoe):
    return tuple(shoe[rank] for rank in RANKS)


def solvers_strategy(rules, shoe):
    @cache
    def best(hand, up, moves):
        unseen = without(counts(shoe), (*hand.cards, up))
        return value_moves(rules, hand, up, unseen, moves, peeked=False).best

    def choose(view):
        hand, up = replace(view.hand, cards=tuple(sorted(view.hand.cards)), from_split=False), view.upcard
        if Move.INSURE in view.moves:
            return Move.DECLINE
        if Move.DECLINE in view.moves:
            gives_up = best(hand, up, first_moves(rules, hand, up)) is Move.SURRENDER
            return Move.SURRENDER if gives_up else Move.DECLINE
        if view.hand.from_split and Move.SPLIT in view.moves:
            return Move.SPLIT
        return best(hand, up, view.moves)

    return choose


@pytest.mark.parametrize("seed", range(3 * len(KINDS)))
def test_best_play_through_the_engine_has_the_solvers_value(seed):
    chance, kinds = random.Random(seed), KINDS[seed % len(KINDS)]
    rules = unsuited_rules(chance, max_hands=chance.randint(1, 4 if "T" in kinds and len(kinds) == 3 else 2))
    shoe = small_shoe(rules, chance, kinds)
    walked, _ = walk(rules, shoe, solvers_strategy(rules, shoe))
    assert Analysis(rules, counts(shoe)).best_value() == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize("seed", range(2 * len(KINDS)))
def test_any_chart_through_the_engine_has_the_solvers_value(seed):
    chance, kinds = random.Random(seed), KINDS[seed % len(KINDS)]
    rules = unsuited_rules(chance, max_hands=chance.randint(2, 3 if len(kinds) == 3 else 2))
    shoe = small_shoe(rules, chance, kinds)
    chart = random_chart(chance, splits=("P",) * 9, rules=rules)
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
    rules = unsuited_rules(chance, max_hands=4, **changes)
    shoe = small_shoe(rules, chance, kinds)
    chart = Chart.of({cell: "P" if cell.row.kind == "pairs" else "S" for cell in CELLS})
    walked, most_hands = walk(rules, shoe, chart.move)
    assert most_hands == 4
    assert Analysis(rules, counts(shoe)).chart_value(chart) == pytest.approx(walked, abs=1e-12)
