"""The daily challenges that a save has a finished first try at."""

from upcard.challenge.model import ROUNDS
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.store.slot import CHALLENGE_KEY, table_key


def challenge_key(rules: Rules, code: str, player: str) -> str:
    return f"{CHALLENGE_KEY}{code}:{table_key(rules)}:{player.casefold()}"


def days_played(database: Database, player: str) -> set[str]:
    """Their codes, at any table. One that was begun after its day does not count."""
    with database.guarded() as connection:
        rows = connection.execute(
            """SELECT json_extract(state, '$.code') AS code, json_extract(state, '$.players[0][0]') FROM games
            WHERE key LIKE ? AND json_array_length(state, '$.records') = ?
            AND json_extract(state, '$.begun') <= code""",
            [f"{CHALLENGE_KEY}%", ROUNDS],
        )
        return {code for code, name in rows if str(name).casefold() == player.casefold()}
