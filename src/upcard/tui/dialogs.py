"""Small windows over a screen."""

from collections.abc import Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from upcard.engine.table import MAX_NAME_LENGTH


class HelpDialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape,q,question_mark,enter", "dismiss")]

    def __init__(self, title: str, sections: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self._heading, self._sections = title, sections

    def compose(self) -> ComposeResult:
        grid = Table.grid(padding=(0, 2, 1, 0))
        grid.add_column(no_wrap=True)
        for heading, text in self._sections:
            grid.add_row(Text(heading, "bold"), Text(text))
        with VerticalScroll(classes="dialog") as box:
            box.border_title = Text(self._heading)
            box.border_subtitle = "↑ ↓ scroll · Esc closes"
            yield Static(grid)

    def on_click(self) -> None:
        self.dismiss()


class NameDialog(ModalScreen[str | None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def __init__(self, suggestion: str) -> None:
        super().__init__()
        self._suggestion = suggestion

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog narrow") as box:
            box.border_title = "Who is joining?"
            box.border_subtitle = "Enter joins · Esc cancels"
            yield Input(placeholder=self._suggestion, max_length=MAX_NAME_LENGTH)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value)
