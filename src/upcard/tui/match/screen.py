"""A match: asking how long it is to be, its table, and its scoreboard."""

from functools import partial

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from upcard.engine import people
from upcard.errors import UpcardError
from upcard.match.session import USUAL_ROUNDS, MatchSession, match_players
from upcard.table.offers import Action, Offer
from upcard.table.session import TableSession
from upcard.table.words import match as words
from upcard.text.grammar import listed, plural
from upcard.text.numbers import read_whole
from upcard.tui.base import GameScreen
from upcard.tui.dialogs import PickDialog, TextDialog
from upcard.tui.table.coach_panel import POLL_SECONDS
from upcard.tui.table.screen import TableScreen
from upcard.tui.widgets import Choice, KeyBar


def match_opener(opener: GameScreen, table: TableSession) -> Screen[None]:
    """For the people at a table. A match that was left unfinished there can be taken up."""
    session, players = MatchSession(table.rules, table.database), match_players(table)
    session.coach.settings = table.coach.settings

    def play() -> None:
        # The dialog must be gone first, since it closes whatever screen is on top.
        opener.app.call_later(opener.open, partial(MatchScreen, session))

    def start(rounds: str) -> None:
        session.start(players, read_whole(rounds))
        play()

    def ask_rounds() -> Screen[None]:
        names = listed([seat.name for seat in people(players)])
        note = f"For {names}: to change that, seat them at the table first. {words.ABOUT_MATCHES}"
        return TextDialog("A match of how many rounds?", start, value=str(USUAL_ROUNDS), note=note)

    if not session.is_under_way:
        return ask_rounds()
    ways = [f"Go on from round {session.match.played + 1:,} of {session.match.rounds:,}", "Start a new match"]
    return PickDialog(
        "A match is under way", ways, lambda place: opener.open(ask_rounds) if place else play()
    )


class MatchScreen(TableScreen):
    def __init__(self, session: MatchSession, news: str = "") -> None:
        super().__init__(session, news)
        self._match = session

    def _take(self, offer: Offer) -> None:
        if offer.action is Action.RESULT:
            self.app.switch_screen(ScoreboardScreen(self._match))
        else:
            super()._take(offer)


class ScoreboardScreen(GameScreen):
    DEFAULT_CSS = "ScoreboardScreen > #board { height: 1fr; content-align: center middle; }"

    def __init__(self, session: MatchSession) -> None:
        super().__init__(session.rules.theme)
        self._session, self._is_marked = session, session.is_marked()

    def compose(self) -> ComposeResult:
        yield Static(id="board")
        yield KeyBar(classes="rail")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        if not self._is_marked and self._session.is_marked():
            self._is_marked = True
            self.redraw()

    def press(self, key: str) -> None:
        session = self._session
        if key in ("q", "escape"):
            self.go_back()
        elif key == "a":
            try:
                session.start(session.players, session.match.rounds)
            except UpcardError as error:
                self.notify(str(error), severity="error", markup=False)
            self.app.switch_screen(MatchScreen(session))

    def redraw(self) -> None:
        standings, colours = self._session.standings(), self.colours
        board = Table(*words.HEADINGS, box=None, padding=(0, 2), header_style=colours.muted)
        for standing in standings:
            style = f"bold reverse {colours.gold}" if standing.place == 1 else ""
            board.add_row(*map(Text, words.standing_row(standing)), style=style)
        parts: list[RenderableType] = [
            Text(f"After {plural(self._session.match.played, 'round')}", colours.muted),
            Text(f"{words.winners_words(standings)}\n", f"bold {colours.gold}"),
            board,
            Text(f"\n{words.ACCURACY if self._is_marked else words.STILL_MARKING}", colours.muted),
        ]
        self.query_one("#board", Static).update(Group(*map(Align.center, parts)))
        self.query_one(KeyBar).offer([Choice("a", "play again"), self.way_out], colours, quiet=True)
