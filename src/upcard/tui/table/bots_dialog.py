"""How many computer players there are, and how fast they play."""

from upcard.table.bots import Pace
from upcard.table.session import TableSession
from upcard.tui.colours import Colours
from upcard.tui.settings_dialog import Setting, SettingsDialog, after


class BotsDialog(SettingsDialog):
    def __init__(self, session: TableSession, colours: Colours) -> None:
        later = (
            " A new number waits for the next round."
            if session.view.in_round and not session.seating.fixed
            else ""
        )
        super().__init__("Computer players", colours, session.seating.about + later)
        self._session = session

    def settings(self) -> list[Setting]:
        session = self._session
        count, most, pace = session.bot_count, session.most_bots, session.bots.pace
        how_many = Setting(
            "How many", f"{count} (room for {most})", lambda: session.seat_bots((count + 1) % (most + 1))
        )
        how_fast = Setting("Pace", pace, lambda: session.set_bot_pace(after(list(Pace), pace)))
        return [how_fast] if session.seating.fixed else [how_many, how_fast]
