"""The page's requests for a challenge."""

from typing import NamedTuple

from upcard import background
from upcard.api import Context, request
from upcard.challenge import words
from upcard.challenge.model import read_code
from upcard.challenge.queries import challenge_key
from upcard.challenge.session import ChallengeSession
from upcard.lru import LruCache
from upcard.review.requests import Replay, shown_replay
from upcard.store.learners import Learners
from upcard.table.choosing import Section, TableChoice, TableRules, table_rules
from upcard.table.replies import TableStatus, status_of
from upcard.table.requests import Played, Refused, TableCommand, act_at


class Attempt(NamedTuple):
    """Which challenge, and whose. A try after the first `is_practice`."""

    game: TableChoice
    code: str
    player: str
    is_practice: bool = False


class OpenChallenges:
    def __init__(self, context: Context) -> None:
        self._context, self._sessions = context, LruCache[tuple[str, bool], ChallengeSession]()

    def session(self, attempt: Attempt, *, afresh: bool = False) -> ChallengeSession:
        table, code = attempt.game.titled_rules(self._context), read_code(attempt.code)
        key = challenge_key(table, code, attempt.player), attempt.is_practice
        if afresh or not (found := self._sessions.find(key)):
            database = None if attempt.is_practice else self._context.database
            found = self._sessions.keep(key, ChallengeSession(table, database, code, attempt.player))
        found.refresh()
        return found


class OpenedChallenge(NamedTuple):
    """`rules` are those dealt, which have no side bets."""

    code: str
    player: str
    rules: TableRules
    about: str
    is_over: bool


class ChallengeResult(NamedTuple):
    """`costliest` is a round's number. The lines to `share` go before the `link`, or else the `command`."""

    figures: list[Section]
    verdict: str
    mistake: str
    costliest: int | None
    share: list[str]
    link: str
    command: str


@request("challenge/open")
async def open_challenge(
    context: Context, game: TableChoice, code: str | None = None, is_practice: bool = False
) -> OpenedChallenge:
    """Practice starts from the first round each time that it is opened."""
    attempt = Attempt(game, read_code(code), Learners(context.database).current(), is_practice)
    session = context.state(OpenChallenges).session(attempt, afresh=is_practice)
    return OpenedChallenge(
        session.code, session.player, table_rules(session.rules), words.ABOUT, session.is_over
    )


@request("challenge/status")
async def status(context: Context, attempt: Attempt) -> TableStatus:
    return status_of(context.state(OpenChallenges).session(attempt))


@request("challenge/act")
async def act(context: Context, attempt: Attempt, revision: int, command: TableCommand) -> Played | Refused:
    return act_at(context.state(OpenChallenges).session(attempt), revision, command)


@request("challenge/result")
async def result(context: Context, attempt: Attempt) -> ChallengeResult:
    session = context.state(OpenChallenges).session(attempt)
    found, table, code = await background.result_of(session.result()), session.table, session.code
    return ChallengeResult(
        figures=words.result_rows(found, session.streak),
        verdict=words.verdict(found) + (f" {words.PRACTICE}" if session.is_practice else ""),
        mistake=words.mistake_words(found),
        costliest=found.costliest.round if found.costliest else None,
        share=[] if session.is_practice else words.share_lines(table, code, found, session.streak),
        link=words.link(table, code),
        command=words.command(table, code),
    )


@request("challenge/replay")
async def replay(context: Context, attempt: Attempt, number: int) -> Replay:
    session = context.state(OpenChallenges).session(attempt)
    return shown_replay(await background.result_of(session.replay(number)))
