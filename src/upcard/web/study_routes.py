"""Routes for the chart and the drill."""

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from upcard import background
from upcard.course.drill import DrillSession, kinds_at
from upcard.errors import IllegalError
from upcard.rules.hand import Move
from upcard.solver import cached
from upcard.store.learners import Learners
from upcard.strategy import chart_layout
from upcard.strategy.rows import UPCARDS, Cell, Row, value_name
from upcard.table.offers import move_offers
from upcard.table.words.questions import drill_question
from upcard.web.lobby import Lobby, OpenLobby, TableChoice
from upcard.web.wire import Json, offers_json, view_json

router = APIRouter()


class NextCard(BaseModel):
    """`reopen` is for coming back to the page: it finds new mistakes, and keeps the score."""

    game: TableChoice = TableChoice()
    kind: Literal["all", "hard", "soft", "pairs", "long", "surrender"] = "all"
    reopen: bool = False


class Reply(BaseModel):
    question: int
    move: Move


@router.post("/chart")
async def chart(game: TableChoice, lobby: OpenLobby) -> Json:
    rules = game.rules(lobby)
    best, ev, basic_ev = await background.result_of(cached.chart_and_edge.job(rules))
    grids = grids_json(
        chart_layout.sections(rules, best),
        lambda cell: {"text": best[cell], "kind": best[cell][0], "words": chart_layout.MEANINGS[best[cell]]},
    )
    notes = chart_layout.footnotes(best)
    return {
        "ev": ev,
        "basicEv": basic_ev,
        "grids": grids,
        "legend": chart_layout.legend(best),
        "notes": notes,
    }


@router.post("/drill/next")
async def next_card(request: NextCard, lobby: OpenLobby) -> Json:
    drill, rules = lobby.drill, request.game.rules(lobby)
    learner = Learners(lobby.database).current()
    if request.reopen or drill is None or (drill.rules, drill.learner) != (rules, learner):
        drill = lobby.open_drill(rules)
    await background.until(drill.is_ready)
    drill.kind = request.kind if request.kind in kinds_at(rules) else "all"
    asked = drill.ask()
    return {
        "question": asked.number,
        "view": view_json(asked.view),
        "offers": offers_json(move_offers(asked.view)),
        "words": drill_question(asked.view),
        "kind": drill.kind,
        "kinds": kinds_at(rules),
    } | _progress(drill)


@router.post("/drill/answer")
async def answer(request: Reply, lobby: OpenLobby) -> Json:
    drill = _drill_asking(lobby, request.question)
    result = drill.answer(request.move)
    return {"right": result.is_right, "words": result.text} | _progress(drill)


@router.post("/drill/why")
async def why(request: Reply, lobby: OpenLobby) -> Json:
    """Apart from the answer, which need not wait for the coach."""
    hint = await background.result_of(_drill_asking(lobby, request.question).hint())
    return {"words": hint.why_not(request.move)}


def _drill_asking(lobby: Lobby, question: int) -> DrillSession:
    drill = lobby.drill
    if drill is None or drill.question is None or drill.question.number != question:
        raise IllegalError("That card has gone. Here is another.")
    return drill


def _progress(drill: DrillSession) -> Json:
    grades = drill.grades()

    def describe(cell: Cell) -> Json:
        if cell not in grades:
            return {"text": "", "kind": "none", "words": "not asked"}
        return {"text": drill.heat_text(cell), "kind": grades[cell], "words": grades[cell]}

    grids = grids_json(chart_layout.sections_of({cell.row for cell in grades}), describe)
    return {"learner": drill.learner, "score": drill.score, "grids": grids, "warning": drill.warning}


def grids_json(sections: list[chart_layout.ChartSection], describe: Callable[[Cell], Json]) -> list[Json]:
    def row_json(row: Row) -> Json:
        return {"label": chart_layout.row_label(row), "cells": [describe(Cell(row, up)) for up in UPCARDS]}

    upcards = [value_name(up) for up in UPCARDS]
    return [
        {"heading": heading, "title": title, "upcards": upcards, "rows": [row_json(row) for row in rows]}
        for heading, title, rows in sections
    ]
