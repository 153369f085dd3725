"""A course: its contents, a lesson to read, or a question."""

from functools import partial

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import OptionList, Static

from upcard.coach.session import LOADING
from upcard.counting.drills import CountSetup, Drill
from upcard.counting.plan_table import plan_table
from upcard.course.base import Course
from upcard.course.counting.session import CountingCourse
from upcard.course.session import CourseSession
from upcard.course.sheet import Entry, Option, Sheet
from upcard.course.words import excerpt_key
from upcard.errors import UpcardError
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.strategy.counting import SYSTEMS, CountingSystem
from upcard.table.session import TableSession
from upcard.table.words.guide import how_to_play
from upcard.textart.chart import excerpt_lines
from upcard.tui.base import GameScreen
from upcard.tui.blocks import Block, as_text, centred, padded
from upcard.tui.counting.dialogs import count_dialog
from upcard.tui.counting.pictures import laid_cards, tray_picture
from upcard.tui.counting.plan_screen import PlanScreen
from upcard.tui.counting.screen import NUMBER_SO_FAR, CountScreen
from upcard.tui.course.dialogs import game_dialog, learner_dialog
from upcard.tui.course.drill_screen import DrillScreen
from upcard.tui.dialogs import HelpDialog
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
    LearnScreen > #picture {{ height: 1fr; content-align: left middle; }}
    LearnScreen > #message {{ padding: 0 1; }}
    """

    def __init__(self, rules: Rules, database: Database, learning: Course | None = None) -> None:
        super().__init__()
        self._database, self._is_practising = database, False
        self._start(learning or CourseSession(rules, database))

    def _start(self, learning: Course) -> None:
        self._learning, self._drawn, self._typed = learning, 0, ""
        self._is_loading, self._notice, self._answer = True, LOADING, ""

    def _start_at(self, rules: Rules, system: CountingSystem | None = None) -> None:
        """The same kind of course as now, unless there is a `system` to learn."""
        if isinstance(self._learning, CountingCourse):
            system = system or self._learning.system
        database = self._database
        self._start(CountingCourse(rules, system, database) if system else CourseSession(rules, database))
        self._poll()
        self.redraw()

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours, chips=False)
        yield Static(id="picture")
        with VerticalScroll(id="page", can_focus=False):
            yield Static(id="reading")
            yield ChoiceList()
        yield Static(id="reminder", classes="centred")
        yield Static(id="message", classes="centred")
        yield KeyBar(id="moves")
        yield KeyBar(id="more", classes="rail")

    def on_mount(self) -> None:
        self.query_one(OptionList).can_focus = False
        self.set_interval(POLL_SECONDS, self._poll)

    def on_screen_resume(self) -> None:
        if self._is_practising:  # A clean shoe may have passed the last lesson.
            self._is_practising = False
            self._learning.show_contents()
            self.redraw()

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
        is_in_lesson = bool(learning.number and not sheet.entries)
        if key in ("?", "f1"):
            self.app.push_screen(HelpDialog("Help", sheet.help or how_to_play(learning.rules)))
        elif sheet.step and (key == "backspace" or NUMBER_SO_FAR.fullmatch(self._answer + key)):
            self._answer = self._answer[:-1] if key == "backspace" else self._answer + key
        elif key in _STEPS:
            self._move(_STEPS[key])
        elif self.taps.is_doubled and not key.isdecimal():
            return
        elif key == "escape" and is_in_lesson:
            learning.show_contents()
        elif key == "enter" and sheet.step:
            self._give_answer()
        elif key == "c" and sheet.entries and isinstance(learning, CountingCourse):
            setup = CountSetup.of_table(learning.rules, learning.system)
            self.open(partial(count_dialog, setup, lambda it: self._start_at(it.rules, it.keeping.system)))
        elif key in ("q", "escape"):
            self.go_back()
        elif key == "g" and not is_in_lesson:
            self.open(
                partial(game_dialog, "Learn which game?", self._database, learning.rules, self._start_at)
            )
        elif key == "w" and not is_in_lesson:
            self.open(partial(learner_dialog, self._database, partial(self._start_at, learning.rules)))
        elif key == "enter" and self._is_stuck:
            self._is_loading, self._notice = True, LOADING
        elif key.isdecimal() and sheet.entries:
            self._type(key)
        elif key.isdecimal() and sheet.is_question and not sheet.is_mistake:
            self._notice = "Press the letter beside your answer."
        elif key == "enter" and (place := self._highlighted()) is not None:
            learning.open(place + 1)
        elif not self.taps.may_be_held:  # It would answer a hand, or skip a page, unseen.
            self._take(next((option for option in sheet.options if option.key == key), None))
        self._moved()

    @property
    def _is_stuck(self) -> bool:
        """Whether there is nothing to do until the coach has finished, or has been asked again."""
        return (
            not any(option.is_main for option in self._learning.sheet.options)
            and not self._learning.sheet.step
        )

    def _moved(self) -> None:
        """A lesson that has just been opened may have to wait for its figures."""
        if self._drawn != self._learning.number:
            self._is_loading, self._notice, self._answer = True, LOADING, ""
            self._poll()
        self.redraw()

    def _give_answer(self) -> None:
        try:
            self._learning.answer(self._answer)
        except UpcardError:
            self._notice = "Type a number, such as -1, 0 or 2, and then press Enter."

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and not self.taps.is_doubled:
            self._learning.open(event.option_index + 1)
            self._moved()

    def _take(self, option: Option | None) -> None:
        learning, database = self._learning, self._database
        if option is None:
            return
        if not option.leads:
            learning.choose(option.key)
        elif option.leads == "count-course":
            self._start_at(learning.rules, SYSTEMS["hi-lo"])
        elif option.leads == "chart-course":
            self._start(CourseSession(learning.rules, database))
        elif isinstance(learning, CountingCourse):
            self._is_practising = True
            self.open(partial(_practice, learning, option.leads))
        elif isinstance(learning, CourseSession) and option.leads == "table":
            self.open(lambda: TableScreen(learning.sit_at(TableSession(learning.rules, database))))
        else:
            self.open(lambda: DrillScreen(learning.rules, database))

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
            if 1 <= int(typed) <= len(self._learning.sheet.entries):
                self._typed, self.query_one(OptionList).highlighted = typed, int(typed) - 1
                return

    def redraw(self) -> None:
        learning, sheet, colours = self._learning, self._learning.sheet, self.colours
        unsaved = f" · not saved: {learning.warning}" if learning.warning else ""
        title = Text.assemble((sheet.heading, f"bold {colours.gold}"), f" · {learning.learner}", unsaved)
        self.query_one("#header", Static).update(title)
        self.query_one(Felt).display, self.query_one("#page").display = (
            bool(sheet.view),
            not sheet.is_question,
        )
        self.query_one("#picture").display = sheet.is_question and not sheet.view
        if sheet.view:
            self.query_one(Felt).show(sheet.view)
        elif sheet.is_question:
            self.query_one("#picture", Static).update(as_text(self._picture(sheet)))
        else:
            self._draw_page(sheet)
        self._drawn = learning.number

        self.query_one("#reminder", Static).update(Text(sheet.reminder, colours.gold))
        self.query_one("#reminder").display = bool(sheet.reminder)
        self.query_one("#message", Static).update(self._message(sheet))
        # So that the cards keep their place from one hand to the next.
        self.query_one("#message").styles.min_height = 3 if sheet.is_question else 1
        self._draw_keys(sheet)

    def _picture(self, sheet: Sheet) -> Block:
        width = self.size.width
        if sheet.tray:
            return tray_picture(sheet.tray, self.colours, width)
        if sheet.cards:
            return laid_cards(sheet.cards, self.colours, width)
        words = Text(sheet.prompt or sheet.remark, f"bold {self.colours.lose if sheet.is_mistake else ''}")
        return centred(list(words.wrap(self.app.console, min(PAGE_WIDTH, width) - 8)), width)

    def _message(self, sheet: Sheet) -> Text:
        # With nothing else to show, the question or its correction takes the middle of the screen.
        has_picture = bool(sheet.view or sheet.cards or sheet.tray)
        remark = sheet.remark if sheet.is_question and (has_picture or not sheet.is_mistake) else ""
        lines = (
            Text(self._notice),
            Text(remark, self.colours.lose if sheet.is_mistake else self.colours.win),
            Text(sheet.prompt if has_picture else ""),
        )
        return Text("\n").join(filter(None, lines))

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
                Text(sheet.paragraphs[0][1]),
                Text(f"{sheet.result_heading} ", self.colours.muted, justify="right"),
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
            if place and (self.size.height >= ROOMY_HEIGHT or not (sheet.excerpt or sheet.figures)):
                grid.add_row()
            grid.add_row(*row)
        return Group(*parts, grid, *([self._figures(sheet)] if sheet.figures else []))

    def _figures(self, sheet: Sheet) -> RenderableType:
        headings, *rows = sheet.figures
        table = Table(*headings, box=None, padding=(0, 3, 0, 0), header_style=f"bold {self.colours.gold}")
        for row in rows:
            table.add_row(*map(Text, row))
        return Padding(table, (1 if sheet.paragraphs else 0, 0, 0, 0))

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
        elif sheet.step:
            main = [Choice("enter", f"Type your answer: {self._answer}_", "Enter")]
        elif self._is_stuck and not self._is_loading:
            main = [Choice("enter", "Try again", "Enter")]
        if sheet.entries or not self._learning.number:
            counts = [Choice("c", "count")] if isinstance(self._learning, CountingCourse) else []
            more = [Choice("down", "choose", "↑↓"), *more, *counts, Choice("w", "who"), Choice("g", "game")]
        elif sheet.is_question:
            more.append(Choice("?", "help"))
        else:
            more = [Choice("down", "scroll", "↑↓"), *more, Choice("?", "help")]
        self.query_one("#moves", KeyBar).offer(main, self.colours)
        self.query_one("#more", KeyBar).offer([*more, self.way_out], self.colours, quiet=True)


def _practice(course: CountingCourse, leads: str) -> Screen[None]:
    if leads == "graded":
        return PlanScreen(plan_table(course.plan, course.database, course.learner))
    return CountScreen(Drill(leads), course.drill_setup(Drill(leads)), course.database)
