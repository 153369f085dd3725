"""Saved progress in the strategy drill."""

from collections.abc import Iterable

from upcard.store.database import Database

CardKey = tuple[str, int, int]
Figures = tuple[int, float, int, int, float]


class Progress:
    """For one table's rules. A card is its row's kind and number, and the upcard."""

    def __init__(self, database: Database, game: str) -> None:
        self.database, self._game = database, game

    def cards(self) -> dict[CardKey, Figures]:
        with self.database.guarded() as connection:
            rows = connection.execute("SELECT * FROM drill_cards WHERE game = ?", [self._game])
            return {row[1:4]: row[4:] for row in rows}

    def scanned(self) -> int:
        """The last round that has been looked through for mistakes."""
        with self.database.guarded() as connection:
            row = connection.execute("SELECT round FROM drill_scans WHERE game = ?", [self._game]).fetchone()
        return int(row[0]) if row else 0

    def put(self, cards: Iterable[tuple[CardKey, Figures]], scanned: int | None = None) -> None:
        """Within a transaction."""
        connection = self.database.connection
        rows = [(self._game, *key, *figures) for key, figures in cards]
        connection.executemany("INSERT OR REPLACE INTO drill_cards VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        if scanned is not None:
            connection.execute("INSERT OR REPLACE INTO drill_scans VALUES (?, ?)", [self._game, scanned])
