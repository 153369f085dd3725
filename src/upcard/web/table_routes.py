"""The table's routes."""

import asyncio
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from upcard.app.coaching import CoachSettings, Mode
from upcard.app.table import TableSession
from upcard.coach.verdict import Standard
from upcard.engine.view import Step
from upcard.errors import UpcardError
from upcard.rules.legality import highest_bet
from upcard.rules.presets import PRESETS
from upcard.rules.rules import ALLOWED, Rules
from upcard.store.slot import StaleError
from upcard.strategy.counting import SYSTEMS, read_system
from upcard.web.lobby import Lobby, OpenLobby, TableChoice
from upcard.web.wire import Json, frame_json, hint_json, view_json
from upcard.wording.guide import RULE_MEANINGS, how_to_play, rules_line
from upcard.wording.questions import question

router = APIRouter()
POLL_SECONDS = 0.01


class TableRequest(BaseModel):
    game: TableChoice = TableChoice()
    mode: Mode = Mode.REQUEST
    standard: Standard = Standard.CHART
    count: str = ""

    def session(self, lobby: Lobby) -> TableSession:
        session = lobby.table(self.game.rules())
        session.coach.settings = CoachSettings(
            self.mode, self.standard, read_system(self.count) if self.count else None
        )
        session.refresh()
        return session


class ActionRequest(TableRequest):
    """`revision` is that of the state the player was looking at, so no move can be played twice."""

    revision: int
    action: Literal["bet", "play", "sit_out", "restake", "join", "leave"]
    amount: int = 0
    text: str = ""

    def apply(self, session: TableSession) -> list[Step]:
        if self.revision != session.slot.revision:
            raise StaleError
        match self.action:
            case "bet":
                return session.bet(self.amount)
            case "play":
                return session.play(self.text)
            case "join":
                return session.join(self.text)
            case "leave":
                return session.leave(self.text)
            case "sit_out":
                return session.sit_out()
        return session.restake()


@router.get("/setup")
async def setup() -> Json:
    return {
        "presets": {name: preset.title for name, preset in PRESETS.items()},
        "systems": {key: system.name for key, system in SYSTEMS.items()},
        "rules": [
            {"key": key, "meaning": RULE_MEANINGS[key]}
            | (
                {"min": allowed[0], "max": allowed[-1]}
                if isinstance(allowed, range)
                else {"choices": allowed}
            )
            for key, allowed in ALLOWED.items()
        ],
    }


@router.post("/rules")
async def describe(game: TableChoice) -> Json:
    rules: Rules = game.rules()
    return {
        "title": rules.title,
        "theme": rules.theme,
        "line": rules_line(rules),
        "guide": how_to_play(rules),
        "values": rules.to_dict() | {"reshuffle_at": rules.reshuffle_at},
    }


@router.post("/table")
async def look(request: TableRequest, lobby: OpenLobby) -> JSONResponse:
    session = request.session(lobby)
    session.coach.warm_up()
    return JSONResponse({"state": _state(session)})


@router.post("/table/act")
async def act(request: ActionRequest, lobby: OpenLobby) -> JSONResponse:
    session = request.session(lobby)
    try:
        steps = request.apply(session)
    except UpcardError as error:
        status = 409 if isinstance(error, StaleError) else 400
        return JSONResponse({"error": str(error), "state": _state(session)}, status)
    frames = [frame_json(step) | {"count": session.coach.count_line(step.view)} for step in steps]
    return JSONResponse({"frames": frames, "state": _state(session)})


@router.post("/table/hint")
async def hint(request: TableRequest, lobby: OpenLobby) -> Json:
    session = request.session(lobby)
    answer = await asyncio.shield(asyncio.wrap_future(session.coach.hint(session.view)))
    return hint_json(answer)


@router.post("/table/remarks")
async def remarks(request: TableRequest, lobby: OpenLobby) -> list[Json]:
    coach = request.session(lobby).coach
    found = coach.remarks()
    while coach.is_thinking:
        await asyncio.sleep(POLL_SECONDS)
        found += coach.remarks()
    return [{"words": remark.looking_back, "mistake": remark.is_mistake} for remark in found]


def _state(session: TableSession) -> Json:
    view, rules = session.view, session.rules
    return {
        "revision": session.slot.revision,
        "view": view_json(view),
        "question": question(view),
        "count": session.coach.count_line(view),
        "bet": {
            "suggested": session.suggested_bet(),
            "min": rules.min_bet,
            "max": highest_bet(rules, view.seat.bankroll),
        },
        "freeName": session.free_name() if len(view.seats) < rules.seats else None,
        "warning": session.slot.warning,
    }
