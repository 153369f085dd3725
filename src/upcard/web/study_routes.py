"""Routes for the chart and the drill."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from upcard.app.drill import DrillSession
from upcard.app.offers import move_offers
from upcard.coach.background import background
from upcard.errors import IllegalError
from upcard.rules.hand import Move
from upcard.strategy.chart import KINDS, UPCARDS, Cell, Row, value_name
from upcard.web.lobby import POLL_SECONDS, OpenLobby, TableChoice
from upcard.web.wire import Json, offers_json, view_json
from upcard.wording import charts
from upcard.wording.questions import drill_question

router = APIRouter()


class NextCard(BaseModel):
    game: TableChoice = TableChoice()
    kind: Literal["all", "hard", "soft", "pairs"] = "all"
    restart: bool = False


class Reply(BaseModel):
    question: int
    move: Move


@router.post("/chart")
async def chart(game: TableChoice, lobby: OpenLobby) -> Json:
    rules = game.rules(lobby)
    best, ev, basic_ev = await asyncio.wrap_future(background().submit("chart_and_edge", rules))
    rows = [row for kind in KINDS for row in charts.printed_rows(rules, best, kind)]
    grids = _grids(
        rows, lambda cell: {"text": best[cell], "kind": best[cell][0], "words": charts.MEANINGS[best[cell]]}
    )
    return {"ev": ev, "basicEv": basic_ev, "grids": grids, "legend": charts.legend(best)}


@router.post("/drill/next")
async def next_card(request: NextCard, lobby: OpenLobby) -> Json:
    if request.restart:
        lobby.drill_for.cache_clear()
    drill = lobby.latest_drill = lobby.drill_for(request.game.rules(lobby))
    while not drill.is_ready():
        await asyncio.sleep(POLL_SECONDS)
    drill.kind = request.kind
    asked = drill.ask()
    return {
        "question": asked.number,
        "view": view_json(asked.view),
        "offers": offers_json(move_offers(asked.view)),
        "words": drill_question(asked.view),
    } | _progress(drill)


@router.post("/drill/answer")
async def answer(request: Reply, lobby: OpenLobby) -> Json:
    drill = lobby.latest_drill
    if drill is None or drill.question is None or drill.question.number != request.question:
        raise IllegalError("That card has gone. Here is another.")
    result = drill.answer(request.move)
    return {"right": result.is_right, "words": result.text} | _progress(drill)


def _progress(drill: DrillSession) -> Json:
    grades = drill.grades()
    rows = dict.fromkeys(cell.row for cell in grades)
    grids = _grids(
        rows, lambda cell: {"text": drill.heat_text(cell), "kind": grades[cell], "words": grades[cell]}
    )
    return {"score": drill.score, "grids": grids, "warning": drill.warning}


def _grids(rows: Iterable[Row], describe: Callable[[Cell], Json]) -> list[Json]:
    grids: dict[str, Json] = {}
    for row in rows:
        empty = {
            "heading": charts.HEADINGS[row.kind],
            "upcards": list(map(value_name, UPCARDS)),
            "rows": [],
        }
        cells = [describe(Cell(row, up)) for up in UPCARDS]
        grids.setdefault(row.kind, empty)["rows"].append({"label": charts.row_label(row), "cells": cells})
    return list(grids.values())
