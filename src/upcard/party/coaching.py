"""Hints at a party. They never make the game wait."""

from typing import Any

from upcard.background import Job
from upcard.coach.model import Hint, SideBetHint
from upcard.coach.session import LOADING, Coaching
from upcard.engine import TableView
from upcard.errors import IllegalError
from upcard.party.guests import Guest
from upcard.rules import Rules


class Hints:
    """The coach is asked once for each moment of the game, however many ask and however often."""

    def __init__(self, rules: Rules) -> None:
        self.are_on = True
        self._coach = Coaching(rules)
        self._askers: set[Guest] = set()
        self._answer: Job[Any] | None = None
        self._is_told = False

    def prepare(self) -> None:
        self._coach.prepare()

    def ask(self, guest: Guest, view: TableView) -> None:
        if not self.are_on:
            raise IllegalError("The host has turned hints off.")
        if self._answer is None or (self._answer.done() and self._answer.exception()):
            self._answer = self._coach.hint(view) if view.in_round else self._coach.side_bet_hint(view)
            self._is_told = False
        self._askers.add(guest)

    def answer_for(self, guest: Guest) -> Hint | SideBetHint | str | None:
        """Words stand in for an answer that has not come."""
        if not (self.are_on and self._answer and guest in self._askers):
            return None
        if not self._answer.done():
            return LOADING
        return str(error) if (error := self._answer.exception()) else self._answer.result()

    def has_just_come(self) -> bool:
        if self._is_told or not (self._answer and self._answer.done()):
            return False
        self._is_told = True
        return True

    def forget(self) -> None:
        """The game has moved on."""
        self._askers, self._answer = set(), None
