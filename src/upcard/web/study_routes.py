"""Routes for the chart, the drill and the history."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from upcard.app.drill import DrillSession
from upcard.coach.background import background
from upcard.errors import IllegalError
from upcard.rules.hand import Move
from upcard.store.database import Database
from upcard.store.export import plain_values
from upcard.store.history import History
from upcard.strategy.chart import KINDS, UPCARDS, Cell, Row, value_name
from upcard.web.lobby import OpenLobby, TableChoice
from upcard.web.table_routes import POLL_SECONDS
from upcard.web.wire import Json, view_json
from upcard.wording import charts
from upcard.wording.questions import drill_question

router = APIRouter()
PLOT_POINTS, HANDS_LISTED = 400, 25


class NextCard(BaseModel):
    game: TableChoice = TableChoice()
    kind: Literal["all", "hard", "soft", "pairs"] = "all"
    restart: bool = False


class Reply(BaseModel):
    question: int
    move: Move


@router.post("/chart")
async def chart(game: TableChoice) -> Json:
    rules = game.rules()
    best, ev, basic_ev = await asyncio.wrap_future(background().submit("chart_and_edge", rules))
    rows = [row for kind in KINDS for row in charts.printed_rows(rules, best, kind)]
    grids = _grids(
        rows, lambda cell: {"text": best[cell], "kind": best[cell][0], "words": charts.MEANINGS[best[cell]]}
    )
    return {"ev": ev, "basicEv": basic_ev, "grids": grids, "legend": charts.legend(best)}


@router.post("/drill/next")
async def next_card(request: NextCard, lobby: OpenLobby) -> Json:
    rules = request.game.rules()
    if request.restart or lobby.drill is None or lobby.drill.rules != rules:
        lobby.drill = DrillSession(rules, lobby.database)
    drill = lobby.drill
    while not drill.is_ready():
        await asyncio.sleep(POLL_SECONDS)
    drill.kind = request.kind
    asked = drill.ask()
    return {
        "question": asked.number,
        "view": view_json(asked.view),
        "words": drill_question(asked.view),
    } | _progress(drill)


@router.post("/drill/answer")
async def answer(request: Reply, lobby: OpenLobby) -> Json:
    drill = lobby.drill
    if drill is None or drill.question is None or drill.question.number != request.question:
        raise IllegalError("That card has gone. Here is another.")
    result = drill.answer(request.move)
    return {"right": result.is_right, "words": result.text} | _progress(drill)


@router.get("/history")
def history(lobby: OpenLobby, career: int = 0) -> Json:
    # A long history takes a while, so this runs in a thread, with a connection of its own.
    with Database(lobby.database.path, create=False) as database:
        everything = History(database)
        careers = everything.careers()
        if not careers:
            return {"careers": []}
        chosen = careers[career % len(careers)]
        results = History(database, chosen.key, chosen.player).results(newest=HANDS_LISTED)
        return {
            "careers": [plain_values(each._asdict()) for each in careers],
            "bankroll": everything.bankrolls(chosen, PLOT_POINTS),
            "hands": [plain_values(result._asdict()) for result in results],
        }


def _progress(drill: DrillSession) -> Json:
    grades = drill.grades()
    rows = dict.fromkeys(cell.row for cell in grades)
    grids = _grids(
        rows, lambda cell: {"text": drill.heat_text(cell), "kind": grades[cell], "words": grades[cell]}
    )
    return {"score": f"{drill.right} of {drill.asked} right", "grids": grids, "warning": drill.warning}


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
