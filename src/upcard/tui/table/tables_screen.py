"""The tables that the menu has no room for: the player's own, and the rest of the presets."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList, Static

from upcard.engine import people
from upcard.engine.seat import Occupant
from upcard.errors import UpcardError
from upcard.rules import PRESETS, Rules
from upcard.rules.key import Group
from upcard.store.database import Database
from upcard.table.naming import Naming, forget_table
from upcard.table.queries import saved_tables
from upcard.table.session import TableSession
from upcard.table.words.guide import rules_line
from upcard.text.grammar import plural
from upcard.tui.base import GameScreen
from upcard.tui.blocks import padded
from upcard.tui.dialogs import ConfirmDialog
from upcard.tui.table.rules_screen import RulesScreen
from upcard.tui.table.screen import TableScreen
from upcard.tui.widgets import Choice, ChoiceList, KeyBar, numbered

TITLE_WIDTH = 22


class ListedTable(NamedTuple):
    rules: Rules
    blurb: str
    players: tuple[Occupant, ...] = ()
    is_named: bool = False


class TablesScreen(GameScreen):
    AUTO_FOCUS = "OptionList"

    def __init__(self, database: Database, on_the_menu: Collection[str]) -> None:
        super().__init__()
        self._list_tables = partial(listed_tables, database, on_the_menu)
        self._database = database
        self._tables = self._list_tables()
        self._notice = ""

    def compose(self) -> ComposeResult:
        yield Static(Text("More tables", f"bold {self.colours.gold}"), classes="rail")
        yield ChoiceList()
        yield Static(id="message", classes="centred")
        yield KeyBar(classes="rail")

    def on_screen_resume(self) -> None:
        self._relist(self._chosen.rules.title)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.press("open")

    def press(self, key: str) -> None:
        self._notice, table = "", self._chosen
        if key in ("q", "escape"):
            self.go_back()
        elif key == "n":
            self.app.push_screen(RulesScreen(self._database, Rules(), self._saved))
        elif key == "b":
            self.app.push_screen(RulesScreen(self._database, Rules(), self._saved, Group.SIDE_BETS))
        elif key == "e":
            self.app.push_screen(RulesScreen(self._database, table.rules, self._saved))
        elif key == "f" and table.is_named:
            question = f"Forget the name {table.rules.title}? Any chips and history stay with its rules."
            self.app.push_screen(ConfirmDialog("Forget", question, self._forget, self.colours))
        elif key == "open" and not self.taps.is_doubled:
            self.open(lambda: TableScreen(TableSession(table.rules, self._database)))
        elif key.isdecimal() and 1 <= int(key) <= len(self._tables):
            self.query_one(OptionList).highlighted = int(key) - 1
            self.press("open")

    def redraw(self) -> None:
        table = self._chosen
        names = [seat.name for seat in people(table.players)]
        if bots := len(table.players) - len(names):
            names.append(plural(bots, "computer player"))
        players = f" Seated: {', '.join(names)}." if names else ""
        about = f"{table.rules.title}: {', '.join(rules_line(table.rules))}.{players}"
        words = Text(self._notice, self.colours.gold) if self._notice else Text(about, "not bold")
        self.query_one("#message", Static).update(words)
        choices = [Choice("open", "play", "Enter"), Choice("n", "new table"), Choice("b", "side bets")]
        choices += [Choice("e", "edit"), *([Choice("f", "forget")] if table.is_named else [])]
        self.query_one(KeyBar).offer([*choices, Choice("q", "back")], self.colours, quiet=True)

    @property
    def _chosen(self) -> ListedTable:
        return self._tables[self.query_one(OptionList).highlighted or 0]

    def _relist(self, highlighted: str) -> None:
        self._tables = self._list_tables()
        options = self.query_one(OptionList).set_options(
            numbered(
                place, Text.assemble(padded(Text(table.rules.title, "bold"), TITLE_WIDTH), " ", table.blurb)
            )
            for place, table in enumerate(self._tables)
        )
        titles = [table.rules.title for table in self._tables]
        options.highlighted = titles.index(highlighted) if highlighted in titles else 0
        self.redraw()

    def _saved(self, naming: Naming) -> None:
        self._notice = naming.words
        self._relist(naming.rules.title)

    def _forget(self) -> None:
        try:
            self._notice = forget_table(self._database, self._chosen.rules.title)
        except UpcardError as error:
            self._notice = str(error)
        self._relist("")


def listed_tables(database: Database, left_out: Collection[str] = ()) -> list[ListedTable]:
    """The player's own, and then the presets that are not `left_out`."""
    own = [
        ListedTable(table.rules, ", ".join(rules_line(table.rules)), table.players, table.is_named)
        for table in saved_tables(database)
    ]
    return own + [
        ListedTable(Rules.preset(name), PRESETS[name].blurb) for name in PRESETS if name not in left_out
    ]
