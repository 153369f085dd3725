"""Runs the solver in a process of its own.

Importing and compiling it would hold Python's lock for seconds, and make the game stutter.
"""

import atexit
import pickle
import subprocess
import sys
import threading
from concurrent.futures import Future
from functools import cache
from queue import SimpleQueue
from typing import Any

from upcard.coach import remembered
from upcard.errors import UpcardError

_Request = tuple[Future[Any], str, tuple[object, ...]]


class Background:
    """Jobs are those named in `worker.JOBS`, and are answered in order, or at once if remembered."""

    def __init__(self) -> None:
        self._requests: SimpleQueue[_Request] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._serve, name="coach", daemon=True).start()
        atexit.register(self._stop)

    def submit(self, job: str, *args: object) -> Future[Any]:
        future: Future[Any] = Future()
        if job in remembered.JOBS and (answer := remembered.JOBS[job].recall(*args)) is not None:
            future.set_result(answer)
        else:
            self._requests.put((future, job, args))
        return future

    def _serve(self) -> None:
        while True:
            future, job, args = self._requests.get()
            if future.set_running_or_notify_cancel():
                answer = self._ask(job, args)
                (future.set_exception if isinstance(answer, UpcardError) else future.set_result)(answer)

    def _ask(self, job: str, args: tuple[object, ...]) -> Any:
        try:
            self._process = process = self._process or subprocess.Popen(
                [sys.executable, "-P", "-m", "upcard.coach.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            assert process.stdin
            assert process.stdout
            pickle.dump((job, args), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, EOFError, pickle.PickleError):
            self._stop()
            return UpcardError("The coach stopped. Ask again, or run `upcard edge` to see what is wrong.")

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()


@cache
def background() -> Background:
    """The one worker that this process shares."""
    return Background()
