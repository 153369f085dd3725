import gzip
import random
import sqlite3
from contextlib import closing

import pytest

from upcard.backup import archive
from upcard.store.database import Database
from upcard.store.slot import StaleError
from upcard.table.session import TableSession

from helpers import CLASSIC, stacked_session


def play(cards):
    with Database() as database:
        session = stacked_session(CLASSIC, cards, database)
        session.bet(10)
        session.play("stand")


def chips():
    with Database() as database:
        return TableSession(CLASSIC, database).view.seat.bankroll


@pytest.fixture
def file(upcard, tmp_path):
    """A backup at 510 chips, after which the player fell to 500."""
    play("T T T 9")
    assert "1 round (Player 1 with 510" in upcard.text("backup", tmp_path / "mine.upcard")
    play("T T 9 T")
    return tmp_path / "mine.upcard"


def changed(file, statement):
    (plain := file.with_suffix(".db")).write_bytes(gzip.decompress(file.read_bytes()))
    with closing(sqlite3.connect(plain, isolation_level=None)) as connection:
        connection.execute(statement)
    file.write_bytes(gzip.compress(plain.read_bytes()))
    return file


@pytest.mark.parametrize(("typed", "left"), [(["yes"], 510), (["no"], 500), ([""], 500), ([], 500)])
def test_a_restore_asks_first(upcard, file, typed, left):
    assert "2 rounds (Player 1 with 500" in upcard.typing(typed, "restore", file)
    assert chips() == left


def test_a_table_that_was_open_cannot_play_on_over_what_was_restored(upcard, file, database):
    session = TableSession(CLASSIC, database)
    upcard.text("restore", file, "--yes")
    with pytest.raises(StaleError):
        session.bet(10)
    assert chips() == 510


def test_damage_anywhere_is_refused(upcard, file):
    whole, chance = file.read_bytes(), random.Random(1)
    for _ in range(20):
        place = chance.randrange(10, len(whole))
        for damaged in (whole[:place], whole[:place] + chance.randbytes(20) + whole[place + 20 :]):
            file.write_bytes(damaged)
            assert "is damaged" in upcard.refusal("restore", file, "--yes")
    assert chips() == 500


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "from a newer Upcard"),
        ("CREATE TRIGGER wipe AFTER INSERT ON rounds BEGIN DELETE FROM results; END", "is damaged"),
        ("DROP TABLE results", "is damaged"),
        ("DROP TABLE drill_cards", "is damaged"),
        ("UPDATE games SET state = '{}'", "is damaged"),
    ],
)
def test_a_save_that_could_not_be_played_is_refused(upcard, file, statement, cause):
    assert cause in upcard.refusal("restore", changed(file, statement), "--yes")
    assert chips() == 500


def test_what_is_no_backup_or_too_big_is_refused(upcard, file, monkeypatch):
    assert "Cannot read" in upcard.refusal("restore", file.with_name("absent"))
    monkeypatch.setattr(archive, "MOST_SAVE_BYTES", 1000)
    assert "over the limit of 1,000 bytes" in upcard.refusal("restore", file)
    file.write_text("Dear diary")
    assert "is not a backup" in upcard.refusal("restore", file)


def test_a_backup_does_not_overwrite_another_kind_of_file(upcard, file):
    (notes := file.with_name("notes.txt")).write_text("Mine")
    assert "already there" in upcard.refusal("backup", notes)
    assert notes.read_text() == "Mine"
