"""The Videocart's route: inputs and time go in, and its own picture and tones come out."""

import time

from fastapi import APIRouter
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from upcard.videocart.model import Prompt, parse_input
from upcard.videocart.picture import PALETTE
from upcard.videocart.words import console_guide, scene_words
from upcard.web.lobby import OpenLobby
from upcard.web.wire import Json, pixels_json

router = APIRouter()


class Tick(BaseModel):
    """An `input` counts only at the `revision` that the player was looking at."""

    input: str | None = None
    revision: int = 0


@router.get("/console/setup")
async def setup(lobby: OpenLobby) -> Json:
    keymaps = (lobby.keymap, lobby.keymap.swap())
    return {"palette": PALETTE, "keys": [keymap.by_input() for keymap in keymaps], "guide": console_guide()}


@router.post("/console")
async def tick(request: Tick, lobby: OpenLobby) -> JSONResponse:
    session, now = lobby.console, time.monotonic()
    session.refresh()
    tones = session.console.reel.tick(now - lobby.console_clock)
    lobby.console_clock = now
    if request.input and request.revision == session.slot.revision:
        session.press(parse_input(request.input))
    reel = session.console.reel
    return JSONResponse(
        {
            "revision": session.slot.revision,
            "pixels": pixels_json(reel.picture()),
            "tones": tones + reel.tick(0),
            "moving": reel.is_running or reel.scene.prompt is Prompt.CUT,
            "legend": session.console.legend(),
            "advice": session.advice,
            "hasNotice": session.has_notice,
            "resetQuestion": session.reset_question,
            "words": "" if reel.is_running else scene_words(reel.scene),
        }
    )
