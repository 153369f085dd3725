"""A table's dialogs: its players, its computer players, its help, and the menu of what else there is."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from upcard.engine import TableView, people
from upcard.rules import Rules, chips_text, pay_tables
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.table.bots import Pace
from upcard.table.help import TableHelp
from upcard.table.seating import free_name
from upcard.table.session import TableSession
from upcard.table.words.guide import how_to_play
from upcard.table.words.seats import away_line
from upcard.tui.base import GameScreen
from upcard.tui.colours import Colours
from upcard.tui.course.chart_screen import ChartScreen
from upcard.tui.dialogs import HelpDialog, PickDialog, Setting, SettingsDialog, TextDialog, after
from upcard.tui.review.screen import HistoryScreen, ReviewScreen
from upcard.tui.table.coach_panel import POLL_SECONDS

# The keys come after the aim, the cards, a round and the dealer.
KEYS_PLACE = 4
_KEYS = (
    "Type a bet, or change it with the arrows; Enter places it, and U takes it back until the deal. Each "
    "move's key is on its button, and buttons can be clicked. Any key skips the dealing. Between rounds J "
    "seats a player, L lets one leave, N renames one, and O sits a round out. C asks the coach for a hint, "
    "and K sets the coach up. M has computer players, the chart, your history and a review; and "
    "between rounds, a match and the daily challenge. The game is saved after every move."
)
_SIDE_KEYS = " B or Tab moves to a side bet's circle, 0 clears it, and C asks the coach what it is worth."


def join_dialog(session: TableSession, join: Callable[[str], None]) -> Screen[None]:
    view = session.view
    return TextDialog(
        "Who is joining?",
        join,
        placeholder=free_name(session.view),
        note=away_line(view) and f"{away_line(view)} ↑ ↓ choose one, who comes back with those chips.",
        suggestions=[player.name for player in view.away],
    )


def leave_dialog(view: TableView, leave: Callable[[str], None]) -> Screen[None]:
    return seat_dialog("Who is leaving? Their chips will wait", view, leave)


def seat_dialog(title: str, view: TableView, accept: Callable[[str], None]) -> Screen[None]:
    seats = people(view.seats)
    lines = [f"{seat.name}  ({chips_text(seat.bankroll)})" for seat in seats]
    return PickDialog(
        title, lines, lambda place: accept(seats[place].name), highlighted=seats.index(view.seat)
    )


def rename_dialog(name: str, rename: Callable[[str, str], None]) -> Screen[None]:
    note = "Their chips and their history at this table go with them."
    return TextDialog(f"A new name for {name}", partial(rename, name), value=name, note=note)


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


class TableHelpDialog(HelpDialog):
    """Fills in what the table costs once the coach has worked it out."""

    def __init__(self, rules: Rules) -> None:
        self._help = TableHelp(rules)
        self._guide = how_to_play(rules)
        self._guide.insert(KEYS_PLACE, ("Keys", _KEYS + (_SIDE_KEYS if pay_tables(rules) else "")))
        super().__init__(f"How to play: {rules.title}", self._help.opening() + self._guide)

    def on_mount(self) -> None:
        self._waiting = self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if self._help.is_complete():
            self._waiting.stop()
            self.show(self._help.opening() + self._guide)


def table_menu(table: GameScreen, session: TableSession) -> Screen[None]:
    screens: dict[str, Callable[[], Screen[None]]] = {
        "Computer players": partial(BotsDialog, session, table.colours),
        "The chart for these rules": partial(ChartScreen, session.rules),
    }
    if past := session.history:
        screens["History"] = partial(HistoryScreen, past, session.coach.settings.standard)
        screens["Review your play"] = partial(ReviewScreen, past, session.coach.settings.standard)
    if not session.seating.fixed:
        screens["A match, for two or more"] = partial(_match, table, session)
        if database := session.database:
            screens["Today's challenge"] = partial(todays_challenge, session.rules, database)
    return screen_picker("More", table, screens)


def _match(table: GameScreen, session: TableSession) -> Screen[None]:
    from upcard.tui.match.screen import match_opener

    return match_opener(table, session)


def todays_challenge(rules: Rules, database: Database) -> Screen[None]:
    from upcard.challenge.model import read_code
    from upcard.challenge.session import ChallengeSession
    from upcard.tui.challenge.screen import challenge_screen

    return challenge_screen(ChallengeSession(rules, database, read_code(None), Learners(database).current()))


def screen_picker(
    title: str, opener: GameScreen, screens: dict[str, Callable[[], Screen[None]]]
) -> Screen[None]:
    return PickDialog(title, list(screens), lambda place: opener.open(list(screens.values())[place]))
