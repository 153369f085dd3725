"""Small windows over a screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from upcard.errors import UpcardError
from upcard.tui.base import taps_of
from upcard.tui.colours import Colours
from upcard.tui.widgets import Choice, ChoiceList, KeyBar, key_name, numbered

MOST_TYPED = 200

Option = TypeVar("Option")


class HelpDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,question_mark,enter", "dismiss")]

    def __init__(self, title: str, sections: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._heading, self._sections = title, sections

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as box:
            box.border_title = Text(self._heading)
            box.border_subtitle = "↑ ↓ scroll · Esc closes"
            yield Static(self._grid())

    def show(self, sections: Sequence[tuple[str, str]]) -> None:
        self._sections = sections
        for words in self.query(Static):
            words.update(self._grid())

    def on_click(self) -> None:
        if self.is_active and not taps_of(self).is_doubled:
            self.dismiss()

    def _grid(self) -> Table:
        grid = Table.grid(padding=(0, 2, 1, 0))
        grid.add_column(no_wrap=True)
        for heading, text in self._sections:
            grid.add_row(Text(heading, "bold"), Text(text))
        return grid


class TextDialog(ModalScreen[None]):
    """Asks for a line and gives it to `accept`. If that refuses, the dialog stays and says why.

    The arrows fill in each of the `suggestions` in turn. Typing replaces `value`, unless it `is_begun`.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("escape", "dismiss"),
        ("down", "suggest(1)"),
        ("up", "suggest(-1)"),
    ]

    def __init__(
        self,
        title: str,
        accept: Callable[[str], None],
        *,
        value: str = "",
        is_begun: bool = False,
        placeholder: str = "",
        note: str = "",
        suggestions: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._heading, self._accept, self._note = title, accept, note
        self._input = Input(value, placeholder, max_length=MOST_TYPED, select_on_focus=not is_begun)
        self._suggestions = ["", *suggestions]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow") as box:
            box.border_title = Text(self._heading)
            box.border_subtitle = "Enter accepts · Esc cancels"
            yield self._input
            yield Static(Text(self._note), id="note")

    def action_suggest(self, step: int) -> None:
        if len(self._suggestions) > 1:
            typed = self._input.value
            place = self._suggestions.index(typed) if typed in self._suggestions else 0
            self._input.value = self._suggestions[(place + step) % len(self._suggestions)]
            self._input.select_all()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not self.is_active or taps_of(self).is_doubled:
            return
        try:
            self._accept(event.value)
        except UpcardError as error:
            self.query_one("#note", Static).update(Text(str(error), "bold"))
        else:
            self.dismiss()


class PickDialog(ModalScreen[None]):
    """Asks for one of a few options, and gives its place in the list to `accept`."""

    BINDINGS: ClassVar[list[BindingType]] = [("escape,q", "dismiss")]

    def __init__(
        self, title: str, options: Sequence[str], accept: Callable[[int], None], *, highlighted: int = 0
    ) -> None:
        super().__init__()
        self._heading, self._accept = title, accept
        self._list = ChoiceList(*(numbered(place, Text(option)) for place, option in enumerate(options)))
        self._list.highlighted = highlighted

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow") as box:
            box.border_title = Text(self._heading)
            box.border_subtitle = "Enter or a number chooses · Esc cancels"
            yield self._list

    def on_key(self, event: events.Key) -> None:
        key = key_name(event)
        if key.isdecimal() and 1 <= int(key) <= self._list.option_count:
            event.stop()
            self._choose(int(key) - 1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _choose(self, place: int) -> None:
        if self.is_active and not taps_of(self).is_doubled:
            self.dismiss()
            self._accept(place)


class ConfirmDialog(ModalScreen[None]):
    """Only Y goes ahead, so that no run of digits or Enters can."""

    def __init__(self, title: str, question: str, accept: Callable[[], None], colours: Colours) -> None:
        super().__init__()
        self._heading, self._question = title, question
        self._accept, self._colours = accept, colours

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow") as box:
            box.border_title = Text(self._heading)
            yield Static(Text(f"{self._question}\n"))
            yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(KeyBar).offer([Choice("n", "No, go back"), Choice("y", "Yes")], self._colours)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self._press(key_name(event))

    def on_key_bar_chosen(self, message: KeyBar.Chosen) -> None:
        self._press(message.key)

    def _press(self, key: str) -> None:
        if self.is_active and key in ("y", "n", "q", "escape", "enter") and not taps_of(self).is_doubled:
            self.dismiss()
            if key == "y":
                self._accept()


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
