"""How many computer players there are, and how fast they play."""

from upcard.app.bots import Pace
from upcard.app.table import TableSession
from upcard.tui.colours import Colours
from upcard.tui.settings_dialog import Setting, SettingsDialog, after

_ABOUT = "They sit before and after you, play by the chart, and stay out of your history."


class BotsDialog(SettingsDialog):
    def __init__(self, session: TableSession, colours: Colours) -> None:
        later = " A new number waits for the next round." * session.view.in_round
        super().__init__("Computer players", colours, _ABOUT + later)
        self._session = session

    def settings(self) -> list[Setting]:
        session = self._session
        count, most, pace = session.bot_count, session.most_bots, session.bots.pace
        return [
            Setting(
                "How many", f"{count} (room for {most})", lambda: session.seat_bots((count + 1) % (most + 1))
            ),
            Setting("Pace", pace, lambda: session.set_bot_pace(after(list(Pace), pace))),
        ]
