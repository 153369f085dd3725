"""A table that is saved after every action."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial

from upcard.app.betting import Betting, Wager, main_betting, side_betting
from upcard.app.coaching import Coaching, Mode
from upcard.app.offers import Offer, latest_to_bet, table_offers
from upcard.app.tables import titled
from upcard.coach.verdict import Hint, SideBetHint
from upcard.engine.codec import encode_table
from upcard.engine.roster import player_names
from upcard.engine.table import Table, decode_table, snapshot
from upcard.engine.view import SeatView, Step, TableView
from upcard.errors import IllegalError, quoted
from upcard.rules.hand import Move
from upcard.rules.names import clean_name
from upcard.rules.rules import Rules
from upcard.store.database import Database
from upcard.store.slot import Slot, table_key, table_title

TABLES_KEPT_OPEN = 32


class TableSession:
    """Resumes the saved game for these rules. With a seed it is practice, and leaves saves alone."""

    def __init__(self, rules: Rules, database: Database | None, seed: int | None = None) -> None:
        self.rules = rules = titled(database, rules) if database else rules
        self.is_practice = seed is not None
        self.slot = Slot(None if self.is_practice else database, table_key(rules), table_title(rules), rules)
        self.coach = Coaching(rules)
        self._waiting: list[str] = []
        # Bets made for the coming round, to offer again if they are taken back or cleared.
        self._placed: dict[str, Wager] = {}
        self._table = self._load() or Table(rules, seed=seed)

    @property
    def view(self) -> TableView:
        return self._table.view

    @property
    def betting(self) -> Betting:
        """For the seat being asked. It suggests their last bet, or a modest first one."""
        return main_betting(self.rules, self.view.seat, self._wanted)

    @property
    def side_betting(self) -> dict[str, Betting]:
        """The same for each side bet on offer, by name. Most tables have none."""
        return side_betting(self.rules, self.view.seat, self._wanted)

    def offers(self) -> list[Offer]:
        return table_offers(self.view, hints=self.coach.settings.mode is not Mode.OFF)

    def seated(self, name: str = "") -> SeatView:
        """The player named, or else the one being asked."""
        if not name:
            return self.view.seat
        for seat in self.view.seats:
            if seat.name.casefold() == clean_name(name).casefold():
                return seat
        raise IllegalError(f"Nobody called {quoted(name)} is at the table.")

    def hint(self) -> Future[Hint]:
        """Refused, like a move, if the hand on show is out of date."""
        with self.slot.current(self.refresh):
            return self.coach.hint(self.view)

    def side_bet_hint(self) -> Future[SideBetHint]:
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
        return self._act(lambda table: table.withdraw_bet(name or latest.name))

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
        return self._act(lambda table: table.join(name if name.strip() else self.free_name()))

    def leave(self, name: str = "") -> list[Step]:
        """The player named leaves, or else the one being asked."""
        if len(self.view.seats) == 1:
            raise IllegalError("The last player cannot leave. Seat another first, or quit.")
        return self._act(lambda table: table.leave(name or table.view.seat.name))

    def rename(self, name: str, new_name: str) -> list[Step]:
        """Their chips, and their history at this table, go with them."""
        old_name, new_name = self.seated(name).name, clean_name(new_name)
        steps = self._act(lambda table: table.rename(old_name, new_name), renamed=(old_name, new_name))
        if old_name in self._placed:
            self._placed[new_name] = self._placed.pop(old_name)
        return steps

    def free_name(self) -> str:
        taken = {seat.name.casefold() for seat in self.view.seats}
        return next(name for number in range(1, 9) if (name := f"Player {number}").casefold() not in taken)

    def seat(self, count: int | None, names: Sequence[str] = ()) -> None:
        """Seat exactly these players, making up `count` with those already here, once any round is over."""
        seated = [seat.name for seat in self.view.seats]
        wanted = [clean_name(name) for name in names]
        if count is not None and count < len(wanted):
            raise IllegalError(f"{len(wanted)} players cannot share {count} seats. Ask for more seats.")
        size = count if count is not None else len(wanted or seated)
        for name in [*seated, *player_names(self.rules, size)]:
            if len(wanted) < size and name.casefold() not in map(str.casefold, wanted):
                wanted.append(name)
        if wanted != seated:
            Table(self.rules, wanted)  # Refuses a name given twice before anyone has moved.
            self._waiting = wanted
            if not self.view.in_round:
                self._act(lambda table: None)

    def refresh(self) -> None:
        """Catch up with another copy of this game."""
        if self.slot.is_stale():
            self._table = self._load() or Table(self.rules)

    @property
    def _wanted(self) -> Wager:
        seat = self.view.seat
        return self._placed.get(seat.name) or Wager(seat.last_bet, seat.last_side_bets)

    def _load(self) -> Table | None:
        return self.slot.load(partial(decode_table, self.rules))

    def _act(
        self, action: Callable[[Table], list[Step] | None], renamed: tuple[str, str] | None = None
    ) -> list[Step]:
        with self.slot.current(self.refresh):
            steps = action(self._table) or []
            if self._waiting and not self.view.in_round:
                _reseat(self._table, self._waiting)
                self._waiting = []
            state = snapshot(self._table)
            finished = state.round if steps and not self.view.in_round else None
            self.slot.save(encode_table(state), finished, renamed)
        if steps:
            self._placed.clear()
        for player in state.players:
            if player.next_bet:
                self._placed[player.name] = Wager(player.next_bet, player.next_side_bets)
        return steps


class OpenTables:
    """One session for each game in the save, however its rules are spelt. The least used are closed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sessions: dict[str, TableSession] = {}

    def session(self, rules: Rules) -> TableSession:
        key = table_key(rules)
        session = self._sessions.pop(key, None) or TableSession(rules, self._database)
        self._sessions[key] = session
        if len(self._sessions) > TABLES_KEPT_OPEN:
            del self._sessions[next(iter(self._sessions))]
        return session


def _reseat(table: Table, names: list[str]) -> None:
    for seat in table.view.seats:
        table.leave(seat.name)
    for name in names:
        table.join(name)
