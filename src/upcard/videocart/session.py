"""A console that is saved after every input."""

import time
from collections.abc import Callable
from typing import NamedTuple

from upcard.codec import Json, from_json, to_json
from upcard.engine.codec import encode_table
from upcard.engine.table import decode_table, snapshot
from upcard.errors import UpcardError
from upcard.store.database import Database
from upcard.store.slot import CONSOLE_KEY, Slot
from upcard.videocart.console import RULES, Console, Panel
from upcard.videocart.model import Prompt
from upcard.videocart.words import alone_advice, news_words, reset_question, scene_advice

# With two players, the other's next twist must not wipe a notice before it has been read.
NOTICE_SECONDS = 3.0


class Notice(NamedTuple):
    text: str
    time: float


class ConsoleSession:
    """Resumes the saved console. With a seed it is practice, and leaves saves alone."""

    def __init__(
        self, database: Database | None, seed: int | None = None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.is_practice = seed is not None
        self.slot = Slot(None if self.is_practice else database, CONSOLE_KEY, "Videocart console", RULES)
        self.console = self.slot.load(decode_console) or Console(seed)
        self._clock = clock
        self._notice: Notice | None = None

    @property
    def advice(self) -> str:
        """The words under the picture."""
        scene = self.console.reel.scene
        return " ".join(filter(None, [self.trouble, scene_advice(scene), alone_advice(scene)]))

    @property
    def trouble(self) -> str | None:
        """A refusal, news, or why play is not being saved."""
        return self._notice.text if self._notice else self.slot.warning

    @property
    def has_notice(self) -> bool:
        """Whether `advice` opens with a refusal or news."""
        return self._notice is not None

    @property
    def reset_question(self) -> str | None:
        """What to ask before passing RESET on. Only at `G?` is there nothing to lose."""
        prompt = self.console.panel.prompt
        return None if prompt is Prompt.GAME else reset_question(self.console.table.view, prompt)

    def press(self, name: str) -> None:
        before = encode_console(self.console)
        try:
            with self.slot.current(self.refresh):
                finished = self.console.press(name)
                if (after := encode_console(self.console)) != before:
                    self.slot.save(after, finished)
        except UpcardError as error:
            self._notice = Notice(str(error), self._clock())
            raise
        if self.console.news:
            self._notice = Notice(" ".join(map(news_words, self.console.news)), self._clock())
        elif self._notice:
            has_moved_on = any(after[part] != before[part] for part in ("prompt", "table"))
            if has_moved_on or self._clock() - self._notice.time >= NOTICE_SECONDS:
                self._notice = None

    def refresh(self) -> None:
        """Catch up with another copy of this game."""
        if self.slot.is_stale():
            self.console = self.slot.load(decode_console) or Console()
            self._notice = None


def encode_console(console: Console) -> Json:
    return {"table": encode_table(snapshot(console.table)), **to_json(console.panel)}


def decode_console(data: Json) -> Console:
    return Console.resumed(decode_table(RULES, data["table"]), from_json(Panel, data))
