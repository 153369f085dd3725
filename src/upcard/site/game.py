"""The worker that holds the save and answers the page. `game_worker.js` calls it."""

import json
import pickle
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any, Protocol

from upcard import background, dispatcher
from upcard.api import Context
from upcard.background import STOPPED, Job, Progress
from upcard.codec import read_object
from upcard.errors import UpcardError
from upcard.store.database import Database, NewerError, SaveError


class Helpers(Protocol):
    """The other workers, in `helpers.js`."""

    def start(self, number: int, work: bytes, is_long: bool) -> None: ...

    def cancel(self, number: int) -> None: ...


class WorkerRunner:
    """Sends all background work to other workers, since even loading the solver would delay a move."""

    def __init__(self, helpers: Helpers) -> None:
        self._helpers, self._numbers = helpers, count(1)
        self._jobs: dict[int, Job[Any]] = {}

    def run(self, work: Callable[[], Any], job: Job[Any], is_long: bool = False) -> None:
        number = next(self._numbers)
        self._jobs[number] = job
        job.add_done_callback(partial(self._forget, number))
        self._helpers.start(number, pickle.dumps(work), is_long)

    def run_long(self, work: Callable[[], Any], job: Job[Any]) -> None:
        self.run(work, job, is_long=True)

    def report(self, number: int, doing: str, share: float) -> None:
        if number in self._jobs:
            self._jobs[number].progress = Progress(doing, share)

    def finish(self, number: int, reply: Any) -> None:
        """`reply` is from `helper.py`, as a JavaScript array."""
        if number in self._jobs:
            self._jobs[number].settle(partial(_answer_in, reply.to_bytes()))

    def fail(self, number: int, cause: str) -> None:
        if number in self._jobs:
            self._jobs[number].set_exception(UpcardError(f"{STOPPED}. {cause}"))

    def _forget(self, number: int, job: Any) -> None:
        del self._jobs[number]
        if job.cancelled():
            self._helpers.cancel(number)


class Game:
    def __init__(self, helpers: Helpers) -> None:
        self.runner = WorkerRunner(helpers)
        background.use(self.runner)
        self._context: Context | None = None

    def open(self) -> str:
        """Opens the save, and drops every game that was open. Returns why it cannot, if it cannot."""
        self.close()
        try:
            self._context = Context(Database())
        except SaveError as error:
            return "is from a newer Upcard" if isinstance(error, NewerError) else "is damaged"
        return ""

    def close(self) -> None:
        if self._context:
            self._context.database.close()
        self._context = None

    def bytes_to_read(self) -> int:
        """Of a user's file: just enough to tell that it is over every limit."""
        from upcard.backup.archive import MOST_BACKUP_BYTES

        return MOST_BACKUP_BYTES + 1

    async def answer(self, route: str, text: str, content: Any = None) -> str:
        """A file's `content` is a JavaScript array."""
        assert self._context
        message = read_object(text) | ({"content": content.to_bytes()} if content else {})
        return json.dumps(await dispatcher.answer(self._context, route, message))


def _answer_in(reply: bytes) -> object:
    if isinstance(answer := pickle.loads(reply), UpcardError):
        raise answer
    return answer
