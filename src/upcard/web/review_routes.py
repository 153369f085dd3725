"""Routes for going over past play: the findings, and one round step by step."""

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool

from upcard import background
from upcard.background import Job
from upcard.coach.model import Standard
from upcard.counting.findings import PlanReview
from upcard.counting.practice import drills_for
from upcard.counting.words import SKILL_HEADINGS, hourly_words, plan_heading, plan_notes, skill_rows
from upcard.history.queries import History
from upcard.plans.queries import number_of
from upcard.review.model import Habit, Review
from upcard.review.session import Moment, start_replay, start_review
from upcard.review.words import HABITS_LISTED, accuracy_words, result_parts, review_heading
from upcard.rules.chips import chips_number
from upcard.store.database import Database
from upcard.store.slot import PLAN_KEY
from upcard.table.words.guide import felt_legend
from upcard.web.history_routes import find_career
from upcard.web.lobby import OpenLobby, TableChoice
from upcard.web.wire import Json, hint_json, view_json

router = APIRouter()


@router.get("/review")
async def review(
    lobby: OpenLobby, id: str = "", table: str = "", standard: Standard = Standard.CHART
) -> Json:
    def start() -> tuple[Json, Job[Review] | None]:
        with Database(lobby.database.path, create=False) as database:
            everything = History(database)
            careers = everything.careers()
            listed = [{"id": each.id, "player": each.player, "game": each.game} for each in careers]
            if not id and table.startswith(PLAN_KEY) and all(each.key != table for each in careers):
                # A counter who has only watched has no career, but has been graded.
                return {"careers": listed, "chosen": ""}, start_review(History(database, table), standard)
            if not careers:
                return {"careers": []}, None
            chosen = find_career(careers, id, table)
            return {"careers": listed, "chosen": chosen.id}, start_review(everything.of(chosen), standard)

    # Reading a thousand rounds takes a while, so it has a thread, with a connection of its own.
    listing, job = await run_in_threadpool(start)
    found = await background.result_of(job) if job else Review()
    return {"careers": []} if found.is_empty else listing | _findings_json(found, standard, lobby.database)


@router.get("/review/round")
async def replay(lobby: OpenLobby, number: int, standard: Standard = Standard.CHART) -> Json:
    story = await background.result_of(start_replay(lobby.database, number, standard))
    rules = story[0].view.rules
    return {"title": rules.title, "legend": felt_legend(rules), "moments": list(map(_moment_json, story))}


def _findings_json(found: Review, standard: Standard, database: Database) -> Json:
    return {
        "heading": review_heading(found, standard),
        "accuracy": accuracy_words(found),
        "net": chips_number(found.net),
        "parts": list(result_parts(found).items()),
        "plans": [_plan_json(each, database) for each in found.plans],
        "habits": [_habit_json(habit) for habit in found.habits[:HABITS_LISTED]],
    }


def _plan_json(found: PlanReview, database: Database) -> Json:
    return {
        "heading": plan_heading(found),
        "columns": SKILL_HEADINGS,
        "rows": skill_rows(found),
        "hourly": hourly_words(found),
        "notes": plan_notes(found),
        "drills": drills_for(found),
        "player": found.player,
        "number": number_of(database, found.plan),
        "game": TableChoice(changes=found.plan.rules.to_dict()),
    }


def _habit_json(habit: Habit) -> Json:
    return {
        "situation": habit.situation,
        "move": habit.move,
        "advised": habit.advised,
        "times": habit.times,
        "cost": habit.cost,
        "worstRound": habit.worst_round,
    }


def _moment_json(moment: Moment) -> Json:
    remark, advice = moment.remark, None
    if remark:
        words = remark.text or remark.hint.why
        advice = hint_json(remark.hint) | {"words": words, "mistake": remark.is_mistake}
    return {"view": view_json(moment.view), "text": moment.text, "advice": advice}
