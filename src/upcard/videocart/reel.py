"""Plays the console's scenes and tones out over time."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from upcard.videocart.model import Scene, Tone
from upcard.videocart.painter import paint
from upcard.videocart.picture import Picture

MOST_TONES_WAITING = 4


class Frame(NamedTuple):
    scene: Scene
    seconds: float
    tone: Tone | None


class Reel:
    """Frames still to be shown. When they run out, the screen shows the `resting` scene."""

    def __init__(self, resting: Callable[[], Scene]) -> None:
        self._resting = resting
        self._frames: deque[Frame] = deque()
        self._tones: deque[Tone] = deque(maxlen=MOST_TONES_WAITING)
        self._shown_for = 0.0
        self._clock = 0.0

    @property
    def is_running(self) -> bool:
        return bool(self._frames)

    @property
    def scene(self) -> Scene:
        return self._frames[0].scene if self._frames else self._resting()

    def picture(self, painter: Callable[[Scene, float], Picture] = paint) -> Picture:
        return painter(self.scene, self._clock)

    def tick(self, seconds: float) -> list[Tone]:
        """Let time pass, and return the tones due since the last tick."""
        self._clock += seconds
        self._shown_for += seconds
        while self._frames and self._shown_for >= self._frames[0].seconds:
            self._shown_for -= self._frames.popleft().seconds
            if self._frames:
                self.sound(self._frames[0].tone)
        tones = list(self._tones)
        self._tones.clear()
        return tones

    def add(self, scene: Scene, seconds: float, tone: Tone | None = None) -> None:
        if not self._frames:
            self._shown_for = 0.0
            self.sound(tone)
        self._frames.append(Frame(scene, seconds, tone))

    def sound(self, tone: Tone | None) -> None:
        if tone:
            self._tones.append(tone)

    def skip(self) -> None:
        self._frames.clear()
