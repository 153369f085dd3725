"""While another program holds the save, a move is refused. Nothing ends, and nothing goes unsaved."""

import sqlite3
from contextlib import closing, contextmanager
from functools import partialmethod

import pytest
from counters import make_plan

from upcard.background import wait_until
from upcard.counting.plan_table import plan_table
from upcard.course.drill import DrillSession
from upcard.course.queries import Progress
from upcard.history.queries import History
from upcard.store.database import BusyError, Database
from upcard.store.slot import HeldError
from upcard.table.session import TableSession
from upcard.tui.app import UpcardApp, run_screen
from upcard.tui.counting.plan_screen import PlanScreen
from upcard.videocart.session import ConsoleSession

from helpers import CASES, CLASSIC, stacked_session


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr("upcard.store.connection.OPENING_SECONDS", 0)
    monkeypatch.setattr("upcard.store.database.MOVE_SECONDS", 0)


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "upcard.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_refused_move_leaves_the_hand_and_the_seats_asked_for(home, database):
    session = stacked_session(CLASSIC, "T T 6 T", database)
    session.bet(100)
    session.seat(2)
    before = session.view
    with locked(home), pytest.raises(HeldError, match="was not played"):
        session.play("stand")
    assert session.view == before
    session.play("stand")
    assert [seat.bankroll for seat in TableSession(CLASSIC, database).view.seats] == [400, 500]
    assert History(database).totals() == (1, -100)


def test_seats_that_were_refused_are_not_taken_later(home, database):
    session = TableSession(CLASSIC, database)
    with locked(home), pytest.raises(HeldError):
        session.seat(3)
    session.rename("Player 1", "Ann")
    assert [seat.name for seat in session.view.seats] == ["Ann"]


def test_the_console_refuses_an_input_and_takes_it_later(home, database):
    session = ConsoleSession(database)
    before = session.console.panel
    with locked(home), pytest.raises(HeldError):
        session.press("1")
    assert (session.console.panel, "holding the save" in session.advice) == (before, True)
    session.press("1")
    assert ConsoleSession(database).console.panel == session.console.panel != before


def test_plain_mode_says_so_and_asks_again(upcard, home, database):
    with locked(home):
        out = upcard.typing([10], "play")
    assert "holding the save" in out
    assert (out.count("Player 1 has 500."), "Dealer shows" in out) == (2, False)


def test_a_drills_answers_are_saved_once_the_lock_has_passed(home, database):
    drill = DrillSession(CLASSIC, database, seed=1)
    wait_until(drill.has_every_mistake)
    with locked(home):
        drill.answer(drill.ask().card.answer)
    assert "holding" in drill.warning
    drill.answer(drill.ask().card.answer)
    assert (drill.warning, len(Progress(database, "Player 1", "table:").cards())) == (None, 2)


def test_a_full_screen_that_cannot_open_is_refused_without_a_traceback(home, database, monkeypatch):
    monkeypatch.setattr(UpcardApp, "run", partialmethod(UpcardApp.run, headless=True))
    session = plan_table(make_plan(), database, "Ann")
    with locked(home), pytest.raises(HeldError):
        run_screen(lambda: PlanScreen(session))


def test_a_locked_old_save_can_be_read_but_no_game_starts_on_a_copy_of_it(upcard, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / "save-format-3.sql").read_text())
    with locked(home):
        assert upcard.json("history")["rounds"] == 2
        with pytest.raises(BusyError, match="Another program is holding"):
            Database()
    with Database() as database:
        assert database.trouble is None
