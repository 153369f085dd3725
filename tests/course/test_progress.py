import sqlite3
from contextlib import closing

import pytest

from upcard import Rules
from upcard.course.queries import Progress
from upcard.errors import UpcardError
from upcard.store.database import Database
from upcard.store.learners import FIRST_LEARNER, Learners
from upcard.store.slot import table_key

from helpers import CASES

SIXTEEN, EIGHTS = ("hard", 16, 10), ("pairs", 8, 1)


@pytest.mark.parametrize("other", [("Ann", "table:decks=1"), ("Bob", "table:")])
def test_each_learner_keeps_their_own_progress_at_each_table(database, other):
    first, second = Progress(database, "Ann", "table:"), Progress(database, *other)
    with database.transaction():
        first.put([(SIXTEEN, (1, 2.0, 3, 4, 0.5)), (EIGHTS, (0, 1.0, 1, 1, 0.25))], scanned=7)
        first.put([(SIXTEEN, (2, 9.0, 4, 4, 0.5))])
    first.pass_lesson("basics")
    assert first.cards() == {SIXTEEN: (2, 9.0, 4, 4, 0.5), EIGHTS: (0, 1.0, 1, 1, 0.25)}
    assert (first.scanned(), first.lessons()) == (7, {"basics"})
    assert (second.scanned(), second.cards(), second.lessons()) == (0, {}, set())


@pytest.mark.parametrize(("version", "scanned"), [(1, 0), (2, 1), (3, 1)])
def test_the_progress_in_an_older_save_is_the_first_learners(home, version, scanned):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / f"save-format-{version}.sql").read_text())
    with Database() as database:
        progress = Progress(database, Learners(database).current(), table_key(Rules.preset("uptime")))
        # Format 1 had no drill.
        kept = {("hard", 12, 10): (0, 0.0, 1, 1, pytest.approx(0.192953428))} if version > 1 else {}
        assert (progress.cards(), progress.scanned()) == (kept, scanned)


def test_a_learner_is_remembered_in_any_case_and_a_slip_is_forgotten(database):
    learners = Learners(database)
    Progress(database, learners.choose(" Ann "), "table:").pass_lesson("basics")
    learners.choose("Anm")
    assert learners.choose("ANN") == Learners(database).current() == "Ann"
    assert learners.names() == ["Ann", FIRST_LEARNER]
    with pytest.raises(UpcardError):
        learners.choose(" ")
