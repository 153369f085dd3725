"""Routes for coming to a plan's table. Play there goes through the table's own routes."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from upcard.counting.words import GRADING, plan_sections
from upcard.formats.plan_file import plan_in
from upcard.plans.queries import keep_plan, saved_plans
from upcard.store.learners import Learners
from upcard.table.words.guide import how_to_play
from upcard.text.reading import decoded_text
from upcard.web.lobby import OpenLobby, TableChoice
from upcard.web.rules_routes import rules_json
from upcard.web.wire import Json

router = APIRouter()


class PlanChoice(BaseModel):
    plan: int


@router.get("/graded/plans")
async def plans(lobby: OpenLobby) -> Json:
    listed = [{"number": number, "title": title} for number, _, title in saved_plans(lobby.database)]
    return {"about": GRADING, "person": Learners(lobby.database).current(), "plans": listed}


@router.post("/graded/open")
async def open_file(request: Request, lobby: OpenLobby, name: str = "The plan") -> Json:
    """The body is the file itself, however its editor saved it."""
    notes: list[str] = []
    plan = plan_in(decoded_text(await request.body(), name), name, tell=notes.append)
    return {"plan": keep_plan(lobby.database, plan), "notes": notes}


@router.post("/graded/sit")
async def sit_down(choice: PlanChoice, lobby: OpenLobby) -> Json:
    session = await lobby.plan_table(choice.plan, Learners(lobby.database).current())
    rules, plan = session.rules, session.plan
    return {
        "rules": rules_json(rules, TableChoice(changes=rules.to_dict())),
        "person": session.person,
        "greeting": session.sit_down(),
        "card": plan_sections(plan, session.grader.strategy),
        "guide": [("Grading", GRADING), *how_to_play(rules)],
        "countStep": 0.5 if any(tag % 1 for tag in plan.counting.system.tags) else 1,
    }
