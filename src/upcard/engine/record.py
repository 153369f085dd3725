"""A round written down, from which it can be played again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from operator import sub

from upcard.engine.events import AnyEvent
from upcard.engine.round import Round
from upcard.engine.seat import Entry, Player
from upcard.engine.shoe import OutOfCardsError
from upcard.engine.view import Step, TableView, Viewer
from upcard.rules import Card, Move, Rules
from upcard.rules.deck import Census, full_census


@dataclass(frozen=True)
class Record:
    """`cards` are in the order dealt. `discarded` is a census of the cards gone before the deal, if any.

    A census may lack suits, so the `red_sevens` among those cards are counted apart.
    """

    rules: Rules
    entries: tuple[Entry, ...]
    cards: tuple[Card, ...]
    moves: tuple[Move, ...]
    discarded: Census = ()
    forfeited: bool = False
    red_sevens: int = 0

    @classmethod
    def of(cls, round_: Round, discarded: Census = (), red_sevens: int = 0) -> "Record":
        entries = tuple(seat.entry for seat in round_.seats)
        cards, moves = tuple(round_.cards), tuple(round_.moves)
        return cls(round_.rules, entries, cards, moves, discarded, round_.forfeited, red_sevens)

    def replay(self) -> Round:
        """The round as it stood when it was written down."""
        round_ = self._unstarted()
        self._play_out(round_)
        return round_

    def steps(self) -> list[Step]:
        """Every event, with what a player saw then."""
        round_ = self._unstarted()
        steps = []

        def note(event: AnyEvent) -> None:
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
        undealt = full_census(self.rules) if refilled else self.undealt
        players = [
            Player(name, chips, bet, None, sides, (), kind, owner)
            for name, bet, chips, sides, kind, owner in self.entries
        ]
        return Viewer(self.rules, players, (), undealt, round_, 0 if refilled else self.red_sevens).in_round()

    @property
    def undealt(self) -> Census:
        """The cards that the round was dealt from."""
        full = full_census(self.rules)
        return tuple(map(sub, full, self.discarded)) if self.discarded else full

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
