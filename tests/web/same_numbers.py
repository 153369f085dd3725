"""What must come out the same natively and in a browser."""

import json

from upcard import Rules, Table, edge, odds, simulate


def dealt(rules):
    table, seen = Table(rules, seed=7), []
    for _ in range(60):
        table.bet(rules.min_bet)
        while moves := table.view.moves:
            table.play("decline" if "decline" in moves else moves[len(seen) % 2])
        seen.append([table.to_dict(), str(table.view.seat.bankroll)])
    return seen


def numbers():
    tables = [Rules.preset(name) for name in ("classic", "uptime", "spanish-21")]
    ramp = {"count": "hi-lo", "bets": {1: 2, 2: 4, 3: 8}, "indices": "illustrious-18", "seats": 2}
    walking = {"count": "red-7", "leave_below": -16, "walk": 4}
    aces = {"count": "hi-opt-2", "side_count": "aces", "bets": {2: 4}}
    runs = [simulate(Rules(), rounds=300_000, seed=5, **more).to_dict() for more in ({}, ramp, walking, aces)]
    for run in runs:
        del run["rounds_per_second"]
    values = [edge(rules).ev for rules in tables]
    values += odds(Rules(), "8 8", "T").ev.values()
    return json.dumps({"deals": [dealt(rules) for rules in tables], "values": values, "runs": runs})
