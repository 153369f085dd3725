"""What every full screen has in common."""

from collections.abc import Callable

from textual import events
from textual.dom import DOMNode
from textual.screen import Screen

from upcard.errors import UpcardError
from upcard.table.taps import Taps
from upcard.tui.app import UpcardApp
from upcard.tui.colours import THEMES, colours_of
from upcard.tui.widgets import Choice, KeyBar, key_name


def taps_of(node: DOMNode) -> Taps:
    assert isinstance(node.app, UpcardApp)
    return node.app.taps


class GameScreen(Screen[None]):
    """A screen driven by single keys, or by clicks on a `KeyBar`."""

    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    def __init__(self, theme: str = "felt") -> None:
        super().__init__(classes=theme if theme in THEMES else "felt")
        self.colours = colours_of(theme)

    @property
    def taps(self) -> Taps:
        return taps_of(self)

    @property
    def way_out(self) -> Choice:
        """Named for what `go_back` will do."""
        return Choice("q", "quit" if self in self.app.screen_stack[:2] else "back")

    def press(self, key: str) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def open(self, screen: Callable[[], Screen[None]]) -> None:
        try:
            self.app.push_screen(screen())
        except UpcardError as error:
            self.notify(str(error), severity="error", timeout=15, markup=False)

    def go_back(self) -> None:
        """To the menu if the game came from there, and otherwise out."""
        if len(self.app.screen_stack) > 2:
            self.app.pop_screen()
        else:
            self.app.exit()

    def on_key(self, event: events.Key) -> None:
        # Keys typed ahead may still arrive here after one of them has opened a dialog.
        if self.is_active and (key := key_name(event)):
            self.press(key)
        if not self.is_active:  # Or the screen that this key just opened would get it too.
            event.stop()

    def on_key_bar_chosen(self, message: KeyBar.Chosen) -> None:
        if self.is_active:
            self.press(message.key)

    def on_screen_resume(self) -> None:
        if not self.app.no_color:
            self.app.theme = next(name for name, colours in THEMES.items() if colours is self.colours)

    def on_resize(self) -> None:
        self.redraw()
