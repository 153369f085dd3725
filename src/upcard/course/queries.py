"""Saved progress in the flash cards and the lessons, and what of it carries over to a changed table."""

import re
from collections.abc import Iterable, Sequence

from upcard.course import cached
from upcard.course.flashcards import Flashcard, Memory
from upcard.course.model import BASICS, Lesson, thumbs_in
from upcard.rules import Rules
from upcard.rules.rules import with_settings
from upcard.rules.titles import changed_keys
from upcard.store.database import Database
from upcard.store.slot import preset_title, table_key
from upcard.strategy.rows import Cell

CardKey = tuple[str, int, int]
Figures = tuple[int, float, int, int, float]
# The key of a lesson in counting begins with this.
COUNTING_LESSON = "count:"
_MINE = "WHERE learner = ? AND game = ?"


class Progress:
    """One learner's, at one table's rules. A card is its row's kind and number, and the upcard."""

    def __init__(self, database: Database, learner: str, game: str) -> None:
        self.database, self._key = database, (learner, game)

    def cards(self) -> dict[CardKey, Figures]:
        with self.database.guarded() as connection:
            rows = connection.execute(f"SELECT * FROM drill_cards {_MINE}", self._key)
            return {row[2:5]: row[5:] for row in rows}

    def scanned(self) -> int:
        """The last round that has been looked through for mistakes."""
        with self.database.guarded() as connection:
            row = connection.execute(f"SELECT round FROM drill_scans {_MINE}", self._key).fetchone()
        return int(row[0]) if row else 0

    def put(self, cards: Iterable[tuple[CardKey, Figures]], scanned: int | None = None) -> None:
        """Within a transaction."""
        connection = self.database.connection
        rows = [(*self._key, *key, *figures) for key, figures in cards]
        connection.executemany(f"INSERT OR REPLACE INTO drill_cards VALUES ({', '.join('?' * 10)})", rows)
        if scanned is not None:
            connection.execute("INSERT OR REPLACE INTO drill_scans VALUES (?, ?, ?)", [*self._key, scanned])

    def lessons(self) -> set[str]:
        """The keys of those that have been passed."""
        with self.database.guarded() as connection:
            return {key for (key,) in connection.execute(f"SELECT lesson FROM lessons {_MINE}", self._key)}

    def pass_lesson(self, lesson: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?, ?)", [*self._key, lesson])


def studied_origin(database: Database, rules: Rules, learner: str) -> Rules | None:
    """Of the other tables at which a learner has progress, the most like this one. A preset has none."""
    if rules.title == preset_title(rules):
        return None
    with database.guarded() as connection:
        rows = connection.execute(
            """SELECT game FROM
                (SELECT learner, game FROM lessons WHERE lesson NOT LIKE ?
                UNION ALL SELECT learner, game FROM drill_cards)
            WHERE learner = ? AND game != ? GROUP BY game ORDER BY count(*) DESC""",
            [f"{COUNTING_LESSON}%", learner, table_key(rules)],
        ).fetchall()
    with database.decoding():
        others = [_rules_of(key) for (key,) in rows]
    return min(others, key=lambda other: len(changed_keys(other, rules)), default=None)


class CarryOver:
    """Progress at the `origin`, to be asked about once the `job` that works out its chart is done."""

    def __init__(self, database: Database, learner: str, origin: Rules) -> None:
        self.origin = origin
        self._progress = Progress(database, learner, table_key(origin))
        self.job = cached.study_material.long_job(origin)

    @classmethod
    def to(cls, rules: Rules, database: Database, learner: str) -> "CarryOver | None":
        origin = studied_origin(database, rules, learner)
        return cls(database, learner, origin) if origin else None

    def cards(self, here: Iterable[Flashcard]) -> dict[Cell, Memory]:
        """Progress on the cards whose answer is the same."""
        answers = {card.cell: card.answer for card in self.job.result().cards}
        same = {
            (*card.cell.row, card.cell.up): card.cell
            for card in here
            if answers.get(card.cell) is card.answer
        }
        return {same[key]: Memory(*figures) for key, figures in self._progress.cards().items() if key in same}

    def passed(self, here: Sequence[Lesson]) -> set[str]:
        """The keys of the lessons that have no rule but those already learnt."""
        passed = self._progress.lessons()
        learnt = set(thumbs_in([topic for topic in self.job.result().topics if topic.key in passed]))
        keys = {lesson.topic.key for lesson in here if learnt.issuperset(lesson.topic.thumbs)}
        return keys if BASICS in passed else keys - {BASICS}

    def new(self, here: Sequence[Lesson]) -> set[str]:
        """The keys of those with a rule that the other table does not have."""
        taught = set(thumbs_in(self.job.result().topics))
        return {lesson.topic.key for lesson in here if not taught.issuperset(lesson.topic.thumbs)}


def _rules_of(key: str) -> Rules:
    """Progress is kept by a table's key alone, which lists its differences from the defaults."""
    return with_settings(Rules(), dict(re.findall(r"(\w+)=(.*?)(?=,\w+=|$)", key)))
