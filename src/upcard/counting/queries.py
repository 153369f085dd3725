"""What the save keeps of counting practice: scores in the drills, and the rounds played to a plan."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from upcard.codec import Json
from upcard.counting.model import Check, GradedRound
from upcard.engine import Record
from upcard.engine.codec import decode_record, decode_rules
from upcard.history.queries import LAST_POSSIBLE_ROUND, History
from upcard.plans.queries import add_plan, saved_plan
from upcard.store.database import Database
from upcard.store.rounds import compact_json
from upcard.strategy.plan import Plan


class SavedGrading(NamedTuple):
    number: int
    record: Record
    plan_text: str
    player: str
    notes: Json


def grade_latest(connection: sqlite3.Connection, game: str, plan_text: str, player: str, notes: Json) -> None:
    """Within a transaction, keep notes on a game's latest round, in place of any that it had."""
    connection.execute(
        """INSERT OR REPLACE INTO graded_rounds
        SELECT id, ?, ?, ? FROM rounds WHERE game = ? ORDER BY id DESC LIMIT 1""",
        [add_plan(connection, plan_text), player, compact_json(notes), game],
    )


def first_of_newest(history: History, newest: int) -> int:
    """The number after that of the last round too old to be among the `newest` played."""
    with history.database.guarded() as connection:
        row = connection.execute(
            """SELECT DISTINCT round FROM results JOIN rounds ON id = round
            WHERE (:game IS NULL OR game = :game) AND (:player IS NULL OR casefold(player) = :player)
            ORDER BY round DESC LIMIT 1 OFFSET :newest""",
            {"newest": newest, **history.filters},
        ).fetchone()
    return int(row[0]) + 1 if row else 0


def saved_gradings(history: History, first: int, last: int = LAST_POSSIBLE_ROUND) -> Iterator[SavedGrading]:
    """The graded rounds with these numbers, in the order played."""
    database = history.database
    with database.guarded() as connection:
        rows = connection.execute(
            """SELECT rounds.id, rules, record, text, player, notes FROM graded_rounds
            JOIN rounds ON rounds.id = round JOIN games ON key = game JOIN plans ON plans.id = plan
            WHERE round BETWEEN :first AND :last AND (:game IS NULL OR game = :game)
            AND (:player IS NULL OR casefold(player) = :player) ORDER BY round""",
            {"first": first, "last": last, **history.filters},
        ).fetchall()
    with database.decoding():
        tables = {text: decode_rules(json.loads(text)) for text in {row[1] for row in rows}}
        for number, rules, record, plan_text, player, notes in rows:
            decoded = decode_record(tables[rules], json.loads(record))
            yield SavedGrading(number, decoded, plan_text, player, json.loads(notes))


class Score(NamedTuple):
    """For one set of questions, or as much of it as was answered."""

    scored_at: datetime
    asked: int
    right: int
    seconds: float

    @property
    def seconds_each(self) -> float:
        return self.seconds / self.asked


class CountScores:
    """One learner's, in one drill."""

    def __init__(self, database: Database, learner: str, drill: str) -> None:
        self._database, self._key = database, (learner, drill)

    def oldest_first(self) -> list[Score]:
        with self._database.guarded() as connection:
            rows = connection.execute(
                """SELECT scored_at, asked, correct, seconds FROM count_scores
                WHERE learner = ? AND drill = ? AND asked > 0 ORDER BY id""",
                self._key,
            ).fetchall()
        with self._database.decoding():
            return [
                Score(datetime.fromisoformat(at), int(asked), int(right), float(seconds))
                for at, asked, right, seconds in rows
            ]

    def put(self, score: Score, replacing: int | None = None) -> int | None:
        """Returns the number by which it can be replaced, as its set goes on."""
        at = score.scored_at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        with self._database.transaction() as connection:
            return connection.execute(
                "INSERT OR REPLACE INTO count_scores VALUES (?, ?, ?, ?, ?, ?, ?)",
                [replacing, *self._key, at, *score[1:]],
            ).lastrowid


def encode_notes(graded: GradedRound) -> Json:
    """All that the round's record does not say."""
    checks = {"before": graded.before, "after": graded.after}
    return {"was_playing": graded.was_playing} | {name: check.slip for name, check in checks.items() if check}


def decode_graded(plan: Plan, player: str, record: Record, notes: Json) -> GradedRound:
    before, after = (_check(notes[name]) if name in notes else None for name in ("before", "after"))
    return GradedRound(plan, player, record, bool(notes["was_playing"]), before, after)


def graded_rounds(history: History, newest: int, after: int = 0) -> dict[int, GradedRound]:
    """By number: those among the history's `newest` rounds, and those that were sat out between them."""
    first = max(after + 1, first_of_newest(history, newest))
    return _by_number(history.database, saved_gradings(history, first))


def graded_round(database: Database, number: int) -> GradedRound | None:
    return _by_number(database, saved_gradings(History(database), number, number)).get(number)


def _by_number(database: Database, gradings: Iterable[SavedGrading]) -> dict[int, GradedRound]:
    with database.decoding():
        return {
            saved.number: decode_graded(saved_plan(saved.plan_text), saved.player, saved.record, saved.notes)
            for saved in gradings
        }


def _check(slip: float | None) -> Check:
    return Check(None if slip is None else float(slip))
