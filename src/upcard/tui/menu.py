"""The menu of games. All but the table load when they are chosen, so that it opens sooner."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static

from upcard.coach.model import Standard
from upcard.rules import PRESETS, Rules
from upcard.rules.cards import parse_cards
from upcard.store.database import Database
from upcard.strategy.counting import SYSTEMS
from upcard.table.session import TableSession
from upcard.tui.base import GameScreen
from upcard.tui.blocks import as_text, beside, centred
from upcard.tui.table.card_art import fan
from upcard.tui.table.dialogs import screen_picker, todays_challenge
from upcard.tui.table.screen import TableScreen
from upcard.tui.widgets import Choice, ChoiceList, KeyBar, numbered
from upcard.videocart.words import BLURB, TITLE

# The rest are one step away, so that the menu stays short.
FEATURED = ("classic", "uptime", "videocart", "free-bet", "spanish-21")
_WORDMARK = (
    "█  █ █▀▀▄ ▄▀▀▀ ▄▀▀▄ █▀▀▄ █▀▀▄",
    "█  █ █▄▄▀ █    █▄▄█ █▄▄▀ █  █",
    "▀▄▄▀ █    ▀▄▄▄ █  █ █ ▀▄ █▄▄▀",
)


class MenuEntry(NamedTuple):
    title: str
    blurb: str
    open: Callable[[], Screen[None]]


class MenuScreen(GameScreen):
    AUTO_FOCUS = "OptionList"

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        tables = [
            MenuEntry(PRESETS[name].title, PRESETS[name].blurb, partial(self._table, name))
            for name in FEATURED
        ]
        console = MenuEntry(TITLE, BLURB, self._videocart)
        self._entries = [console if entry.title == console.title else entry for entry in tables]
        self._entries += [
            MenuEntry("More tables", "Other casinos' rules, and your own", self._more_tables),
            MenuEntry("Learn", "From your first hand to counting cards", self._course),
            MenuEntry("Drills", "Flash cards, counting, a daily challenge", self._drills),
            MenuEntry("Study", "Strategy charts, your history and a review", self._study),
        ]

    def compose(self) -> ComposeResult:
        lettering = [Text(), *(Text(row, self.colours.gold) for row in _WORDMARK)]
        banner = beside([fan(parse_cards("As Kh"), self.colours, 11), lettering], gap=3)
        tagline = Text("Blackjack for play chips. Choose a game.", self.colours.muted)
        with Vertical(id="middle"):
            yield Static(as_text(centred([*banner, tagline, Text()], 66)), id="banner")
            yield ChoiceList(
                *(
                    numbered(place, Text.assemble((f"{entry.title:<13}", "bold"), entry.blurb))
                    for place, entry in enumerate(self._entries)
                )
            )
        yield KeyBar(classes="rail")

    def redraw(self) -> None:
        choices = [Choice("down", "choose", "↑↓"), Choice("open", "open", "Enter"), Choice("q", "quit")]
        self.query_one(KeyBar).offer(choices, self.colours, quiet=True)

    def press(self, key: str) -> None:
        if key in ("q", "escape"):
            self.go_back()
        elif key == "open":
            self.query_one(OptionList).action_select()
        elif key.isdecimal() and 1 <= int(key) <= len(self._entries):
            self._open(int(key) - 1)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._open(event.option_index)

    def _open(self, index: int) -> None:
        self.query_one(OptionList).highlighted = index
        if self.is_active:
            self.open(self._entries[index].open)

    def _more_tables(self) -> Screen[None]:
        from upcard.tui.table.tables_screen import TablesScreen

        return TablesScreen(self._database, FEATURED)

    def _study(self) -> Screen[None]:
        from upcard.history.queries import History
        from upcard.tui.counting.dialogs import plan_picker
        from upcard.tui.review.screen import HistoryScreen, ReviewScreen

        past = History(self._database)
        screens: dict[str, Callable[[], Screen[None]]] = {
            "Strategy charts": self._charts,
            "History": partial(HistoryScreen, past, Standard.CHART),
            "Review your play": partial(ReviewScreen, past, Standard.CHART),
            "Count to a plan, graded": partial(plan_picker, self, self._database),
        }
        return screen_picker("Study", self, screens)

    def _charts(self) -> Screen[None]:
        from upcard.tui.course.chart_screen import ChartScreen
        from upcard.tui.table.tables_screen import listed_tables

        tables = [table.rules for table in listed_tables(self._database)]
        return screen_picker(
            "Which table?", self, {rules.title: partial(ChartScreen, rules) for rules in tables}
        )

    def _videocart(self) -> Screen[None]:
        from upcard.tui.videocart.screen import ConsoleScreen
        from upcard.videocart.keymap import load_keymap
        from upcard.videocart.session import ConsoleSession

        return ConsoleScreen(ConsoleSession(self._database), load_keymap())

    def _course(self) -> Screen[None]:
        from upcard.tui.course.screen import LearnScreen

        return LearnScreen(Rules.preset("classic"), self._database)

    def _drills(self) -> Screen[None]:
        from upcard.counting.drills import CountSetup, Drill
        from upcard.tui.counting.screen import CountScreen
        from upcard.tui.course.drill_screen import DrillScreen

        rules = Rules.preset("classic")
        counting = CountSetup.of_table(rules, SYSTEMS["hi-lo"])
        screens: dict[str, Callable[[], Screen[None]]] = {
            "Strategy: flash cards": partial(DrillScreen, rules, self._database),
            "Counting: speed, the tray and indices": partial(
                CountScreen, Drill.COUNTDOWN, counting, self._database
            ),
            "Today's challenge: twenty set rounds": partial(todays_challenge, rules, self._database),
        }
        return screen_picker("Drills", self, screens)

    def _table(self, preset: str) -> Screen[None]:
        return TableScreen(TableSession(Rules.preset(preset), self._database))
