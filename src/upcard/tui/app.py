"""The Textual application, which only hosts screens."""

import os
from collections.abc import Callable
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from upcard.tui.colours import THEMES


class UpcardApp(App[None]):
    TITLE = "Upcard"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, first_screen: Callable[[], Screen[None]]) -> None:
        if os.environ.get("NO_COLOR") == "":  # By that convention an empty value means unset.
            del os.environ["NO_COLOR"]
        # With ANSI colours Textual drops colour altogether; otherwise it would paint in greys.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self._first_screen = first_screen
        for name, colours in THEMES.items():
            self.register_theme(colours.as_theme(name))
        self.theme = "felt"

    def on_mount(self) -> None:
        self.push_screen(self._first_screen())


def run_screen(first_screen: Callable[[], Screen[None]]) -> None:
    UpcardApp(first_screen).run()
