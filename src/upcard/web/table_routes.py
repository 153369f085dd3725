"""The table's routes."""

from typing import Literal, assert_never

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from upcard import background
from upcard.coach.model import Standard
from upcard.coach.session import CoachSettings, Mode
from upcard.counting.plan_table import PlanSession
from upcard.engine.view import Step, TableView
from upcard.errors import IllegalError, UpcardError
from upcard.store.learners import FIRST_LEARNER
from upcard.store.slot import StaleError
from upcard.strategy.counting import read_system
from upcard.table.betting import read_amount, read_amounts
from upcard.table.bots import Pace
from upcard.table.offers import latest_to_bet
from upcard.table.session import TableSession
from upcard.table.words.seats import bots_words, left_words, taken_back_words
from upcard.text.numbers import read_whole
from upcard.web.lobby import Lobby, OpenLobby, TableChoice
from upcard.web.table_wire import shown_frame_json, state_json
from upcard.web.wire import Json, hint_json

router = APIRouter()


class TableRequest(BaseModel):
    """With a saved `plan`'s number, it is for that plan's table and that `person`, and not for `game`."""

    plan: int | None = None
    person: str = FIRST_LEARNER
    game: TableChoice = TableChoice()
    mode: Mode = Mode.REQUEST
    standard: Standard = Standard.CHART
    count: str = ""

    async def session(self, lobby: Lobby) -> TableSession:
        if self.plan is None:
            session = lobby.table(self.game.rules(lobby))
        else:
            session = await lobby.plan_table(self.plan, self.person)
        session.coach.settings = CoachSettings(
            self.mode, self.standard, read_system(self.count) if self.count else None
        )
        session.refresh()
        return session


class HintRequest(TableRequest):
    """The hint is for the hand that the player is looking at, or for none."""

    revision: int


class ActionRequest(TableRequest):
    """`revision` is that of the state the player was looking at, so no move can be played twice."""

    revision: int
    action: Literal[
        "bet",
        "play",
        "sit_out",
        "restake",
        "join",
        "leave",
        "take_back",
        "rename",
        "bots",
        "bot_pace",
        "answer",
        "hands",
    ]
    amount: int | str = 0
    side: dict[str, int | str] = {}
    text: str = ""
    player: str = ""
    pace: Pace = Pace.USUAL

    def apply(self, session: TableSession) -> list[Step]:
        if self.revision != session.slot.revision:
            raise StaleError
        match self.action:
            case "bet":
                return session.bet(read_amount(self.amount), side=read_amounts(self.side))
            case "play":
                return session.play(self.text)
            case "join":
                return session.join(self.text)
            case "leave":
                return session.leave(self.text)
            case "sit_out":
                return session.sit_out()
            case "restake":
                return session.restake()
            case "take_back":
                return session.take_back()
            case "rename":
                return session.rename(self.player, self.text)
            case "bots":
                session.seat_bots(read_whole(self.amount))
            case "bot_pace":
                session.set_bot_pace(self.pace)
            case "answer" | "hands":
                if not isinstance(session, PlanSession):
                    raise IllegalError("That is only for a plan's table.")
                if self.action == "answer":
                    return session.answer(self.text)
                session.set_hands(session.next_hands)
            case _:
                assert_never(self.action)
        return []

    def notice(self, before: TableView) -> str:
        """What to say of an action that deals no card to show for itself."""
        if self.action == "leave":
            return left_words(self.text or before.seat.name)
        if self.action == "take_back" and (seat := latest_to_bet(before)):
            return taken_back_words(seat)
        if self.action == "bots":
            return bots_words(read_whole(self.amount), in_round=before.in_round)
        return ""


@router.post("/table")
async def catch_up(request: TableRequest, lobby: OpenLobby) -> JSONResponse:
    session = await request.session(lobby)
    session.coach.prepare()
    return JSONResponse({"state": state_json(session)})


@router.post("/table/act")
async def act(request: ActionRequest, lobby: OpenLobby) -> JSONResponse:
    session = await request.session(lobby)
    before = session.view
    try:
        steps = request.apply(session)
    except UpcardError as error:
        status = 409 if isinstance(error, StaleError) else 400
        return JSONResponse({"error": str(error), "state": state_json(session)}, status)
    frames = [shown_frame_json(session, step) for step in steps]
    return JSONResponse({"frames": frames, "notice": request.notice(before), "state": state_json(session)})


@router.post("/table/hint")
async def hint(request: HintRequest, lobby: OpenLobby) -> Json:
    session = await request.session(lobby)
    if request.revision != session.slot.revision:
        raise StaleError
    if isinstance(session, PlanSession):
        return {"words": session.plan_hint()}
    if session.view.in_round:
        return hint_json(await background.result_of(session.hint()))
    prices = await background.result_of(session.side_bet_hint())
    return {"words": prices.words, "lines": prices.lines}


@router.post("/table/remarks")
async def remarks(request: TableRequest, lobby: OpenLobby) -> list[Json]:
    coach = (await request.session(lobby)).coach
    await background.until(coach.has_judged)
    return [{"words": remark.looking_back, "mistake": remark.is_mistake} for remark in coach.remarks()]
