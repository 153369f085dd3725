"""The table: keys in, animated views out."""

from collections import deque
from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.timer import Timer
from textual.widgets import Static

from upcard.app.coaching import CoachSettings, Mode
from upcard.app.pacing import pause_after
from upcard.app.table import TableSession
from upcard.engine import events
from upcard.engine.view import Step, TableView
from upcard.errors import UpcardError
from upcard.rules.legality import highest_bet
from upcard.rules.rules import UNNAMED
from upcard.tui.base import GameScreen
from upcard.tui.blocks import flow, padded
from upcard.tui.coach_panel import CoachDialog, TableCoach
from upcard.tui.dialogs import HelpDialog, NameDialog
from upcard.tui.widgets import Choice, Felt, KeyBar, move_choices
from upcard.wording.guide import how_to_play, rules_line
from upcard.wording.narration import narrate
from upcard.wording.questions import KEY_MOVES, question

SHOE_BAR_WIDTH = 12
BET_STEP = 5
_BET_CHANGES = {"up": 1, "down": -1, "right": BET_STEP, "left": -BET_STEP, "+": BET_STEP, "-": -BET_STEP}
_NEWSWORTHY = (events.Shuffled, events.Refilled, events.Voided, events.InsuranceSettled)
_KEYS_HELP = (
    "Keys",
    "Type a bet, or change it with the arrows; Enter places it. Each move's key is on its button, and "
    "buttons can be clicked. Any key skips the dealing. Between rounds J seats another player, and the "
    "player asked sits out with O or leaves with L. C asks the coach for a hint, and K sets the coach up. "
    "The game is saved after every move.",
)


class TableScreen(GameScreen):
    def __init__(self, session: TableSession) -> None:
        super().__init__(session.rules.theme)
        self._session = session
        self._coming: deque[Step] = deque()
        self._showing: Step | None = None
        self._timer: Timer | None = None
        self._notice = "Your unfinished round is back." if session.view.in_round else ""
        self._typed = ""
        self._replace_typed = True

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours)
        yield Static(id="message", classes="centred")
        yield KeyBar(id="moves")
        yield Static(id="gap")
        yield TableCoach(self._session.coach, self.colours)
        yield KeyBar(id="more", classes="rail")

    def on_click(self) -> None:
        self._skip()

    def press(self, key: str) -> None:
        if key == "q" or (key == "escape" and not self._showing):
            self.go_back()
        elif self._showing:
            self._skip()
        elif key in ("?", "f1"):
            guide = how_to_play(self._session.rules)
            self.app.push_screen(HelpDialog("How to play", [*guide[:4], _KEYS_HELP, *guide[4:]]))
        elif key == "k":
            self.app.push_screen(CoachDialog(self._session.coach.settings, self.colours), self._set_coach)
        elif key == "c":
            self.query_one(TableCoach).ask(self._session.view)
        elif not self._session.view.in_round:
            self._press_between_rounds(key)
        elif key in KEY_MOVES:
            self._act(partial(self._session.play, KEY_MOVES[key]))

    def _press_between_rounds(self, key: str) -> None:
        session = self._session
        if key in ("enter", "space"):
            self._act(session.restake if session.view.seat.is_broke else partial(session.bet, self._bet))
        elif key == "j":
            self.app.push_screen(NameDialog(session.free_name()), self._join)
        elif key in ("l", "o"):
            self._act(session.leave if key == "l" else session.sit_out)
        else:
            self._edit_bet(key)

    def _edit_bet(self, key: str) -> None:
        rules = self._session.rules
        if key.isdecimal():
            self._typed = ("" if self._replace_typed else self._typed)[: len(str(rules.max_bet))] + key
        elif key == "backspace":
            self._typed = str(self._bet // 10)
        elif key in _BET_CHANGES:
            most = highest_bet(rules, self._session.view.seat.bankroll)
            self._typed = str(max(rules.min_bet, min(most, self._bet + _BET_CHANGES[key])))
        else:
            return
        self._replace_typed = key in _BET_CHANGES
        self.redraw()

    @property
    def _bet(self) -> int:
        return int(self._typed) if self._typed else self._session.suggested_bet()

    def _set_coach(self, settings: CoachSettings | None) -> None:
        self._session.coach.settings = settings or self._session.coach.settings
        self._session.coach.warm_up()
        self.query_one(TableCoach).clear()
        self.redraw()

    def _join(self, name: str | None) -> None:
        if name is not None:
            self._act(partial(self._session.join, name))

    def _act(self, action: Callable[[], list[Step]]) -> None:
        self._typed, self._replace_typed = "", True
        self.query_one(TableCoach).clear()
        try:
            steps = action()
        except UpcardError as error:
            steps, self._notice = [], str(error)
        else:
            news = (narrate(step) for step in steps if isinstance(step.event, _NEWSWORTHY))
            self._notice = " ".join(list(filter(None, news))[-2:])
        self._coming.extend(steps if self.app.animation_level != "none" else ())
        self._next_step()

    def _next_step(self) -> None:
        self._showing = self._coming.popleft() if self._coming else None
        if self._showing:
            self._timer = self.set_timer(pause_after(self._showing), self._next_step)
        self.redraw()

    def _skip(self) -> None:
        if self._showing and self._timer:
            self._timer.stop()
            self._coming.clear()
            self._next_step()

    def redraw(self) -> None:
        view = self._showing.view if self._showing else self._session.view
        self.query_one("#header", Static).update(self._header(view))
        self.query_one(Felt).show(view)
        if self._showing:
            message = Text(narrate(self._showing) or "")
        else:
            message = Text.assemble((f"{self._notice} ".lstrip(), self.colours.gold), question(view))
        self.query_one("#message", Static).update(message)
        self.query_one("#moves", KeyBar).offer([] if self._showing else self._moves(view), self.colours)
        self.query_one("#more", KeyBar).offer(self._more(view), self.colours, quiet=True)

    def _header(self, view: TableView) -> Text:
        rules, width = view.rules, max(20, self.size.width - 2)
        filled = round(SHOE_BAR_WIDTH * view.cards_left / rules.shoe_size)
        shoe = Text.assemble(
            "Shoe ",
            ("━" * filled, self.colours.gold),
            "┄" * (SHOE_BAR_WIDTH - filled),
            f" {view.cards_left:>3}",
        )
        practice = " · practice, not saved" * self._session.is_practice
        title = Text.assemble(
            (rules.title + " blackjack" * (rules.title != UNNAMED), f"bold {self.colours.gold}"), practice
        )
        phrases = flow([Text(f"{phrase} ·") for phrase in rules_line(rules)], width + 2, gap=1)[0]
        lines = [
            Text.assemble(padded(title, max(1, width - shoe.cell_len)), shoe),
            Text(phrases.plain.removesuffix(" ·"), self.colours.muted),
        ]
        if count := self._session.coach.count_line(view):
            lines.append(Text(count, "bold"))
        if warning := self._session.slot.warning:
            lines.append(Text(warning, "bold reverse"))
        return Text("\n").join(lines)

    def _moves(self, view: TableView) -> list[Choice]:
        if view.moves:
            return move_choices(view.moves)
        if view.seat.is_broke:
            return [Choice("enter", "Take a new stake", "Enter")]
        return [
            Choice("left", f"−{BET_STEP}", "←"),
            Choice("down", "−1", "↓"),
            Choice("enter", f"Bet {self._bet:,}", "Enter"),
            Choice("up", "+1", "↑"),
            Choice("right", f"+{BET_STEP}", "→"),
        ]

    def _more(self, view: TableView) -> list[Choice]:
        choices = []
        if not view.in_round:
            if len(view.seats) < view.rules.seats:
                choices.append(Choice("j", "join"))
            if len(view.seats) > 1:
                choices += [Choice("o", "sit out"), Choice("l", "leave")]
        elif self._session.coach.settings.mode is not Mode.OFF:
            choices.append(Choice("c", "hint"))
        return [*choices, Choice("k", "coach and count"), Choice("?", "help"), Choice("q", "quit")]
