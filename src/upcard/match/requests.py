"""The page's requests for a match at one keyboard."""

from typing import NamedTuple

from upcard import background
from upcard.api import Context, request
from upcard.engine import people
from upcard.lru import LruCache
from upcard.match.session import FEWEST_PLAYERS, USUAL_ROUNDS, MatchSession, match_players
from upcard.store.slot import table_key
from upcard.table.choosing import TableChoice
from upcard.table.replies import Advice, ShownStanding, TableStatus, shown_standings, status_of
from upcard.table.requests import OpenTables, Played, Refused, TableCommand, act_at, hint_at
from upcard.table.words.match import ABOUT_MATCHES, winners_words
from upcard.text.grammar import plural
from upcard.text.numbers import read_whole


class OpenMatches:
    def __init__(self, context: Context) -> None:
        self._context, self._sessions = context, LruCache[str, MatchSession]()

    def session(self, game: TableChoice) -> MatchSession:
        rules = game.rules(self._context)
        key = table_key(rules)
        found = self._sessions.find(key) or self._sessions.keep(
            key, MatchSession(rules, self._context.database)
        )
        found.refresh()
        return found


class MatchSetup(NamedTuple):
    """`players` and `rounds` are those of the latest match, or else a suggestion."""

    is_under_way: bool
    is_over: bool
    players: list[str]
    fewest: int
    most: int
    rounds: int
    about: str


class Scoreboard(NamedTuple):
    standings: list[ShownStanding]
    progress: str
    winners: str


@request("match/setup")
async def setup(context: Context, game: TableChoice) -> MatchSetup:
    session = context.state(OpenMatches).session(game)
    match, table = session.match, context.state(OpenTables).session(session.rules)
    table.refresh()
    names = [seat.name for seat in people(session.players if match.has_started else match_players(table))]
    seats, rounds = session.rules.seats, match.rounds or USUAL_ROUNDS
    return MatchSetup(
        session.is_under_way, match.is_over, names, FEWEST_PLAYERS, seats, rounds, ABOUT_MATCHES
    )


@request("match/start")
async def start(context: Context, game: TableChoice, players: list[str], rounds: str) -> None:
    session = context.state(OpenMatches).session(game)
    table = context.state(OpenTables).session(session.rules)
    session.start(match_players(table, len(players), players, bots=0), read_whole(rounds))


@request("match/status")
async def status(context: Context, game: TableChoice) -> TableStatus:
    return status_of(context.state(OpenMatches).session(game))


@request("match/act")
async def act(context: Context, game: TableChoice, revision: int, command: TableCommand) -> Played | Refused:
    return act_at(context.state(OpenMatches).session(game), revision, command)


@request("match/hint")
async def hint(context: Context, game: TableChoice, revision: int) -> Advice:
    return await hint_at(context.state(OpenMatches).session(game), revision)


@request("match/scoreboard")
async def scoreboard(context: Context, game: TableChoice) -> Scoreboard:
    session = context.state(OpenMatches).session(game)
    await background.until(session.is_marked)
    standings, after = session.standings(), f"After {plural(session.match.played, 'round')}"
    return Scoreboard(shown_standings(standings), after, winners_words(standings) if standings else "")
