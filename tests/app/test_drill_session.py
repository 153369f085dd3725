from concurrent.futures import Future

import pytest

from upcard import Rules
from upcard.app.drill import DrillSession
from upcard.coach.background import Background
from upcard.coach.syllabus import flashcards
from upcard.errors import UpcardError
from upcard.strategy.rows import Cell, Row

from helpers import CLASSIC, stacked_session


def test_a_drill_recovers_from_a_stopped_coach(database, monkeypatch):
    stopped = Future()
    stopped.set_exception(UpcardError("The coach stopped."))
    with monkeypatch.context() as broken:
        broken.setattr(Background, "submit", lambda *_: stopped)
        drill = DrillSession(CLASSIC, database)
        with pytest.raises(UpcardError, match="stopped"):
            drill.is_ready()
    assert drill.is_ready(patience=None)
    assert drill.answer(drill.ask().card.answer).is_right


@pytest.mark.parametrize(("preset", "kind"), [("spanish-21", "hard 4+ cards"), ("free-bet", "free hard")])
def test_the_further_rows_are_drilled_and_remembered(database, preset, kind):
    drill = DrillSession(Rules.preset(preset), database, "hard", seed=1)
    drill.is_ready(patience=None)
    cell = next(card.cell for card, *_ in (drill.ask() for _ in range(500)) if card.cell.row.kind == kind)
    drill.answer(drill.question.card.answer)
    again = DrillSession(Rules.preset(preset), database)
    again.is_ready(patience=None)
    assert [known for known, grade in again.grades().items() if grade != "new"] == [cell]


def test_a_mistake_with_many_cards_is_drilled_in_the_row_that_it_plays_by(database):
    rules = CLASSIC.replace(charlie=7)
    session = stacked_session(rules, "2 9 3 9 4", database)
    session.bet(10)
    session.play("hit")
    session.play("stand")
    drill = DrillSession(rules, database)
    drill.is_ready(patience=None)
    assert str(drill.ask().card.cell) == "hard 9 against 9"


def test_the_drill_starts_without_waiting_for_the_tables_mistakes(database, monkeypatch):
    stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
    jobs = {"flashcards": Future(), "missed_cells": Future()}
    monkeypatch.setattr(Background, "submit", lambda _, job, argument: jobs[job])
    drill = DrillSession(CLASSIC, database, seed=1)
    jobs["flashcards"].set_result(flashcards(CLASSIC))
    assert drill.is_ready()
    jobs["missed_cells"].set_result([("Player 1", Cell(Row("soft", 13), 2), 0.1)])
    assert str(drill.ask().card.cell) == "soft 13 against 2"
