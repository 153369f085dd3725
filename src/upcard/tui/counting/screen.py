"""The counting drills."""

import re
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Static

from upcard.coach.session import LOADING
from upcard.counting.drills import ABOUT, MOST_AT_A_TIME, USUAL_PACE, CountSetup, Drill, faster, slower
from upcard.counting.help import drill_help
from upcard.counting.session import CountSession
from upcard.counting.words import keeping_words
from upcard.errors import UpcardError
from upcard.store.database import Database
from upcard.table.offers import move_offers
from upcard.table.words.questions import KEY_MOVES
from upcard.tui.base import GameScreen
from upcard.tui.blocks import Block, as_text
from upcard.tui.counting import dialogs
from upcard.tui.counting.pictures import scores_picture, tray_picture, turned_cards
from upcard.tui.course.dialogs import game_dialog, learner_dialog
from upcard.tui.dialogs import HelpDialog
from upcard.tui.widgets import Choice, Felt, KeyBar, choice_of

TICK_SECONDS = 0.1
_DRILLS = list(Drill)
NUMBER_SO_FAR = re.compile(r"[+-]?\d{0,3}([.,]\d?)?")
_HELP = Choice("?", "help")
_SETTINGS = [Choice("c", "count"), Choice("g", "game"), Choice("o", "plan"), Choice("w", "who")]


class Picture(Static):
    def on_resize(self) -> None:
        assert isinstance(self.screen, CountScreen)
        self.screen.redraw()


class CountScreen(GameScreen):
    def __init__(
        self,
        drill: Drill,
        setup: CountSetup,
        database: Database,
        pace: float = USUAL_PACE,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._database, self._pace, self._seed = database, pace, seed
        self._at_a_time = 1
        self._dealer: Timer | None = None
        self._start(drill, setup)

    def _start(self, drill: Drill, setup: CountSetup) -> None:
        self.session = CountSession(drill, setup, self._database, seed=self._seed)
        if self._dealer:
            self._dealer.stop()
        self._turned, self._typed, self._refusal, self._is_loading = 0, "", "", True
        self._load()

    def compose(self) -> ComposeResult:
        yield KeyBar(id="drills", classes="rail")
        yield Static(id="header", classes="rail")
        yield Picture(id="picture")
        yield Felt(self.colours, chips=False)
        yield Static(id="message", classes="centred")
        yield KeyBar(id="moves")
        yield KeyBar(id="more", classes="rail")

    def on_mount(self) -> None:
        self.set_interval(TICK_SECONDS, self._tick)

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def _is_turning(self) -> bool:
        """Whether any card of the open question is on show."""
        cards = self.session.question.cards if self.session.is_open and self.session.question else ()
        return bool(cards) and self._turned - self._step < len(cards)

    @property
    def _step(self) -> int:
        return self._at_a_time if self.session.about.is_turned_by_hand else 1

    def _tick(self) -> None:
        if self._is_loading:
            self._load()
            self.redraw()
        elif self.session.is_open and self.session.about.is_turned_by_hand:
            self._draw_message()

    def _load(self) -> None:
        try:
            self._is_loading, self._refusal = not self.session.is_ready(), ""
        except UpcardError as error:
            self._is_loading, self._refusal = False, str(error)

    def press(self, key: str) -> None:
        session = self.session
        if key == "q" or (key == "escape" and session.is_between_sets):
            self.go_back()
            return
        try:
            if key == "escape":
                self._start(session.drill, session.setup)
            elif key in ("?", "f1"):
                self.app.push_screen(HelpDialog("Help", drill_help(session.drill, session.setup)))
            elif key in _DRILLS:
                self._start(Drill(key), session.setup)
            elif key in ("f", "s") and session.about.is_paced:
                self._pace = slower(self._pace) if key == "s" else faster(self._pace)
            elif session.is_open:
                self._press_in_a_question(key)
            else:
                self._press_between_questions(key)
        except UpcardError as error:
            self._refusal = str(error)
        self.redraw()

    def _press_between_questions(self, key: str) -> None:
        session = self.session
        if key in ("enter", "space"):
            self._load()
            if not (self._is_loading or self._refusal or self.taps.is_doubled):
                self._turned = 0
                if session.ask().cards:
                    self._turn()
        elif key in ("left", "right", "tab") and session.is_between_sets:
            place = _DRILLS.index(session.drill) + (-1 if key == "left" else 1)
            self._start(_DRILLS[place % len(_DRILLS)], session.setup)
        elif key == "t" and session.about.is_turned_by_hand:
            self._at_a_time = self._at_a_time % MOST_AT_A_TIME + 1
        elif key in [choice.key for choice in _SETTINGS]:
            self.open(partial(self._dialog, key))

    def _dialog(self, key: str) -> Screen[None]:
        setup, use = self.session.setup, self._use
        match key:
            case "c":
                return dialogs.count_dialog(setup, use)
            case "g":
                return game_dialog(
                    "Which table?",
                    self._database,
                    setup.rules,
                    lambda rules: use(CountSetup.of_table(rules, setup.keeping.system)),
                )
            case "o":
                return dialogs.plan_dialog(self._database, use, self)
            case _:
                return learner_dialog(self._database, partial(use, setup))

    def _use(self, setup: CountSetup) -> None:
        try:
            self._start(self.session.drill, setup)
        except UpcardError as error:
            self._refusal = str(error)

    def _press_in_a_question(self, key: str) -> None:
        session, question = self.session, self.session.ask()
        self._refusal = ""
        if question.view:
            # A key held down would answer the next hand unseen.
            if KEY_MOVES.get(key) in question.view.moves and not self.taps.may_be_held:
                session.answer(KEY_MOVES[key])
        elif self._is_turning:
            if session.about.is_turned_by_hand and key in ("space", "enter", "right"):
                self._turn()
            elif self._turned >= len(question.cards) and NUMBER_SO_FAR.fullmatch(key):
                self._turn()
                self._typed = key
        elif key == "backspace":
            self._typed = self._typed[:-1]
        elif NUMBER_SO_FAR.fullmatch(self._typed + key):
            self._typed += key
        elif key == "enter" and self._typed:
            session.answer(self._typed)
            self._typed = ""

    def _turn(self) -> None:
        if self._dealer:
            self._dealer.stop()
        self._turned += self._step
        if not self._is_turning:
            self.session.finish_dealing()
        elif self.session.about.is_paced:
            self._dealer = self.set_timer(self._pace, self._turn)
        self.redraw()

    def redraw(self) -> None:
        session, colours = self.session, self.colours
        self._draw_header()
        view = session.question.view if session.question and not session.is_between_sets else None
        picture, felt = self.query_one(Picture), self.query_one(Felt)
        picture.display, felt.display = not view, bool(view)
        if view:
            felt.show(view)
        else:
            picture.update(as_text(self._picture(self.size.width, picture.size.height)))
        self._draw_message()
        self.query_one("#moves", KeyBar).offer(self._main_choices(), colours)
        self.query_one("#more", KeyBar).offer(self._other_choices(), colours, quiet=True)

    def _draw_header(self) -> None:
        session, colours = self.session, self.colours
        tabs = [Text(f" {ABOUT[drill].title} ") for drill in Drill]
        for drill, tab in zip(Drill, tabs, strict=True):
            tab.stylize(f"bold reverse {colours.gold}" if drill is session.drill else colours.muted)
            tab.apply_meta({"key": drill.value})
        self.query_one("#drills", KeyBar).lay_out(tabs)
        pace = f"{self._pace:.1f} s a card" if session.about.is_paced else ""
        lines = [
            " · ".join(
                filter(None, [session.learner, session.setup.title, pace, session.progress or session.note])
            ),
            keeping_words(session.setup.keeping) if session.about.uses_count else "",
            f"Not saved. {session.warning}" if session.warning else "",
        ]
        self.query_one("#header", Static).update(Text("\n".join(filter(None, lines))))

    def _picture(self, width: int, height: int) -> Block:
        session, question = self.session, self.session.question
        if session.is_between_sets or question is None:
            return scores_picture(session, self.colours, width, height)
        if question.tray:
            return tray_picture(question.tray, self.colours, width)
        return turned_cards(question.cards, self._turned, self._step, self.colours, width)

    def _draw_message(self) -> None:
        session, colours = self.session, self.colours
        verdict, question = session.verdict, session.question
        said = Text(self._refusal, colours.gold)
        if verdict and not self._refusal:
            said = Text(verdict.text, colours.win if verdict.is_right else colours.lose)
        elif session.is_open and session.about.is_turned_by_hand and not self._refusal:
            said = Text(f"{session.seconds:.1f} s", colours.gold)
        if not (session.is_open and question):
            asked = LOADING if self._is_loading else session.lead
        elif question.view:
            asked = question.text
        else:
            asked = "" if self._is_turning else f"{question.text} {self._typed}▏"
        self.query_one("#message", Static).update(Text.assemble(said, "\n", asked))

    def _main_choices(self) -> list[Choice]:
        session, question = self.session, self.session.question
        if not (session.is_open and question):
            label = "Start" if session.is_between_sets else "Deal" if session.lead else "Next"
            return [] if self._is_loading or self._refusal else [Choice("enter", label, "Enter")]
        if question.view:
            return [choice_of(offer) for offer in move_offers(question.view)]
        if self._is_turning:
            return [Choice("space", "Turn", "Space")] if session.about.is_turned_by_hand else []
        return [Choice("enter", "Answer", "Enter")]

    def _other_choices(self) -> list[Choice]:
        session = self.session
        choices = [Choice("f", "faster"), Choice("s", "slower")] if session.about.is_paced else []
        if not session.is_between_sets:
            return [*choices, Choice("escape", "stop", "Esc"), _HELP, self.way_out]
        choices += [Choice("t", f"{self._at_a_time} at a time")] if session.about.is_turned_by_hand else []
        return [Choice("right", "drill", "←→"), *choices, *_SETTINGS, _HELP, self.way_out]
