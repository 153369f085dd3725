"""A screen that is read and scrolled, and that may be waiting for the coach."""

from collections.abc import Callable
from typing import Any

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from upcard.background import Answer, Job
from upcard.coach.session import LOADING
from upcard.errors import UpcardError
from upcard.tui.base import GameScreen
from upcard.tui.table.coach_panel import POLL_SECONDS
from upcard.tui.widgets import Choice, KeyBar

# The page's margins and its scroll bar.
MARGINS = 2


class ReportScreen(GameScreen):
    AUTO_FOCUS = "VerticalScroll"

    def __init__(self) -> None:
        super().__init__()
        self.notice = ""
        self._awaited: tuple[Job[Any], Callable[[Any], None]] | None = None

    def heading(self) -> str:
        raise NotImplementedError

    def page(self, width: int) -> RenderableType:
        raise NotImplementedError

    def choices(self) -> list[Choice]:
        return []

    def choose(self, key: str) -> None:
        """Act on a key. A refusal is shown."""

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        with VerticalScroll(id="report"):
            yield Static(id="page")
        yield Static(id="message", classes="centred")
        yield KeyBar(classes="rail")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def when_done(self, job: Job[Answer], take: Callable[[Answer], None]) -> None:
        self._awaited, self.notice = (job, take), "" if job.done() else LOADING

    def press(self, key: str) -> None:
        if key in ("q", "escape"):
            self.go_back()
        elif key not in ("up", "down", "pageup", "pagedown", "home", "end"):
            self.notice = LOADING if self._awaited else ""
            self._show_refusal(lambda: self.choose(key))

    def redraw(self) -> None:
        self.query_one("#header", Static).update(Text(self.heading(), f"bold {self.colours.gold}"))
        try:
            self.query_one("#page", Static).update(self.page(self.size.width - MARGINS))
        except UpcardError as error:
            self.notice = str(error)
        self.query_one("#message", Static).update(Text(self.notice))
        self.query_one("#message").display = bool(self.notice)
        choices = [Choice("down", "scroll", "↑↓"), *self.choices(), Choice("q", "back")]
        self.query_one(KeyBar).offer(choices, self.colours, quiet=True)

    def _poll(self) -> None:
        if self._awaited and self._awaited[0].done() and self.is_active:
            (job, take), self._awaited, self.notice = self._awaited, None, ""
            self._show_refusal(lambda: take(job.result()))

    def _show_refusal(self, action: Callable[[], None]) -> None:
        try:
            action()
        except UpcardError as error:
            self.notice = str(error)
        self.redraw()
