"""A table that is saved after every action."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from upcard.background import Job
from upcard.coach.model import Hint, SideBetHint
from upcard.coach.session import Coaching, Mode
from upcard.codec import Json
from upcard.engine.codec import encode_table
from upcard.engine.record import Record
from upcard.engine.seat import Occupant, is_bot, occupants, people
from upcard.engine.table import Table, decode_table, snapshot
from upcard.engine.view import SeatView, Step, TableView
from upcard.errors import IllegalError, quoted
from upcard.history.queries import History
from upcard.lru import LruCache
from upcard.rules.hand import Move
from upcard.rules.names import clean_name
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.store.slot import Slot, preset_title, table_key, table_title
from upcard.table import seating
from upcard.table.betting import BetLimits, Wager, main_limits, side_limits
from upcard.table.bots import Bots, Pace
from upcard.table.lookup import titled
from upcard.table.offers import Offer, latest_to_bet, table_offers
from upcard.table.queries import played_origin
from upcard.table.words.questions import question
from upcard.table.words.seats import new_table_words


class TableSession:
    """Resumes the saved game for these rules. With a seed it is practice, and leaves saves alone.

    A new table seats the players of the one that it was made from.
    """

    has_fixed_seats = False

    def __init__(self, rules: Rules, database: Database | None, seed: int | None = None) -> None:
        is_preset = rules.title == preset_title(rules)
        self.rules = rules = titled(database, rules) if database else rules
        self.is_practice = seed is not None
        self.slot = self._new_slot(None if self.is_practice else database)
        self.coach = Coaching(rules)
        self.bots = self._new_bots()
        self.history = History(database, self.slot.key) if database and not self.is_practice else None
        self._waiting: list[Occupant] = []
        # Bets made for the coming round, to offer again if they are taken back or cleared.
        self._placed: dict[str, Wager] = {}
        saved = self._load()
        is_new = not (saved or self.is_practice or self.has_fixed_seats or is_preset)
        self._origin = played_origin(database, rules) if database and is_new else None
        self._table = saved or self._new_table(seed)
        self.bots.place_bets(self._table)

    @property
    def view(self) -> TableView:
        """A bot that has left is not among those away."""
        view = self._table.view
        return replace(view, away=tuple(people(view.away))) if view.away else view

    @property
    def question(self) -> str:
        return question(self.view)

    @property
    def news(self) -> str:
        """What to say on sitting down, if the table is a changed one that had not been played before."""
        return new_table_words(self._origin.rules, self.rules, self.view.seats) if self._origin else ""

    @property
    def bot_count(self) -> int:
        """How many are seated, or will be once the round is over."""
        return sum(map(is_bot, self._seats_to_be))

    @property
    def most_bots(self) -> int:
        return self.rules.seats - len(self._seats_to_be) + self.bot_count

    @property
    def betting(self) -> BetLimits:
        """For the seat being asked. It suggests their last bet, or a modest first one."""
        return main_limits(self.rules, self.view.seat, self._wanted)

    @property
    def side_limits(self) -> dict[str, BetLimits]:
        """The same for each side bet on offer, by name. Most tables have none."""
        return side_limits(self.rules, self.view.seat, self._wanted)

    def count_line(self, view: TableView) -> str | None:
        return self.coach.count_line(view)

    def offers(self) -> list[Offer]:
        return table_offers(self.view, hints=self.coach.settings.mode is not Mode.OFF)

    def seated(self, name: str = "") -> SeatView:
        """The person named, or else the one being asked."""
        if not name:
            return self.view.seat
        for seat in self.view.seats:
            if seat.name.casefold() == clean_name(name).casefold():
                if is_bot(seat):
                    raise IllegalError(
                        f"{seat.name} is a computer player. Change how many there are instead."
                    )
                return seat
        raise IllegalError(f"Nobody called {quoted(name)} is at the table.")

    def hint(self) -> Job[Hint]:
        """Refused, like a move, if the hand on show is out of date."""
        with self.slot.current(self.refresh):
            return self.coach.hint(self.view)

    def side_bet_hint(self) -> Job[SideBetHint]:
        """What a hint is before the deal."""
        with self.slot.current(self.refresh):
            return self.coach.side_bet_hint(self.view)

    def bet(
        self, amount: int, player: str | None = None, *, side: Mapping[str, int] | None = None
    ) -> list[Step]:
        """For the player named, or else the one being asked."""
        return self._act(lambda table: table.bet(amount, player, side=side))

    def take_back(self, name: str = "") -> list[Step]:
        """Undo a bet, or a choice to sit out, before the deal: the named player's, or else the latest."""
        latest = latest_to_bet(self.view)
        if latest is None:
            raise IllegalError("There is no bet to take back: that can be done only before the deal.")
        return self._act(lambda table: table.withdraw_bet(self.seated(name or latest.name).name))

    def play(self, move: Move | str) -> list[Step]:
        asked = self.view
        steps = self._act(lambda table: table.play(move))
        self.coach.saw(asked, Move.parse(move))
        return steps

    def sit_out(self) -> list[Step]:
        return self._act(Table.sit_out)

    def restake(self) -> list[Step]:
        return self._act(lambda table: table.restake(table.view.seat.name))

    def join(self, name: str = "") -> list[Step]:
        return self._act(lambda table: seating.join(table, name if name.strip() else self.free_name()))

    def leave(self, name: str = "") -> list[Step]:
        """The player named leaves, or else the one being asked."""
        if len(people(self.view.seats)) == 1:
            raise IllegalError("The last player cannot leave. Seat another first, or quit.")
        return self._act(lambda table: table.leave(self.seated(name).name))

    def rename(self, name: str, new_name: str) -> list[Step]:
        """Their chips, and their history at this table, go with them."""
        old_name = self.seated(name).name
        new_name = seating.person_name(new_name, known=[old_name.casefold()])
        steps = self._act(lambda table: table.rename(old_name, new_name), renamed=(old_name, new_name))
        if old_name in self._placed:
            self._placed[new_name] = self._placed.pop(old_name)
        return steps

    def free_name(self) -> str:
        taken = {seat.name.casefold() for seat in self.view.seats}
        return next(name for number in range(1, 9) if (name := f"Player {number}").casefold() not in taken)

    def seat(self, count: int | None, names: Sequence[str] = (), bots: int | None = None) -> None:
        """Seat exactly these people, making up `count` with those already here, once any round is over."""
        if count is None and not names and bots is None:
            return
        wanted = seating.wanted_seats(self.view, self._seats_to_be, count, names, bots)
        if wanted != self._seats_to_be:
            if self.view.in_round:
                self._waiting = wanted
            else:
                self._waiting = []
                self._act(lambda table: seating.reseat(table, wanted))

    def seat_bots(self, count: int) -> None:
        self.seat(None, bots=count)

    def set_bot_pace(self, pace: Pace) -> None:
        self._act(lambda table: setattr(self.bots, "pace", pace))

    def refresh(self) -> None:
        """Catch up with another copy of this game, and with bots that have learnt the chart."""
        if self.slot.is_stale():
            self._table = self._load() or self._new_table(None)
        self.bots.place_bets(self._table)

    @property
    def _seats_to_be(self) -> list[Occupant]:
        return self._waiting or occupants(self.view.seats)

    @property
    def _wanted(self) -> Wager:
        seat = self.view.seat
        return self._placed.get(seat.name) or Wager(seat.last_bet, seat.last_side_bets)

    def _new_slot(self, database: Database | None) -> Slot:
        return Slot(database, table_key(self.rules), table_title(self.rules), self.rules)

    def _new_bots(self) -> Bots:
        return Bots(self.rules)

    def _new_table(self, seed: int | None) -> Table:
        if not self._origin:
            return Table(self.rules, seed=seed)
        table = Table(self.rules, seats=())
        seating.reseat(table, seating.seats_carried(self._origin.players, self.rules))
        return table

    def _load(self) -> Table | None:
        return self.slot.load(self._decode)

    def _decode(self, saved: Json) -> Table:
        self.bots.restore(saved)
        return decode_table(self.rules, saved)

    def _act(
        self, action: Callable[[Table], list[Step] | None], renamed: tuple[str, str] | None = None
    ) -> list[Step]:
        with self.slot.current(self.refresh):
            self.bots.place_bets(self._table)
            steps = action(self._table) or []
            steps += self.bots.play(self._table)
            finished = snapshot(self._table).round if steps and not self.view.in_round else None
            if finished:
                self._round_ended(finished)
            if self._waiting and not self.view.in_round:
                seating.reseat(self._table, self._waiting)
            self.bots.place_bets(self._table)
            state = snapshot(self._table)
            self._save(encode_table(state) | self.bots.encode(self._table), finished, renamed)
        # Only now, so that seats asked for in mid-round outlast a move that the save refuses.
        if not self.view.in_round:
            self._waiting = []
        if steps:
            self._placed.clear()
        for player in state.players:
            if player.next_bet:
                self._placed[player.name] = Wager(player.next_bet, player.next_side_bets)
        return steps

    def _round_ended(self, record: Record) -> None:
        """For a table that has more to do before the round is saved."""

    def _save(self, state: Json, finished: Record | None, renamed: tuple[str, str] | None) -> None:
        # A round that only bots played is nobody's history.
        self.slot.save(state, finished if finished and people(finished.entries) else None, renamed)


class OpenTables:
    """One session for each game in the save, however its rules are spelt. The least used are closed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sessions = LruCache[str, TableSession]()

    def session(self, rules: Rules) -> TableSession:
        key = table_key(rules)
        return self._sessions.find(key) or self._sessions.keep(key, TableSession(rules, self._database))
