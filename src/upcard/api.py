"""How a feature offers requests to the page. Nothing here knows how they arrive.

    @request("table/hint")
    async def hint(context: Context, revision: int) -> Advice: ...

The parameters after `context` are the request's fields, and what is returned is the reply. `codec.py` reads
and writes both, and the page's types are generated from them. A handler never pauses inside an action, so
actions never overlap.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar, cast
from uuid import uuid4

from upcard.background import Job, Progress
from upcard.codec import Field, fields_of
from upcard.errors import IllegalError
from upcard.store.database import Database

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])
State = TypeVar("State")

# By route. A feature's routes begin with its folder's name, and its `requests.py` loads them all.
HANDLERS: dict[str, Callable[..., Awaitable[object]]] = {}


def request_fields(route: str) -> list[Field]:
    """Its handler's parameters, but for the context."""
    return fields_of(HANDLERS[route], for_page=True)[1:]


def request(route: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS[route] = handler
        return handler

    return register


class Context:
    """The save, and what each feature keeps open between requests. `bots` sit down at each new table."""

    def __init__(self, database: Database, bots: int | None = None) -> None:
        self.database, self.bots = database, bots
        self._states: dict[object, object] = {}

    def state(self, kind: Callable[["Context"], State]) -> State:
        """The one of this kind, which is made when it is first asked for."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        return cast(State, self._states[kind])

    def close_sessions(self) -> None:
        self._states = {FollowedJobs: self.state(FollowedJobs)}


class Empty(NamedTuple):
    """The reply when there is nothing to show."""


class StartedJob(NamedTuple):
    job: str


class FinishedJob(NamedTuple):
    answer: Any


class FollowedJobs:
    """Long work that a page follows by name. One at a time of each kind bounds the memory taken."""

    def __init__(self, context: Context) -> None:
        self._latest: dict[str, tuple[str, Job[Any]]] = {}

    def add(self, kind: str, job: Job[Any]) -> StartedJob:
        """Cancels the last of its kind."""
        if kind in self._latest:
            self._latest[kind][1].cancel()
        name = uuid4().hex
        self._latest[kind] = name, job
        return StartedJob(name)

    def find(self, name: str) -> Job[Any]:
        if found := dict(self._latest.values()).get(name):
            return found
        raise IllegalError(
            "That work stopped when Upcard closed, or another tab started more. Start it again."
        )


@request("job")
async def follow(context: Context, job: str) -> Progress | FinishedJob:
    found = context.state(FollowedJobs).find(job)
    if found.cancelled():
        raise IllegalError("Cancelled.")
    return FinishedJob(found.result()) if found.done() else found.progress


@request("job/cancel")
async def cancel(context: Context, job: str) -> None:
    context.state(FollowedJobs).find(job).cancel()
