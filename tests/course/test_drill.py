from itertools import count

import pytest

from upcard import Move, Rules, advise, best_chart
from upcard.background import Job, wait_until
from upcard.course import cached
from upcard.course.drill import DrillSession
from upcard.course.syllabus import flashcards
from upcard.errors import UpcardError
from upcard.store.learners import Learners
from upcard.strategy.rows import Cell, Row

from helpers import CLASSIC, stacked_session
from runners import Stopped, use_runner


def test_a_drill_recovers_from_a_stopped_coach(database, monkeypatch):
    with monkeypatch.context() as broken:
        use_runner(broken, Stopped())
        drill = DrillSession(CLASSIC, database)
        with pytest.raises(UpcardError, match="stopped"):
            drill.is_ready()
    assert wait_until(drill.has_every_mistake)
    assert drill.answer(drill.ask().card.answer).is_right


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "kind"), [("spanish-21", "hard 4+ cards"), ("free-bet", "free hard")])
def test_the_further_rows_are_drilled_and_remembered(database, preset, kind):
    drill = DrillSession(Rules.preset(preset), database, "hard", seed=1)
    wait_until(drill.has_every_mistake)
    cell = next(card.cell for card, *_ in (drill.ask() for _ in range(500)) if card.cell.row.kind == kind)
    drill.answer(drill.question.card.answer)
    again = DrillSession(Rules.preset(preset), database)
    wait_until(again.has_every_mistake)
    assert [known for known, grade in again.grades().items() if grade != "new"] == [cell]


@pytest.mark.slow
def test_a_mistake_with_many_cards_is_drilled_in_the_row_that_it_plays_by(database):
    rules = CLASSIC.replace(charlie=7)
    session = stacked_session(rules, "2 9 3 9 4", database)
    session.bet(10)
    session.play("hit")
    session.play("stand")
    drill = DrillSession(rules, database)
    wait_until(drill.has_every_mistake)
    assert str(drill.ask().card.cell) == "hard 9 against 9"


def test_the_drill_starts_without_waiting_for_the_tables_mistakes(database, monkeypatch):
    stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
    missed = Job()
    monkeypatch.setattr(
        cached.study_material, "long_job", lambda rules: Job.answered((flashcards(rules), []))
    )
    monkeypatch.setattr("upcard.course.drill.run_long", lambda *_: missed)
    drill = DrillSession(CLASSIC, database, seed=1)
    assert not drill.has_every_mistake()
    assert drill.is_ready()
    missed.set_result([("Player 1", Cell(Row("soft", 13), 2), 0.1)])
    assert str(drill.ask().card.cell) == "soft 13 against 2"


def questions(rules, database, kind="all", times=300):
    """Those put to someone who is always right, and takes three seconds over each."""
    seconds = count(1e9, 3)
    drill = DrillSession(rules, database, kind, seed=1, clock=lambda: next(seconds))
    wait_until(drill.has_every_mistake)
    for _ in range(times):
        yield (asked := drill.ask())
        drill.answer(asked.card.answer)


def test_a_drill_has_longer_hands_and_surrender_and_little_of_the_obvious(database):
    rules = Rules.preset("atlantic-city")
    asked = list(questions(rules, database))
    hands = [view.hand for _, view, _ in asked]
    hard = [view.hand.total for card, view, _ in asked if card.cell.row.kind == "hard"]
    assert sum(not 8 < total < 17 for total in hard) < 20
    assert sum([card.value for card in hand.cards] == [10, 10] for hand in hands) < 8
    assert sum(len(hand.cards) > 2 for hand in hands) > 30
    assert any(card.answer is Move.SURRENDER for card, _, _ in asked)
    assert all(card.answer is best_chart(rules).move(view) for card, view, _ in asked)


@pytest.mark.soak
@pytest.mark.parametrize("preset", ["classic", "spanish-21"])
def test_the_long_drill_has_only_longer_hands_and_never_marks_their_best_move_wrong(database, preset):
    for card, view, _ in questions(Rules.preset(preset), database, "long", 60):
        assert len(view.hand.cards) > 2
        assert card.answer is best_chart(view.rules).move(view)
        assert not card.held or card.answer is advise(view).best


def test_the_surrender_drill_asks_both_sides_of_the_line(database):
    asked = list(questions(Rules.preset("atlantic-city"), database, "surrender", 40))
    assert all(Move.SURRENDER in view.moves for _, view, _ in asked)
    assert {card.answer for card, _, _ in asked} >= {Move.SURRENDER, Move.HIT}
    with pytest.raises(UpcardError, match="Classic offers no surrender"):
        DrillSession(CLASSIC, database, "surrender")


@pytest.mark.soak
@pytest.mark.parametrize(
    ("cell", "move", "rule"),
    [
        ("hard 15 against 4", "hit", "Stand on hard 13 to 16 against 2 to 6"),
        ("hard 15 against 7", "stand", "Stand on hard 13 to 16 against 2 to 6, not against a 7"),
        ("hard 10 against T", "double", "Double hard 10 against 2 to 9, not against a 10"),
        ("pair 8 against T", "hit", "Always split aces and 8s"),
        ("pair 5 against 6", "hit", "Double hard 10 against 2 to 9"),
        ("pair T against 6", "split", "Never split 10s"),
        ("soft 17 against 8", "stand", "Never stand on soft 17"),
        ("hard 17 against T", "hit", "Never hit hard 17"),
    ],
)
def test_a_mistake_is_answered_with_its_rule_of_thumb(database, cell, move, rule):
    drill = DrillSession(CLASSIC, database)
    wait_until(drill.has_every_mistake)
    drill.pose(next(card for card in drill.cards if str(card.cell) == cell))
    assert drill.answer(Move(move)).text.endswith(f"The rule: {rule}.")


def test_a_mistake_at_the_table_goes_to_the_learner_who_made_it(database):
    def missed(learner):
        Learners(database).choose(learner)
        drill = DrillSession(CLASSIC, database)
        wait_until(drill.has_every_mistake)
        return [str(cell) for cell, grade in drill.grades().items() if grade == "missed"]

    session = stacked_session(CLASSIC, "T T 2 9", database)
    session.seat(None, ["Ann"])
    session.bet(10)
    session.play("stand")
    assert (missed("Bob"), missed("ann"), missed("Player 1")) == ([], ["hard 12 against T"], [])
