"""Long work that a page follows by its name."""

from typing import Any
from uuid import uuid4

from upcard.background import Job
from upcard.errors import IllegalError


class FollowedJobs:
    """One at a time of each kind, which bounds the memory that they take."""

    def __init__(self) -> None:
        self.latest: dict[str, tuple[str, Job[Any]]] = {}

    def add(self, kind: str, job: Job[Any]) -> str:
        """Cancels the last of its kind, and returns the new one's name."""
        if kind in self.latest:
            self.latest[kind][1].cancel()
        self.latest[kind] = name, _ = uuid4().hex, job
        return name

    def find(self, name: str) -> Job[Any]:
        if found := dict(self.latest.values()).get(name):
            return found
        raise IllegalError(
            "That work stopped when Upcard closed, or another tab started more. Start it again."
        )
