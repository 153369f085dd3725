"""Questions about past play."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from upcard.engine.record import Record
from upcard.rules.rules import Rules
from upcard.store.codec import decode_record, decode_rules
from upcard.store.database import Database

_JOINED = """FROM results JOIN rounds ON rounds.id = results.round JOIN games ON games.key = rounds.game
    WHERE (:game IS NULL OR games.key = :game)
    AND (:player IS NULL OR casefold(player) = :player)"""


class Career(NamedTuple):
    """One player's figures in one game."""

    key: str
    game: str
    player: str
    rounds: int
    won: int
    lost: int
    blackjacks: int
    wagered: int
    net: Decimal
    peak: Decimal
    bankroll: Decimal
    last_round: int


class Result(NamedTuple):
    """One player's part in one round."""

    round: int
    played_at: str
    game: str
    player: str
    bet: int
    hands: str
    dealer: str
    outcomes: str
    net: Decimal
    bankroll: Decimal


@dataclass(frozen=True)
class History:
    """Saved play: all of it, or one game's (by key), or one player's."""

    database: Database
    game: str | None = None
    player: str | None = None

    def totals(self) -> tuple[int, Decimal]:
        """The number of rounds, and the net of every seat in them."""
        [(rounds, net)] = self._rows(f"SELECT count(DISTINCT round), coalesce(sum(net_tenths), 0) {_JOINED}")
        return rounds, _chips(net)

    def careers(self) -> list[Career]:
        """The most recently played first."""
        rows = self._rows(
            f"""SELECT key, title, name, played, won, lost, naturals, wagered,
                net, peak, bankroll_tenths, latest
            FROM (SELECT key, title, player AS name, count(*) AS played, sum(net_tenths > 0) AS won,
                    sum(net_tenths < 0) AS lost, sum(outcomes = 'blackjack') AS naturals, sum(bet) AS wagered,
                    sum(net_tenths) AS net, max(bankroll_tenths - min(0, net_tenths)) AS peak,
                    max(round) AS latest
                {_JOINED} GROUP BY key, player)
            JOIN results ON round = latest AND player = name ORDER BY latest DESC, seat"""
        )
        return [Career._make([*row[:8], *map(_chips, row[8:11]), row[11]]) for row in rows]

    def results(self, *, newest: int | None = None) -> Iterator[Result]:
        """All in the order played, or the `newest` few with the latest first."""
        order = "round, seat" if newest is None else f"round DESC, seat LIMIT {int(newest)}"
        for row in self._rows(
            f"""SELECT round, played_at, title, player, bet, hands, dealer, outcomes,
                net_tenths, bankroll_tenths {_JOINED} ORDER BY {order}"""
        ):
            yield Result._make([*row[:8], *map(_chips, row[8:])])

    def bankrolls(self, career: Career, most: int) -> list[float]:
        """A career's bankroll from before its first round to after its last, thinned to `most` points."""
        query = f"SELECT bankroll_tenths, net_tenths {_JOINED} ORDER BY round"
        rows = list(History(self.database, career.key, career.player)._rows(query))
        path = [(rows[0][0] - rows[0][1]) / 10] + [after / 10 for after, _ in rows]
        if len(path) <= most:
            return path
        return [path[index * (len(path) - 1) // (most - 1)] for index in range(most)]

    def records(self, *, after: int = 0, newest: int | None = None) -> Iterator[tuple[int, Record]]:
        """Rounds with their numbers, in the order played."""
        for number, rules, record in self._rows(
            f"""SELECT id, rules, record FROM rounds JOIN games ON key = game WHERE id IN
            (SELECT DISTINCT round {_JOINED} AND round > :after ORDER BY round DESC LIMIT :most)
            ORDER BY id""",
            after=after,
            most=-1 if newest is None else newest,
        ):
            with self.database.decoding():
                decoded = decode_record(_rules(rules), json.loads(record))
            yield number, decoded

    def _rows(self, query: str, **values: object) -> Iterator[Any]:
        with self.database.guarded() as connection:
            yield from connection.execute(
                query, {"game": self.game, "player": self.player and self.player.casefold(), **values}
            )


def _chips(tenths: int) -> Decimal:
    return Decimal(tenths) / 10


@cache
def _rules(text: str) -> Rules:
    return decode_rules(json.loads(text))
