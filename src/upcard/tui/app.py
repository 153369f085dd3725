"""The Textual application, which only hosts screens."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from upcard.errors import UpcardError
from upcard.table.taps import CLICK, Taps
from upcard.tui.colours import THEMES

WARNING_SECONDS = 8


class UpcardApp(App[None]):
    TITLE = "Upcard"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, first_screen: Callable[[], Screen[None]], warnings: Sequence[str] = ()) -> None:
        if os.environ.get("NO_COLOR") == "":  # By that convention an empty value means unset.
            del os.environ["NO_COLOR"]
        # With ANSI colours Textual drops colour altogether; otherwise it would paint in greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self._first_screen, self._warnings = first_screen, warnings
        self.refusal: UpcardError | None = None
        # Kept here because the first of two presses may close one screen, and the second reach another.
        self.taps = Taps()
        for name, colours in THEMES.items():
            self.register_theme(colours.as_theme(name))
        self.theme = "felt"

    def on_mount(self) -> None:
        try:
            self.push_screen(self._first_screen())
        except UpcardError as error:  # Textual would print a traceback.
            self.refusal = error
            self.exit()
            return
        for warning in self._warnings:
            self.notify(warning, severity="warning", timeout=WARNING_SECONDS, markup=False)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            self.taps.note(event.key, event.time)
        elif isinstance(event, events.MouseDown) and not event.is_forwarded:
            self.taps.note(f"{CLICK}{event.screen_y}", event.time)
        await super().on_event(event)


def run_screen(first_screen: Callable[[], Screen[None]], warnings: Sequence[str] = ()) -> None:
    with _drawing_on_the_terminal():
        app = UpcardApp(first_screen, warnings)
        app.run()
    if app.refusal:
        raise app.refusal
    if app.return_code:
        sys.exit(app.return_code)


@contextmanager
def _drawing_on_the_terminal() -> Iterator[None]:
    """Textual draws on the first standard error, even if that is a log. A crash still goes to the log."""
    errors = sys.__stderr__
    if errors is None or not errors.isatty():
        sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    try:
        yield
    finally:
        sys.__stderr__ = errors  # type: ignore[misc]
