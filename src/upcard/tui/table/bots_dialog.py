"""How many computer players there are, and how fast they play."""

from upcard.counting.words import FIXED_COMPANY
from upcard.table.bots import Pace
from upcard.table.session import TableSession
from upcard.tui.colours import Colours
from upcard.tui.settings_dialog import Setting, SettingsDialog, after

_ABOUT = "They sit before and after you, play by the chart, and stay out of your history."


class BotsDialog(SettingsDialog):
    def __init__(self, session: TableSession, colours: Colours) -> None:
        later = " A new number waits for the next round." if session.view.in_round else ""
        super().__init__(
            "Computer players", colours, FIXED_COMPANY if session.has_fixed_seats else _ABOUT + later
        )
        self._session = session

    def settings(self) -> list[Setting]:
        session = self._session
        count, most, pace = session.bot_count, session.most_bots, session.bots.pace
        how_many = Setting(
            "How many", f"{count} (room for {most})", lambda: session.seat_bots((count + 1) % (most + 1))
        )
        how_fast = Setting("Pace", pace, lambda: session.set_bot_pace(after(list(Pace), pace)))
        return [how_fast] if session.has_fixed_seats else [how_many, how_fast]
