"""The table: who sits there, their chips, and the shoe, from round to round."""

import random
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from operator import sub
from typing import Any, Self

from upcard.arguments import native, require, whole_number
from upcard.codec import Json, to_json
from upcard.engine import codec, events
from upcard.engine.codec import TableState
from upcard.engine.record import Record
from upcard.engine.roster import Roster, player_names
from upcard.engine.round import Round
from upcard.engine.seat import Occupant
from upcard.engine.shoe import Shoe, take
from upcard.engine.validation import check_table
from upcard.engine.view import Step, TableView, Viewer
from upcard.errors import IllegalError, UnreadableError
from upcard.rules import Card, Move, Rules
from upcard.rules.cards import RED_SEVENS, Cards, parse_cards
from upcard.rules.deck import Census, census, check_in_deck, full_census
from upcard.rules.side_bets import side_bets_from

DICT_VERSION = 1


class Table:
    """A game in progress. `seats` is a number of players, or their names.

    Shuffles use the operating system's randomness unless there is a `seed`. A refused action raises
    `IllegalError` and changes nothing; one that goes ahead returns the steps of what happened. Where an
    action takes a `player`, it is by default for the one being asked.

    >>> table = Table(Rules(), seats=["North"])
    >>> table.stack("T 9 6 7 5 K")
    >>> _ = table.bet(10)
    >>> _ = table.play("hit")
    >>> table.view.seats[0].bankroll
    Decimal('510')
    """

    def __init__(self, rules: Rules, seats: int | Sequence[str] = 1, *, seed: int | None = None) -> None:
        self._rules = require("rules", rules, Rules)
        self._shoe = Shoe(rules, _plain_seed(seed))
        self._roster = Roster(rules)
        self._round: Round | None = None
        self._in_round = False
        # The cards that are not among the discards: now, and when the latest round began.
        self._undealt = self._undealt_before = full_census(rules)
        # The red sevens among the discards, likewise.
        self._red_sevens = self._red_sevens_before = 0
        self._steps: list[Step] = []
        self._viewer: Viewer | None = None
        self._view: TableView | None = None
        for name in player_names(rules, seats):
            self.join(name)

    def __repr__(self) -> str:
        names = ", ".join(player.name for player in self._roster.seated) or "nobody"
        return f"<Table {self._rules.title}: {names}{', in a round' if self._in_round else ''}>"

    @property
    def view(self) -> TableView:
        """What the players can see now."""
        self._view = self._view or self._look_now()
        return self._view

    def bet(
        self, amount: int, player: str | None = None, *, side: Mapping[str, int] | None = None
    ) -> list[Step]:
        """Place a bet, and any `side` bets by name. Bets come in any order; the last starts the deal."""
        self._between_rounds().place(player, amount, () if side is None else side_bets_from(side))
        return self._deal_if_ready()

    def sit_out(self, player: str | None = None) -> list[Step]:
        """Leave a player out of the coming round."""
        self._between_rounds().sit_out(player)
        return self._deal_if_ready()

    def withdraw_bet(self, player: str) -> None:
        """Take back a bet, or a choice to sit out, while others have still to bet."""
        self._between_rounds().withdraw(player)

    def play(self, move: Move | str, player: str | None = None) -> list[Step]:
        """Make a move for the hand in play. If `player` is given, it must be their turn."""
        move = Move.parse(move)
        if not (self._round and self._round.turn):
            raise IllegalError("No hand is in play. Place a bet first.")
        asked = self._round.seats[self._round.turn.seat].entry.name
        if player is not None and (name := self._roster.named(player).name) != asked:
            raise IllegalError(f"It is {asked}'s turn, not {name}'s.")
        self._round.play(move)
        return self._finish_action()

    def pass_turn(self, player: str | None = None) -> list[Step]:
        """For a player who does not answer: decline and stand until someone else is asked.

        Before the deal they sit the round out.
        """
        if not (self._round and self._round.turn):
            return self.sit_out(player)
        idle, steps = self.view.seat.name if player is None else player, []
        seat = self._round.turn.seat
        while (turn := self._round.turn) and turn.seat == seat:
            steps += self.play(Move.DECLINE if Move.DECLINE in turn.moves else Move.STAND, idle)
        return steps

    def join(self, name: str) -> None:
        """Seat a player: with the table's stake, or with the chips they left with."""
        self._between_rounds().join(Occupant(name))

    def leave(self, name: str) -> None:
        """Free a seat. The player's chips wait for them, and bets for the coming round are asked again."""
        self._between_rounds().leave(name)

    def rename(self, player: str, name: str) -> None:
        """Give a seated player another name. Their chips stay theirs."""
        old, new = self._between_rounds().rename(player, name)
        for seat in self._round.seats if self._round else ():
            if seat.entry.name == old:
                seat.entry = seat.entry._replace(name=new)

    def restake(self, name: str, amount: int | None = None) -> None:
        """Start a broke player again, with the table's stake unless an amount is given."""
        self._between_rounds().restake(name, amount)

    def shuffle(self) -> None:
        """Shuffle the whole shoe now."""
        self._between_rounds()
        self._take_back_discards()

    def forfeit(self) -> list[Step]:
        """Abandon the round in play, losing every bet still open."""
        if not (self._round and self._in_round):
            raise IllegalError("No hand is in play.")
        self._round.forfeit()
        return self._finish_action()

    def stack(self, cards: Cards) -> None:
        """For a test: deal these cards next, after any already stacked. Each must still be in the shoe."""
        wanted, stock = [*self._shoe.stacked, *parse_cards(cards)], list(self._shoe.stock)
        check_in_deck(self._rules, wanted)
        taken = [take(stock, card, spare=wanted[place + 1 :]) for place, card in enumerate(wanted)]
        self._shoe.stacked.clear()
        self._shoe.stacked.extend(taken)

    def to_dict(self) -> dict[str, Any]:
        """The whole table as plain JSON. It holds the hole card and the shoe: keep it from players."""
        generator = self._shoe.random
        seeded = None if isinstance(generator, random.SystemRandom) else list(generator.getstate()[1])
        return {
            "version": DICT_VERSION,
            "rules": to_json(self._rules),
            **codec.encode_table(snapshot(self)),
            "stacked": codec.encode_cards(self._shoe.stacked),
            "random": seeded,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The table that `to_dict` wrote, at the same moment of the same hand."""
        table = cls.__new__(cls)
        table._load(dict(require("A saved table", data, Mapping)), is_trusted=False)
        return table

    def __getstate__(self) -> Json:
        return self.to_dict()

    def __setstate__(self, data: Json) -> None:
        self._load(data, is_trusted=True)

    def _load(self, data: Json, *, is_trusted: bool) -> None:
        if data.get("version") != DICT_VERSION:
            raise UnreadableError(
                f"This Upcard reads tables of version {DICT_VERSION}, not {data.get('version')!r}. "
                "Give it what Table.to_dict() gave, or upgrade."
            )
        try:
            state = codec.decode_state(codec.decode_rules(data["rules"]), data)
            stacked = parse_cards(data["stacked"])
            if not is_trusted:
                check_table(state, stacked)
            Table.__init__(self, state.rules, seats=())
            self._adopt(state)
            self._shoe.stacked.extend(stacked)
            if data["random"] is not None:
                self._shoe.random = random.Random()
                self._shoe.random.setstate((random.Random.VERSION, tuple(data["random"]), None))
        except codec.NONSENSE as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise UnreadableError(f"This is not what Table.to_dict() gave: {cause}.") from None

    def _adopt(self, state: TableState) -> None:
        self._roster.seated, self._roster.away = list(state.players), list(state.away)
        self._shoe.stock, self._shoe.discards = list(state.stock), list(state.discards)
        self._undealt = _less(full_census(self._rules), census(self._rules, state.discards))
        self._red_sevens = sum(card in RED_SEVENS for card in state.discards)
        if state.round:
            self._red_sevens_before = state.round.red_sevens
            self._round = state.round.replay()
            self._round.draw, self._round.listener = self._draw, self._note
            self._in_round, self._undealt_before = not self._round.over, state.round.undealt

    def _between_rounds(self) -> Roster:
        """The players, for a change that must wait until no round is in play."""
        if self._in_round:
            raise IllegalError("Finish this round first.")
        self._viewer = self._view = None
        return self._roster

    def _look_now(self) -> TableView:
        roster = self._roster
        if self._viewer is None:
            self._viewer = Viewer(
                self._rules, roster.seated, roster.away, self._undealt, self._round, self._red_sevens
            )
        return self._viewer.in_round() if self._in_round else self._viewer.between_rounds()

    def _deal_if_ready(self) -> list[Step]:
        if not (entries := self._roster.collect_bets()):
            return []
        self._undealt_before, self._red_sevens_before = self._undealt, self._red_sevens
        self._round, self._in_round = Round(self._rules, entries, self._draw, self._note), True
        self._round.start()
        return self._finish_action()

    def _draw(self) -> Card:
        if not self._shoe.stock and self._shoe.discards:
            self._take_back_discards()
            self._note(events.Refilled())
        return self._shoe.draw()

    def _take_back_discards(self) -> None:
        self._shoe.shuffle()
        self._undealt, self._red_sevens, self._viewer = full_census(self._rules), 0, None

    def _note(self, event: events.AnyEvent) -> None:
        self._steps.append(Step(event, self._look_now()))

    def _finish_action(self) -> list[Step]:
        self._view = None
        if self._round and self._round.over:
            self._roster.pay(self._round.seats)
            self._shoe.discards += self._round.cards
            self._undealt = _less(self._undealt, self._round.face_up)
            self._red_sevens += self._round.red_sevens
            self._in_round, self._viewer = False, None
            if len(self._shoe.stock) <= self._rules.reshuffle_point:
                self._take_back_discards()
                self._note(events.Shuffled())
        steps, self._steps = self._steps, []
        return steps


def _less(counts: Census, gone: Sequence[int]) -> Census:
    return tuple(map(sub, counts, gone))


def _plain_seed(seed: Any) -> Any:
    if not isinstance(seed := native(seed), int | float | str | bytes | None):
        whole_number("The seed", seed)
    return seed


# The functions below reach a table's secrets, so they are kept off its public face.


def snapshot(table: Table) -> TableState:
    discarded = _less(full_census(table._rules), table._undealt_before)
    return TableState(
        table._rules,
        tuple(table._roster.seated),
        tuple(table._roster.away),
        tuple(table._shoe.stock),
        tuple(table._shoe.discards),
        Record.of(table._round, discarded, table._red_sevens_before) if table._round else None,
    )


def restore(state: TableState) -> Table:
    table = Table(state.rules, seats=())
    table._adopt(state)
    return table


def decode_table(rules: Rules, data: Json) -> Table:
    return restore(codec.decode_state(rules, data))


def take_seat(table: Table, occupant: Occupant) -> None:
    """Like `Table.join`, for a seat of any kind."""
    table._between_rounds().join(occupant)


def set_bankroll(table: Table, name: str, chips: Decimal) -> None:
    """Between rounds, for one who plays several seats from the same chips."""
    table._between_rounds().set_bankroll(name, chips)


def stack(table: Table, cards: Iterable[Card]) -> Sequence[Card]:
    """Like `Table.stack`, but for cards that may be several shuffles away. The result shrinks as they go."""
    table._shoe.stacked.extend(cards)
    return table._shoe.stacked
