"""A challenge's table, and its result."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from upcard.background import Job
from upcard.challenge import words
from upcard.challenge.marking import Result
from upcard.challenge.session import ChallengeSession
from upcard.coach.session import LOADING
from upcard.review.session import Moment
from upcard.table.offers import Action, Offer
from upcard.table.words.guide import how_to_play
from upcard.tui.base import GameScreen
from upcard.tui.dialogs import HelpDialog
from upcard.tui.review.screen import ReplayScreen
from upcard.tui.table.coach_panel import POLL_SECONDS
from upcard.tui.table.screen import TableScreen
from upcard.tui.widgets import Choice, KeyBar


def challenge_screen(session: ChallengeSession) -> Screen[None]:
    return ResultScreen(session) if session.is_over else ChallengeScreen(session)


class ChallengeScreen(TableScreen):
    def __init__(self, session: ChallengeSession) -> None:
        super().__init__(session)
        self._challenge = session

    def press(self, key: str) -> None:
        if key in ("?", "f1") and not self._showing:
            sections = [("The challenge", words.ABOUT), *how_to_play(self._session.rules)]
            self.app.push_screen(HelpDialog(f"Challenge {self._challenge.code}", sections))
        elif key not in ("k", "m"):  # They lead to the coach and the chart.
            super().press(key)

    def _take(self, offer: Offer) -> None:
        if offer.action is Action.RESULT:
            self.app.switch_screen(ResultScreen(self._challenge))
        else:
            super()._take(offer)

    def _standing_choices(self) -> list[Choice]:
        return []


class ResultScreen(GameScreen):
    ALLOW_SELECT = True
    DEFAULT_CSS = "ResultScreen > #result { height: 1fr; max-width: 90; padding: 1 2; }"

    def __init__(self, session: ChallengeSession) -> None:
        super().__init__(session.rules.theme)
        self._session, self._marking, self._streak = session, session.result(), session.streak
        self._replaying: Job[list[Moment]] | None = None
        self._is_drawn = False

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Static(id="result")
        yield KeyBar(classes="rail")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    @property
    def _result(self) -> Result | None:
        return self._marking.result() if self._marking.done() and not self._marking.exception() else None

    def _poll(self) -> None:
        if self._marking.done() and not self._is_drawn:
            self.redraw()
        if (story := self._replaying) and story.done() and self._result and (worst := self._result.costliest):
            self._replaying = None
            self.open(lambda: ReplayScreen(worst.round, story.result()))

    def press(self, key: str) -> None:
        result = self._result
        if key in ("q", "escape"):
            self.go_back()
        elif key == "a":
            self.app.switch_screen(ChallengeScreen(self._session.another_try()))
        elif key == "r" and result and result.costliest:
            self._replaying = self._replaying or self._session.replay(result.costliest.round)
        elif key == "c" and result and not self._session.is_practice:
            self.app.copy_to_clipboard(self._share(result))
            self.notify("Copied, if your terminal allows it. If not, hold Shift and select the lines.")

    def redraw(self) -> None:
        session, colours, self._is_drawn = self._session, self.colours, self._marking.done()
        title = (f"Challenge {session.code}", f"bold {colours.gold}")
        self.query_one("#header", Static).update(
            Text.assemble(title, f" · {session.table.title} · {session.player}")
        )
        choices = [Choice("a", "play again, for practice"), self.way_out]
        page: RenderableType = Text(str(self._marking.exception()) if self._is_drawn else LOADING)
        if result := self._result:
            page = self._page(result)
            choices[:0] = [Choice("r", "replay the mistake")] if result.costliest else []
            choices[:0] = [] if session.is_practice else [Choice("c", "copy")]
        self.query_one("#result", Static).update(page)
        self.query_one(KeyBar).offer(choices, colours, quiet=True)

    def _page(self, result: Result) -> RenderableType:
        figures = Table.grid(padding=(0, 3))
        for name, value in words.result_rows(result, self._streak):
            figures.add_row(Text(name), Text(value, f"bold {self.colours.gold}"))
        said = Text(f"\n{words.verdict(result)}\n{words.mistake_words(result)}\n")
        if self._session.is_practice:
            return Group(figures, said, Text(words.PRACTICE))
        return Group(
            figures, said, Text("To send to a friend:", self.colours.muted), Text(self._share(result))
        )

    def _share(self, result: Result) -> str:
        table, code = self._session.table, self._session.code
        return "\n".join([*words.share_lines(table, code, result, self._streak), words.command(table, code)])
