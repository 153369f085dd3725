"""A match, and its scoreboard."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from upcard.engine import TableView, people
from upcard.errors import IllegalError

MAX_ROUNDS = 100_000


@dataclass
class Score:
    """`decisions` are the player's own: none that the clock or the host made for them."""

    rounds: int = 0
    new_stakes: int = 0
    decisions: int = 0
    right: int = 0

    @property
    def accuracy(self) -> float | None:
        return self.right / self.decisions if self.decisions else None


class Standing(NamedTuple):
    """Players who are level share a `place`. `net` allows for any new stakes."""

    place: int
    name: str
    chips: Decimal
    net: Decimal
    score: Score


@dataclass
class Match:
    """With `rounds` of 0 it is open play, which goes on until the host calls it."""

    rounds: int = 0
    has_started: bool = True
    played: int = 0
    is_called: bool = False
    is_over: bool = False
    scores: dict[str, Score] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 <= self.rounds <= MAX_ROUNDS:
            raise IllegalError(f"A match is 1 to {MAX_ROUNDS:,} rounds, not {self.rounds:,}.")

    def score(self, name: str) -> Score:
        return self.scores.setdefault(name, Score())

    def count_round(self, view: TableView) -> None:
        self.played += 1
        for seat in people(view.seats):
            self.score(seat.name).rounds += bool(seat.hands)

    def has_run_its_course(self, view: TableView) -> bool:
        """Between rounds. Someone who has left the seat is still in the match, while they have chips."""
        players = people(view.seats + view.away)
        are_all_out = bool(players) and all(seat.is_broke for seat in players)
        return bool(self.rounds) and (self.played >= self.rounds or are_all_out)

    def end_if_due(self, view: TableView) -> None:
        """Between rounds."""
        if self.is_called or self.has_run_its_course(view):
            self.is_over = True

    def standings(self, view: TableView) -> list[Standing]:
        """Everyone who has played a round, the winner first."""
        nets = {
            seat.name: (seat.bankroll - view.rules.stake * (1 + score.new_stakes), seat.bankroll)
            for seat in (*view.seats, *view.away)
            if (score := self.scores.get(seat.name)) and score.rounds
        }
        standings = [
            Standing(1 + sum(other > net for other, _ in nets.values()), name, chips, net, self.scores[name])
            for name, (net, chips) in nets.items()
        ]
        return sorted(standings, key=lambda standing: (standing.place, -(standing.score.accuracy or 0)))
