import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from upcard.history.queries import History
from upcard.store.database import Database
from upcard.store.slot import StaleError
from upcard.table.session import TableSession

from helpers import CLASSIC, UPTIME, stacked_session, stand_to_the_end
from platforms import needs_signals

PLAY = [sys.executable, "-m", "upcard", "play", "--plain"]


def test_a_game_killed_in_mid_hand_comes_back_with_the_same_hand_and_shoe(database):
    with subprocess.Popen([*PLAY, "--rules", "videocart"], stdin=-1, stdout=-1, encoding="utf-8") as game:
        for line in game.stdout:
            if "Your bet" in line:
                print(10, file=game.stdin, flush=True)
            if "Hit, stand" in line:
                game.kill()
                break
    again = subprocess.run([*PLAY, "--rules", "videocart"], input="", capture_output=True, encoding="utf-8")
    assert "unfinished round" in again.stdout
    assert line in again.stdout


def test_quitting_dodges_no_loss(database):
    stacked_session(CLASSIC, "T T 6 T", database).bet(100)
    resumed = TableSession(CLASSIC, database)
    resumed.seat(3)
    assert len(resumed.view.seats) == 1
    resumed.play("stand")
    assert [seat.bankroll for seat in resumed.view.seats] == [400, 500, 500]


def test_a_passing_lock_refuses_one_move_and_saving_goes_on(database):
    session = stacked_session(CLASSIC, "T T 6 T", database)
    session.bet(100)
    database.connection.execute("PRAGMA busy_timeout = 10")
    with Database() as other, other.transaction(), pytest.raises(StaleError, match="was not played"):
        session.play("stand")
    session.play("stand")
    assert (session.slot.warning, History(database).totals()) == (None, (1, -100))


@pytest.mark.parametrize("ending", [pytest.param("terminate", marks=needs_signals), "kill"])
def test_a_terminated_game_leaves_one_file_and_a_killed_ones_log_never_alters_a_newer_save(
    upcard, home, ending
):
    with subprocess.Popen(PLAY, stdin=-1, stdout=-1, encoding="utf-8") as game:
        print(10, file=game.stdin, flush=True)
        next(line for line in game.stdout if "Dealer shows" in line)
        if ending == "kill":
            run_sql("PRAGMA user_version = 99")(home / "upcard.db")
        getattr(game, ending)()
        game.wait()
    if ending == "terminate":
        assert [path.name for path in home.iterdir()] == ["upcard.db"]
    else:
        before = (home / "upcard.db").read_bytes()
        assert "newer Upcard" in upcard.refusal("history")
        assert (home / "upcard.db").read_bytes() == before


def test_each_game_has_its_own_bankroll(database):
    stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
    assert TableSession(UPTIME, database).view.seat.bankroll == 500
    assert TableSession(CLASSIC.replace(reshuffle_at=78), database).view.seat.bankroll == 515


def test_a_move_on_a_stale_hand_is_refused_and_the_table_catches_up(database):
    first = stacked_session(CLASSIC, "2 T 3 T", database)
    first.bet(10)
    with Database() as other:
        second = TableSession(CLASSIC, other)
        first.play("hit")
        with pytest.raises(StaleError):
            second.play("hit")
        assert second.view == first.view


def test_two_copies_at_once_lose_nothing(tmp_path):
    (tmp_path / "typed").write_text("1\ndecline\nstand\n" * 150)
    games = []
    for number in range(2):
        with (tmp_path / "typed").open() as typed, (tmp_path / str(number)).open("w") as out:
            games.append(subprocess.Popen(PLAY, stdin=typed, stdout=out))
    assert [game.wait() for game in games] == [0, 0]
    shown = sum((tmp_path / str(number)).read_text("utf-8").count("Dealer turns over") for number in range(2))
    with Database() as database:
        rounds, net = History(database).totals()
        assert rounds == shown > 20
        assert TableSession(CLASSIC, database).view.seats[0].bankroll == 500 + net


def run_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda path: path.write_bytes(b"not a database, but precious" * 9), "folder aside"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "folder aside"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "folder aside"),
        (run_sql("PRAGMA application_id = 7"), "not an Upcard save"),
        (run_sql("UPDATE games SET state = '{\"players\": 3}'"), "folder aside"),
        (run_sql("UPDATE games SET state = replace(state, 'Kh', 'Ah')"), "folder aside"),
        (run_sql("DROP TABLE results"), "it has lost results."),
        (run_sql("UPDATE games SET state = CAST(x'ff' AS TEXT)"), "damaged"),
        (lambda path: path.write_bytes((data := path.read_bytes())[:47] + b"\x09" + data[48:]), "damaged"),
        (run_sql("PRAGMA user_version = 99"), "newer Upcard"),
    ],
)
def test_a_damaged_or_newer_save_is_left_as_it_is(upcard, home, spoil, advice):
    upcard.typing(["10"], "play")
    spoil(home / "upcard.db")
    before = (home / "upcard.db").read_bytes()
    assert advice in upcard.refusal("play", "--plain")
    assert (home / "upcard.db").read_bytes() == before


def test_a_full_disk_is_reported_and_play_goes_on(database):
    session = TableSession(CLASSIC.replace(stake=10_000), database)
    [(pages,)] = database.connection.execute("PRAGMA page_count")
    database.connection.execute(f"PRAGMA max_page_count = {pages}")
    for _ in range(60):
        session.bet(1)
        stand_to_the_end(session)
    assert "Playing unsaved" in session.slot.warning
    assert "full" in session.slot.warning
    assert 0 < History(database).totals()[0] < 60


def test_a_home_that_cannot_be_made_is_reported_and_play_goes_on(upcard, home):
    home.write_text("a file in the way")
    out = upcard.typing(["10", "decline", "stand"], "play")
    assert all(text in out for text in ("Playing unsaved", "Dealer turns over"))
