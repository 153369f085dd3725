"""The page's requests for playing at a table. Those for choosing one are in `choosing.py`."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, assert_never

from upcard import background
from upcard.api import Context, request
from upcard.coach.model import Standard
from upcard.coach.session import CoachSettings, Mode
from upcard.engine import Step, TableView
from upcard.errors import UpcardError
from upcard.lru import LruCache
from upcard.rules import Rules
from upcard.store.slot import StaleError, table_key
from upcard.strategy.counting import read_system
from upcard.table.betting import read_amount, read_amounts
from upcard.table.bots import Pace
from upcard.table.choosing import CLASSIC, TableChoice
from upcard.table.offers import latest_to_bet
from upcard.table.replies import Advice, Frame, TableStatus, advice_of, frame_of, status_of
from upcard.table.session import TableSession
from upcard.table.words.seats import bots_words, left_words, taken_back_words
from upcard.text.numbers import read_whole


class OpenTables:
    """One session for each game in the save, however its rules are spelt."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._sessions = LruCache[str, TableSession]()
        self._visited: set[str] = set()

    def session(self, rules: Rules) -> TableSession:
        """Bots asked for at the start sit down once at each table. After that the players choose."""
        key, bots = table_key(rules), self._context.bots
        session = self._sessions.find(key) or self._sessions.keep(
            key, TableSession(rules, self._context.database)
        )
        if bots is not None and key not in self._visited:
            session.seat_bots(min(bots, session.most_bots))
            self._visited.add(key)
        return session


class CoachChoice(NamedTuple):
    mode: Mode = Mode.REQUEST
    standard: Standard = Standard.CHART
    system: str = ""


USUAL_COACH = CoachChoice()


class TableCommand(NamedTuple):
    """`text` is a move, a name or a count, as the action calls for."""

    action: Literal[
        "bet", "deal", "play", "sit_out", "restake", "take_back", "answer", "hands",
        "join", "leave", "rename", "bots", "bot_pace",
    ]  # fmt: skip
    amount: int | str = 0
    side: Mapping[str, int | str] = {}
    text: str = ""
    player: str = ""
    pace: Pace = Pace.USUAL


class Played(NamedTuple):
    status: TableStatus
    frames: list[Frame]
    notice: str


class Refused(NamedTuple):
    status: TableStatus
    error: str


@request("table/status")
async def status(
    context: Context, game: TableChoice = CLASSIC, coach: CoachChoice = USUAL_COACH
) -> TableStatus:
    session = _session(context, game, coach)
    session.coach.prepare()
    return status_of(session)


@request("table/act")
async def act(
    context: Context,
    revision: int,
    command: TableCommand,
    game: TableChoice = CLASSIC,
    coach: CoachChoice = USUAL_COACH,
) -> Played | Refused:
    return act_at(_session(context, game, coach), revision, command)


@request("table/hint")
async def hint(
    context: Context, revision: int, game: TableChoice = CLASSIC, coach: CoachChoice = USUAL_COACH
) -> Advice:
    return await hint_at(_session(context, game, coach), revision)


@request("table/remarks")
async def remarks(context: Context, game: TableChoice, coach: CoachChoice) -> list[Advice]:
    coaching = _session(context, game, coach).coach
    await background.until(coaching.has_judged)
    return [Advice(remark.looking_back, is_mistake=remark.is_mistake) for remark in coaching.remarks()]


def act_at(session: TableSession, revision: int, command: TableCommand) -> Played | Refused:
    """`revision` is that of the table that the player was looking at, so no move can be played twice."""
    before = session.view
    try:
        _require_revision(session, revision)
        steps = _obey(session, command)
    except UpcardError as error:
        return Refused(status_of(session), str(error))
    return Played(status_of(session), [frame_of(session, step) for step in steps], _notice(command, before))


async def hint_at(session: TableSession, revision: int) -> Advice:
    _require_revision(session, revision)
    return advice_of(await background.result_of(session.hint()))


def _session(context: Context, game: TableChoice, coach: CoachChoice) -> TableSession:
    session = context.state(OpenTables).session(game.rules(context))
    system = read_system(coach.system) if coach.system else None
    session.coach.settings = CoachSettings(coach.mode, coach.standard, system)
    session.refresh()
    return session


def _require_revision(session: TableSession, revision: int) -> None:
    if revision != session.slot.revision:
        raise StaleError


def _obey(session: TableSession, command: TableCommand) -> list[Step]:
    match command.action:
        case "bet":
            return session.bet(read_amount(command.amount), side=read_amounts(command.side))
        case "deal":
            return session.deal()
        case "play":
            return session.play(command.text)
        case "sit_out":
            return session.sit_out()
        case "restake":
            return session.restake()
        case "take_back":
            return session.take_back()
        case "answer":
            return session.answer(command.text)
        case "hands":
            return session.set_hands(session.betting.next_hands)
        case "join":
            return session.join(command.text)
        case "leave":
            return session.leave(command.text)
        case "rename":
            return session.rename(command.player, command.text)
        case "bots":
            session.seat_bots(read_whole(command.amount))
        case "bot_pace":
            session.set_bot_pace(command.pace)
        case _:
            assert_never(command.action)
    return []


def _notice(command: TableCommand, before: TableView) -> str:
    """What to say of an action that deals no card to show for itself."""
    if command.action == "leave":
        return left_words(command.text or before.seat.name)
    if command.action == "take_back" and (seat := latest_to_bet(before)):
        return taken_back_words(seat)
    if command.action == "bots":
        return bots_words(read_whole(command.amount), in_round=before.in_round)
    return ""
