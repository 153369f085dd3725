"""The coach's corner of the table, and its settings."""

from concurrent.futures import wait
from dataclasses import replace
from typing import Any

from rich.table import Table
from rich.text import Text
from textual.widgets import Static

from upcard.background import Job
from upcard.coach.model import Hint, SideBetHint, Standard, hint_bars
from upcard.coach.session import LOADING, Coaching, Mode
from upcard.engine import TableView
from upcard.errors import UpcardError
from upcard.strategy.counting import SYSTEMS
from upcard.table.session import TableSession
from upcard.textart.columns import value_bar
from upcard.tui.blocks import as_text
from upcard.tui.colours import Colours
from upcard.tui.dialogs import Setting, SettingsDialog, after

POLL_SECONDS = 0.03
_MODE_WORDS = {Mode.OFF: "off", Mode.REQUEST: "hints on request", Mode.MISTAKES: "also after each mistake"}
_STANDARD_WORDS = {Standard.CHART: "the strategy chart", Standard.CARDS: "best play by the cards left"}


class CoachPanel(Static):
    def __init__(self, colours: Colours) -> None:
        super().__init__(classes="rail")
        self._colours = colours
        self.display = False

    def say(self, words: str, hint: Hint | None = None) -> None:
        """Words, beside the bars of a hint if there is one."""
        grid = Table.grid(padding=(0, 2))
        grid.add_column(no_wrap=bool(hint))
        grid.add_row(*([self._bars(hint)] if hint else []), Text(words))
        self.update(grid)
        self.display = bool(words)

    def _bars(self, hint: Hint) -> Text:
        lines = []
        for move, value, share, is_advised in hint_bars(hint):
            loss, gain = value_bar(share, 1, 6)
            label = f"{'▶' if is_advised else ' '} {move:<10}{value:+.3f} "
            style = f"bold {self._colours.gold}" if is_advised else ""
            lines.append(
                Text.assemble((label, style), (loss, self._colours.lose), "│", (gain, self._colours.win))
            )
        return as_text(lines)


class TableCoach(CoachPanel):
    """Shows hints and remarks as they arrive from the background."""

    def __init__(self, session: TableSession, colours: Colours) -> None:
        super().__init__(colours)
        self._session, self._coach = session, session.coach
        self._asked_about: TableView | None = None
        self._wanted: Job[Any] | None = None

    def on_mount(self) -> None:
        self.call_after_refresh(self._coach.prepare)
        self.set_interval(POLL_SECONDS, self._poll)

    def ask(self) -> None:
        session = self._session
        try:
            wanted = session.hint()
        except UpcardError as error:
            self.say(str(error))
        else:
            self._wanted, self._asked_about = wanted, session.view
            if not wait([wanted], POLL_SECONDS).done:
                self.say(LOADING)
            self._poll()

    def clear(self) -> None:
        self._wanted = self._asked_about = None
        self.say("")

    def _poll(self) -> None:
        if self._asked_about and self._asked_about != self._session.view:
            self.clear()
        if remarks := self._coach.remarks():
            remark = max(reversed(remarks), key=lambda remark: remark.is_mistake)
            self.say(remark.looking_back)
        if self._wanted and self._wanted.done():
            answer, self._wanted = self._wanted, None
            if answer.exception():
                self.say(str(answer.exception()))
            elif isinstance(answer.result(), SideBetHint):
                self.say("\n".join(answer.result().lines))
            elif isinstance(answer.result(), Hint):
                self.say(answer.result().words, answer.result())
            else:
                self.say(answer.result())


class CoachDialog(SettingsDialog):
    """Changes the coach's settings in place."""

    def __init__(self, coach: Coaching, colours: Colours) -> None:
        super().__init__("Coach", colours)
        self._coach = coach
        self._systems = list(dict.fromkeys([None, *SYSTEMS.values(), coach.settings.count]))

    def settings(self) -> list[Setting]:
        now = self._coach.settings
        return [
            Setting("Coach", _MODE_WORDS[now.mode], lambda: self._set(mode=after(list(Mode), now.mode))),
            Setting(
                "Standard",
                _STANDARD_WORDS[now.standard],
                lambda: self._set(standard=after(list(Standard), now.standard)),
            ),
            Setting(
                "Count",
                now.count.name if now.count else "hidden",
                lambda: self._set(count=after(self._systems, now.count)),
            ),
        ]

    def _set(self, **changes: Any) -> None:
        self._coach.settings = replace(self._coach.settings, **changes)
