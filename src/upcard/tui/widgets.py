"""Parts that several screens share."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from rich.text import Text
from textual import events
from textual.containers import VerticalScroll
from textual.message import Message
from textual.strip import Strip
from textual.widgets import OptionList, Static

from upcard.engine import TableView
from upcard.table.offers import Offer
from upcard.tui.blocks import as_text, flow
from upcard.tui.colours import Colours
from upcard.tui.table.felt import FeltPainter

KEY_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "enter": "Enter"}
_MODIFIERS = {"alt", "ctrl", "meta", "super", "hyper"}


class Choice(NamedTuple):
    """Something on offer, and the key that takes it."""

    key: str
    label: str
    shown_as: str = ""


def choice_of(offer: Offer) -> Choice:
    return Choice(
        offer.key, offer.label if offer.is_main else offer.label.lower(), KEY_SIGNS.get(offer.key, "")
    )


def numbered(place: int, line: Text) -> Text:
    """A line of a list, after the digit that chooses it. Past nine there is none."""
    number = place + 1 if place < 9 else " "
    return Text.assemble(f" {number}  ", line, no_wrap=True, overflow="ellipsis")


class KeyBar(Static):
    """A row of choices. A click on one is the same as its key."""

    class Chosen(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def offer(self, choices: Sequence[Choice], colours: Colours, *, quiet: bool = False) -> None:
        items = []
        for key, label, shown_as in choices:
            if quiet:
                item = Text.assemble((shown_as or key, f"bold {colours.gold}"), f" {label}")
            else:
                item = Text(f" {shown_as or key.upper()} {label} ", Style.parse(f"reverse {colours.gold}"))
                item.stylize("bold underline", 1, 1 + len(shown_as or key))
            item.stylize(Style(meta={"key": key}))
            items.append(item)
        self.lay_out(items)

    def lay_out(self, items: Sequence[Text]) -> None:
        """Each item's style names the key that a click on it stands for."""
        self.update(as_text(flow(items, self.app.size.width - 4, gap=2)))

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            event.stop()
            self.post_message(self.Chosen(key))


class ChoiceList(OptionList):
    """Options of one line each. The highlighted one is reversed, so that it shows without colour too."""

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        return line.apply_style(Style(reverse=True)) if self.scroll_offset.y + y == self.highlighted else line


class Felt(VerticalScroll, can_focus=False):
    """A view of the table, which redraws itself to fit."""

    def __init__(self, colours: Colours, *, chips: bool = True) -> None:
        self._has_chips = chips
        self._picture = Static()
        super().__init__(self._picture)
        self._colours = colours
        self._view: TableView | None = None

    def show(self, view: TableView) -> None:
        self._view = view
        if self.size.width:
            lines, focus = FeltPainter(
                view, self._colours, self.size.width, self.size.height, chips=self._has_chips
            ).draw()
            self._picture.update(as_text(lines))
            self.scroll_to(y=max(0, focus + 3 - self.size.height), animate=False)

    def on_resize(self) -> None:
        if self._view:
            self.show(self._view)


def key_name(event: events.Key) -> str:
    """A key as its character in lower case, or else by its name, such as `enter`.

    One held with Alt or Ctrl was meant for the terminal or the desktop, and has no name here.
    """
    if _MODIFIERS.intersection(event.key.split("+")):
        return ""
    if event.is_printable and event.character and event.character != " ":
        return event.character.lower()
    return event.key
