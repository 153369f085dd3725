"""Questions about past play."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

from upcard.engine import Record, people
from upcard.engine.codec import decode_record, decode_rules, decode_state
from upcard.history.model import Career, Page, Played, Point, Result, bankroll_path, thinned
from upcard.rules import Rules
from upcard.store.database import Database

_JOINED = """FROM results JOIN rounds ON rounds.id = results.round JOIN games ON games.key = rounds.game
    WHERE (:game IS NULL OR games.key = :game)
    AND (:player IS NULL OR casefold(player) = :player)"""
_RESULT = """round, played_at, title, player, bet, hands, dealer, outcomes, net_tenths, bankroll_tenths,
    side_staked, side_net_tenths, side_bets"""
LAST_POSSIBLE_ROUND = 2**63 - 1


@dataclass(frozen=True)
class History:
    """Saved play: all of it, or one game's (by key), or one player's."""

    database: Database
    game: str | None = None
    player: str | None = None

    @property
    def filters(self) -> dict[str, str | None]:
        """As a query's `:game` and `:player`."""
        return {"game": self.game, "player": self.player and self.player.casefold()}

    def of(self, career: Career) -> "History":
        return History(self.database, career.key, career.player)

    def totals(self) -> tuple[int, Decimal]:
        """The number of rounds, and the net of every seat in them."""
        [(rounds, net)] = self._rows(f"SELECT count(DISTINCT round), coalesce(sum(net_tenths), 0) {_JOINED}")
        return rounds, _chips(net)

    def careers(self) -> list[Career]:
        """The most recently played first."""
        rows = self._rows(
            f"""SELECT key, title, player, played, won, lost, played - won - lost, naturals, wagered,
                side_wagered, net, side_net, peak, bankroll_tenths, latest
            FROM (SELECT key, title, casefold(player) AS folded, count(*) AS played,
                    sum(net_tenths > side_net_tenths) AS won, sum(net_tenths < side_net_tenths) AS lost,
                    sum(outcomes = 'blackjack') AS naturals, sum(bet) AS wagered,
                    sum(side_staked) AS side_wagered, sum(net_tenths) AS net,
                    sum(side_net_tenths) AS side_net,
                    max(bankroll_tenths - min(0, net_tenths)) AS peak, max(round) AS latest
                {_JOINED} GROUP BY key, folded)
            JOIN results ON round = latest AND casefold(player) = folded
            GROUP BY key, folded ORDER BY latest DESC, seat"""
        )
        holdings = cache(self._holdings)
        careers = []
        with self.database.decoding():
            for key, title, player, *counts, net, side_net, peak, last_held, latest in list(rows):
                held = holdings(key).get(player.casefold(), _chips(last_held))
                chips = (_chips(net), _chips(side_net), max(_chips(peak), held), held)
                identity = _career_id(key, player)
                careers.append(Career._make([key, title, player, *counts, *chips, latest, identity]))
        return careers

    def results(self) -> Iterator[Result]:
        """All of them, in the order played."""
        return map(self._result, self._rows(f"SELECT {_RESULT} {_JOINED} ORDER BY round, seat"))

    def page(self, size: int, before: int | None = None) -> Page:
        """The latest `size` results from before that round, and the rest of the oldest one's round."""
        rows = self._rows(
            f"""SELECT {_RESULT}, seat, rules, record {_JOINED} AND round < :before
            ORDER BY round DESC, seat""",
            before=LAST_POSSIBLE_ROUND if before is None else max(0, min(before, LAST_POSSIBLE_ROUND)),
        )
        played: list[Played] = []
        for *columns, position, rules, record in rows:
            result = self._result(columns)
            oldest = played[-1].result.round if played else result.round + 1
            if len(played) >= size and result.round != oldest:
                return Page(played, oldest)
            with self.database.decoding():
                round_ = decode_record(_rules(rules), json.loads(record)).replay()
                seat = round_.seats[position]
            played.append(Played(result, seat, round_.forfeited))
        return Page(played, None)

    def plot(self, career: Career, most: int) -> list[Point]:
        """A career's chips from before its first round until now, in at most `most` points."""
        query = f"SELECT bankroll_tenths - net_tenths, bankroll_tenths {_JOINED} ORDER BY round, seat"
        return thinned(bankroll_path(self.of(career)._rows(query), int(career.bankroll * 10)), most)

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

    def _result(self, row: Sequence[Any]) -> Result:
        *as_saved, net, bankroll, side_wagered, side_net, side_bets = row
        with self.database.decoding():
            sides = side_wagered, _chips(side_net), " | ".join(map(_side_bet_text, json.loads(side_bets)))
            return Result._make([*as_saved, _chips(net), _chips(bankroll), *sides])

    def _holdings(self, key: str) -> dict[str, Decimal]:
        """The chips that each player has at a game now, which a new stake changes without any round."""
        [(rules, state)] = self._rows("SELECT rules, state FROM games WHERE key = :key", key=key)
        saved = json.loads(state)
        # The console keeps its table beside its own panel.
        table = decode_state(_rules(rules), saved.get("table", saved))
        held = defaultdict[str, Decimal](Decimal)
        # In mid-round, a counter's chips are shared among their hands.
        for player in people(table.players + table.away):
            held[(player.owner or player.name).casefold()] += player.bankroll
        return held

    def _rows(self, query: str, **values: object) -> Iterator[Any]:
        with self.database.guarded() as connection:
            cursor = connection.execute(query, {**self.filters, **values})
            # Not the cursor itself: a reader who gave up early would then close it after its database.
            yield from iter(cursor.fetchone, None)


def _career_id(key: str, player: str) -> str:
    return hashlib.sha256(f"{key}\n{player.casefold()}".encode()).hexdigest()[:16]


def _side_bet_text(side: dict[str, Any]) -> str:
    return f"{side['name']}={side['bet']}: {side['line'] or 'lose'} {_chips(side['net_tenths']):+}"


def _chips(tenths: int) -> Decimal:
    return Decimal(tenths) / 10


@cache
def _rules(text: str) -> Rules:
    return decode_rules(json.loads(text))
