"""A challenge being played. It is a table of one seat, whose cards and bet are set."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from upcard import background
from upcard.background import Job
from upcard.challenge import words
from upcard.challenge.marking import Result, mark
from upcard.challenge.model import ROUNDS, flat_bet, set_round, stake, streak
from upcard.challenge.queries import challenge_key, days_played
from upcard.coach import jobs
from upcard.coach.model import Standard
from upcard.coach.session import CoachSettings, Mode
from upcard.codec import Json
from upcard.engine import Record, SeatView, Step, Table, TableView
from upcard.engine.codec import decode_record, encode_record, encode_table
from upcard.engine.seat import Occupant
from upcard.engine.table import set_bankroll, snapshot, stack
from upcard.errors import IllegalError
from upcard.review.session import Moment, moments
from upcard.rules import Move, Rules, chips_text
from upcard.solver import cached
from upcard.store.database import Database
from upcard.table.betting import Betting, Wager, require_bets_open
from upcard.table.offers import SEE_RESULT, Action, Offer
from upcard.table.seating import Seating
from upcard.table.session import TableSession


class _OneSeat(Seating):
    def new_table(self, seed: int | None, database: Database | None = None) -> Table:
        table = super().new_table(seed)
        set_bankroll(table, self.fixed[0].name, stake(self._rules))
        return table


class _FlatBetting(Betting):
    def __init__(self, bet: int) -> None:
        super().__init__()
        self._bet = bet

    def suggestion(self, seat: SeatView) -> Wager:
        return Wager(self._bet)

    def offers(self, view: TableView, *, hints: bool) -> list[Offer]:
        return [Offer(Action.DEAL, "Deal", "enter", is_main=True)]


class ChallengeSession(TableSession):
    """Resumes a player's first try. With no database it is a later try, which is not kept.

    `table` has the rules as they were chosen. Those that are dealt leave out any side bets.
    """

    def __init__(self, table: Rules, database: Database | None, code: str, player: str) -> None:
        self.table, self.code, self.player = table, code, player
        self.records: list[Record] = []
        self._begun: str | None = None
        self._marking: Job[Result] | None = None
        rules = replace(table, side_bets="none", side_odds="usual")
        super().__init__(
            rules,
            database,
            key=challenge_key(table, code, player),
            seating=_OneSeat(rules, [Occupant(player)], words.ALONE),
            betting=_FlatBetting(flat_bet(rules)),
        )
        self.is_practice, self.history = database is None, None
        self.coach.settings = CoachSettings(Mode.OFF)

    @property
    def is_over(self) -> bool:
        return len(self.records) == ROUNDS

    @property
    def question(self) -> str:
        if self.view.in_round:
            return super().question
        if self.is_over:
            return words.OVER
        return f"Deal round {len(self.records) + 1}?" if self.records else words.opening(self.rules)

    @property
    def streak(self) -> int:
        return streak(days_played(self.database, self.player), date.today()) if self.database else 0

    def progress(self, view: TableView) -> str:
        """The number is that of the round whose cards are on show."""
        number = max(1, len(self.records) + self.view.in_round)
        net = view.seats[0].bankroll - stake(self.rules)
        so_far = f" ({chips_text(net, signed=True)})" if net else ""
        return f"Challenge {self.code}: round {number} of {ROUNDS}{so_far}"

    def offers(self) -> list[Offer]:
        return [SEE_RESULT] if self.is_over else super().offers()

    def hint(self) -> Job[Any]:
        raise IllegalError(words.NO_HINTS)

    def another_try(self) -> "ChallengeSession":
        return ChallengeSession(self.table, None, self.code, self.player)

    def bet(
        self, amount: int, player: str | None = None, *, side: Mapping[str, int] | None = None
    ) -> list[Step]:
        def deal(table: Table) -> list[Step]:
            require_bets_open(table.view)
            if amount != flat_bet(self.rules) or side:
                raise IllegalError(f"Every bet in this challenge is {flat_bet(self.rules):,}.")
            self._begun = self._begun or date.today().isoformat()
            table.shuffle()
            stack(table, set_round(self.rules, self.code, len(self.records) + 1).cards)
            return table.bet(amount)

        steps = self._take_turn(deal)
        if len(self.records) == ROUNDS // 2:  # So that the result does not wait for it.
            cached.best_chart.job(self.rules)
        return steps

    def play(self, move: Move | str) -> list[Step]:
        chosen = Move.parse(move)

        def play_on_set_cards(table: Table) -> list[Step]:
            # A table deals all its cards from one end, so it is handed those that this move brings.
            if table.view.in_round and (so_far := snapshot(table).round):
                after = set_round(self.rules, self.code, len(self.records) + 1, [*so_far.moves, chosen])
                stack(table, after.cards[len(so_far.cards) :])
            return table.play(chosen)

        return self._take_turn(play_on_set_cards)

    def result(self) -> Job[Result]:
        if not self.is_over:
            raise IllegalError(f"The result comes after all {ROUNDS} rounds.")
        if self._marking is None or (self._marking.done() and self._marking.exception()):
            self._marking = background.run(mark, self.code, self.records)
        return self._marking

    def replay(self, number: int) -> Job[list[Moment]]:
        """A round of a finished challenge, with the coach's word on each move."""
        if not (self.is_over and 1 <= number <= ROUNDS):
            raise IllegalError(f"Rounds 1 to {ROUNDS} can be replayed once the challenge is over.")
        record, story = self.records[number - 1], Job[list[Moment]]()
        hints = jobs.round_hints(record, Standard.CHART)
        hints.add_done_callback(lambda job: story.settle(lambda: moments(record, job.result())))
        return story

    def refresh(self) -> None:
        if self.slot.is_stale():  # A first deal that the save refused leaves nothing to load.
            self.records, self._marking = [], None
        super().refresh()

    def _require_turn(self) -> None:
        if self.is_over:
            raise IllegalError(words.OVER)

    def _saw_round(self, table: Table, record: Record) -> None:
        self.records.append(record)

    def _save(self, finished: Record | None, renamed: tuple[str, str] | None) -> None:
        own = {"code": self.code, "begun": self._begun, "records": list(map(encode_record, self.records))}
        self.slot.save(encode_table(snapshot(self._table)) | own)

    def _restore(self, saved: Json) -> None:
        self._begun = saved["begun"]
        self.records = [decode_record(self.rules, each) for each in saved["records"]]
