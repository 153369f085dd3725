"""Writing finished rounds into the history. Each function works within its caller's transaction."""

import json
import sqlite3
from collections import defaultdict
from datetime import UTC, datetime
from decimal import Decimal

from upcard.codec import Json
from upcard.engine import Record, is_bot
from upcard.engine.codec import encode_cards, encode_record
from upcard.rules.side_bets import SideBet


def add_round(connection: sqlite3.Connection, game: str, record: Record) -> None:
    """Computer players get no results. Further hands are their owner's, as if played one after another."""
    round_ = record.replay()
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    number = connection.execute(
        "INSERT INTO rounds (game, played_at, dealer, record) VALUES (?, ?, ?, ?)",
        [game, now, encode_cards(round_.dealer), compact_json(encode_record(record))],
    ).lastrowid
    chips = defaultdict[str, Decimal](Decimal)
    for entry in record.entries:
        chips[entry.owner or entry.name] += entry.bankroll
    for position, seat in enumerate(round_.seats):
        if is_bot(seat.entry):
            continue
        player = seat.entry.owner or seat.entry.name
        chips[player] += seat.net
        result = {
            "round": number,
            "seat": position,
            "player": player,
            "bet": seat.entry.bet,
            "net_tenths": int(seat.net * 10),
            "bankroll_tenths": int(chips[player] * 10),
            "hands": " | ".join(encode_cards(hand.cards) for hand in seat.hands),
            "outcomes": " | ".join(str(hand.outcome) for hand in seat.hands)
            + (" (reset)" if record.forfeited else ""),
            "side_staked": sum(side.bet for side in seat.side_bets),
            "side_net_tenths": int(seat.side_net * 10),
            "side_bets": compact_json([_side_bet_result(side) for side in seat.side_bets]),
        }
        places = ", ".join("?" * len(result))
        connection.execute(f"INSERT INTO results ({', '.join(result)}) VALUES ({places})", [*result.values()])


def rename_player(connection: sqlite3.Connection, game: str, name: str, new_name: str) -> None:
    """In one game's results, and in the records that a review plays again."""
    names = {"game": game, "name": name, "new_name": new_name}
    connection.execute(
        """UPDATE rounds SET record = json_set(record, '$.entries[' ||
            (SELECT seat FROM results WHERE round = id AND player = :name) || '][0]', :new_name)
        WHERE game = :game AND id IN (SELECT round FROM results WHERE player = :name)""",
        names,
    )
    connection.execute(
        """UPDATE results SET player = :new_name
        WHERE player = :name AND round IN (SELECT id FROM rounds WHERE game = :game)""",
        names,
    )


def _side_bet_result(side: SideBet) -> Json:
    return {"name": side.name, "bet": side.bet, "line": side.line, "net_tenths": int(side.net * 10)}


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
