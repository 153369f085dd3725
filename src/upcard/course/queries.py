"""Saved progress in the strategy drill and the course."""

from collections.abc import Iterable

from upcard.store.database import Database

CardKey = tuple[str, int, int]
Figures = tuple[int, float, int, int, float]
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
