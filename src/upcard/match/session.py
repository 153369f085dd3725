"""A match at one keyboard: so many rounds from equal stakes, apart from the table's own game."""

from collections.abc import Sequence

from upcard.codec import Json, from_json, to_json
from upcard.engine import Record, Step, Table, TableView, people
from upcard.engine.codec import encode_table
from upcard.engine.seat import Occupant
from upcard.engine.table import snapshot
from upcard.errors import IllegalError
from upcard.rules import Move, Rules
from upcard.store.database import Database
from upcard.store.slot import MATCH_KEY, table_key
from upcard.table.judge import Judge
from upcard.table.match import MAX_ROUNDS, Match, Standing
from upcard.table.offers import SEE_RESULT, Offer
from upcard.table.seating import Seating, wanted_seats
from upcard.table.session import TableSession
from upcard.table.words.match import FIXED_PLAYERS, MATCH_OVER

USUAL_ROUNDS = 10
FEWEST_PLAYERS = 2


def match_players(
    table: TableSession, count: int | None = None, names: Sequence[str] = (), bots: int | None = None
) -> list[Occupant]:
    """As `TableSession.seat` would seat them. Unless told how many, it makes them up to two."""
    seated = table.seating.next_seats(table.view)
    if table.rules.seats < FEWEST_PLAYERS:
        raise IllegalError("A match takes two players or more, and this table has one seat. Choose another.")
    if count is None:
        count = max(FEWEST_PLAYERS, len(names or people(seated)))
    if count < FEWEST_PLAYERS:
        raise IllegalError("A match takes two players or more. To play set rounds alone, take the challenge.")
    return wanted_seats(table.view, seated, count, names, bots)


class MatchSession(TableSession):
    """Each table keeps its latest match. Until there has been one, `match.has_started` is false."""

    def __init__(self, rules: Rules, database: Database | None, seed: int | None = None) -> None:
        self._seed = seed
        self._begin(rules, Match(has_started=False), [Occupant("Player 1")])
        super().__init__(rules, database, seed, key=MATCH_KEY + table_key(rules), seating=self.seating)
        self.history = None

    @property
    def players(self) -> list[Occupant]:
        """Those who began the match."""
        return list(self.seating.fixed)

    @property
    def is_under_way(self) -> bool:
        return self.match.has_started and not self.match.is_over

    @property
    def question(self) -> str:
        return MATCH_OVER if self.match.is_over else super().question

    def progress(self, view: TableView) -> str:
        """While a round's last cards are still being shown, it is still that round."""
        is_ending = view.in_round and not self.view.in_round
        number = self.match.played + (0 if is_ending or self.match.is_over else 1)
        return f"Match: round {number:,} of {self.match.rounds:,}"

    def offers(self) -> list[Offer]:
        return [SEE_RESULT] if self.match.is_over else super().offers()

    def start(self, players: Sequence[Occupant], rounds: int) -> None:
        """In place of the last match, finished or not."""
        if not 1 <= rounds <= MAX_ROUNDS:
            raise IllegalError(f"A match is 1 to {MAX_ROUNDS:,} rounds, not {rounds:,}.")
        with self.slot.current(self.refresh):
            self._begin(self.rules, Match(rounds), players)
            self._table = self.seating.new_table(self._seed)
            self.bots.place_bets(self._table)
            self._save(None, None)

    def play(self, move: Move | str) -> list[Step]:
        asked = self.view

        def play_and_mark(table: Table) -> list[Step]:
            steps = table.play(move)
            self._judge.saw(asked, Move.parse(move), table)
            return steps

        steps = self._take_turn(play_and_mark)
        self.coach.saw(asked, Move.parse(move))
        self.is_marked()
        return steps

    def is_marked(self) -> bool:
        """Whether every move has been marked. Asking moves that work along."""
        self._judge.catch_up()
        while self._judge.catch_up():
            pass
        return not self._judge.is_thinking

    def standings(self) -> list[Standing]:
        return self.match.standings(self.view)

    def _begin(self, rules: Rules, match: Match, players: Sequence[Occupant]) -> None:
        self.match, self._judge = match, Judge(rules, match)
        self.seating = Seating(rules, players, FIXED_PLAYERS)

    def _require_turn(self) -> None:
        if not self.is_under_way:
            raise IllegalError(MATCH_OVER if self.match.is_over else "No match has been started here.")

    def _saw_round(self, table: Table, record: Record) -> None:
        self.match.count_round(table.view)
        self.match.end_if_due(table.view)
        for seat in people(table.view.seats):
            if seat.is_broke and not self.match.is_over:
                table.leave(seat.name)

    def _save(self, finished: Record | None, renamed: tuple[str, str] | None) -> None:
        state = encode_table(snapshot(self._table)) | self.bots.encode(self._table)
        players = to_json(self.players)
        self.slot.save(
            state | {"match": to_json(self.match), "entrants": players, "unmarked": self._judge.encode()}
        )

    def _restore(self, saved: Json) -> None:
        self._begin(
            self.rules, from_json(Match, saved["match"]), from_json(list[Occupant], saved["entrants"])
        )
        self._judge.restore(saved["unmarked"])
