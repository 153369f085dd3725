"""A few settings, each stepped through by its number."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Static

from upcard.errors import UpcardError
from upcard.tui.base import taps_of
from upcard.tui.colours import Colours
from upcard.tui.widgets import Choice, KeyBar, key_name

Option = TypeVar("Option")


class Setting(NamedTuple):
    label: str
    shown: str
    step: Callable[[], None]


def after(options: Sequence[Option], current: Option) -> Option:
    return options[(options.index(current) + 1) % len(options)]


class SettingsDialog(ModalScreen[None]):
    def __init__(self, title: str, colours: Colours, note: str = "") -> None:
        super().__init__()
        self._heading, self._colours, self._note = title, colours, note

    def settings(self) -> list[Setting]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        numbers = [str(number) for number, _ in enumerate(self.settings(), start=1)]
        with Vertical(classes="dialog narrow") as box:
            box.border_title = self._heading
            box.border_subtitle = f"{' '.join(numbers)} change · Esc closes"
            yield from (KeyBar() for _ in numbers)
            yield Static()

    def on_mount(self) -> None:
        self._redraw(self._note)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._press(key_name(event))

    def on_key_bar_chosen(self, message: KeyBar.Chosen) -> None:
        self._press(message.key)

    def on_click(self) -> None:
        self._press("escape")

    def _press(self, key: str) -> None:
        if not self.is_active:
            return
        if key in ("escape", "enter", "q", "k") and not taps_of(self).is_doubled:
            self.dismiss()
        elif key.isdecimal() and 1 <= int(key) <= len(self.settings()):
            try:
                self.settings()[int(key) - 1].step()
            except UpcardError as error:
                self._redraw(str(error))
            else:
                self._redraw(self._note)

    def _redraw(self, note: str) -> None:
        for number, (bar, setting) in enumerate(
            zip(self.query(KeyBar), self.settings(), strict=True), start=1
        ):
            line = f" {setting.label + ':':<10}{setting.shown}"
            bar.offer([Choice(str(number), line)], self._colours, quiet=True)
        words = self.query(Static).last()
        words.update(Text(f"\n{note}"))
        words.display = bool(note)
