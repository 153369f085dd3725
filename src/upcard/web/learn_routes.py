"""Routes for the course, and for choosing who is learning."""

from fastapi import APIRouter
from pydantic import BaseModel

from upcard import background
from upcard.course.session import CourseSession
from upcard.course.sheet import Excerpt
from upcard.course.words import RESULT_HEADING, excerpt_key
from upcard.store.learners import Learners
from upcard.strategy import chart_layout
from upcard.strategy.rows import Cell
from upcard.web.lobby import Lobby, OpenLobby, TableChoice
from upcard.web.study_routes import grids_json
from upcard.web.wire import Json, view_json

_INTERRUPTED = "The course was interrupted, so here are its contents. Lessons passed are kept."
router = APIRouter()


class LearnRequest(BaseModel):
    """A way on, or a lesson to open. From a `sheet` that has gone, it only fetches the present one."""

    game: TableChoice = TableChoice()
    sheet: int = 0
    key: str = ""
    lesson: int | None = None


class Learner(BaseModel):
    name: str | None = None


@router.post("/learn")
async def learn(step: LearnRequest, lobby: OpenLobby) -> Json:
    learning = _learning(step.game, lobby)
    await background.until(learning.is_ready)
    notice = ""
    if step.lesson is not None:
        learning.open(step.lesson)
    elif step.sheet == learning.number:
        learning.choose(step.key)
    elif learning.sheet.entries:  # A lesson may have been passed in a terminal since.
        learning.show_contents()
        notice = _INTERRUPTED if step.key else ""
    return _sheet_json(learning) | {"notice": notice}


@router.post("/learn/sit")
async def sit(game: TableChoice, lobby: OpenLobby) -> Json:
    learning, table = _learning(game, lobby), lobby.table(game.rules(lobby))
    table.refresh()
    learning.sit_at(table)
    return {"learner": learning.learner}


@router.post("/learner")
async def learner(wanted: Learner, lobby: OpenLobby) -> Json:
    learners = Learners(lobby.database)
    if wanted.name is not None:
        learners.choose(wanted.name)
    return {"name": learners.current(), "names": learners.names()}


def _learning(game: TableChoice, lobby: Lobby) -> CourseSession:
    learning, rules = lobby.learning, game.titled_rules(lobby)
    if learning is None or (learning.rules, learning.learner) != (rules, Learners(lobby.database).current()):
        learning = lobby.learning = CourseSession(rules, lobby.database)
    return learning


def _sheet_json(learning: CourseSession) -> Json:
    sheet = learning.sheet
    return {
        "number": learning.number,
        "learner": learning.learner,
        "warning": learning.warning,
        "heading": sheet.heading,
        "ways": [
            {"key": key, "label": label, "isMain": is_main, "leads": leads}
            for key, label, is_main, leads in sheet.ways
        ],
        "rules": sheet.rules,
        "paragraphs": sheet.paragraphs,
        "resultHeading": RESULT_HEADING,
        "entries": [
            {"number": number, "title": title, "result": result, "isPassed": is_passed, "isNext": is_next}
            for number, title, result, is_passed, is_next in sheet.entries
        ],
        "excerpt": sheet.excerpt and _excerpt_json(sheet.excerpt),
        "view": sheet.view and view_json(sheet.view),
        "remark": sheet.remark,
        "isMistake": sheet.is_mistake,
        "prompt": sheet.prompt,
    }


def _excerpt_json(excerpt: Excerpt) -> Json:
    def describe(cell: Cell) -> Json:
        code = excerpt.chart[cell]
        kind = code[0] if cell in excerpt.cells else "new"
        return {"text": code[0], "kind": kind, "words": chart_layout.MEANINGS[code]}

    grids = grids_json(chart_layout.sections_of({cell.row for cell in excerpt.cells}), describe)
    return {"grids": grids, "key": excerpt_key(*excerpt)}
