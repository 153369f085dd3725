"""The table: keys in, animated views out."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import assert_never

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Click
from textual.timer import Timer
from textual.widgets import Static

from upcard.engine import Step, TableView, events, people
from upcard.errors import UpcardError
from upcard.rules.names import clean_name
from upcard.table.bet_slip import BetSlip
from upcard.table.bots import may_answer_during
from upcard.table.offers import Action, Offer, latest_to_bet
from upcard.table.session import TableSession
from upcard.table.words import seats as seat_words
from upcard.table.words.narration import narrate
from upcard.table.words.questions import KEY_MOVES
from upcard.tui.base import GameScreen
from upcard.tui.blocks import flow
from upcard.tui.table import dialogs
from upcard.tui.table.bet_bar import BetBar
from upcard.tui.table.coach_panel import CoachDialog, TableCoach
from upcard.tui.table.dialogs import TableHelpDialog, table_menu
from upcard.tui.table.header import table_header
from upcard.tui.widgets import Choice, Felt, KeyBar, choice_of

CATCH_UP_SECONDS = 1.0
_NEWSWORTHY = (events.Shuffled, events.Refilled, events.Voided, events.InsuranceSettled)


class TableScreen(GameScreen):
    def __init__(self, session: TableSession, news: str = "") -> None:
        super().__init__(session.rules.theme)
        self._session = session
        self._slip = BetSlip(session)
        self._bet_bar = BetBar(self._slip)
        self._coming: deque[Step] = deque()
        self._showing: Step | None = None
        self._timer: Timer | None = None
        # Whether the bet or the count has been changed since the table last moved.
        self._is_adjusting = False
        self._notice = f"{news} {seat_words.RESUMED if session.view.in_round else ''}".strip()

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Felt(self.colours)
        yield Static(id="message", classes="centred")
        yield KeyBar(id="circles")
        yield KeyBar(id="moves")
        yield Static(id="aside", classes="centred")
        yield TableCoach(self._session, self.colours)
        yield KeyBar(id="more", classes="rail")

    def on_mount(self) -> None:
        self.set_interval(CATCH_UP_SECONDS, self._catch_up)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_click(self, event: Click) -> None:
        if not self._showing and (key := event.style.meta.get("key")):  # A circle on the felt.
            self.press(key)
        self._skip()

    def press(self, key: str) -> None:
        offers = {offer.key: offer for offer in self._session.offers()}
        offer = offers.get("enter" if key == "space" else key)
        if key == "q" or (key == "escape" and not self._showing and not self.taps.is_doubled):
            self.go_back()
        elif self._showing:
            is_meant = self._is_answer(key, self._showing)
            self._skip()
            if is_meant:
                self.press(key)
        elif key in ("?", "f1"):
            self.app.push_screen(TableHelpDialog(self._session.rules))
        elif key == "k":
            self.app.push_screen(CoachDialog(self._session.coach, self.colours), self._coach_was_set)
        elif key == "c":
            self._ask_coach()
        elif key == "m":
            self.app.push_screen(table_menu(self, self._session))
        elif offer and offer.action is not Action.SIDE_BET and self.taps.is_doubled:
            self._notice = self._notice or seat_words.DOUBLE_TAP
        elif offer:
            self._take(offer)
        elif not self._session.view.in_round:
            if self._joins_run():
                self._bet_bar.press(key)
        elif key in KEY_MOVES:  # The table says why it is not on offer.
            self._try(partial(self._session.play, KEY_MOVES[key]))
        self.redraw()

    def _joins_run(self) -> bool:
        """Steps are clicked in quick runs, but not by a double click on the button that was there before."""
        self._is_adjusting = self._is_adjusting or not self.taps.is_double_click
        return self._is_adjusting

    def _is_answer(self, key: str, showing: Step) -> bool:
        """Whether a key in mid-animation does more than skip it: nobody waits for a bot, or loses a digit."""
        view = self._session.view
        if view.in_round:
            return KEY_MOVES.get(key) in view.moves and may_answer_during(showing, view)
        return key.isdecimal()

    def _take(self, offer: Offer) -> None:
        session, view = self._session, self._session.view
        match offer.action:
            case Action.BET:
                self._try(self._slip.place)
            case Action.SIDE_BET:
                self._bet_bar.next_circle()
            case Action.RESTAKE:
                self._try(session.restake)
            case Action.PLAY:
                self._try(partial(session.play, KEY_MOVES[offer.key]))
            case Action.HINT:
                self._ask_coach()
            case Action.TAKE_BACK:
                self._try(session.take_back, seat_words.taken_back_words(latest_to_bet(view) or view.seat))
            case Action.SIT_OUT:
                self._try(session.sit_out)
            case Action.JOIN:
                self.app.push_screen(dialogs.join_dialog(session, self._join))
            case Action.LEAVE:
                self.app.push_screen(dialogs.leave_dialog(view, self._leave))
            case Action.RENAME if len(people(view.seats)) > 1:
                self.app.push_screen(dialogs.seat_dialog("Rename whom?", view, self._ask_new_name))
            case Action.RENAME:
                self._ask_new_name(view.seat.name)
            case Action.HANDS:
                self._try(partial(session.set_hands, session.betting.next_hands))
            case Action.DEAL:
                self._try(session.deal)
            case Action.ANSWER | Action.RESULT:
                pass  # The screens of the games that offer these take them.
            case _:
                assert_never(offer.action)

    def _ask_coach(self) -> None:
        self.query_one(TableCoach).ask()

    def _join(self, name: str) -> None:
        self._act(partial(self._session.join, name))

    def _leave(self, name: str) -> None:
        self._try(partial(self._session.leave, name), seat_words.left_words(name))

    def _ask_new_name(self, name: str) -> None:
        self.app.push_screen(dialogs.rename_dialog(name, self._rename))

    def _rename(self, name: str, new_name: str) -> None:
        self._session.rename(name, new_name)
        self._slip.rename(name, clean_name(new_name))
        self._notice = ""
        self.redraw()

    def _coach_was_set(self, _: None) -> None:
        self._session.coach.prepare()
        self.query_one(TableCoach).clear()
        self.redraw()

    def _try(self, action: Callable[[], list[Step]], news: str = "") -> None:
        try:
            self._act(action, news)
        except UpcardError as error:
            self._notice = str(error)
            self.redraw()

    def _act(self, action: Callable[[], list[Step]], news: str = "") -> None:
        self._bet_bar.start_over()
        self._is_adjusting = False
        steps = action()
        self.query_one(TableCoach).clear()
        told = [narrate(step) or "" for step in steps if isinstance(step.event, _NEWSWORTHY)]
        self._notice = news or " ".join(told[-2:])
        if self.app.animation_level != "none":
            self._coming.extend(filter(self._session.bots.pause_after, steps))
        self._next_step()

    def _catch_up(self) -> None:
        with suppress(UpcardError):  # The player's next action meets the same trouble, and reports it.
            if self.is_active and not self._showing:
                before = self._session.view
                if self._session.slot.is_stale():
                    self._notice = "This game moved on in another window."
                self._session.refresh()
                if self._session.view != before:
                    self.redraw()

    def _next_step(self) -> None:
        self._showing = self._coming.popleft() if self._coming else None
        if self._showing:
            self._timer = self.set_timer(self._session.bots.pause_after(self._showing), self._next_step)
        self.redraw()

    def _skip(self) -> None:
        if self._showing and self._timer:
            self._timer.stop()
            self._coming.clear()
            self._next_step()

    def _absences(self) -> str:
        is_learning = self._session.bot_count and not self._session.bots.learn()
        return seat_words.BOTS_LEARNING if is_learning else seat_words.away_line(self._session.view)

    def _header(self, view: TableView, width: int) -> Text:
        return table_header(self._session, view, self.colours, width)

    def _main_choices(self, offers: list[Offer]) -> list[Choice]:
        if betting := next((offer for offer in offers if offer.action is Action.BET), None):
            return self._bet_bar.buttons(betting)
        return [choice_of(offer) for offer in offers if offer.is_main]

    def _standing_choices(self) -> list[Choice]:
        return [self._settings_choice(), Choice("m", "more")]

    def _settings_choice(self) -> Choice:
        return Choice("k", "coach")

    def redraw(self) -> None:
        session, colours = self._session, self.colours
        view = self._showing.view if self._showing else session.view
        self.query_one("#header", Static).update(self._header(view, max(20, self.size.width - 2)))
        self.query_one(Felt).show(view)
        if self._showing:
            message = Text(narrate(self._showing) or "")
        else:
            parts = ([Text(self._notice, colours.gold)] if self._notice else []) + [Text(session.question)]
            message = Text("\n").join(
                flow([Text.assemble(part) for part in parts], self.size.width - 2, gap=1)
            )
        self.query_one("#message", Static).update(message)

        offers = [] if self._showing else session.offers()
        betting = next((offer for offer in offers if offer.action is Action.BET), None)
        self.query_one("#moves", KeyBar).offer(self._main_choices(offers), colours)
        self.query_one("#circles").display = bool(session.side_limits)
        self.query_one("#circles", KeyBar).lay_out(self._bet_bar.circles(colours) if betting else [])
        aside = (self._bet_bar.pay_table_words(view.rules) or self._absences()) if betting else ""
        self.query_one("#aside", Static).update(Text(aside))
        more = [choice_of(offer) for offer in offers if not offer.is_main]
        more += [*self._standing_choices(), Choice("?", "help"), self.way_out]
        self.query_one("#more", KeyBar).offer(more, colours, quiet=True)
