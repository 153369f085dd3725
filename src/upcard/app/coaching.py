"""The coach as a front end sees it: it never makes the game wait."""

from collections import deque
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from upcard.coach.background import background
from upcard.coach.verdict import Hint, SideBetHint, Standard
from upcard.engine.view import TableView
from upcard.errors import IllegalError, unknown
from upcard.rules.cards import DECK_SIZE
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.rules.side_bets import pay_tables
from upcard.strategy.counting import CountingSystem, count_text, read_system, true_count

LOADING = "Working it out. The first time takes a few seconds."
NO_HAND = "Hints are for a hand in play. Place a bet first."


class Mode(StrEnum):
    OFF = "off"
    REQUEST = "request"
    MISTAKES = "mistakes"


@dataclass(frozen=True)
class CoachSettings:
    mode: Mode = Mode.REQUEST
    standard: Standard = Standard.CHART
    count: CountingSystem | None = None

    def changed(self, setting: str, text: str) -> "CoachSettings":
        """With `coach`, `standard` or `count` set from a player's words."""
        word = text.strip().lower()
        if setting == "count":
            return replace(self, count=None if word == "off" else read_system(word))
        if word not in list(choices := Mode if setting == "coach" else Standard):
            raise unknown(setting, word, choices)
        return (
            replace(self, mode=Mode(word)) if setting == "coach" else replace(self, standard=Standard(word))
        )


class Remark(NamedTuple):
    """The coach's word on a move already made."""

    hint: Hint
    move: Move

    @property
    def is_mistake(self) -> bool:
        return bool(self.hint.cost(self.move))

    @property
    def text(self) -> str:
        return self.hint.verdict(self.move)

    @property
    def looking_back(self) -> str:
        """For a table that has moved on, so that it is not taken for a hint."""
        return f"Last move ({self.hint.player}, {self.hint.situation}): {self.text}"


class Coaching:
    def __init__(self, rules: Rules) -> None:
        self.settings = CoachSettings()
        self._rules = rules
        self._warming = False
        self._hint: tuple[tuple[TableView, Standard], Future[Hint]] | None = None
        self._judging: deque[tuple[Future[Hint], Move]] = deque()

    def warm_up(self) -> None:
        if self.settings.mode is not Mode.OFF and not self._warming:
            self._warming = True
            background().submit("chart", self._rules)

    def hint(self, view: TableView) -> Future[Hint]:
        self.require_on()
        if not view.moves:
            raise IllegalError(NO_HAND)
        question = (view, self.settings.standard)
        if (
            not self._hint
            or self._hint[0] != question
            or (self._hint[1].done() and self._hint[1].exception())
        ):
            self._hint = question, background().submit("hint", *question)
        return self._hint[1]

    def side_bet_hint(self, view: TableView) -> Future[SideBetHint]:
        self.require_on()
        if not pay_tables(view.rules):
            raise IllegalError(NO_HAND)
        return background().submit("side_bets", view)

    def saw(self, view: TableView, move: Move) -> None:
        """Take note of a move made from this view."""
        if self.settings.mode is Mode.MISTAKES:
            self._judging.append((self.hint(view), move))

    @property
    def is_thinking(self) -> bool:
        return bool(self._judging)

    def remarks(self, patience: float | None = 0.0) -> list[Remark]:
        """What the coach has to say so far, waiting `patience` seconds at most."""
        wait([future for future, _ in self._judging], patience)
        remarks = []
        while self._judging and self._judging[0][0].done():
            future, move = self._judging.popleft()
            if not future.exception():
                remarks.append(Remark(future.result(), move))
        return [remark for remark in remarks if remark.text]

    def count_line(self, view: TableView) -> str | None:
        system = self.settings.count
        if system is None:
            return None
        running, unseen = system.running(view.rules.decks, view.unseen), sum(view.unseen)
        true = "" if system.imbalance else f" · true {float(true_count(running, unseen)):+.1f}"
        left = f"{unseen} cards unseen ({unseen / DECK_SIZE:.1f} decks)"
        return f"{system.name}: running {count_text(running)}{true} · {left}"

    def require_on(self) -> None:
        if self.settings.mode is Mode.OFF:
            raise IllegalError("The coach is off.")
