"""The table controller, which every front end drives: it acts, lets the bots play, and saves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from upcard.background import Job
from upcard.coach.session import Coaching, Mode
from upcard.codec import Json
from upcard.engine import Record, Step, Table, TableView, is_bot, people
from upcard.engine.codec import encode_table
from upcard.engine.table import decode_table, snapshot
from upcard.errors import IllegalError
from upcard.history.queries import History
from upcard.rules import Move, Rules
from upcard.store.database import Database
from upcard.store.slot import Slot, preset_title, table_key, table_title
from upcard.table.betting import BetLimits, Betting, main_limits, side_limits
from upcard.table.bots import Bots, Pace
from upcard.table.grading import COUNT_WANTED, Grader
from upcard.table.lookup import titled
from upcard.table.offers import Action, Offer, latest_to_bet, turn_offers
from upcard.table.seating import Seating, join, person_name, reseat, seat_named, wanted_seats
from upcard.table.words.questions import question
from upcard.table.words.seats import new_table_words

TableAction = Callable[[Table], list[Step] | None]


class TableSession:
    """Resumes the saved game for these rules. With a seed it is practice, and leaves saves alone.

    Another kind of table, such as a plan's, brings its own `key` in the save and its own parts.
    """

    def __init__(
        self,
        rules: Rules,
        database: Database | None,
        seed: int | None = None,
        *,
        key: str | None = None,
        bots: Bots | None = None,
        seating: Seating | None = None,
        betting: Betting | None = None,
        grader: Grader | None = None,
    ) -> None:
        is_preset = rules.title == preset_title(rules)
        self.rules = rules = titled(database, rules) if database else rules
        self.is_practice = seed is not None
        database = None if self.is_practice else database
        self.slot = Slot(database, key or table_key(rules), rules.title if key else table_title(rules), rules)
        self.database = database
        self.history = History(database, self.slot.key) if database else None
        self.coach, self.bots = Coaching(rules), bots or Bots(rules)
        self.seating, self.betting, self.grader = seating or Seating(rules), betting or Betting(), grader
        self._table = self._load() or self.seating.new_table(seed, None if is_preset else database)
        self.bots.place_bets(self._table)

    @property
    def view(self) -> TableView:
        return self.betting.shown(self._table.view)

    @property
    def question(self) -> str:
        return (self.grader and self.grader.question) or question(self.view)

    @property
    def news(self) -> str:
        """What to say on sitting down, if the table is a changed one that had not been played before."""
        origin = self.seating.origin
        return new_table_words(origin.rules, self.rules, self.view.seats) if origin else ""

    @property
    def bot_count(self) -> int:
        return sum(map(is_bot, self.seating.next_seats(self.view)))

    @property
    def most_bots(self) -> int:
        free_seats = 0 if self.seating.fixed else self.rules.seats - len(self.seating.next_seats(self.view))
        return self.bot_count + free_seats

    @property
    def bet_limits(self) -> BetLimits:
        """For the seat being asked. It suggests their last bet, or a modest first one."""
        seat = self.view.seat
        return main_limits(self.rules, seat, self.betting.suggestion(seat))._replace(unit=self.betting.unit)

    @property
    def side_limits(self) -> dict[str, BetLimits]:
        """The same for each side bet on offer, by name. Most tables have none."""
        seat = self.view.seat
        return side_limits(self.rules, seat, self.betting.suggestion(seat))

    def progress(self, view: TableView) -> str:
        """How far a game of set rounds has come. Other games have nothing to say."""
        return ""

    def count_line(self, view: TableView) -> str | None:
        return None if self.grader else self.coach.count_line(view)

    def offers(self) -> list[Offer]:
        view, hints = self.view, self.coach.settings.mode is not Mode.OFF
        if self.grader and self.grader.question:
            return [Offer(Action.ANSWER, "Answer", "enter", is_main=True)]
        if view.in_round:
            return turn_offers(view, hints=hints)
        return self.betting.offers(view, hints=hints) + self.seating.offers(view)

    def hint(self) -> Job[Any]:
        """A `Hint`, or before the deal a `SideBetHint`. A grader gives its own, as text.

        It is refused, like a move, if the hand on show is out of date.
        """
        with self.slot.current(self.refresh):
            self.coach.require_on()
            view = self.view
            if self.grader:
                return Job.answered(self.grader.hint(view))
            return self.coach.hint(view) if view.in_round else self.coach.side_bet_hint(view)

    def bet(
        self, amount: int, player: str | None = None, *, side: Mapping[str, int] | None = None
    ) -> list[Step]:
        """For the player named, or else the one being asked."""
        return self._take_turn(lambda table: self.betting.bet(table, amount, player, side or {}))

    def deal(self) -> list[Step]:
        """With the bet that is suggested."""
        return self.bet(self.bet_limits.suggested)

    def set_hands(self, hands: int) -> list[Step]:
        """For the bets from now on."""
        return self._take_turn(lambda table: self.betting.set_hands(table.view, hands))

    def take_back(self, name: str = "") -> list[Step]:
        """Undo a bet, or a choice to sit out, before the deal: the named player's, or else the latest."""
        latest = latest_to_bet(self.view)
        if latest is None:
            raise IllegalError("There is no bet to take back: that can be done only before the deal.")
        return self._act(lambda table: table.withdraw_bet(seat_named(table.view, name or latest.name).name))

    def sit_out(self) -> list[Step]:
        return self._take_turn(self.betting.sit_out)

    def restake(self) -> list[Step]:
        return self._take_turn(lambda table: table.restake(table.view.seat.name))

    def play(self, move: Move | str) -> list[Step]:
        asked = self.view
        steps = self._take_turn(lambda table: table.play(move))
        if not self.grader:
            self.coach.saw(asked, Move.parse(move))
        return steps

    def sit_down(self) -> str:
        """The grader's greeting. It may tell the player something that they are then held to."""
        if not (grader := self.grader):
            return ""
        self.refresh()
        said: list[str] = []
        self._act(lambda table: said.append(grader.greet(table.view)))
        return said[0]

    def answer(self, text: str) -> list[Step]:
        """To the grader's question."""
        if not (grader := self.grader):
            raise IllegalError("Nothing has been asked.")
        return self._act(lambda table: grader.answer(text))

    def join(self, name: str = "") -> list[Step]:
        self.seating.require_open()
        return self._act(partial(join, name=name))

    def leave(self, name: str = "") -> list[Step]:
        """The player named leaves, or else the one being asked."""
        self.seating.require_open()
        if len(people(self.view.seats)) == 1:
            raise IllegalError("The last player cannot leave. Seat another first, or quit.")
        return self._act(lambda table: table.leave(seat_named(table.view, name).name))

    def rename(self, name: str, new_name: str) -> list[Step]:
        """Their chips, and their history at this table, go with them."""
        self.seating.require_open()
        old_name = seat_named(self.view, name).name
        new_name = person_name(new_name, known=[old_name.casefold()])
        steps = self._act(lambda table: table.rename(old_name, new_name), renamed=(old_name, new_name))
        self.betting.rename(old_name, new_name)
        return steps

    def seat(self, count: int | None, names: Sequence[str] = (), bots: int | None = None) -> None:
        """Seat exactly these people, making up `count` with those already here, once any round is over."""
        if count is None and not names and bots is None:
            return
        self.seating.require_open()
        seated = self.seating.next_seats(self.view)
        if (wanted := wanted_seats(self.view, seated, count, names, bots)) != seated:
            self.seating.waiting = wanted if self.view.in_round else []
            if not self.view.in_round:
                self._act(partial(reseat, wanted=wanted))

    def seat_bots(self, count: int) -> None:
        self.seat(None, bots=count)

    def set_bot_pace(self, pace: Pace) -> None:
        self._act(lambda table: setattr(self.bots, "pace", pace))

    def refresh(self) -> None:
        """Catch up with another copy of this game, and with bots that have learnt the chart."""
        if self.slot.is_stale():
            self._table = self._load() or self.seating.new_table(None)
        self.bots.place_bets(self._table)

    def _take_turn(self, action: TableAction) -> list[Step]:
        def if_allowed(table: Table) -> list[Step] | None:
            self._require_turn()
            return action(table)

        return self._act(if_allowed)

    def _require_turn(self) -> None:
        if self.grader and self.grader.question:
            raise IllegalError(f"First give {COUNT_WANTED}.")

    def _act(self, action: TableAction, renamed: tuple[str, str] | None = None) -> list[Step]:
        with self.slot.current(self.refresh):
            table, grader = self._table, self.grader
            self.bots.place_bets(table)
            was_in_round = table.view.in_round
            steps = (action(table) or []) + self.bots.play(table)
            if grader and steps and not was_in_round:
                grader.saw_deal()
            finished = snapshot(table).round if steps and not table.view.in_round else None
            if finished:
                self.betting.settle(table)
                if grader:
                    grader.saw_round(finished)
                self._saw_round(table, finished)
            if self.seating.waiting and not table.view.in_round:
                reseat(table, self.seating.waiting)
            self.bots.place_bets(table)
            self._save(finished, renamed)
        # Only now, so that seats asked for in mid-round outlast a move that the save refuses.
        if not table.view.in_round:
            self.seating.waiting = []
        self.betting.remember(table.view.seats, has_dealt=bool(steps))
        return [Step(event, self.betting.shown(view)) for event, view in steps]

    def _saw_round(self, table: Table, record: Record) -> None:
        """For a game of set rounds to count, before it is saved."""

    def _restore(self, saved: Json) -> None:
        """For such a game to take back what it saved beside the table."""

    def _save(self, finished: Record | None, renamed: tuple[str, str] | None) -> None:
        state, also = encode_table(snapshot(self._table)) | self.bots.encode(self._table), None
        state |= self.betting.encode()
        if self.grader:
            state["grader"] = self.grader.encode()
            also = partial(self.grader.write, game=self.slot.key)
        elif finished and not people(finished.entries):
            finished = None  # A round that only bots played is nobody's history.
        self.slot.save(state, finished, renamed, also=also)

    def _load(self) -> Table | None:
        def decode(saved: Json) -> Table:
            table = decode_table(self.rules, saved)
            self.bots.restore(saved)
            self.betting.restore(saved)
            self._restore(saved)
            if self.grader:
                self.grader.restore(saved["grader"], table)
            return table

        return self.slot.load(decode)
