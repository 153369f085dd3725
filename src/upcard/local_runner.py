"""Runs background work on this computer: short work in one thread, and long work in processes.

Python runs one thread at a time, so seconds of work in a thread would slow every move. A process can also be
given a low priority, and be stopped at once.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import IO, Any

from upcard.background import STOPPED, Answer, Job, Progress, progress_listener, refusing_faults
from upcard.errors import UpcardError

NICENESS = 10
# How long a move can wait each time that it needs Python back from the thread. The default is 5 ms.
SWITCH_SECONDS = 0.0005
# Enough for a plan, a run of trips and one more. Any others wait, which bounds the memory taken.
MOST_PROCESSES = 3


class LocalRunner:
    def __init__(self) -> None:
        self._queue: SimpleQueue[tuple[Callable[[], Any], Job[Any]]] = SimpleQueue()
        # One process is kept for the next job, which saves loading the solver again.
        self._spare: list[_Worker] = []
        self._places = Semaphore(MOST_PROCESSES)
        sys.setswitchinterval(SWITCH_SECONDS)
        Thread(target=self._work_in_order, name="short work", daemon=True).start()

    def run(self, work: Callable[[], Answer], job: Job[Answer]) -> None:
        self._queue.put((work, job))

    def run_long(self, work: Callable[[], Answer], job: Job[Answer]) -> None:
        in_a_process = partial(self._work_in_a_process, pickle.dumps(work), job)
        Thread(target=job.settle, args=[in_a_process], name="long work", daemon=True).start()

    def _work_in_order(self) -> None:
        while True:
            work, job = self._queue.get()
            if not job.cancelled():
                job.settle(partial(refusing_faults, work))

    def _work_in_a_process(self, work: bytes, job: Job[Any]) -> Any:
        with self._places:
            if job.cancelled():
                return None
            worker = self._free_worker()
            try:
                answer = worker.ask(work, job)
            except (OSError, ValueError, EOFError, pickle.PickleError):
                worker.stop()
                raise UpcardError(f"{STOPPED}. Try again.") from None
            # A job that is cancelled just as it ends may yet kill its process.
            if self._spare or job.cancelled():
                worker.stop()
            else:
                self._spare.append(worker)
        if isinstance(answer, UpcardError):
            raise answer
        return answer

    def _free_worker(self) -> "_Worker":
        with suppress(IndexError):
            if (worker := self._spare.pop()).is_alive:
                return worker
            worker.stop()
        return _Worker()


@cache
def local_runner() -> LocalRunner:
    """The one that this process shares."""
    return LocalRunner()


class _Worker:
    """A process that is sent pickled work, and sends back any `Progress` and then the answer or a refusal."""

    def __init__(self) -> None:
        # In a group of its own, so that Ctrl-C reaches only the game.
        on_windows = ("BELOW_NORMAL_PRIORITY_CLASS", "CREATE_NEW_PROCESS_GROUP")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=sum(getattr(subprocess, flag, 0) for flag in on_windows),
        )
        self._job: Job[Any] | None = None

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, work: bytes, job: Job[Any]) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        self._job = job
        job.add_done_callback(self._kill_if_at_work_on)
        pickle.dump(work, requests)
        requests.flush()
        while isinstance(reply := pickle.load(replies), Progress):
            job.progress = reply
        self._job = None
        return reply

    def _kill_if_at_work_on(self, job: object) -> None:
        if self._job is job:
            self._process.kill()

    def stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # The pipes leave the standard streams. Nothing printed can then spoil a reply, and on Windows a library
    # that looks at standard input as it loads, as NumPy does, would hang behind the thread that reads it.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    waiting: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_receive, args=[requests, waiting], daemon=True).start()

    def send(reply: object) -> None:
        replies.write(pickle.dumps(reply))
        replies.flush()

    progress_listener.set(send)
    with suppress(BrokenPipeError):
        while True:
            try:
                send(refusing_faults(pickle.loads(waiting.get())))
            except UpcardError as error:
                send(error)


def _receive(requests: IO[bytes], waiting: SimpleQueue[bytes]) -> None:
    """However the game ends, its end of the pipe closes, and then so does this process."""
    with suppress(OSError, EOFError, pickle.PickleError):
        while True:
            waiting.put(pickle.load(requests))
    os._exit(0)


if __name__ == "__main__":
    _serve()
