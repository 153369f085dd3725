"""A plan's table: the tray in place of the shoe, the count asked for, and the grader's verdicts."""

from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from upcard.counting.help import TERMS
from upcard.engine import Step, TableView
from upcard.errors import UpcardError
from upcard.strategy.counting import count_text
from upcard.table.grading import COUNT_WANTED
from upcard.table.offers import Action, Offer
from upcard.table.session import TableSession
from upcard.table.tray import decks_text, tray_of
from upcard.table.words.guide import how_to_play
from upcard.text.numbers import read_number
from upcard.textart.plot import tray_bar
from upcard.tui.dialogs import HelpDialog
from upcard.tui.table.header import header_rail
from upcard.tui.table.screen import TableScreen
from upcard.tui.widgets import KEY_SIGNS, Choice

LONGEST_COUNT = 8
TRAY_WIDTH = 50
_COUNT_STEPS = {"down": -1, "left": -1, "up": 1, "right": 1}
_LOST_KEY = "l"
_KEYS = (
    "Type a bet and press Enter, or press O to sit a round out. K shows your plan, and C gives its rule for "
    "the hand in play. When you are asked for the running count, type it, or press L if you have lost it."
)


class PlanScreen(TableScreen):
    def __init__(self, session: TableSession) -> None:
        super().__init__(session, session.sit_down())
        assert session.grader
        self._grader = session.grader
        self._typed = self._score = ""

    def compose(self) -> ComposeResult:
        *above, more = super().compose()
        yield from (*above, Static(id="verdicts", classes="rail"), more)

    def press(self, key: str) -> None:
        if self._showing or key in ("q", "escape"):
            super().press(key)
        elif key in ("?", "f1"):
            sections = [("Keys", _KEYS), *TERMS.items(), *how_to_play(self._session.rules)]
            self.app.push_screen(HelpDialog("Playing to a plan", sections))
        elif key == "k":
            self.app.push_screen(HelpDialog("Your plan", self._grader.card()))
        elif not (self._grader.question and self._type(key)):
            super().press(key)
        else:
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        verdicts, colours = [] if self._showing else self._grader.feedback, self.colours
        lines = [
            Text(f"✗ {text}", colours.lose) if is_mistake else Text(text) for text, is_mistake in verdicts
        ]
        self.query_one("#verdicts", Static).update(Text("\n").join(lines))
        self.query_one("#verdicts").display = bool(lines)

    def _is_answer(self, key: str, showing: Step) -> bool:
        """A count that lost its sign to the dealing would be marked wrong."""
        starts_count = bool(self._grader.question) and key in ("+", "-", ".", ",")
        return starts_count or super()._is_answer(key, showing)

    def _type(self, key: str) -> bool:
        """Whether the key was part of an answer."""
        if key.isdecimal() or key in (".", ","):
            self._typed = (self._typed + key)[:LONGEST_COUNT]
        elif key in ("+", "-"):
            self._typed = key + self._typed.lstrip("+-")
        elif key in ("backspace", "delete"):
            self._typed = self._typed[:-1] if key == "backspace" else ""
        elif key in _COUNT_STEPS:
            if not self._joins_run():
                return True
            with suppress(UpcardError):
                self._typed = count_text(read_number(self._typed or "0", COUNT_WANTED) + _COUNT_STEPS[key])
        elif key == _LOST_KEY:
            self._answer("?")
        elif key in ("enter", "space") and not self._typed:
            self._notice = "Type it, such as -2, or press L if you have lost it."
        elif key in ("enter", "space"):
            self._answer(self._typed)
        else:
            return key not in ("c", "m")
        return True

    def _answer(self, text: str) -> None:
        self._typed = ""
        self._try(partial(self._session.answer, text))

    def _header(self, view: TableView, width: int) -> Text:
        """With the tray to judge by eye, and no number of cards."""
        tray, colours = tray_of(view), self.colours
        bar = Text(tray_bar(tray, min(TRAY_WIDTH, width - len("Tray  full at 8 decks"))), colours.gold)
        if not self._showing:  # In mid-deal it would tell how the round is going to be judged.
            self._score = self._grader.score
        below = Text.assemble("Tray ", bar, f" full at {decks_text(tray.decks)}")
        return header_rail(self._session, colours, width, Text(self._score, colours.muted), below)

    def _main_choices(self, offers: list[Offer]) -> list[Choice]:
        if any(offer.action is Action.ANSWER for offer in offers):
            down, up = (Choice(key, label, KEY_SIGNS[key]) for key, label in (("down", "−1"), ("up", "+1")))
            return [down, Choice("enter", f"Count {self._typed}_", "Enter"), up, Choice(_LOST_KEY, "Lost it")]
        choices, hands = super()._main_choices(offers), self._session.betting.hands
        return [
            each._replace(label=each.label.replace("Bet ", f"Bet {hands} × ")) if hands > 1 else each
            for each in choices
        ]

    def _settings_choice(self) -> Choice:
        return Choice("k", "your plan")
