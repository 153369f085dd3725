"""Long work in a process of its own."""

import os
import subprocess
import sys
import time

import pytest

from upcard.app.jobs import Job, Jobs

from helpers import ROOT

WORK = """
import os, time
from upcard.errors import IllegalError

def add(first, second, *, progress):
    print("A stray line")
    return {"sum": first + second, "niceness": os.nice(0) if hasattr(os, "nice") else None}

def refuse(*, progress):
    raise IllegalError("Not at this table.")

def crash(*, progress):
    os._exit(3)

def linger(*, progress):
    progress("Lingering", 0.5)
    time.sleep(600)
"""


@pytest.fixture
def work(tmp_path, monkeypatch):
    (tmp_path / "some_work.py").write_text(WORK)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (tmp_path, ROOT / "src"))))
    return __import__("some_work")


def test_work_is_answered_at_a_lower_priority(work):
    answer = Job(work.add, 2, 3).wait()["answer"]
    assert answer["sum"] == 5
    assert not hasattr(os, "nice") or answer["niceness"] > min(os.nice(0), 18)


def test_a_refusal_and_a_crash_are_told_apart(work):
    assert Job(work.refuse).wait() == {"error": "Not at this table."}
    assert "stopped before it was done" in Job(work.crash).wait()["error"]


def test_a_job_gives_way_to_a_newer_one_of_its_kind_only(work):
    jobs = Jobs()
    first = jobs.start(work.linger)
    jobs.start(work.add, 1, 1).wait()
    while first.state == {"doing": "Starting", "share": 0}:
        time.sleep(0.01)
    assert first.state == {"doing": "Lingering", "share": 0.5}
    second = jobs.start(work.linger)
    assert first.wait() == {"error": "A newer one was started."}
    assert (jobs.find(first.id), jobs.find(second.id)) == (None, second)
    second.cancel("Cancelled.")
    assert second.wait() == {"error": "Cancelled."}


def test_a_job_ends_with_the_process_that_started_it(work):
    parent = (
        "import os, time, some_work; from upcard.app.jobs import Job; job = Job(some_work.linger)\n"
        "while not job.state['share']: time.sleep(0.01)\n"
        "os._exit(0)"
    )
    # The job shares its parent's standard error, so reading that to its end waits for both.
    ended = subprocess.run([sys.executable, "-c", parent], stderr=subprocess.PIPE, timeout=120, check=True)
    assert ended.stderr == b""
