"""A save is called damaged only when it is, and is then really left alone."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from upcard.history.queries import History
from upcard.store.connection import uri_of
from upcard.store.database import Database, DiskError, SaveError

from helpers import CASES, CLASSIC, stacked_session
from platforms import ON_WINDOWS, needs_modes

A_ROUND = "10\ndecline\nstand\n"


def as_ordinary_user(*args, typed=""):
    """Permissions bind root only once it has given up the right to pass them."""
    prefix = []
    if not ON_WINDOWS and os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root needs setpriv for this")
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    command = [*prefix, sys.executable, "-m", "upcard", *map(str, args)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


def save_a_blackjack(home, *, killed):
    """A save with 515 chips. That of a killed game has them only in its log."""
    with Database(home.with_name("live") / "upcard.db") as database:
        stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
        if not killed:
            database.close()
        shutil.copytree(database.path.parent, home)


def pad_and_spoil(path, table):
    """Grow a save past the size that is checked on opening, and overwrite a table's first page."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("CREATE TABLE padding AS SELECT zeroblob(1500000)")
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize("command", [["history"], ["play", "--plain"]])
@pytest.mark.parametrize("left", [None, b"", b"S", bytes(8192)], ids=["gone", "empty", "one byte", "zeroed"])
def test_the_log_of_an_emptied_save_is_kept(upcard, home, command, left):
    save_a_blackjack(home, killed=True)
    (home / "upcard.db").unlink() if left is None else (home / "upcard.db").write_bytes(left)
    before = contents(home)
    assert "is damaged" in upcard.refusal(*command)
    assert contents(home) == before


def test_a_large_damaged_save_is_not_migrated(upcard, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / "save-format-1.sql").read_text())
    pad_and_spoil(home / "upcard.db", "results")
    before = contents(home)
    assert "left as it is" in upcard.refusal("history")
    assert contents(home) == before


def test_damage_met_in_play_keeps_the_log_out_of_a_large_save_from_then_on(upcard, home):
    save_a_blackjack(home, killed=False)
    pad_and_spoil(home / "upcard.db", "results")
    file_before = (home / "upcard.db").read_bytes()
    with Database() as database:
        session = stacked_session(CLASSIC, "T T 9 T", database)
        session.bet(10)
        session.play("stand")
        assert "left as it is" in session.slot.warning
        with pytest.raises(SaveError, match="damaged"), database.transaction():
            pass
    before = contents(home)
    assert before["upcard.db"] == file_before
    for command in (["history"], ["play", "--plain"]):
        assert "left as it is" in upcard.refusal(*command)
        assert contents(home) == before


@pytest.mark.soak
@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("locked", ["upcard.db", pytest.param(".", marks=needs_modes)])
def test_a_read_only_save_is_played_unsaved_and_saves_again_once_unlocked(home, killed, locked):
    save_a_blackjack(home, killed=killed)
    (home / "upcard.db-shm").unlink(missing_ok=True)
    before = contents(home)
    (home / locked).chmod(0o555)
    out = as_ordinary_user("play", typed=A_ROUND).stdout
    assert all(text in out for text in ("has 515", "Playing unsaved", "Dealer turns over"))
    assert sorted(path.name for path in home.iterdir()) == sorted(before)
    assert contents(home) == before
    (home / locked).chmod(0o755)
    assert "unsaved" not in as_ordinary_user("play", typed=A_ROUND).stdout
    with Database() as database:
        assert History(database).totals()[0] == 2


def test_read_only_files_left_beside_a_save_do_not_block_it(home):
    save_a_blackjack(home, killed=True)
    for side in home.glob("upcard.db-*"):
        side.chmod(0o444)
    out = as_ordinary_user("play", typed=A_ROUND).stdout
    assert "has 515" in out
    assert "unsaved" not in out


@needs_modes
@pytest.mark.parametrize("locked", ["upcard.db", "."])
def test_a_save_that_cannot_be_read_is_neither_empty_nor_damaged(home, locked):
    save_a_blackjack(home, killed=False)
    (home / locked).chmod(0)
    done = as_ordinary_user("history")
    (home / locked).chmod(0o700)
    assert (done.returncode, done.stdout) == (2, "")
    assert "Cannot read" in done.stderr


@needs_modes
@pytest.mark.parametrize("command", [["history", "--csv"], ["plan", "--bankroll", "9000", "--save"]])
def test_a_folder_that_cannot_be_looked_into_is_not_called_missing(tmp_path, command):
    (tmp_path / "closed" / "inner").mkdir(parents=True)
    (tmp_path / "closed").chmod(0)
    done = as_ordinary_user(*command, tmp_path / "closed" / "inner" / "out")
    (tmp_path / "closed").chmod(0o700)
    assert (done.returncode, "Permission denied" in done.stderr) == (2, True)


def test_a_read_only_file_is_not_replaced_by_an_export(tmp_path):
    (kept := tmp_path / "kept.csv").write_text("precious")
    kept.chmod(0o444)
    assert "read-only" in as_ordinary_user("history", "--csv", kept).stderr
    assert kept.read_text() == "precious"


def test_a_query_that_fails_on_a_sound_save_is_no_damage(database):
    with pytest.raises(DiskError, match="no such function"), database.guarded() as connection:
        connection.execute("SELECT from_a_later_sqlite()")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\upcard.db"), "file:////server/share/upcard.db"),
        (PureWindowsPath(r"C:\My Games\upcard.db"), "file:///C:/My%20Games/upcard.db"),
        (PurePosixPath("/odd?#%/upcard.db"), "file:///odd%3F%23%25/upcard.db"),
    ],
)
def test_sqlite_is_given_no_host(path, uri):
    assert uri_of(path) == uri


def test_a_drive_is_asked_to_flush_its_own_cache(database):
    assert database.connection.execute("PRAGMA fullfsync").fetchone() == (1,)


@pytest.mark.parametrize("killed", [False, True])
def test_a_copy_in_memory_has_the_logs_moves_and_changes_no_file(home, monkeypatch, killed):
    save_a_blackjack(home, killed=killed)
    (home / "upcard.db-shm").unlink(missing_ok=True)
    before = contents(home)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with Database(create=False) as database:
        assert database.trouble == f"Cannot save to {home / 'upcard.db'} (it is read-only)."
        stacked_session(CLASSIC, "A 9 K 9", database).bet(10)
        assert History(database).totals() == (1, 15)
    assert (contents(home), len(list(home.iterdir()))) == (before, len(before))


def test_a_folder_in_the_saves_place_stops_a_reader_but_not_a_game(upcard, home):
    (home / "upcard.db").mkdir(parents=True)
    assert f"Cannot read {home / 'upcard.db'}" in upcard.refusal("history")
    assert "Playing unsaved. Cannot save to" in upcard.typing([], "play")


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_the_history_of_every_format_is_read(upcard, home, version):
    home.mkdir()
    with closing(sqlite3.connect(home / "upcard.db")) as connection:
        connection.executescript((CASES / f"save-format-{version}.sql").read_text())
    careers = upcard.json("history")["careers"]
    assert sorted(career["bankroll"] for career in careers) == [490, 501, 501]
    assert "2 rounds played, net -8" in upcard.text("history")
    with Database() as database:
        assert database.connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
