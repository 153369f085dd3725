import random
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import count

import pytest

from upcard import Move, Rules, best_chart, edge, odds
from upcard.background import wait_until
from upcard.coach.model import Standard
from upcard.course.drill import DrillSession
from upcard.course.flashcards import Memory, deal, next_card
from upcard.course.syllabus import flashcards
from upcard.engine.table import snapshot
from upcard.history.queries import History
from upcard.review.reviewer import review
from upcard.store.database import Database
from upcard.store.schema import FORMAT_VERSION
from upcard.strategy.rows import Cell, Row, cell_of
from upcard.table.session import TableSession
from upcard.videocart.session import ConsoleSession

from helpers import CASES, CLASSIC, UPTIME, VIDEOCART, stacked_session, stacked_table

SOFT_18_V_9 = Cell(Row("soft", 18), 9)


def ready(rules, database, kind="all"):
    seconds = count(1e9, 3)
    drill = DrillSession(rules, database, kind, seed=1, clock=lambda: next(seconds))
    assert wait_until(drill.has_every_mistake)
    return drill


def stand_on_12_against_a_ten(database):
    session = stacked_session(CLASSIC, "T T 2 9", database)
    session.bet(10)
    session.play("stand")


@pytest.mark.slow
def test_a_learner_who_gets_one_cell_wrong_sees_it_more_often(tmp_path):
    def times_seen(weakness):
        seen = Counter()
        with Database(tmp_path / f"{weakness}.db") as database:
            drill = ready(CLASSIC, database, "soft")
            for _ in range(250):
                card = drill.ask().card
                seen[card.cell] += 1
                drill.answer(Move.STAND if card.cell == weakness else card.answer)
        return seen

    weak = times_seen(SOFT_18_V_9)
    assert weak.most_common(1)[0][0] == SOFT_18_V_9
    assert weak[SOFT_18_V_9] > 4 * times_seen(None)[SOFT_18_V_9]
    assert {cell.row.kind for cell in weak} == {"soft"}


@pytest.mark.slow
def test_common_and_costly_cards_come_up_more():
    cards, chance = flashcards(CLASSIC), random.Random(1)
    drawn = Counter(next_card(cards, {}, 1e9, chance).cell for _ in range(2000))
    close_call, costly, rare = Cell(Row("hard", 16), 10), Cell(Row("hard", 12), 10), Cell(Row("pairs", 2), 10)
    assert drawn[costly] > 2 * drawn[close_call]
    assert drawn[costly] > 2 * drawn[rare]


def test_a_card_moves_up_only_when_it_was_due():
    missed = Memory().wrong(now=100, cost=0.1)
    assert (missed.right(now=101).level, missed.right(now=200).level) == (0, 1)


@pytest.mark.parametrize("rules", [CLASSIC, UPTIME, VIDEOCART])
def test_every_card_is_dealt_as_a_real_hand_with_the_charts_answer(rules):
    chance = random.Random(1)
    for card in flashcards(rules):
        view = deal(rules, card, chance)
        assert (cell_of(rules, view.hand, view.upcard), set(view.moves)) == (card.cell, set(card.costs))
        assert best_chart(rules).move(view) == card.answer


def test_a_mistake_at_the_table_joins_the_queue_once_and_progress_is_saved(database):
    stand_on_12_against_a_ten(database)
    drill = ready(CLASSIC, database)
    cell = drill.ask().card.cell
    assert (str(cell), drill.grades()[cell]) == ("hard 12 against T", "missed")
    assert drill.answer(Move.HIT).is_right
    assert ready(CLASSIC, database).grades()[cell] == "learning"


def test_the_plain_drill(upcard):
    assert "of 2 right" in upcard.typing(["what", "hit", "s"], "drill", "pairs")


def test_a_review_splits_the_result_into_edge_mistakes_and_luck(upcard, database):
    stand_on_12_against_a_ten(database)
    stacked_session(CLASSIC, "A 9 K 9", database).bet(20)
    got, values = upcard.json("review"), odds(CLASSIC, "T 2", "T").ev
    cost = 10 * (values["hit"] - values["stand"])
    assert (got["rounds"], got["decisions"], got["accuracy"], got["net"]) == (2, 1, 0, 20)
    assert (got["given_away"], got["expected"]) == pytest.approx((cost, 30 * edge(CLASSIC).basic_ev))
    # Of the 20 won, luck also had to make up for the mistake and for the edge of 0.406% on 30 bet.
    assert got["luck"] == pytest.approx(20 + cost + 0.1218, abs=1e-3)
    assert "hard 12 against T" in upcard.text("review")
    assert f"Coach: Standing cost {cost:.2f} chips" in upcard.text("review", "--hand", 1)
    assert "No round 9" in upcard.refusal("review", "--hand", 9)


def test_an_abandoned_round_is_a_loss_but_its_moves_are_not_judged():
    table = stacked_table(CLASSIC, "K 6 3 K 2")
    table.bet(10)
    table.play("hit")
    table.forfeit()
    found = review([(1, snapshot(table).round)], Standard.CHART)
    assert (found.rounds, found.decisions, found.abandoned, found.expected, found.luck) == (1, 0, -10, 0, 0)


def test_side_bets_are_reviewed_apart_from_the_hand():
    table = stacked_table(Rules(side_bets="perfect-pairs"), "Ks 9s Kh 9h")
    table.bet(10, side={"perfect-pairs": 5})
    table.play("stand")
    found = review([(1, snapshot(table).round)], Standard.CHART)
    assert (found.net, found.side_staked, found.side_net) == (40, 5, 30)
    assert (found.side_expected, found.luck) == pytest.approx((-5 * 0.06109, 10 + 10 * 0.00406), abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_save_of_every_format_opens_whole(upcard, home, version):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / f"save-format-{version}.sql").read_text())
    with Database() as database:
        assert History(database).totals() == (2, -8)
        view = TableSession(UPTIME, database).view
        assert (view.seat.bankroll, view.hand.bet, [card.code for card in view.hand.cards]) == (
            490,
            25,
            ["8s", "8h"],
        )
        scene = ConsoleSession(database).console.scene()
        assert (scene.prompt, scene.totals, scene.sides[0].bet, scene.sides[0].placed) == (
            "BET?",
            (501, 501),
            2,
            True,
        )
        assert str(ready(UPTIME, database).ask().card.cell) == "hard 12 against T"
    assert upcard.json("review", "--rules", "console")["decisions"] == 2


def test_a_flashcard_charges_a_bad_split_for_no_resplit():
    [card] = [card for card in flashcards(CLASSIC) if card.cell == Cell(Row("pairs", 10), 6)]
    assert card.costs[Move.SPLIT] == pytest.approx(0.136, abs=0.0005)
