"""Strategy flash cards, and the heat map of progress."""

from collections import Counter
from concurrent.futures import Future

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from upcard.app.coaching import LOADING, Coaching
from upcard.app.drill import DRILL_KINDS, GRADES, Answer, DrillSession
from upcard.app.offers import move_offers
from upcard.coach.verdict import Hint
from upcard.errors import UpcardError
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.strategy.chart import KINDS, Cell
from upcard.textart.chart import grid
from upcard.tui.base import GameScreen
from upcard.tui.blocks import as_text, beside
from upcard.tui.coach_panel import POLL_SECONDS, CoachPanel
from upcard.tui.dialogs import PickDialog
from upcard.tui.tables_screen import listed_tables
from upcard.tui.widgets import Choice, Felt, KeyBar, choice_of
from upcard.wording.charts import INK
from upcard.wording.questions import KEY_MOVES, drill_question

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
        self._showing_map = False
        self._start(rules, kind)

    def _start(self, rules: Rules, kind: str) -> None:
        self._drill = DrillSession(rules, self._database, kind, seed=self._seed)
        self._coach = Coaching(rules)
        self._answer: Answer | None = None
        self._notice = LOADING
        self._is_loading = True
        self._explanation: Future[Hint] | None = None
        self._hint: Hint | None = None

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours)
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
        self._explanation = self._coach.hint(self._drill.ask().view)

    def press(self, key: str) -> None:
        drill = self._drill
        if key in ("q", "escape"):
            self.go_back()
        elif key == "g":
            self.open(self._game_dialog)
        elif not drill.question:
            if key == "enter":
                self._notice, self._is_loading = LOADING, True
        elif key == "m" or self._showing_map:
            self._showing_map = not self._showing_map
        elif key == "t":
            drill.kind = DRILL_KINDS[(DRILL_KINDS.index(drill.kind) + 1) % len(DRILL_KINDS)]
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

    def _game_dialog(self) -> Screen[None]:
        games = [table.rules for table in listed_tables(self._database)]
        place = games.index(self._drill.rules) if self._drill.rules in games else 0

        def choose(chosen: int) -> None:
            if games[chosen] != self._drill.rules:
                self._start(games[chosen], self._drill.kind)

        return PickDialog("Drill which game?", [rules.title for rules in games], choose, highlighted=place)

    def redraw(self) -> None:
        drill, asked = self._drill, self._drill.question
        mapping = self._showing_map and asked is not None
        score = f" · {drill.kind} · {drill.score}"
        unsaved = f" · not saved: {drill.warning}" if drill.warning else ""
        title = (f"Strategy drill: {drill.rules.title}", f"bold {self.colours.gold}")
        self.query_one("#header", Static).update(Text.assemble(title, score, unsaved))
        self.query_one(Felt).display = self.query_one("#moves").display = not mapping
        self.query_one("#message").display = not mapping
        self.query_one("#map").display = mapping

        message, moves = Text(self._notice, self.colours.win), list[Choice]()
        hint = self._hint if self._answer and not mapping else None
        self.query_one(CoachPanel).say(hint.why if hint else "", hint)
        if mapping:
            self.query_one("#map", Static).update(self._heat_map())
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
            Choice("m", "back" if mapping else "heat map"),
            Choice("t", "type of hand"),
            Choice("g", "game"),
        ]
        self.query_one("#more", KeyBar).offer([*more, Choice("q", "quit")], self.colours, quiet=True)

    def _heat_map(self) -> Text:
        grades = self._drill.grades()

        def draw(cell: Cell) -> tuple[str, str]:
            return self._drill.heat_text(cell), _HEAT[grades[cell]]

        rows = list(dict.fromkeys(cell.row for cell in grades))
        hard, soft, pairs = (grid([row for row in rows if row.kind == kind], draw) for kind in KINDS)
        counts = Counter(grades.values())
        key = [
            Text.assemble("      ", (f" {sign:<2}", _HEAT[grade]), f" {counts[grade]} {grade}")
            for grade, sign in GRADES.items()
        ]
        return as_text(beside([[*hard, Text(), *key], [*soft, Text(), *pairs]], gap=4))
