"""Whose progress is being kept."""

from collections.abc import Iterable

from upcard.rules.names import clean_name, refuse_blank
from upcard.store.database import Database

# As a table's first seat is called. Progress from before there were names is theirs.
FIRST_LEARNER = "Player 1"


class Learners:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self) -> str:
        """The one chosen last, in any front end."""
        with self._database.guarded() as connection:
            row = connection.execute("SELECT learner FROM current_learner").fetchone()
        return str(row[0]) if row else FIRST_LEARNER

    def names(self) -> list[str]:
        """A name with no progress is forgotten once another is chosen, so a slip leaves no trace."""
        tables = ("current_learner", "drill_cards", "lessons", "count_scores")
        with self._database.guarded() as connection:
            queries = [f"SELECT learner FROM {table}" for table in tables]
            rows = connection.execute(" UNION ".join([*queries, "SELECT player FROM graded_rounds"]))
            return sorted({FIRST_LEARNER, *(str(name) for (name,) in rows)}, key=str.casefold)

    def owners(self, players: Iterable[str]) -> dict[str, str]:
        """Whose each player's mistakes are: the learner's of that name, or else the first learner's."""
        learners = {name.casefold(): name for name in self.names()}
        return {player: learners.get(player.casefold(), FIRST_LEARNER) for player in players}

    def choose(self, name: str) -> str:
        """Make this the current learner. Returns the name as it was first spelt."""
        name = clean_name(name)
        with self._database.transaction() as connection:
            known = {each.casefold(): each for each in self.names()}
            if name.casefold() not in known:
                refuse_blank(name)
            name = known.get(name.casefold(), name)
            connection.execute("DELETE FROM current_learner")
            connection.execute("INSERT INTO current_learner VALUES (?)", [name])
        return name
