"""Telling a second press from a bounce of the first, which would answer a question not yet seen."""

DOUBLE_TAP_SECONDS = 0.3


class Taps:
    def __init__(self) -> None:
        self._key: str | None = None
        self._time = 0.0
        self.is_doubled = False

    def note(self, key: str, time: float) -> None:
        """Take every press, heeded or not, so that a key held down stays doubled."""
        self.is_doubled = key == self._key and time - self._time < DOUBLE_TAP_SECONDS
        self._key, self._time = key, time
