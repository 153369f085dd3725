"""Telling a second press from a bounce of the first, which would answer a question not yet seen."""

import math

DOUBLE_TAP_SECONDS = 0.3
# A key held down starts to repeat within this time, and a terminal never says that it was let go.
KEY_REPEAT_SECONDS = 0.7
# A click is noted as a key of this name and its row's number.
CLICK = "click on row "


class Taps:
    def __init__(self) -> None:
        self._key: str | None = None
        self._time = 0.0
        self._gap = math.inf

    def note(self, key: str, time: float) -> None:
        """Take every press, heeded or not, so that a key held down stays doubled."""
        self._gap = time - self._time if key == self._key else math.inf
        self._key, self._time = key, time

    @property
    def is_doubled(self) -> bool:
        return self._gap < DOUBLE_TAP_SECONDS

    @property
    def is_double_click(self) -> bool:
        return self.is_doubled and str(self._key).startswith(CLICK)

    @property
    def may_be_held(self) -> bool:
        return self._gap < KEY_REPEAT_SECONDS
