"""Plans, and what is kept of the rounds played to them, beside their records."""

import json
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from upcard.engine.codec import Json, decode_record, decode_rules
from upcard.engine.record import Record
from upcard.history.queries import LAST_POSSIBLE_ROUND, History
from upcard.store.database import Database
from upcard.store.rounds import compact_json


class SavedGrading(NamedTuple):
    number: int
    record: Record
    plan_text: str
    player: str
    notes: Json


def add_plan(connection: sqlite3.Connection, text: str) -> int:
    """Within a transaction. The same text always has the same number."""
    connection.execute("INSERT OR IGNORE INTO plans (text) VALUES (?)", [text])
    return int(connection.execute("SELECT id FROM plans WHERE text = ?", [text]).fetchone()[0])


def plan_texts(database: Database) -> dict[int, str]:
    """By number: the one played last comes first, and then those never played."""
    with database.guarded() as connection:
        return dict(
            connection.execute(
                """SELECT id, text FROM plans LEFT JOIN
                (SELECT plan, max(round) AS latest FROM graded_rounds GROUP BY plan) ON plan = id
                ORDER BY latest DESC, id DESC"""
            )
        )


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
