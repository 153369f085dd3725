"""Work that the game does not wait for."""

import asyncio
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import wait

import pytest

from upcard import IllegalError, UpcardError, background
from upcard.background import InlineRunner, Job, Progress
from upcard.local_runner import MOST_PROCESSES

from helpers import ROOT

WORK = """
import os, time
from upcard.background import report
from upcard.errors import IllegalError

def add(first, second):
    import numpy
    print("A stray line")
    os.write(1, b"And one from C")
    return int(numpy.add(first, second))

def niceness():
    return os.nice(0)

def refuse():
    raise IllegalError("Not at this table.")

def crash():
    os._exit(3)

def linger():
    report(str(os.getpid()), 0.5)
    time.sleep(600)
"""


@pytest.fixture
def work(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("work")
    (folder / "some_work.py").write_text(WORK)
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, (folder, ROOT / "src"))))
    return __import__("some_work")


def lingering(work):
    job = background.run_long(work.linger)
    while not job.progress.share:
        time.sleep(0.01)
    return job


def test_long_work_can_load_numpy_and_print(work):
    assert background.run_long(work.add, 2, second=3).result(120) == 5


@pytest.mark.skipif(not hasattr(os, "nice"), reason="Windows has priority classes")
def test_long_work_has_a_lower_priority(work):
    assert background.run_long(work.niceness).result() > min(os.nice(0), 18)


def test_a_refusal_and_a_crash_are_told_apart_and_neither_spoils_the_next_job(work):
    with pytest.raises(IllegalError, match="Not at this table"):
        background.run_long(work.refuse).result()
    with pytest.raises(UpcardError, match="stopped before it was done"):
        background.run_long(work.crash).result()
    assert background.run_long(work.add, 1, 1).result() == 2


def test_a_fault_in_long_work_is_named_and_prints_nothing(work, capfd):
    with pytest.raises(UpcardError, match=r"stopped before it was done: .*Error.* in add, line 10"):
        background.run_long(work.add, 1, None).result()
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.slow
def test_long_work_past_the_limit_waits_for_a_place(work):
    running = [lingering(work) for _ in range(MOST_PROCESSES)]
    late = background.run_long(os.getpid)
    assert not wait([late], 2).done
    running[0].cancel()
    assert str(late.result(120)) not in [job.progress.doing for job in running]


def test_one_process_serves_job_after_job(work):
    assert background.run_long(os.getpid).result() == background.run_long(os.getpid).result() != os.getpid()


def test_long_work_holds_up_no_other_and_stops_when_cancelled(work):
    job = lingering(work)
    assert (background.run(max, 1, 2).result(), background.run_long(max, 3, 4).result()) == (2, 4)
    followers = [thread for thread in threading.enumerate() if thread.name == "long work"]
    assert job.cancel()
    assert wait([job], 0).done
    for thread in followers:
        thread.join(60)
    assert not any(thread.is_alive() for thread in followers)


def test_long_work_ends_with_the_process_that_started_it(work):
    parent = (
        "import os, time, some_work; from upcard import background, local_runner\n"
        "background.use(local_runner.LocalRunner()); job = background.run_long(some_work.linger)\n"
        "while not job.progress.share: time.sleep(0.01)\n"
        "os._exit(0)"
    )
    # The job shares its parent's standard error, so reading that to its end waits for both.
    ended = subprocess.run([sys.executable, "-c", parent], stderr=subprocess.PIPE, timeout=120, check=True)
    assert ended.stderr == b""


def test_short_work_is_done_in_order_unless_cancelled_first():
    done, gate = [], threading.Event()
    jobs = [background.run(gate.wait), *(background.run(done.append, number) for number in range(4))]
    jobs[2].cancel()
    assert not background.wait_until(lambda: done, timeout=0.01)
    gate.set()
    assert background.wait_until(jobs[-1].done)
    assert done == [0, 2, 3]


def test_waiting_follows_one_job_into_the_next_and_ends_when_none_is_left():
    jobs = []

    def is_ready():
        if len(jobs) < 3 and all(job.done() for job in jobs):
            jobs.append(background.run(time.sleep, 0.01))
        return len(jobs) == 3 and jobs[-1].done()

    asyncio.run(background.until(is_ready))
    assert [job.done() for job in jobs] == [True] * 3
    assert not background.wait_until(lambda: False)


def test_another_runner_can_be_put_in():
    background.use(InlineRunner())
    assert background.run_long(threading.get_ident).result(0) == threading.get_ident()
    assert isinstance(background.run(int, "ten").exception(0), ValueError)
    assert (Job.answered(7).result(0), Job().progress) == (7, Progress("Starting", 0))
