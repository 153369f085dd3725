"""Routes for the counting drills."""

import secrets

from fastapi import APIRouter
from pydantic import BaseModel

from upcard import background
from upcard.counting import drills
from upcard.counting.drills import ABOUT, CountSetup, Drill
from upcard.counting.problem_words import fullness_words
from upcard.counting.session import CountSession, Prompt
from upcard.counting.words import keeping_words
from upcard.plans.queries import numbered_plan, saved_plans
from upcard.store.learners import Learners
from upcard.strategy.counting import read_system
from upcard.table.offers import move_offers
from upcard.web.lobby import Lobby, OpenLobby, TableChoice
from upcard.web.wire import Json, offers_json

# After a restart, or once many other drills have been opened. The page then opens the drill anew.
_GONE: Json = {"gone": "That set was interrupted, so here is a new one. Your scores are kept."}
router = APIRouter(prefix="/counting")


class Opening(BaseModel):
    """`plan` is the number of a saved plan, and takes the place of `game` and `count`."""

    game: TableChoice = TableChoice()
    drill: Drill = Drill.COUNTDOWN
    count: str = "hi-lo"
    plan: int | None = None


class Asking(BaseModel):
    session: str


class Reply(Asking):
    question: int
    answer: str


@router.get("/setup")
async def setup(lobby: OpenLobby) -> Json:
    return {
        "drills": {drill: {"title": about.title, "blurb": about.blurb} for drill, about in ABOUT.items()},
        "paces": drills.LISTED_PACES,
        "usualPace": drills.USUAL_PACE,
        "mostAtATime": drills.MOST_AT_A_TIME,
        "learner": Learners(lobby.database).current(),
        "plans": [{"number": number, "title": title} for number, _, title in saved_plans(lobby.database)],
    }


@router.post("/open")
async def open_drill(opening: Opening, lobby: OpenLobby) -> Json:
    session = CountSession(opening.drill, _setup_for(opening, lobby), lobby.database)
    await background.until(session.is_ready)
    key = secrets.token_hex(8)
    lobby.count_drills.keep(key, session)
    keeping = [f"{keeping_words(session.setup.keeping)}."] if session.drill is not Drill.TRAY else []
    about = [f"{session.setup.title}." if session.setup.is_plan else "", *keeping, session.note]
    return {"session": key, "about": [line for line in about if line]} | _state(session)


@router.post("/ask")
async def ask(asking: Asking, lobby: OpenLobby) -> Json:
    if not (session := lobby.count_drills.find(asking.session)):
        return _GONE
    session.ask()
    return _state(session)


@router.post("/dealt")
async def dealt(asking: Asking, lobby: OpenLobby) -> Json:
    if session := lobby.count_drills.find(asking.session):
        session.finish_dealing()
    return {}


@router.post("/answer")
async def answer(reply: Reply, lobby: OpenLobby) -> Json:
    session = lobby.count_drills.find(reply.session)
    if not (session and session.is_open and session.question and session.question.number == reply.question):
        return _GONE
    session.answer(reply.answer)
    return _state(session)


def _setup_for(opening: Opening, lobby: Lobby) -> CountSetup:
    if opening.plan is None:
        return CountSetup.of_table(opening.game.titled_rules(lobby), read_system(opening.count))
    return CountSetup.of_plan(numbered_plan(lobby.database, opening.plan))


def _state(session: CountSession) -> Json:
    verdict, plot = session.verdict, session.plot
    return {
        "question": session.question and _question_json(session.question),
        "isOpen": session.is_open,
        "isBetweenSets": session.is_between_sets,
        "step": session.answer_step,
        "lead": session.lead,
        "verdict": verdict and {"isRight": verdict.is_right, "words": verdict.text},
        "progress": session.progress,
        "record": session.record,
        "plot": plot
        and {"series": [each._asdict() for each in plot.series], "days": [plot.first_day, plot.last_day]},
        "warning": session.warning,
    }


def _question_json(question: Prompt) -> Json:
    tray, view = question.tray, question.view
    return {
        "number": question.number,
        "prompt": question.prompt,
        "cards": [card.code for card in question.cards],
        "tray": tray and {"cards": tray.cards, "capacity": tray.capacity, "words": fullness_words(tray)},
        "hand": view and {"dealer": view.upcard.code, "cards": [card.code for card in view.hand.cards]},
        "offers": offers_json(move_offers(view)) if view else [],
    }
