"""The turn clock."""

from collections.abc import Callable

from upcard.errors import IllegalError
from upcard.party.bounds import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS


def check_seconds(seconds: int) -> None:
    if seconds and not MIN_CLOCK_SECONDS <= seconds <= MAX_CLOCK_SECONDS:
        raise IllegalError(
            f"The turn clock takes {MIN_CLOCK_SECONDS} to {MAX_CLOCK_SECONDS} seconds, "
            f"or 0 for none, not {seconds}."
        )


class TurnClock:
    """Gives each question `seconds`, or all the time in the world if that is 0."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.now = now
        self.seconds = 0
        self.deadline: float | None = None
        self._question: int | None = None

    @property
    def has_run_out(self) -> bool:
        return self.deadline is not None and self.now() >= self.deadline

    def set(self, seconds: int) -> None:
        check_seconds(seconds)
        self.seconds = seconds
        self.stop()

    def time(self, question: int, delay: float) -> None:
        """Run for this question, once the cards have taken `delay` to arrive, unless it already does."""
        if self.seconds and question != self._question:
            self._question, self.deadline = question, self.now() + delay + self.seconds

    def stop(self) -> None:
        self._question = self.deadline = None
