"""A console that is saved after every input."""

from dataclasses import asdict

from upcard.engine.table import snapshot
from upcard.store.codec import Json, decode_table, encode_table
from upcard.store.database import Database
from upcard.store.slot import Slot
from upcard.videocart.console import RULES, Console, Panel
from upcard.videocart.scene import Prompt, Side

CONSOLE_KEY = "console"


class ConsoleSession:
    """Resumes the saved console. With a seed it is practice, and leaves saves alone."""

    def __init__(self, database: Database | None, seed: int | None = None) -> None:
        self.is_practice = seed is not None
        self.slot = Slot(None if self.is_practice else database, CONSOLE_KEY, "Videocart console", RULES)
        self.console = self.slot.load(_decode) or Console(seed)

    def press(self, name: str) -> None:
        with self.slot.current(self.refresh):
            before = _encode(self.console)
            finished = self.console.press(name)
            if (after := _encode(self.console)) != before:
                self.slot.save(after, finished)

    def refresh(self) -> None:
        """Catch up with another copy of this game."""
        if self.slot.is_stale():
            self.console = self.slot.load(_decode) or Console()


def _encode(console: Console) -> Json:
    return {"table": encode_table(snapshot(console.table)), **asdict(console.panel)}


def _decode(data: Json) -> Console:
    panel = Panel(Prompt(data["prompt"]), tuple(Side(**side) for side in data["sides"]))
    return Console.resumed(decode_table(RULES, data["table"]), panel)
