"""Saved scores in the counting drills."""

from datetime import UTC, datetime
from typing import NamedTuple

from upcard.store.database import Database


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
