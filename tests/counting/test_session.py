from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from upcard.counting.drills import CountSetup, Drill
from upcard.counting.queries import Score
from upcard.counting.scores import record_words, score_plot
from upcard.counting.session import CountSession
from upcard.errors import IllegalError, UnreadableError
from upcard.store.learners import Learners
from upcard.strategy.counting import SYSTEMS

from helpers import CLASSIC

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


def opened(database, drill, system="hi-lo", seconds=2):
    """Each answer takes so many seconds."""
    setup = CountSetup.of_table(CLASSIC, SYSTEMS[system])
    return CountSession(drill, setup, database, seed=1, clock=count(step=seconds).__next__)


def read_the_tray(session, out_by=0):
    return session.answer(f"{(312 - session.ask().tray.cards) / 52 + out_by:.1f}")


def test_a_set_is_ten_answers_and_waits_only_after_a_mistake(database):
    session = opened(database, Drill.TRAY)
    assert (read_the_tray(session).is_right, session.is_open) == (True, True)
    assert (read_the_tray(session, out_by=1).is_right, session.is_open) == (False, False)
    with pytest.raises(IllegalError, match="has been answered"):
        session.answer("1")
    *_, last = [read_the_tray(session) for _ in range(8)]
    assert last.text.endswith("This set: 9 of 10 right at 2.0 s an answer.")
    assert session.is_between_sets


def test_scores_come_back_even_from_a_set_left_half_done(database):
    session = opened(database, Drill.TRAY)
    for _ in range(13):
        read_the_tray(session)
    scores = opened(database, Drill.TRAY, "zen").scores
    assert [score[1:] for score in scores] == [(10, 10, 20), (3, 3, 6)]


def test_scores_are_kept_for_each_learner_drill_and_count(database):
    session = opened(database, Drill.COUNTDOWN, seconds=31)
    tags = sum((card.rank in "23456") - (card.rank in "TJQKA") for card in session.ask().cards)
    assert session.answer(f"{tags:+}").text.endswith("Time: 31.0 s.")
    assert "Best: 31.0 s a deck" in opened(database, Drill.COUNTDOWN).record
    assert opened(database, Drill.COUNTDOWN, "zen").scores == opened(database, Drill.COUNTING).scores == []
    Learners(database).choose("Jo")
    assert opened(database, Drill.COUNTDOWN).scores == []


def test_what_is_no_number_is_not_marked_and_a_break_is_not_timed(database):
    session = opened(database, Drill.TRAY, seconds=5_000)
    session.ask()
    with pytest.raises(UnreadableError, match="Type a number"):
        session.answer("two")
    read_the_tray(session)
    assert session.scores[0][1:] == (1, 1, 180)


def test_a_save_that_cannot_be_written_does_not_stop_the_drill(database):
    session = opened(database, Drill.TRAY)
    database.connection.execute("PRAGMA query_only = ON")
    assert read_the_tray(session).is_right
    assert "Cannot save" in session.warning


def test_an_unbalanced_count_has_no_true_count_to_drill(database):
    with pytest.raises(IllegalError, match="KO goes by the running count"):
        opened(database, Drill.TRUE_COUNT, "ko").is_ready()


def test_the_best_set_is_a_whole_one_and_right_before_quick():
    scores = [Score(NOON, 10, 9, 10), Score(NOON, 10, 10, 40), Score(NOON, 10, 10, 30), Score(NOON, 2, 2, 1)]
    assert "4 sets so far. Best: 10 of 10 right at 3.0 s each" in record_words(scores, 10, "each")


def test_a_long_record_is_plotted_from_its_first_set():
    scores = [Score(NOON + timedelta(days=day), 10, 5 + 5 * (day >= 60), 200 - day) for day in range(120)]
    right, time = score_plot(scores, "each").series
    assert right.heights == [0.5] * 30 + [1] * 30
    assert (time.top, time.heights[-1]) == ("19.9", pytest.approx(81.5 / 199.5))


@pytest.mark.parametrize(("drill", "seconds"), [(Drill.COUNTING, 2), (Drill.COUNTDOWN, 15)])
def test_the_dealing_is_timed_only_where_the_learner_turns_the_cards(database, drill, seconds):
    now = 0
    session = CountSession(drill, CountSetup.of_table(CLASSIC, SYSTEMS["hi-lo"]), database, clock=lambda: now)
    session.ask()
    now = 13
    session.finish_dealing()
    now = 15
    session.answer("0")
    assert session.scores[0].seconds == seconds
