"""The history and the review. From either, a round can be stepped through."""

from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from upcard.coach.model import Standard
from upcard.counting.drills import CountSetup, Drill
from upcard.counting.practice import STRATEGY_DRILL, drills_for
from upcard.history.queries import History
from upcard.history.words import NOTHING_YET
from upcard.review.model import Review
from upcard.review.session import Moment, start_replay, start_review
from upcard.store.learners import Learners
from upcard.text.numbers import read_whole
from upcard.textart.reports import career_plot, careers_report, hands_table, review_report
from upcard.tui.base import GameScreen
from upcard.tui.dialogs import PickDialog, TextDialog
from upcard.tui.report_screen import ReportScreen
from upcard.tui.table.coach_panel import CoachPanel
from upcard.tui.widgets import Choice, Felt, KeyBar

HANDS_A_PAGE = 25

_STEPS = {"left": -1, "backspace": -1, "right": 1, "space": 1, "enter": 1}


class PastScreen(ReportScreen):
    def __init__(self, past: History, standard: Standard) -> None:
        super().__init__()
        self.past, self.standard = past, standard

    def ask_for_a_round(self, suggested: int) -> None:
        self.app.push_screen(TextDialog("Step through which round?", self._replay, value=str(suggested)))

    def _replay(self, typed: str) -> None:
        number = read_whole(typed.strip().removeprefix("#"))
        story = start_replay(self.past.database, number, self.standard)
        self.when_done(story, partial(self._step_through, number))
        self.redraw()

    def _step_through(self, number: int, story: list[Moment]) -> None:
        self.app.push_screen(ReplayScreen(number, story))


class HistoryScreen(PastScreen):
    """One career at a time, the latest played first."""

    def __init__(self, past: History, standard: Standard) -> None:
        super().__init__(past, standard)
        self._careers = past.careers()
        if self._careers:
            self._show(0)

    def heading(self) -> str:
        return f"History: {self._career.player} at {self._career.game}" if self._careers else "History"

    def page(self, width: int) -> RenderableType:
        if not self._careers:
            return NOTHING_YET
        plot = career_plot(self.past, self._career, width)
        plot.stylize(self.colours.gold)
        hands = hands_table(self._hands, "Older hands" if self._is_older else "Latest hands")
        return hands if self._is_older else Group(careers_report([self._career]), "", plot, "", hands)

    def choices(self) -> list[Choice]:
        if not self._careers:
            return []
        choices = [Choice("enter", "replay", "Enter")]
        choices += ([Choice("o", "older")] if self._hands.older else []) + (
            [Choice("l", "latest")] if self._is_older else []
        )
        return choices + ([Choice("p", "player or game")] if len(self._careers) > 1 else [])

    def choose(self, key: str) -> None:
        if key not in [choice.key for choice in self.choices()] or self.taps.is_doubled:
            return
        if key == "enter":
            self.ask_for_a_round(self._hands.played[0].result.round)
        elif key == "p":
            careers = [f"{career.player} at {career.game}" for career in self._careers]
            place = self._careers.index(self._career)
            self.app.push_screen(PickDialog("Whose history?", careers, self._pick, highlighted=place))
        else:
            self._show(self._careers.index(self._career), self._hands.older if key == "o" else None)
            self.query_one("#report").scroll_home(animate=False)

    def _pick(self, place: int) -> None:
        self._show(place)
        self.redraw()

    def _show(self, place: int, before: int | None = None) -> None:
        self._career, self._is_older = self._careers[place], before is not None
        self._hands = self.past.of(self._career).page(HANDS_A_PAGE, before)


class ReviewScreen(PastScreen):
    def __init__(self, past: History, standard: Standard) -> None:
        super().__init__(past, standard)
        self._found: Review | None = None
        self.when_done(start_review(past, standard), self._reviewed)

    def heading(self) -> str:
        return "Review: this table" if self.past.game else "Review: every table"

    def page(self, width: int) -> RenderableType:
        if self._found is None:
            return ""
        return Text(NOTHING_YET) if self._found.is_empty else review_report(self._found, self.standard)

    def choices(self) -> list[Choice]:
        found = self._found
        choices = [Choice("enter", "replay a round", "Enter")] if found and found.worst_round else []
        return [*choices, Choice("d", "drill your faults")] if self._drills else choices

    def choose(self, key: str) -> None:
        if key == "enter" and self._found and self._found.worst_round and not self.taps.is_doubled:
            self.ask_for_a_round(self._found.worst_round)
        elif key == "d" and self._drills:
            self.app.push_screen(PickDialog("Which drill?", list(self._drills.values()), self._drill))

    @property
    def _drills(self) -> dict[str, str]:
        """For the plan played last."""
        return drills_for(self._found.plans[0]) if self._found and self._found.plans else {}

    def _drill(self, place: int) -> None:
        # Every table loads this screen, and should not wait for the drills.
        from upcard.tui.counting.screen import CountScreen
        from upcard.tui.course.drill_screen import DrillScreen

        assert self._found
        kind, found, database = list(self._drills)[place], self._found.plans[0], self.past.database

        def screen() -> Screen[None]:
            Learners(database).choose(found.player)
            if kind == STRATEGY_DRILL:
                return DrillScreen(found.plan.rules, database)
            return CountScreen(Drill(kind), CountSetup.of_plan(found.plan), database)

        self.open(screen)

    def _reviewed(self, found: Review) -> None:
        self._found = found


class ReplayScreen(GameScreen):
    def __init__(self, number: int, moments: list[Moment]) -> None:
        super().__init__(moments[0].view.rules.theme)
        self._number, self._moments = number, moments
        self._place = 0

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours)
        yield Static(id="message", classes="centred")
        yield CoachPanel(self.colours)
        yield KeyBar(classes="rail")

    def press(self, key: str) -> None:
        if key in ("q", "escape"):
            self.go_back()
        self._place = max(0, min(len(self._moments) - 1, self._place + _STEPS.get(key, 0)))
        self.redraw()

    def redraw(self) -> None:
        view, text, remark = self._moments[self._place]
        title = (f"Round {self._number}: {view.rules.title}", f"bold {self.colours.gold}")
        place = f" · step {self._place + 1} of {len(self._moments)}"
        self.query_one("#header", Static).update(Text.assemble(title, place))
        self.query_one(Felt).show(view)
        self.query_one("#message", Static).update(Text(text))
        self.query_one(CoachPanel).say(
            (remark.text or remark.hint.why) if remark else "", remark.hint if remark else None
        )
        choices = [Choice("left", "earlier", "←"), Choice("right", "later", "→"), Choice("q", "back")]
        self.query_one(KeyBar).offer(choices, self.colours, quiet=True)
