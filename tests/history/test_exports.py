import csv
import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from upcard.history import export

from helpers import CLASSIC, stacked_session
from platforms import ON_WINDOWS, needs_devices, needs_modes

HEADER = "round,played_at,game,player,bet,hands,dealer,outcomes,net,bankroll"


@pytest.fixture(autouse=True)
def a_round(database):
    session = stacked_session(CLASSIC, "As 9h Ks 9d", database)
    session.seat(None, ["North;=1+1"])
    session.bet(10)


def test_a_semicolon_is_quoted(upcard, tmp_path):
    upcard.text("history", "--csv", tmp_path / "h.csv")
    text = (tmp_path / "h.csv").read_text("utf-8")
    assert text.startswith("\ufeff" + HEADER)
    assert ',"North;=1+1",10,' in text
    assert next(csv.DictReader(text.splitlines()))["net"] == "15"


@needs_modes
def test_an_export_keeps_the_mode_of_the_file_and_any_link_to_it(upcard, tmp_path):
    private, link = tmp_path / ("long" * 62), tmp_path / "link"
    private.touch(0o600)
    link.symlink_to(private)
    upcard.text("history", "--jsonl", link)
    assert (link.is_symlink(), private.stat().st_mode & 0o777) == (True, 0o600)
    assert json.loads(private.read_text())["net"] == 15


@pytest.mark.parametrize(
    "target",
    [
        pytest.param("/dev/stdout >>log", marks=needs_devices),
        pytest.param("/dev/stderr 2>>log", marks=needs_devices),
        pytest.param("/dev/fd/7 7>>log", marks=needs_devices),
        "log >>log",
    ],
)
def test_an_export_adds_to_a_file_that_the_shell_opened_for_appending(tmp_path, target):
    (tmp_path / "log").write_text("earlier\n")
    line = f'"{sys.executable}" -m upcard history --csv {target}'
    subprocess.run(line, shell=True, cwd=tmp_path, check=True)
    earlier, header, _ = (tmp_path / "log").read_text().splitlines()
    assert (earlier, header[: len(HEADER)]) == ("earlier", HEADER)


@pytest.mark.skipif(not ON_WINDOWS, reason="elsewhere an open file can be replaced")
def test_a_file_that_another_program_has_open_is_kept_until_it_is_closed(upcard, tmp_path):
    (folder := tmp_path / "exports").mkdir()
    (file := folder / "h.csv").write_text("old")
    with file.open():
        assert "Close any program that has it open" in upcard.refusal("history", "--csv", file)
    assert [path.read_text() for path in folder.iterdir()] == ["old"]
    upcard.text("history", "--csv", file)
    assert HEADER in file.read_text("utf-8")


def test_ctrl_c_in_an_export_leaves_the_old_file_and_blames_nothing(upcard, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(export, "_never_a_formula", interrupt)
    (folder := tmp_path / "exports").mkdir()
    (folder / "h.csv").write_text("old")
    code, out, err = upcard.call("history", "--csv", folder / "h.csv")
    assert (code, out, err.strip()) == (130, "", "")
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_exports_that_would_spoil_something_are_refused_before_any_is_written(upcard, database, tmp_path):
    first = tmp_path / "h.csv"
    assert "the save itself" in upcard.refusal("history", "--csv", first, "--jsonl", f"{database.path}-wal")
    assert "a file of its own" in upcard.refusal("history", "--csv", first, "--jsonl", first)
    assert not first.exists()


@needs_devices
def test_json_does_not_share_standard_output_with_an_export(upcard, tmp_path):
    first = tmp_path / "h.csv"
    assert "--json prints" in upcard.refusal("history", "--csv", first, "--jsonl", "/dev/stdout", "--json")
    assert not first.exists()


@pytest.mark.parametrize(("name", "cell"), [*((f"{sign}1", f"'{sign}1") for sign in "=+-@"), ("A-1", "A-1")])
def test_a_row_holds_the_whole_round_and_never_a_formula(upcard, database, tmp_path, name, cell):
    session = stacked_session(CLASSIC, "8s 9h 8d Td Ac 2c", database)
    session.seat(None, [name])
    session.bet(10)
    for move in ("split", "stand", "stand"):
        session.play(move)
    upcard.text("history", "--csv", tmp_path / "h.csv")
    number, played_at, rest = (tmp_path / "h.csv").read_text("utf-8").splitlines()[-1].split(",", 2)
    assert (number, rest) == ("2", f"Classic,{cell},10,8s Ac | 8d 2c,9h Td,push | lose,-10,490,0,0,")
    assert abs(datetime.fromisoformat(played_at) - datetime.now(UTC)) < timedelta(minutes=5)
