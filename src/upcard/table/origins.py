"""The table that a new one was made from, whose players and progress it takes up."""

import json
import re
from dataclasses import replace
from typing import NamedTuple

from upcard.engine.codec import decode_rules
from upcard.engine.seat import Occupant
from upcard.rules.rules import Rules, with_settings
from upcard.rules.titles import changed_keys
from upcard.store.database import Database
from upcard.store.slot import preset_title, table_key
from upcard.table.queries import MADE_FROM, seated_in


class Origin(NamedTuple):
    rules: Rules
    players: tuple[Occupant, ...]


def played_origin(database: Database, rules: Rules, made_from: Rules | None = None) -> Origin | None:
    """For rules with no game yet: the table that was edited to make them, or else the one most like them."""
    edited = table_key(made_from) if made_from else _recorded_origin(database, rules)
    with database.guarded() as connection:
        games = connection.execute(
            """SELECT title, rules, state FROM games WHERE key LIKE 'table:%' AND key != ?
            ORDER BY rowid DESC""",
            [table_key(rules)],
        ).fetchall()
    with database.decoding():
        tables = [
            Origin(replace(decode_rules(json.loads(saved)), title=title), seated_in(state))
            for title, saved, state in games
        ]

    def remoteness(table: Origin) -> tuple[bool, bool, int]:
        # A rules file that has been edited still has its title.
        other = table.rules
        return table_key(other) != edited, other.title != rules.title, len(changed_keys(other, rules))

    return min(tables, key=remoteness, default=None)


def studied_origin(database: Database, rules: Rules, learner: str) -> Rules | None:
    """Of the other tables at which a learner has progress, the most like this one. A preset has none."""
    if rules.title == preset_title(rules):
        return None
    with database.guarded() as connection:
        rows = connection.execute(
            """SELECT game FROM
                (SELECT learner, game FROM lessons UNION ALL SELECT learner, game FROM drill_cards)
            WHERE learner = ? AND game != ? GROUP BY game ORDER BY count(*) DESC""",
            [learner, table_key(rules)],
        ).fetchall()
    with database.decoding():
        others = [_rules_of(key) for (key,) in rows]
    return min(others, key=lambda other: len(changed_keys(other, rules)), default=None)


def _rules_of(key: str) -> Rules:
    """Progress is kept by a table's key alone, which lists its differences from the defaults."""
    return with_settings(Rules(), dict(re.findall(r"(\w+)=(.*?)(?=,\w+=|$)", key)))


def _recorded_origin(database: Database, rules: Rules) -> str | None:
    with database.guarded() as connection:
        row = connection.execute(
            "SELECT json_extract(rules, ?) FROM table_names WHERE game = ? ORDER BY rowid DESC",
            [f"$.{MADE_FROM}", table_key(rules)],
        ).fetchone()
    return str(row[0]) if row and row[0] else None
