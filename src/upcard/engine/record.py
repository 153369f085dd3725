"""A round written down, from which it can be played again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from upcard.engine.events import Event
from upcard.engine.round import Entry, Round
from upcard.engine.shoe import OutOfCardsError
from upcard.engine.view import Player, Step, TableView, look
from upcard.rules.cards import RANKS, Card
from upcard.rules.hand import Move
from upcard.rules.rules import Rules

NO_DISCARDS = (0,) * len(RANKS)


@dataclass(frozen=True)
class Record:
    """`cards` are in the order dealt. `discarded` counts by rank the cards gone before the deal."""

    rules: Rules
    entries: tuple[Entry, ...]
    cards: tuple[Card, ...]
    moves: tuple[Move, ...]
    discarded: tuple[int, ...] = NO_DISCARDS
    forfeited: bool = False

    @classmethod
    def of(cls, round_: Round, discarded: tuple[int, ...] = NO_DISCARDS) -> "Record":
        entries = tuple(seat.entry for seat in round_.seats)
        return cls(
            round_.rules, entries, tuple(round_.cards), tuple(round_.moves), discarded, round_.forfeited
        )

    def replay(self) -> Round:
        """The round as it stood when it was written down."""
        round_ = self._unstarted()
        self._play_out(round_)
        return round_

    def steps(self) -> list[Step]:
        """Every event, with what a player saw then."""
        round_ = self._unstarted()
        steps = []

        def note(event: Event) -> None:
            steps.append(Step(event, self.view(round_)))

        round_.listener = note
        self._play_out(round_)
        return steps

    def decisions(self) -> list[tuple[TableView, Move]]:
        """Every move, with what its player saw when asked."""
        round_ = self._unstarted()
        views = []
        self._play_out(round_, before_move=lambda: views.append(self.view(round_)))
        return list(zip(views, self.moves, strict=True))

    def view(self, round_: Round) -> TableView:
        """What a player sees of this round while it is played again."""
        refilled = len(round_.cards) > self.rules.shoe_size - sum(self.discarded)
        players = [Player(entry.name, entry.bankroll, entry.bet) for entry in self.entries]
        return look(self.rules, players, round_, True, NO_DISCARDS if refilled else self.discarded)

    def _unstarted(self) -> Round:
        return Round(self.rules, self.entries, partial(_next_card, iter(self.cards)))

    def _play_out(self, round_: Round, before_move: Callable[[], None] = lambda: None) -> None:
        round_.start()
        for move in self.moves:
            before_move()
            round_.play(move)
        if self.forfeited:
            round_.forfeit()


def _next_card(cards: Iterator[Card]) -> Card:
    card = next(cards, None)
    if card is None:
        raise OutOfCardsError
    return card
