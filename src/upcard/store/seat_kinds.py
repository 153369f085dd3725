"""The step from format 3, which knew a computer player or a counter's further hand only by its name.

Formats 1 and 2 had neither, and let a person take such a name. Their games may since have been carried
into format 3, so the name alone does not decide.
"""

import json
import re
import sqlite3
from contextlib import suppress
from decimal import Decimal

from upcard.codec import Json
from upcard.engine.codec import NONSENSE, decode_record, decode_rules
from upcard.rules import Rules
from upcard.store.rounds import compact_json

_BOT_NAME = re.compile(r"\[Bot [1-6]\]")
_BOT_BET = 10


def mark_seats(connection: sqlite3.Connection) -> None:
    """Within a transaction. What makes no sense is left, to be reported when that game is opened."""
    games = connection.execute("SELECT key, rules, state FROM games WHERE instr(state, '\"[')").fetchall()
    for key, rules, text in games:
        with suppress(*NONSENSE):
            state = json.loads(text)
            people = set()
            # Plans and parties came with format 3, and a party keeps its table under "table".
            if key.startswith("table:") and "table" not in state:
                people = _people_in(state, decode_rules(json.loads(rules)))
                _withdraw_bets(state, taken_over := _with_results(connection, key) - people)
                people |= taken_over
            _mark_table(state.get("table", state), people, is_plan=key.startswith("plan:"))
            connection.execute("UPDATE games SET state = ? WHERE key = ?", [compact_json(state), key])

    rounds = connection.execute(
        """SELECT id, game, record, (SELECT json_group_array(seat) FROM results WHERE round = id)
        FROM rounds WHERE instr(record, '"[')"""
    )
    for number, key, text, with_results in rounds.fetchall():
        with suppress(*NONSENSE):
            record = json.loads(text)
            names = [name for name, *_ in record["entries"]]
            # Only people were ever given results.
            people = {names[seat] for seat in json.loads(with_results)}
            record["kinds"] = _kinds(names, set(names) - people, is_plan=key.startswith("plan:"))
            connection.execute("UPDATE rounds SET record = ? WHERE id = ?", [compact_json(record), number])


def _with_results(connection: sqlite3.Connection, game: str) -> set[str]:
    query = "SELECT DISTINCT player FROM results JOIN rounds ON id = round WHERE game = ?"
    return {name for (name,) in connection.execute(query, [game])}


def _people_in(state: Json, rules: Rules) -> set[str]:
    """Those who are saved in a way that no computer player ever was."""
    record = state["round"] and decode_record(rules, state["round"])
    if record and not record.replay().over:
        # Computer players were dealt in only with their chart saved beside the round.
        return set() if "bot_chart" in state else {entry.name for entry in record.entries}
    # Between rounds they had always chosen already: to sit out, or to make their flat bet.
    return {
        name
        for name, chips, _, bet, *_ in state["players"]
        if bet not in (0, max(rules.min_bet, min(_BOT_BET, rules.max_bet, int(Decimal(chips)))))
    }


def _withdraw_bets(state: Json, people: set[str]) -> None:
    """Those that the computer placed for people whom it took for its own players."""
    for player in state["players"]:
        if player[0] in people and player[0].casefold().startswith("[bot "):
            player[3] = None


def _mark_table(table: Json, people: set[str], *, is_plan: bool) -> None:
    names = [name for name, *_ in table["players"] + table["away"]]
    bots = set(filter(_BOT_NAME.fullmatch, names)) - people
    table["kinds"] = _kinds(names, bots, is_plan=is_plan)
    if table["round"]:
        dealt = [name for name, *_ in table["round"]["entries"]]
        table["round"]["kinds"] = {name: kind for name, kind in table["kinds"].items() if name in dealt}


def _kinds(names: list[str], bots: set[str], *, is_plan: bool) -> Json:
    """At a plan's table the first person is the counter, and any others are their further hands."""
    others = [name for name in names if name not in bots]
    hands = {name: ["hand", others[0]] for name in others[1:]} if is_plan else {}
    return {name: ["bot", None] for name in names if name in bots} | hands
