"""The course: its contents, a lesson to read, or a hand to play."""

from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import OptionList, Static

from upcard.coach.session import LOADING
from upcard.course.session import CourseSession
from upcard.course.sheet import Entry, Option, Sheet
from upcard.course.words import RESULT_HEADING, excerpt_key
from upcard.errors import UpcardError
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.table.session import TableSession
from upcard.textart.chart import excerpt_lines
from upcard.tui.base import GameScreen
from upcard.tui.blocks import as_text, padded
from upcard.tui.course.dialogs import game_dialog, learner_dialog
from upcard.tui.course.drill_screen import DrillScreen
from upcard.tui.table.coach_panel import POLL_SECONDS
from upcard.tui.table.screen import TableScreen
from upcard.tui.widgets import KEY_SIGNS, Choice, ChoiceList, Felt, KeyBar

PAGE_WIDTH = 90
ROOMY_HEIGHT = 30
_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class LearnScreen(GameScreen):
    DEFAULT_CSS = f"""
    LearnScreen > #page {{ height: 1fr; align-horizontal: center; scrollbar-size-vertical: 1; }}
    LearnScreen #reading {{ max-width: {PAGE_WIDTH}; padding: 1 2 0 2; }}
    LearnScreen OptionList {{
        max-width: {PAGE_WIDTH}; height: 1fr; max-height: 1fr; padding: 0 1; border: none;
        background: $background; scrollbar-size-vertical: 1;
    }}
    LearnScreen > #message {{ padding: 0 1; }}
    """

    def __init__(self, rules: Rules, database: Database, learning: CourseSession | None = None) -> None:
        super().__init__()
        self._database = database
        self._start(learning or CourseSession(rules, database))

    def _start(self, learning: CourseSession) -> None:
        self._learning, self._drawn, self._typed = learning, 0, ""
        self._is_loading, self._notice = True, LOADING

    def _start_at(self, rules: Rules) -> None:
        self._start(CourseSession(rules, self._database))
        self.redraw()

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours, chips=False)
        with VerticalScroll(id="page", can_focus=False):
            yield Static(id="reading")
            yield ChoiceList()
        yield Static(id="message", classes="centred")
        yield KeyBar(id="moves")
        yield KeyBar(id="more", classes="rail")

    def on_mount(self) -> None:
        self.query_one(OptionList).can_focus = False
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        try:
            if not (self._is_loading and self._learning.is_ready()):
                return
            self._notice = ""
        except UpcardError as error:
            self._notice = str(error)
        self._is_loading = False
        self.redraw()

    def press(self, key: str) -> None:
        learning, sheet = self._learning, self._learning.sheet
        is_in_lesson = bool(learning.lessons and not sheet.entries)
        if key in _STEPS:
            self._move(_STEPS[key])
        elif self.taps.is_doubled and not key.isdecimal():
            return
        elif key == "escape" and is_in_lesson:
            learning.show_contents()
        elif key in ("q", "escape"):
            self.go_back()
        elif key == "g" and not is_in_lesson:
            self.open(
                partial(game_dialog, "Learn which game?", self._database, learning.rules, self._start_at)
            )
        elif key == "w" and not is_in_lesson:
            self.open(partial(learner_dialog, self._database, partial(self._start_at, learning.rules)))
        elif key == "enter" and not learning.lessons:
            self._is_loading, self._notice = True, LOADING
        elif key.isdecimal() and sheet.entries:
            self._type(key)
        elif key == "enter" and (place := self._highlighted()) is not None:
            learning.open(place + 1)
        elif not self.taps.may_be_held:  # It would answer a hand, or skip a page, unseen.
            self._take(next((option for option in sheet.options if option.key == key), None))
        self.redraw()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and not self.taps.is_doubled:
            self._learning.open(event.option_index + 1)
            self.redraw()

    def _take(self, option: Option | None) -> None:
        rules = self._learning.rules
        if option and option.leads == "table":
            self.open(lambda: TableScreen(self._learning.sit_at(TableSession(rules, self._database))))
        elif option and option.leads == "drill":
            self.open(lambda: DrillScreen(rules, self._database))
        elif option:
            self._learning.choose(option.key)

    def _highlighted(self) -> int | None:
        return self.query_one(OptionList).highlighted if self._learning.sheet.entries else None

    def _move(self, step: int) -> None:
        if entries := self._learning.sheet.entries:
            place = self._highlighted()
            self.query_one(OptionList).highlighted = 0 if place is None else (place + step) % len(entries)
        else:
            self.query_one("#page").scroll_relative(y=step, animate=False)

    def _type(self, digit: str) -> None:
        """A number of one digit or two moves the highlight."""
        for typed in (self._typed + digit, digit):
            if 1 <= int(typed) <= len(self._learning.lessons):
                self._typed, self.query_one(OptionList).highlighted = typed, int(typed) - 1
                return

    def redraw(self) -> None:
        learning, sheet, colours = self._learning, self._learning.sheet, self.colours
        unsaved = f" · not saved: {learning.warning}" if learning.warning else ""
        title = Text.assemble((sheet.heading, f"bold {colours.gold}"), f" · {learning.learner}", unsaved)
        self.query_one("#header", Static).update(title)
        self.query_one(Felt).display, self.query_one("#page").display = bool(sheet.view), not sheet.view
        if sheet.view:
            self.query_one(Felt).show(sheet.view)
        else:
            self._draw_page(sheet)
        self._drawn = learning.number

        remark = Text(sheet.remark if sheet.view else "", colours.lose if sheet.is_mistake else colours.win)
        message = Text("\n").join(filter(None, (Text(self._notice), remark, Text(sheet.prompt))))
        self.query_one("#message", Static).update(message)
        # So that the cards keep their place from one hand to the next.
        self.query_one("#message").styles.min_height = 3 if sheet.view else 1
        self._draw_keys(sheet)

    def _draw_page(self, sheet: Sheet) -> None:
        self.query_one("#reading", Static).update(self._reading(sheet))
        contents, place = self.query_one(OptionList), self._highlighted()
        if self._drawn != self._learning.number:
            self.query_one("#page").scroll_home(animate=False)
            place = next((entry.number - 1 for entry in sheet.entries if entry.is_next), None)
        contents.display = bool(sheet.entries)
        contents.set_options(map(self._entry_line, sheet.entries))
        contents.highlighted = place

    def _reading(self, sheet: Sheet) -> RenderableType:
        if sheet.entries:
            return Group(
                Text(sheet.paragraphs[0][1]), Text(f"{RESULT_HEADING} ", self.colours.muted, justify="right")
            )
        parts: list[RenderableType] = (
            [Text(f"{sheet.remark}\n", f"bold {self.colours.win}")] if sheet.remark else []
        )
        if sheet.rules:
            parts.append(Text("\n".join(sheet.rules) + "\n", f"bold {self.colours.gold}"))
        rows: list[tuple[str, RenderableType]] = [(label, Text(text)) for label, text in sheet.paragraphs]
        if sheet.excerpt:
            key = Text(excerpt_key(*sheet.excerpt), self.colours.muted)
            rows.append(("Chart", Group(as_text(excerpt_lines(sheet.excerpt)), key)))
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=True, style="bold")
        for place, row in enumerate(rows):
            if place and (self.size.height >= ROOMY_HEIGHT or not sheet.excerpt):
                grid.add_row()
            grid.add_row(*row)
        return Group(*parts, grid)

    def _entry_line(self, entry: Entry) -> Text:
        room = min(PAGE_WIDTH, self.size.width) - 22
        mark = Text("✓", self.colours.win) if entry.is_passed else Text(" ")
        return Text.assemble(
            f" {entry.number:>2} ", mark, " ", padded(Text(entry.title), room), f"{entry.result:>12} "
        )

    def _draw_keys(self, sheet: Sheet) -> None:
        main = [
            Choice(option.key, option.label, KEY_SIGNS.get(option.key, ""))
            for option in sheet.options
            if option.is_main
        ]
        more = [
            Choice(option.key, option.label[0].lower() + option.label[1:])
            for option in sheet.options
            if not option.is_main
        ]
        if (place := self._highlighted()) is not None and not sheet.entries[place].is_next:
            main = [Choice("enter", f"Lesson {place + 1}", "Enter")]
        elif not (self._learning.lessons or self._is_loading):
            main = [Choice("enter", "Try again", "Enter")]
        if sheet.entries or not self._learning.lessons:
            more = [Choice("down", "choose", "↑↓"), *more, Choice("w", "who"), Choice("g", "game")]
        elif not sheet.view:
            more = [Choice("down", "scroll", "↑↓"), *more]
        self.query_one("#moves", KeyBar).offer(main, self.colours)
        self.query_one("#more", KeyBar).offer([*more, self.way_out], self.colours, quiet=True)
