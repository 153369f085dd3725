"""Long work, such as a plan or a run of trips, in a process that gives way to the game."""

import json
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from uuid import uuid4

# A function of some module, called with a job's arguments and `progress=`. It answers in plain JSON values.
Work = Callable[..., Mapping[str, Any]]
_STOPPED = "The work stopped before it was done. Try again; the window that runs Upcard may say why."


class Job:
    """`state` has `doing` and `share` while it runs, and then its `answer` or an `error`."""

    def __init__(self, work: Work, *args: object) -> None:
        self.id = uuid4().hex
        self.state: dict[str, Any] = {"doing": "Starting", "share": 0}
        self._cause = _STOPPED
        order = pickle.dumps((work, args))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "upcard.app.job_worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self._follower = threading.Thread(target=self._follow, args=[order], name="job", daemon=True)
        self._follower.start()

    def cancel(self, cause: str) -> None:
        self._cause = cause
        self._process.kill()

    def wait(self) -> dict[str, Any]:
        self._follower.join()
        return self.state

    def _follow(self, order: bytes) -> None:
        # A killed process leaves a broken pipe, or half a line.
        with suppress(OSError, ValueError), self._process as process:
            assert process.stdin
            assert process.stdout
            process.stdin.write(order)
            process.stdin.flush()
            for line in process.stdout:
                self.state = json.loads(line)
        if "doing" in self.state:
            self.state = {"error": self._cause}


class Jobs:
    """One job at a time for each kind of work, which bounds the memory that they take."""

    def __init__(self) -> None:
        self._latest: dict[Work, Job] = {}

    def start(self, work: Work, *args: object) -> Job:
        if earlier := self._latest.get(work):
            earlier.cancel("A newer one was started.")
        self._latest[work] = Job(work, *args)
        return self._latest[work]

    def find(self, job_id: str) -> Job | None:
        return next((job for job in self._latest.values() if job.id == job_id), None)
