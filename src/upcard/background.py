"""Work that the game does not wait for. Features ask for it here, and the program says what runs it.

    job = background.run(hint, view, standard)    # a Job[Hint]
    if job.done(): ...

Work may be sent to another process, so its function and arguments must be ones that pickle can take.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from threading import Lock
from traceback import extract_tb
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from upcard.errors import UpcardError

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
# Takes what is being done, and the share of the whole that is finished.
Report = Callable[[str, float], None]
STOPPED = "The work stopped before it was done"


class Progress(NamedTuple):
    doing: str
    share: float


class Job(Future[Answer]):
    """A future with progress, which can be cancelled even after its work has begun."""

    def __init__(self) -> None:
        super().__init__()
        self.progress = Progress("Starting", 0)
        # Only this wakes those who `wait` for a future that is cancelled.
        self.add_done_callback(lambda job: job.cancelled() and job.set_running_or_notify_cancel())

    @classmethod
    def answered(cls, answer: Answer) -> "Job[Answer]":
        job = cls()
        job.set_result(answer)
        return job

    def settle(self, work: Callable[[], Answer]) -> None:
        """Finish with what `work` returns or raises, unless cancelled meanwhile."""
        with suppress(InvalidStateError):
            try:
                answer = work()
            except Exception as error:  # noqa: BLE001 (whoever asks for the result gets it)
                self.set_exception(error)
            else:
                self.set_result(answer)


class Runner(Protocol):
    def run(self, work: Callable[[], Answer], job: Job[Answer]) -> None:
        """Settle the job soon, after those that came before it."""

    def run_long(self, work: Callable[[], Answer], job: Job[Answer]) -> None:
        """Settle the job where it holds up nothing else. Keep its progress, and stop if it is cancelled."""


class InlineRunner:
    """Does the work there and then, which suits a command or a script that would only wait."""

    def run(self, work: Callable[[], Answer], job: Job[Answer]) -> None:
        job.settle(work)

    run_long = run


# Where `report` sends its news, within long work.
progress_listener: ContextVar[Callable[[Progress], object]] = ContextVar("progress_listener")
_runner: Runner = InlineRunner()
_lock = Lock()
_unfinished: set[Job[Any]] = set()
_next_finish = Future[None]()


def use(runner: Runner) -> None:
    global _runner
    _runner = runner


def run(work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Job[Answer]:
    """For work of a moment, such as a hint. Such jobs finish in the order that they were asked for."""
    return _start(_runner.run, partial(work, *args, **kwargs))


def run_long(
    work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Job[Answer]:
    """For work of seconds, such as a plan. No move and no hint waits behind it."""
    return _start(_runner.run_long, partial(work, *args, **kwargs))


def report(doing: str, share: float) -> None:
    """Called by long work, to set its job's `progress`."""
    if listener := progress_listener.get(None):
        listener(Progress(doing, share))


def wait_until(is_ready: Callable[[], object], timeout: float | None = None) -> bool:
    """Ask again each time that a job finishes. False if the time runs out, or no job is left to wait for."""
    deadline = None if timeout is None else time.monotonic() + timeout
    while finish := _finish_to_wait_for(is_ready):
        if not wait([finish], deadline and deadline - time.monotonic()).done:
            return False
    return bool(is_ready())


async def until(is_ready: Callable[[], object]) -> None:
    """`wait_until` for a server, which meanwhile answers other requests."""
    while finish := _finish_to_wait_for(is_ready):
        await result_of(finish)


async def result_of(job: Future[Answer]) -> Answer:
    """A request that is dropped leaves the job running, since others may be waiting for it too."""
    import asyncio  # It is slow to load, and plain mode has no need of it.

    return await asyncio.shield(asyncio.wrap_future(job))


def _start(
    place: Callable[[Callable[[], Answer], Job[Answer]], None], work: Callable[[], Answer]
) -> Job[Answer]:
    job = Job[Answer]()
    with _lock:
        _unfinished.add(job)
    job.add_done_callback(_note_finish)
    place(work, job)
    return job


def _note_finish(job: Future[Any]) -> None:
    global _next_finish
    with _lock:
        _unfinished.discard(job)
        finish, _next_finish = _next_finish, Future()
    finish.set_result(None)


def _finish_to_wait_for(is_ready: Callable[[], object]) -> Future[None] | None:
    # Taken before asking, so that a job which finishes just then is not missed.
    finish = _next_finish
    if is_ready():
        return None
    with _lock:
        return finish if _unfinished or finish is not _next_finish else None


def refusing_faults(work: Callable[[], Answer]) -> Answer:
    """A fault in the work must not end the game, nor print over it. The message says where it was."""
    try:
        return work()
    except UpcardError:
        raise
    except Exception as error:
        place = extract_tb(error.__traceback__)[-1]
        raise UpcardError(f"{STOPPED}: {error!r} in {place.name}, line {place.lineno}.") from error
