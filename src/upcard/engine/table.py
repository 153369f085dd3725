"""The table: who sits there, their chips, and the shoe, from round to round."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from upcard.engine import events
from upcard.engine.record import NO_DISCARDS, Record
from upcard.engine.round import Entry, Round
from upcard.engine.shoe import Shoe
from upcard.engine.view import Player, Step, TableView, look
from upcard.errors import IllegalError, quoted
from upcard.rules.cards import Card, rank_counts
from upcard.rules.hand import Move
from upcard.rules.legality import bet_refusal, check_seats
from upcard.rules.rules import Rules

MAX_NAME_LENGTH = 20


@dataclass(frozen=True)
class TableState:
    """All there is to a table, secrets included: for saving, never for showing."""

    rules: Rules
    players: tuple[Player, ...]
    away: tuple[Player, ...]
    stock: tuple[Card, ...]
    discards: tuple[Card, ...]
    round: Record | None


class Table:
    """A game in progress. `seats` is a number of players, or their names.

    Shuffles use the operating system's randomness unless there is a `seed`. A refused action raises
    `IllegalError` and changes nothing; one that goes ahead returns the steps of what happened.

    >>> table = Table(Rules.preset("uptime"), seats=["North"], seed=1)
    >>> _ = table.bet(10)
    >>> while table.view.moves:
    ...     _ = table.play(Move.STAND if Move.STAND in table.view.moves else Move.DECLINE)
    >>> table.view.seats[0].bankroll == 500 + table.view.seats[0].net
    True
    """

    def __init__(self, rules: Rules, seats: int | Sequence[str] = 1, *, seed: int | None = None) -> None:
        self._rules = rules
        self._shoe = Shoe(rules.decks, seed)
        self._players: list[Player] = []
        self._away: list[Player] = []
        self._round: Round | None = None
        self._in_round = False
        self._discarded_before = NO_DISCARDS
        self._steps: list[Step] = []
        for name in player_names(rules, seats):
            self.join(name)

    @property
    def view(self) -> TableView:
        """What the players can see now."""
        discarded = rank_counts(self._shoe.discards)
        return look(self._rules, self._players, self._round, self._in_round, discarded)

    def bet(self, amount: int) -> list[Step]:
        """Bet for the seat being asked. The last bet starts the deal."""
        player = self._asked_to_bet()
        if reason := bet_refusal(self._rules, amount, player.bankroll):
            raise IllegalError(reason)
        self._update(player, next_bet=amount)
        return self._deal_if_ready()

    def sit_out(self) -> list[Step]:
        """Leave the seat being asked out of the coming round."""
        player = self._asked_to_bet()
        if not any(other.next_bet != 0 for other in self._players if other is not player):
            raise IllegalError("Somebody has to bet.")
        self._update(player, next_bet=0)
        return self._deal_if_ready()

    def play(self, move: Move | str) -> list[Step]:
        """Make a move for the hand in play."""
        move = Move.parse(move)
        if not (self._round and self._in_round):
            raise IllegalError("No hand is in play. Place a bet first.")
        self._round.play(move)
        return self._finish_action()

    def join(self, name: str) -> None:
        """Seat a player: with the table's stake, or with the chips they left with."""
        self._require_between_rounds()
        name = clean_name(name)
        if _find(self._players, name):
            raise IllegalError(f"{name} is already at the table. Choose another name.")
        if len(self._players) == self._rules.seats:
            raise IllegalError(f"All {self._rules.seats} seats are taken.")
        returning = _find(self._away, name)
        if returning:
            self._away.remove(returning)
        self._players.append(returning or Player(name, Decimal(self._rules.stake)))

    def leave(self, name: str) -> None:
        """Free a seat. The player's chips wait for them, and bets for the coming round are asked again."""
        self._require_between_rounds()
        player = self._seated(name)
        self._players.remove(player)
        self._away.append(replace(player, next_bet=None))
        self._clear_bets()

    def restake(self, name: str, amount: int | None = None) -> None:
        """Start a broke player again, with the table's stake unless an amount is given."""
        self._require_between_rounds()
        player = self._seated(name)
        if player.bankroll >= self._rules.min_bet:
            raise IllegalError(f"{player.name} can still bet; a new stake is only for the broke.")
        if amount is not None and amount < self._rules.min_bet:
            raise IllegalError(f"A stake must cover the least bet, {self._rules.min_bet:,}.")
        self._update(player, bankroll=Decimal(amount or self._rules.stake))

    def shuffle(self) -> None:
        """Shuffle the whole shoe now."""
        self._require_between_rounds()
        self._shoe.shuffle()

    def forfeit(self) -> list[Step]:
        """Abandon the round in play, losing every bet still open."""
        if not (self._round and self._in_round):
            raise IllegalError("No hand is in play.")
        self._round.forfeit()
        return self._finish_action()

    def _require_between_rounds(self) -> None:
        if self._in_round:
            raise IllegalError("Finish this round first.")

    def _seated(self, name: str) -> Player:
        player = _find(self._players, clean_name(name))
        if player is None:
            raise IllegalError(f"Nobody called {quoted(name)} is at the table.")
        return player

    def _asked_to_bet(self) -> Player:
        self._require_between_rounds()
        for player in self._players:
            if player.next_bet is None:
                return player
        raise IllegalError("Nobody is at the table. Join first.")

    def _update(self, player: Player, **changes: int | Decimal) -> None:
        self._players[self._players.index(player)] = replace(player, **changes)  # type: ignore[arg-type]

    def _clear_bets(self) -> None:
        self._players = [replace(player, next_bet=None) for player in self._players]

    def _deal_if_ready(self) -> list[Step]:
        if any(player.next_bet is None for player in self._players):
            return []
        entries = [Entry(p.name, p.next_bet, p.bankroll) for p in self._players if p.next_bet]
        self._players = [replace(p, last_bet=p.next_bet or p.last_bet, next_bet=None) for p in self._players]
        self._discarded_before = rank_counts(self._shoe.discards)
        self._round, self._in_round = Round(self._rules, entries, self._draw, self._note), True
        self._round.start()
        return self._finish_action()

    def _draw(self) -> Card:
        if not self._shoe.stock and self._shoe.discards:
            self._shoe.shuffle()
            self._note(events.Refilled())
        return self._shoe.draw()

    def _note(self, event: events.Event) -> None:
        self._steps.append(Step(event, self.view))

    def _finish_action(self) -> list[Step]:
        if self._round and self._round.over:
            for seat in self._round.seats:
                self._update(self._seated(seat.entry.name), bankroll=seat.entry.bankroll + seat.net)
            self._in_round = False
            self._shoe.discards += self._round.cards
            if len(self._shoe.stock) <= self._rules.reshuffle_point:
                self._shoe.shuffle()
                self._note(events.Shuffled())
        steps, self._steps = self._steps, []
        return steps


# The functions below reach a table's secrets, so they are kept off its public face.


def snapshot(table: Table) -> TableState:
    return TableState(
        table._rules,
        tuple(table._players),
        tuple(table._away),
        tuple(table._shoe.stock),
        tuple(table._shoe.discards),
        Record.of(table._round, table._discarded_before) if table._round else None,
    )


def restore(state: TableState) -> Table:
    table = Table(state.rules, seats=())
    table._players, table._away = list(state.players), list(state.away)
    table._shoe.stock, table._shoe.discards = list(state.stock), list(state.discards)
    if state.round:
        table._round = state.round.replay()
        table._round.draw, table._round.listener = table._draw, table._note
        table._in_round = not table._round.over
        table._discarded_before = state.round.discarded
    return table


def stack(table: Table, cards: Iterable[Card]) -> Sequence[Card]:
    """Make these the next cards dealt, whatever shuffles come first. The result shrinks as they go."""
    table._shoe.stacked.extend(cards)
    return table._shoe.stacked


def player_names(rules: Rules, seats: int | Sequence[str]) -> list[str]:
    if isinstance(seats, str):
        return [seats]
    if not isinstance(seats, int):
        return list(seats)
    check_seats(rules, seats)
    return [f"Player {number}" for number in range(1, seats + 1)]


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not 1 <= len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise IllegalError(f"A name is 1 to {MAX_NAME_LENGTH} printable characters, not {quoted(name)}.")
    return name


def _find(players: list[Player], name: str) -> Player | None:
    return next((player for player in players if player.name.casefold() == name.casefold()), None)
