"""What an index means, count by count."""

import pytest

from upcard import Card, Hand, Move, best_chart
from upcard.formats.index_file import read_indices
from upcard.rules.cards import parse_cards
from upcard.rules.legality import legal_moves
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.indices import Index
from upcard.strategy.ramp import Ramp, read_ramp
from upcard.strategy.rows import Cell, Row
from upcard.strategy.strategy import Strategy

from helpers import CLASSIC, stacked_table

SURRENDERING = CLASSIC.replace(surrender="late")


def moves(indices, cards, up, counts, hands_held=1):
    strategy, hand = Strategy(best_chart(SURRENDERING), indices=indices), Hand(parse_cards(cards))
    legal = legal_moves(SURRENDERING, hand, Card(up), hands_held)
    return " ".join(strategy.move_at(count, SURRENDERING, hand, Card(up), legal) for count in counts)


@pytest.mark.parametrize(
    ("lines", "cards", "up", "below_and_at_2"),
    [
        ("12,3,2,stand", "T 2", "3", "hit stand"),
        ("12,4,2,stand", "T 2", "4", "hit stand"),
        ("12,4,<2,hit", "T 2", "4", "hit stand"),
        ("12,3,2,stand", "6 6", "3", "split split"),
        ("16,T,2,stand", "T 6", "T", "surrender surrender"),
        ("16,T,2,stand", "T 4 2", "T", "hit stand"),
        ("15,T,2,surrender", "T 5", "T", "hit surrender"),
        ("15,T,2,surrender|15,T,0,stand", "T 5", "T", "stand surrender"),
        ("16,T,2,surrender", "8 8", "T", "split split"),
        ("10,T,2,double", "5 5", "T", "hit double"),
        ("10,T,2,double", "5 3 2", "T", "hit hit"),
        ("10,T,0,double|55,T,<2,hit", "5 5", "T", "hit double"),
        ("9,2,<2,hit", "5 4", "2", "hit double"),
        ("A8,6,<2,stand", "A 8", "6", "stand double"),
        ("A7,3,2,double", "A 7", "3", "stand double"),
        ("TT,6,2,split", "K Q", "6", "stand split"),
        ("TT,6,<2,stand", "K Q", "6", "stand split"),
        ("88,T,2,split|16,T,0,stand", "8 8", "T", "surrender split"),
    ],
)
def test_an_index_either_side_of_its_count(tmp_path, lines, cards, up, below_and_at_2):
    (tmp_path / "indices.csv").write_text(lines.replace("|", "\n"))
    assert moves(read_indices([tmp_path / "indices.csv"]), cards, up, (1, 2)) == below_and_at_2


def test_a_pair_at_the_split_limit_takes_its_totals_index():
    index = Index(Cell(Row("hard", 12), 3), Move.STAND, range(2, 51))
    assert moves((index,), "6 6", "3", (1, 2), hands_held=4) == "hit stand"


@pytest.mark.parametrize(
    ("above", "below", "two_cards", "three_cards"),
    [
        (Move.SURRENDER, Move.STAND, "stand surrender", "stand hit"),
        (Move.STAND, Move.SURRENDER, "surrender stand", "hit stand"),
    ],
)
def test_an_index_that_names_both_moves(above, below, two_cards, three_cards):
    indices = (Index(Cell(Row("hard", 15), 10), above, range(2, 51), below),)
    assert [moves(indices, cards, "T", (1, 2)) for cards in ("T 5", "T 3 2")] == [two_cards, three_cards]


def test_a_strategy_answers_a_view_by_the_cards_seen():
    indices, ramp = read_indices(["illustrious-18"]), read_ramp("3:8")
    strategy = Strategy(best_chart(CLASSIC), CountKeeping(SYSTEMS["hi-lo"]), indices, ramp)
    table = stacked_table(CLASSIC.replace(decks=1), "2 6 3 5 6  T A 6 T")
    assert strategy.bet(table.view) == 1
    table.bet(10)
    table.play("stand")
    # Five low cards have gone, and 47 are left.
    assert (strategy.count(table.view), strategy.bet(table.view)) == (5, 8)
    table.bet(10)
    assert (strategy.count(table.view), strategy.move(table.view)) == (4, Move.INSURE)


@pytest.mark.parametrize("text", ["0:1", "-50:0,1:2.5", "-3:0,0:1,4:1234.567"])
def test_a_ramp_reads_back_from_its_own_text(text):
    assert str(Ramp.of(read_ramp(text).units)) == text
