"""The solver and the engine play one game: every deal from a small shoe, walked through the engine."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from upcard import Card, Hand, Move, Rules
from upcard.engine.record import Record
from upcard.engine.round import Round
from upcard.engine.seat import Entry
from upcard.rules.cards import DECK, parse_cards, rank_counts
from upcard.rules.legality import first_moves
from upcard.solver.analysis import Analysis
from upcard.solver.decision import value_moves
from upcard.solver.game import game_of
from upcard.solver.lattice import VALUES
from upcard.solver.shoes import deep_enough, without
from upcard.strategy.chart import Chart
from upcard.strategy.rows import CELLS

from helpers import FREE_BET, SPANISH, random_chart, random_rules

# Few kinds of card keep the walk short. Between them they give every move and every rule its say.
KINDS = ["8 T", "A T", "A 9", "5 T", "6 9", "7 T", "J K", "A 8 T", "9 J K", "A J K", "4 T", "5 6", "A 7"]


class NeedsCardError(Exception):
    pass


def walk(rules, shoe, choose, dealt=()):
    """The exact value of a round that starts with the cards `dealt`, and the most hands it was split to."""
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
            left = shoe - Counter(card.code for card in cards)
            assert left, "the shoe ran dry"
            return sum(
                n / left.total() * explore([*cards, Card.parse(code)], round_.moves)
                for code, n in left.items()
            )
        most_hands = max(most_hands, len(round_.seats[0].hands))
        return float(round_.seats[0].net) / 10

    return explore(list(dealt), []), most_hands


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
    return rank_counts(map(Card.parse, shoe.elements()))


def suits(shoe):
    return [shoe[card.code] for card in DECK]


def solvers_strategy(rules, shoe):
    @cache
    def best(hand, up, moves):
        unseen = without(counts(shoe), (*hand.cards, up))
        return value_moves(rules, hand, up, unseen, moves, peeked=False, unseen_cards=suits(shoe)).best

    def choose(view):
        cards = tuple(sorted(Card(card.rank) for card in view.hand.cards))
        hand, up = replace(view.hand, cards=cards, from_split=False), Card(view.upcard.rank)
        if Move.INSURE in view.moves:
            return Move.DECLINE
        if Move.DECLINE in view.moves:
            gives_up = best(hand, up, first_moves(rules, hand, up)) is Move.SURRENDER
            return Move.SURRENDER if gives_up else Move.DECLINE
        if view.hand.from_split and Move.SPLIT in view.moves:
            return Move.SPLIT
        return best(hand, up, view.moves)

    return choose


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3 * len(KINDS)))
def test_best_play_through_the_engine_has_the_solvers_value(seed):
    chance, kinds = random.Random(seed), KINDS[seed % len(KINDS)]
    rules = unsuited_rules(chance, max_hands=chance.randint(1, 4 if "T" in kinds and len(kinds) == 3 else 2))
    shoe = small_shoe(rules, chance, kinds)
    walked, _ = walk(rules, shoe, solvers_strategy(rules, shoe))
    assert Analysis(rules, counts(shoe)).best_value() == pytest.approx(walked, abs=1e-12)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(2 * len(KINDS)))
def test_any_chart_through_the_engine_has_the_solvers_value(seed):
    chance, kinds = random.Random(seed), KINDS[seed % len(KINDS)]
    rules = unsuited_rules(chance, max_hands=chance.randint(2, 3 if len(kinds) == 3 else 2))
    shoe = small_shoe(rules, chance, kinds)
    chart = random_chart(chance, splits=("P",) * 9, rules=rules)
    walked, _ = walk(rules, shoe, chart.move)
    assert Analysis(rules, counts(shoe)).chart_value(chart) == pytest.approx(walked, abs=1e-12)


@pytest.mark.soak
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


@pytest.mark.soak
@pytest.mark.parametrize(
    ("rules", "kinds"),
    [
        (FREE_BET.replace(max_hands=4), "9 K"),
        (FREE_BET.replace(max_hands=3, peek=False, double_rescue=True, hit_split_aces=True), "A 9"),
        (FREE_BET.replace(max_hands=3, double_rescue=True), "5 K"),
        (
            Rules(max_hands=2, charlie=5, double_cards="any", double_after_split=False, dealer_22="push"),
            "3 K",
        ),
        (SPANISH.replace(max_hands=2, peek=False, blackjack_takes="original"), "Ah Kh"),
        (SPANISH.replace(max_hands=2), "3s 9s"),
        (SPANISH.replace(max_hands=3), "7s 7h"),
        (SPANISH.replace(max_hands=1, player_21_wins=False), "6s 7s 7h 8s 8h"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_free_stakes_long_hands_and_suits(rules, kinds):
    chance = random.Random(kinds)
    shoe = small_shoe(rules, chance, kinds)
    analysis = Analysis(rules, counts(shoe), suits(shoe))
    walked, _ = walk(rules, shoe, solvers_strategy(rules, shoe))
    assert analysis.best_value() == pytest.approx(walked, abs=1e-12)
    chart = random_chart(chance, codes=("H", "H", "Dh", "S", "Rh"), splits=("P",) * 9999, rules=rules)
    walked, most_hands = walk(rules, shoe, chart.move)
    assert (analysis.chart_value(chart), most_hands) == (pytest.approx(walked, abs=1e-12), rules.max_hands)


@pytest.mark.slow
def test_each_hand_of_a_split_keeps_the_suit_of_its_card():
    rules, shoe = SPANISH.replace(max_hands=3), Counter({"7s": 5, "7h": 6, "7d": 1, "Kc": 3})
    dealt = first, up, second = parse_cards("7s Kc 7h")
    unsplit = solvers_strategy(rules, shoe)
    walked, _ = walk(
        rules, shoe, lambda view: Move.SPLIT if Move.SPLIT in view.moves else unsplit(view), dealt
    )
    left = shoe - Counter(card.code for card in dealt)
    found = value_moves(
        rules, Hand((first, second)), up, counts(left), [Move.SPLIT], unseen_cards=suits(left)
    )
    assert (found.ev[Move.SPLIT], found.exact) == (pytest.approx(walked, abs=1e-12), True)
