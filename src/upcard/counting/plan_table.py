"""A plan's table: one counter, the plan's company, and a grader."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Any, NoReturn

from upcard import background
from upcard.background import Job
from upcard.coach.session import Mode
from upcard.codec import Json
from upcard.counting import words
from upcard.counting.grader import Grader
from upcard.counting.queries import encode_notes, grade_latest
from upcard.engine.record import Record
from upcard.engine.seat import Occupant, SeatKind, is_bot, occupants, people
from upcard.engine.table import Table, set_bankroll, snapshot
from upcard.engine.view import Step, TableView
from upcard.errors import IllegalError, quoted
from upcard.formats.plan_export import plan_toml
from upcard.lru import LruCache
from upcard.plans.queries import numbered_plan, plan_chart, plan_key, plan_rules
from upcard.plans.words import bets_words
from upcard.rules.chips import chips_text
from upcard.rules.hand import Move
from upcard.rules.legality import bet_refusal
from upcard.rules.names import is_blank
from upcard.rules.side_bets import side_bets_from
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.store.slot import Slot
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import MOST_HANDS
from upcard.strategy.strategy import Strategy
from upcard.table import seating
from upcard.table.betting import Wager
from upcard.table.bots import Bots
from upcard.table.offers import Action, Offer
from upcard.table.session import TableSession
from upcard.text.grammar import plural

# Each hand after the first has a seat of its own, for as long as it is played.
FURTHER_HANDS = tuple(f"[Hand {number}]" for number in range(2, MOST_HANDS + 1))
_OFFERED = (Action.BET, Action.SIDE_BET, Action.RESTAKE, Action.PLAY)


class PlanSession(TableSession):
    """Each person has a game of their own for each plan. They sit last, as the plan was scored.

    One `bet` is made on each of their `hands`, all from the same chips.
    """

    has_fixed_seats = True

    def __init__(self, plan: Plan, database: Database | None, person: str, seed: int | None = None) -> None:
        # A learner whose name is blank has been one since before such names were refused.
        known = [name.casefold() for name in Learners(database).names() if is_blank(name)] if database else []
        self.plan, self.person, self.hands = plan, seating.person_name(person, known), 1
        if self.person.casefold() in map(str.casefold, FURTHER_HANDS):
            raise IllegalError(
                f"{quoted(self.person)} is what a further hand is called. Choose another name."
            )
        self.most_hands = max(step.hands for step in plan.steps if step.bet)
        self._strategy = Strategy(plan_chart(plan).result().chart, plan.counting, plan.indices)
        self.grader = Grader(plan, self._strategy, self.person, seed)
        self._plan_text = plan_toml(plan)
        super().__init__(plan_rules(plan), database, seed)

    @property
    def view(self) -> TableView:
        return _pooled(self._table.view)

    @property
    def question(self) -> str:
        return self.grader.question or super().question

    @property
    def most_bots(self) -> int:
        return self.bot_count

    @property
    def next_hands(self) -> int:
        """One more, or after the most, one again."""
        return self.hands % self.most_hands + 1

    def count_line(self, view: TableView) -> None:
        """The count is the player's to keep."""

    def offers(self) -> list[Offer]:
        if self.grader.question:
            return [Offer(Action.ANSWER, "Answer", "enter", is_main=True)]
        view, offers = self.view, [offer for offer in super().offers() if offer.action in _OFFERED]
        if not view.in_round and not view.seat.is_broke:
            offers = [
                offer._replace(label="Deal") if offer.action is Action.BET else offer for offer in offers
            ]
            if self.most_hands > 1:
                offers.append(Offer(Action.HANDS, plural(self.next_hands, "hand"), "x"))
            offers.append(Offer(Action.SIT_OUT, "Sit out", "o"))
        return offers + (
            [Offer(Action.HINT, "Hint", "c")] if self.coach.settings.mode is not Mode.OFF else []
        )

    def sit_down(self) -> str:
        """What the counter needs to know on coming to the table, the count included."""
        self.refresh()
        told: list[float] = []
        self._act(lambda table: told.append(self.grader.tell_count(table.view)))
        return f"{words.briefing(self.plan)} {words.count_now_words(told[0], self.view)}"

    def plan_hint(self) -> str:
        """The plan's rule for this moment, and never the count."""
        self.coach.require_on()
        return words.hint_words(self._strategy, self.view) if self.view.moves else bets_words(self.plan)

    def answer(self, text: str) -> list[Step]:
        return self._act(lambda table: self.grader.answer(text))

    def set_hands(self, hands: int) -> list[Step]:
        """For the bets from now on."""
        if not 1 <= hands <= self.most_hands:
            allowed = f"1 to {self.most_hands} hands" if self.most_hands > 1 else "one hand"
            raise IllegalError(f"This plan plays {allowed}, not {hands}.")
        self._require_bets_open()
        return self._act(lambda table: setattr(self, "hands", hands))

    def bet(
        self, amount: int, player: str | None = None, *, side: Mapping[str, int] | None = None
    ) -> list[Step]:
        """Any side bets go with the first hand."""
        return self._act(partial(self._deal, amount=amount, side=side or {}))

    def sit_out(self) -> list[Step]:
        return self._act(self._watch)

    def play(self, move: Move | str) -> list[Step]:
        self.grader.require_answered()
        return self._act(lambda table: table.play(move))

    def restake(self) -> list[Step]:
        self.grader.require_answered()
        return super().restake()

    def _refuse_seating(self, *_: object, **__: object) -> NoReturn:
        raise IllegalError(words.FIXED_COMPANY)

    join = leave = rename = seat = _refuse_seating

    @property
    def _wanted(self) -> Wager:
        wanted = super()._wanted
        return wanted._replace(bet=wanted.bet or next(step.bet for step in self.plan.steps if step.bet))

    def _require_bets_open(self) -> None:
        self.grader.require_answered()
        if self.view.in_round:
            raise IllegalError("Finish this round first.")

    def _deal(self, table: Table, amount: int, side: Mapping[str, int]) -> list[Step]:
        self._require_bets_open()
        chips, side_bets = self.view.seat.bankroll, side_bets_from(side)
        if refusal := bet_refusal(self.rules, amount, chips, side_bets):
            raise IllegalError(refusal)
        share = (chips - sum(side.bet for side in side_bets)) // self.hands
        if amount > share:
            raise IllegalError(
                f"You cannot bet {self.hands} hands of {amount:,}; you have {chips_text(chips)}."
            )
        further = FURTHER_HANDS[: self.hands - 1]
        self._begin_round(table, self.plan.seats - 1, further)
        set_bankroll(table, self.person, chips - share * len(further))
        for name in further:
            set_bankroll(table, name, share)
            table.bet(amount, name)
        return table.bet(amount, self.person, side=side)

    def _watch(self, table: Table) -> list[Step]:
        self._require_bets_open()
        # No card is dealt unless somebody bets, so one who plays alone has a stand-in to watch.
        self._begin_round(table, max(1, self.plan.seats - 1), ())
        return table.sit_out(self.person)

    def _begin_round(self, table: Table, bots: int, further: Sequence[str]) -> None:
        wanted = [*self._company(bots), *(Occupant(name, SeatKind.HAND, self.person) for name in further)]
        if wanted != occupants(table.view.seats):
            seating.reseat(table, wanted)
            self.bots.place_bets(table)
        self.grader.saw_deal()

    def _company(self, bots: int) -> list[Occupant]:
        return [*seating.computer_players(bots), Occupant(self.person)]

    def _new_slot(self, database: Database | None) -> Slot:
        return Slot(database, plan_key(self.plan, self.person), self.rules.title, self.rules)

    def _new_bots(self) -> Bots:
        bots = Bots(self.plan.rules)
        background.wait_until(bots.learn)
        return bots

    def _new_table(self, seed: int | None) -> Table:
        table = Table(self.rules, seats=(), seed=seed)
        seating.reseat(table, self._company(self.plan.seats - 1))
        return table

    def _decode(self, saved: Json) -> Table:
        table = super()._decode(saved)
        # As it was first spelt.
        self.person, self.hands = people(table.view.seats)[0].name, int(saved["hands"])
        self.grader.restore(saved["grader"], snapshot(table).round)
        return table

    def _act(
        self, action: Callable[[Table], list[Step] | None], renamed: tuple[str, str] | None = None
    ) -> list[Step]:
        return [Step(event, _pooled(view)) for event, view in super()._act(action, renamed)]

    def _round_ended(self, record: Record) -> None:
        hands = people(self._table.view.seats)
        for seat in hands[1:]:
            set_bankroll(self._table, seat.name, Decimal(0))
        set_bankroll(self._table, self.person, sum((seat.bankroll for seat in hands), Decimal(0)))
        self.grader.saw_round(record)

    def _save(self, state: Json, finished: Record | None, renamed: tuple[str, str] | None) -> None:
        def grade(connection: sqlite3.Connection) -> None:
            if graded := self.grader.latest:
                grade_latest(connection, self.slot.key, self._plan_text, self.person, encode_notes(graded))

        self.slot.save(state | {"hands": self.hands, "grader": self.grader.encode()}, finished, also=grade)


def _pooled(view: TableView) -> TableView:
    """With all the counter's chips shown at each of their hands."""
    chips = sum((seat.bankroll for seat in people(view.seats)), Decimal(0))
    seats = (
        seat if is_bot(seat) else replace(seat, bankroll=chips, is_broke=chips < view.rules.min_bet)
        for seat in view.seats
    )
    return replace(view, seats=tuple(seats), away=())


class OpenPlans:
    """One session for each person's game at each saved plan. The least used are closed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sessions = LruCache[tuple[int, str], PlanSession]()

    def ready(self, number: int) -> Job[Any]:
        """Once this is done, `session` does not wait."""
        return plan_chart(numbered_plan(self._database, number))

    def session(self, number: int, person: str) -> PlanSession:
        key, database = (number, person.casefold()), self._database
        if session := self._sessions.find(key):
            return session
        return self._sessions.keep(key, PlanSession(numbered_plan(database, number), database, person))
