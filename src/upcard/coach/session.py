"""The coach as a front end sees it: it never makes the game wait."""

from collections import deque
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from upcard.background import Job
from upcard.coach import jobs
from upcard.coach.model import Hint, SideBetHint, Standard
from upcard.engine import TableView
from upcard.errors import IllegalError, unknown
from upcard.rules import DECK_SIZE, Move, Rules, pay_tables
from upcard.strategy.counting import CountingSystem, count_text, read_system, true_count

LOADING = "Working it out."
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
        self._is_prepared = False
        self._hint: tuple[tuple[TableView, Standard], Job[Hint]] | None = None
        self._judging: deque[tuple[Job[Hint], Move]] = deque()

    def prepare(self) -> None:
        if self.settings.mode is not Mode.OFF and not self._is_prepared:
            self._is_prepared = True
            jobs.prepare_hints(self._rules)

    def hint(self, view: TableView) -> Job[Hint]:
        self.require_on()
        if not view.moves:
            raise IllegalError(NO_HAND)
        question = (view, self.settings.standard)
        if (
            not self._hint
            or self._hint[0] != question
            or (self._hint[1].done() and self._hint[1].exception())
        ):
            self._hint = question, jobs.hint(*question)
        return self._hint[1]

    def side_bet_hint(self, view: TableView) -> Job[SideBetHint]:
        self.require_on()
        if not pay_tables(view.rules):
            raise IllegalError(NO_HAND)
        return jobs.side_bet_hint(view)

    def saw(self, view: TableView, move: Move) -> None:
        """Take note of a move made from this view."""
        if self.settings.mode is Mode.MISTAKES:
            self._judging.append((self.hint(view), move))

    def has_judged(self) -> bool:
        """Whether it has made up its mind about every move."""
        return all(job.done() for job, _ in self._judging)

    def remarks(self) -> list[Remark]:
        """What the coach has to say so far."""
        remarks = []
        while self._judging and self._judging[0][0].done():
            job, move = self._judging.popleft()
            if not job.exception():
                remarks.append(Remark(job.result(), move))
        return [remark for remark in remarks if remark.text]

    def count_line(self, view: TableView) -> str | None:
        system = self.settings.count
        if system is None:
            return None
        running, unseen = (
            system.running(view.rules.decks, view.unseen, view.red_sevens_seen),
            sum(view.unseen),
        )
        true = "" if system.imbalance else f" · true {float(true_count(running, unseen)):+.1f}"
        left = f"{unseen} cards unseen ({unseen / DECK_SIZE:.1f} decks)"
        return f"{system.name}: running {count_text(running)}{true} · {left}"

    def require_on(self) -> None:
        if self.settings.mode is Mode.OFF:
            raise IllegalError("The coach is off.")
