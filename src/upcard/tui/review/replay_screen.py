"""Steps through a past round."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from upcard.review.session import Moment
from upcard.tui.base import GameScreen
from upcard.tui.table.coach_panel import CoachPanel
from upcard.tui.widgets import Choice, Felt, KeyBar

_STEPS = {"left": -1, "backspace": -1, "right": 1, "space": 1, "enter": 1}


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
