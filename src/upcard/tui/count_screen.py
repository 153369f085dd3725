"""The counting drill."""

import re
from collections import deque
from enum import Enum, auto

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from upcard.app.count_pace import USUAL_PACE, faster, slower
from upcard.coach.count_drill import CARDS_A_RUN, CountDrill
from upcard.rules.cards import Card
from upcard.rules.rules import Rules
from upcard.strategy.counting import SYSTEMS, CountingSystem, count_text
from upcard.tui.base import GameScreen
from upcard.tui.blocks import as_text, centred
from upcard.tui.card_art import fan
from upcard.tui.widgets import Choice, KeyBar
from upcard.wording.questions import score_text


class Stage(Enum):
    READY = auto()
    DEALING = auto()
    RUNNING = auto()
    TRUE = auto()


class CountScreen(GameScreen):
    def __init__(
        self, system: CountingSystem, rules: Rules, pace: float = USUAL_PACE, seed: int | None = None
    ) -> None:
        super().__init__()
        self._rules, self._pace, self._seed = rules, pace, seed
        self._systems = deque(dict.fromkeys([system, *SYSTEMS.values()]))
        self._drill = CountDrill(system, rules, seed)
        self._stage = Stage.READY
        self._cards: list[Card] = []
        self._shown = 0
        self._typed = self._feedback = ""

    def compose(self) -> ComposeResult:
        yield Static(id="header", classes="rail")
        yield Static(id="card")
        yield Static(id="message", classes="centred")
        yield Static()
        yield KeyBar(classes="rail")

    def press(self, key: str) -> None:
        if key in ("q", "escape"):
            self.go_back()
        elif key in ("f", "s"):
            self._pace = slower(self._pace) if key == "s" else faster(self._pace)
        elif self._stage is Stage.READY:
            if key == "c":
                self._systems.rotate(-1)
                self._drill, self._feedback = CountDrill(self._systems[0], self._rules, self._seed), ""
            elif key in ("enter", "space") and not self.taps.is_doubled:
                self._cards, self._shown, self._stage = self._drill.deal(), 0, Stage.DEALING
                self._feedback = ""
                self._turn_card()
        elif self._stage is not Stage.DEALING:
            self._type(key)
        self.redraw()

    def _turn_card(self) -> None:
        if self._shown == len(self._cards):
            self._stage = Stage.RUNNING
        else:
            self._shown += 1
            self.set_timer(self._pace, self._turn_card)
        self.redraw()

    def _type(self, key: str) -> None:
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif re.fullmatch(r"[+-]?\d{0,3}(\.\d?)?", self._typed + key):
            self._typed += key
        elif key == "enter" and re.search(r"\d", self._typed):
            drill, answer, self._typed = self._drill, float(self._typed), ""
            first = self._stage is Stage.RUNNING
            self._feedback = drill.check_running(answer) if first else drill.check_true(answer)
            self._stage = Stage.TRUE if first and drill.converts else Stage.READY
            if self._stage is Stage.READY:
                drill.shuffle_if_low()

    def redraw(self) -> None:
        drill = self._drill
        title = (f"Counting drill: {drill.system.name}", f"bold {self.colours.gold}")
        score = f" · {self._pace:.1f} s a card · {score_text(drill.right, drill.asked)}\n"
        self.query_one("#header", Static).update(Text.assemble(title, score, drill.system.tags_text()))

        dealing = self._stage is Stage.DEALING
        card = fan([self._cards[self._shown - 1] if dealing else None], self.colours, 9, large=True)
        dots = Text(
            ("● " * self._shown + "○ " * (CARDS_A_RUN - self._shown)).strip() * dealing, self.colours.muted
        )
        self.query_one("#card", Static).update(as_text(centred([*card, Text(), dots], 2 * CARDS_A_RUN)))

        start = "A fresh shoe: start from" if drill.is_fresh else "Carry on from"
        prompt = {
            Stage.READY: f"{start} {count_text(drill.running)}. Enter deals {CARDS_A_RUN} cards.",
            Stage.DEALING: "",
            Stage.RUNNING: f"Running count? {self._typed}▏",
            Stage.TRUE: f"Decks left: about {drill.decks_left:g}. True count? {self._typed}▏",
        }[self._stage]
        self.query_one("#message", Static).update(
            Text.assemble((self._feedback, self.colours.gold), "\n", prompt)
        )
        choices = [Choice("enter", "go on", "Enter"), Choice("f", "faster"), Choice("s", "slower")]
        self.query_one(KeyBar).offer(
            [*choices, Choice("c", "system"), Choice("q", "quit")], self.colours, quiet=True
        )
