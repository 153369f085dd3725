"""Strategy flash cards, and the heat map of progress."""

from collections import Counter
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from upcard.background import Job
from upcard.coach.model import Hint
from upcard.coach.session import LOADING
from upcard.course.drill import GRADES, Answer, DrillSession, kinds_at
from upcard.course.words import drill_guide
from upcard.errors import UpcardError
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.strategy.chart_layout import INK, sections_of
from upcard.strategy.rows import Cell
from upcard.table.offers import move_offers
from upcard.table.words.questions import KEY_MOVES, drill_question
from upcard.textart.chart import grid
from upcard.tui.base import GameScreen
from upcard.tui.blocks import Block, as_text, beside, width_of
from upcard.tui.course.dialogs import game_dialog, learner_dialog
from upcard.tui.dialogs import HelpDialog, after
from upcard.tui.table.coach_panel import POLL_SECONDS, CoachPanel
from upcard.tui.widgets import Choice, Felt, KeyBar, choice_of

RAIL_LINES = 2

GAP = 4
HEADING_LINES = 2
_HEAT = {
    "new": "",
    "missed": f"bold {INK} on #f2776b",
    "learning": f"{INK} on #f5cd5b",
    "known": f"{INK} on #7fd39b",
}


class DrillScreen(GameScreen):
    def __init__(self, rules: Rules, database: Database, kind: str = "all", seed: int | None = None) -> None:
        super().__init__()
        self._database, self._seed = database, seed
        self._showing_map, self._map_page = False, 0
        self._start(rules, kind)

    def _start(self, rules: Rules, kind: str) -> None:
        self._drill = DrillSession(rules, self._database, kind, seed=self._seed)
        self._answer: Answer | None = None
        self._notice = LOADING
        self._is_loading = True
        self._explanation: Job[Hint] | None = None
        self._hint: Hint | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours, chips=False)
        yield Static(id="map")
        yield Static(id="message", classes="centred")
        yield KeyBar(id="moves")
        yield CoachPanel(self.colours)
        yield KeyBar(id="more", classes="rail")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self._is_loading:
            try:
                if self._drill.is_ready():
                    self._notice, self._is_loading = "", False
                    self._next()
            except UpcardError as error:
                self._notice, self._is_loading = str(error), False
            self.redraw()
        elif self._explanation and self._explanation.done():
            answer, self._explanation = self._explanation, None
            self._hint = None if answer.exception() else answer.result()
            self.redraw()

    def _next(self) -> None:
        self._answer = self._hint = None
        self._drill.ask()
        self._explanation = self._drill.hint()

    def press(self, key: str) -> None:
        drill = self._drill
        if key in ("q", "escape"):
            self.go_back()
        elif key in ("?", "f1"):
            self.app.push_screen(HelpDialog("Help", drill_guide(drill.rules)))
        elif key == "g":
            self.open(partial(game_dialog, "Drill which game?", self._database, drill.rules, self._start_at))
        elif key == "w":
            self.open(partial(learner_dialog, self._database, partial(self._start_at, drill.rules)))
        elif not drill.question:
            if key == "enter":
                self._notice, self._is_loading = LOADING, True
        elif self._showing_map and key in ("left", "right"):
            self._map_page += 1 if key == "right" else -1
        elif key == "m" or self._showing_map:
            self._showing_map = not self._showing_map
        elif key == "t":
            drill.kind = after(list(kinds_at(drill.rules)), drill.kind)
            self._next()
        elif self.taps.may_be_held:  # It would answer a card, or skip a correction, unseen.
            return
        elif self._answer:
            self._notice = ""
            self._next()
        elif KEY_MOVES.get(key) in drill.question.view.moves:
            self._answer = drill.answer(KEY_MOVES[key])
            if self._answer.is_right:
                self._notice = self._answer.text
                self._next()
        self.redraw()

    def _start_at(self, rules: Rules) -> None:
        self._start(rules, self._drill.kind if self._drill.kind in kinds_at(rules) else "all")
        self.redraw()

    def redraw(self) -> None:
        drill, asked = self._drill, self._drill.question
        mapping = self._showing_map and asked is not None
        score = f" · {drill.kind} · {drill.learner}: {drill.score}"
        unsaved = f" · not saved: {drill.warning}" if drill.warning else ""
        title = (f"Strategy drill: {drill.rules.title}", f"bold {self.colours.gold}")
        self.query_one("#header", Static).update(Text.assemble(title, score, unsaved))
        self.query_one(Felt).display = self.query_one("#moves").display = not mapping
        self.query_one("#message").display = not mapping
        self.query_one("#map").display = mapping

        message, moves = Text(self._notice, self.colours.win), list[Choice]()
        hint = self._hint if self._answer and not mapping else None
        self.query_one(CoachPanel).say(hint.why_not(self._answer.move) if hint and self._answer else "", hint)
        paging: list[Choice] = []
        if mapping:
            paging = self._show_map()
        elif asked:
            self.query_one(Felt).show(asked.view)
            message.append(f"\n{drill_question(asked.view)}", self.colours.text)
            moves = [choice_of(offer) for offer in move_offers(asked.view)]
            if self._answer:
                message, moves = (
                    Text(self._answer.text, self.colours.lose),
                    [Choice("enter", "Next", "Enter")],
                )
        elif not self._is_loading:
            moves = [Choice("enter", "Try again", "Enter")]
        self.query_one("#message", Static).update(message)
        self.query_one("#moves", KeyBar).offer(moves, self.colours)
        more = [
            *paging,
            Choice("m", "back" if mapping else "heat map"),
            Choice("t", "type of hand"),
            Choice("g", "game"),
            Choice("w", "who"),
        ]
        self.query_one("#more", KeyBar).offer(
            [*more, Choice("?", "help"), self.way_out], self.colours, quiet=True
        )

    def _show_map(self) -> list[Choice]:
        """Returns the choice that turns its pages, if it has several."""
        pages = heat_map(self._drill, self.size.width, self.size.height - RAIL_LINES)
        page = self._map_page % len(pages)
        self.query_one("#map", Static).update(as_text(pages[page]))
        return [Choice("right", f"page {page + 1} of {len(pages)}", "← →")] if len(pages) > 1 else []


def heat_map(drill: DrillSession, width: int, height: int) -> list[Block]:
    grades = drill.grades()

    def draw(cell: Cell) -> tuple[str, str]:
        # No hand that has a choice can be in some cells of the further rows.
        return (drill.heat_text(cell), _HEAT[grades[cell]]) if cell in grades else ("", "")

    rows = list(dict.fromkeys(cell.row for cell in grades))
    tallest = max(1, height - HEADING_LINES)
    first, *others = (
        grid(section.rows[start : start + tallest], draw)
        for section in sections_of(rows)
        for start in range(0, len(section.rows), tallest)
    )
    counts = Counter(grades.values())
    key = [
        Text.assemble("      ", (f" {sign:<2}", _HEAT[grade]), f" {counts[grade]} {grade}")
        for grade, sign in GRADES.items()
    ]
    columns = [first]
    for block in (key, *others):
        if len(columns[-1]) + 1 + len(block) <= height:
            columns[-1] += [Text(), *block]
        else:
            columns.append(block)
    across = max(1, (width + GAP) // (max(map(width_of, columns)) + GAP))
    return [beside(columns[start : start + across], GAP) for start in range(0, len(columns), across)]
