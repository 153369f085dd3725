import os
import shutil
import subprocess
import sys

import pytest

from upcard import Rules
from upcard.course import syllabus
from upcard.course.cached import lessons, study_material
from upcard.rules.presets import PRESETS
from upcard.solver import analysis, cached
from upcard.store import cache

from helpers import CLASSIC, UPTIME
from runners import Stalled, use_runner


class Counted:
    """A cached function that counts the times it has to work."""

    def __init__(self):
        self.worked = 0
        self.decks = cache.DiskCached(self._decks)

    def _decks(self, rules, extra=0) -> int:
        self.worked += 1
        return rules.decks + extra


@pytest.fixture
def counted():
    return Counted()


@pytest.mark.soak
@pytest.mark.parametrize("preset", PRESETS)
def test_what_is_recalled_is_what_the_solver_gives(preset):
    rules = Rules.preset(preset)
    chart, edge, _ = cached.best_chart(rules), cached.edge(rules), study_material(rules)
    assert cached.best_chart.recall(rules) == chart == analysis.best_chart(rules)
    assert cached.edge.recall(rules) == edge
    assert study_material.recall(rules).cards == syllabus.flashcards(rules)


def test_an_answer_belongs_to_its_rules_and_arguments(counted):
    assert [counted.decks(CLASSIC), counted.decks(CLASSIC, 0), counted.decks(CLASSIC, extra=0)] == [6, 6, 6]
    assert counted.worked == 1
    assert [counted.decks(CLASSIC, 1), counted.decks(UPTIME), counted.decks(UPTIME, -1)] == [7, 1, 0]
    assert (counted.decks(UPTIME, -1), counted.worked) == (0, 4)


def test_two_charts_get_their_own_prices():
    prices = [cached.chart_ev(CLASSIC, analysis.best_chart(rules)) for rules in (CLASSIC, UPTIME)]
    assert prices[0] == pytest.approx(-0.00406, abs=1e-5)
    assert prices[1] < prices[0] - 1e-4


@pytest.mark.parametrize(
    ("edited", "worked"), [("solver/analysis.py", 2), ("kernels/ends.c", 2), ("tui/menu.py", 1)]
)
def test_an_answer_belongs_to_the_code_behind_it(counted, tmp_path, monkeypatch, edited, worked):
    copy = shutil.copytree(cache.PACKAGE, tmp_path / "copy", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(cache, "PACKAGE", copy)
    monkeypatch.setattr(cache, "source_digest", cache.source_digest.__wrapped__)
    counted.decks(CLASSIC)
    (copy / edited).write_text("# edited")
    counted.decks(CLASSIC)
    assert counted.worked == worked


def modules_after(source):
    printed = subprocess.check_output([sys.executable, "-c", f"import sys\n{source}\nprint(*sys.modules)"])
    return printed.decode().splitlines()[-1].split()


def test_all_the_code_behind_an_answer_is_in_its_key():
    loaded = modules_after("import upcard.course.curriculum, upcard.course.syllabus")
    parts = {name.split(".")[1] for name in loaded if name.startswith("upcard.")}
    assert parts - {"errors", "arguments", "files", "codec"} <= set(cache.SOURCES)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-1] + b"7"),
        lambda path: path.write_bytes(b"\xff" * 99),
        lambda path: shutil.rmtree(path.parent),
    ],
)
def test_a_spoiled_answer_is_worked_out_again_and_replaced(counted, home, spoil):
    counted.decks(CLASSIC)
    spoil(*(home / "cache").iterdir())
    assert (counted.decks(CLASSIC), counted.decks(CLASSIC), counted.worked) == (6, 6, 2)


def test_a_cache_that_cannot_be_written_costs_only_time(counted, home):
    home.write_text("a file in the way")
    assert (counted.decks(CLASSIC), counted.decks(CLASSIC), counted.worked) == (6, 6, 2)


def test_the_least_used_answers_go_and_other_files_stay(home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ANSWERS", 2)
    cache.keep("first", 1)
    cache.keep("second", 2)
    (home / "cache" / "notes.txt").touch()
    for path in (home / "cache").iterdir():
        os.utime(path, (0, 0))
    cache.recall("first")
    cache.keep("third", 3)
    assert [cache.recall(question) for question in ("first", "second", "third")] == [1, None, 3]
    assert (home / "cache" / "notes.txt").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own folder")
def test_the_usual_place_is_the_users_cache_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("UPCARD_HOME")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache.cache_folder() == tmp_path / "upcard"


@pytest.mark.parametrize("command", ["edge --explain --removal --set side_bets=21+3"])
def test_a_repeated_command_prints_the_same_without_numpy(upcard, command):
    first = upcard.json(*command.split())
    assert upcard.json(*command.split()) == first
    loaded = modules_after(f"from upcard.cli.app import app; app({command.split()}, standalone_mode=False)")
    assert {"upcard.store.cache", "numpy"} & set(loaded) == {"upcard.store.cache"}


def test_a_cached_job_is_answered_with_no_work(monkeypatch):
    material, course = study_material(UPTIME), lessons(UPTIME)
    use_runner(monkeypatch, Stalled())
    assert study_material.long_job(UPTIME).result(timeout=0) == material
    assert lessons.long_job(UPTIME).result(timeout=0) == course
