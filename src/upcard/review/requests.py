"""The page's requests for going over past play: the findings, and one round step by step."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard import background
from upcard.api import Context, Empty, request
from upcard.background import Job
from upcard.coach.model import Standard, hint_bars
from upcard.counting import words as counting_words
from upcard.counting.findings import PlanReview
from upcard.counting.practice import drills_for
from upcard.history.queries import History
from upcard.history.requests import career_titles, find_career
from upcard.plans.queries import number_of
from upcard.review import words
from upcard.review.model import Review
from upcard.review.session import Moment, start_replay, start_review
from upcard.rules import Move, chips_number
from upcard.store.database import Database
from upcard.store.slot import PLAN_KEY
from upcard.table.choosing import TableChoice
from upcard.table.replies import Advice, ShownTable, shown_table
from upcard.table.words.guide import felt_legend
from upcard.threads import in_thread


class ShownHabit(NamedTuple):
    situation: str
    move: Move
    advised: Move
    times: int
    cost: float
    worst_round: int


class PlanFindings(NamedTuple):
    """`drills` has the title of each drill that works on a fault found, by its kind."""

    heading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    hourly: str
    notes: list[str]
    drills: dict[str, str]
    player: str
    number: int
    game: TableChoice


class Findings(NamedTuple):
    careers: dict[str, str]
    chosen: str
    heading: str
    accuracy: str
    net: float
    parts: list[tuple[str, float]]
    plans: list[PlanFindings]
    habits: list[ShownHabit]


class ShownMoment(NamedTuple):
    view: ShownTable
    text: str
    advice: Advice | None


class Replay(NamedTuple):
    title: str
    legend: list[str]
    moments: list[ShownMoment]


@request("review/findings")
async def findings(
    context: Context, id: str = "", table: str = "", standard: Standard = Standard.CHART
) -> Findings | Empty:
    def start() -> tuple[dict[str, str], str, Job[Review]]:
        with Database(context.database.path, create=False) as database:
            careers = History(database).careers()
            if not id and table.startswith(PLAN_KEY) and all(each.key != table for each in careers):
                # A counter who has only watched has no career, but has been graded.
                return career_titles(careers), "", start_review(History(database, table), standard)
            if not careers:
                return {}, "", Job.answered(Review())
            chosen = find_career(careers, id, table)
            return career_titles(careers), chosen.id, start_review(History(database).of(chosen), standard)

    # A thousand rounds take a while, so they are read in a thread, with a connection of their own.
    careers, chosen, job = await in_thread(start)
    if (found := await background.result_of(job)).is_empty:
        return Empty()
    habits = found.habits[: words.HABITS_LISTED]
    return Findings(
        careers=careers,
        chosen=chosen,
        heading=words.review_heading(found, standard),
        accuracy=words.accuracy_words(found),
        net=chips_number(found.net),
        parts=list(words.result_parts(found).items()),
        plans=[_plan_findings(each, context.database) for each in found.plans],
        habits=[
            ShownHabit(it.situation, it.move, it.advised, it.times, it.cost, it.worst_round) for it in habits
        ],
    )


@request("review/round")
async def replay(context: Context, number: int, standard: Standard = Standard.CHART) -> Replay:
    return shown_replay(await background.result_of(start_replay(context.database, number, standard)))


def shown_replay(story: list[Moment]) -> Replay:
    rules = story[0].view.rules
    return Replay(rules.title, felt_legend(rules), list(map(_moment, story)))


def _plan_findings(found: PlanReview, database: Database) -> PlanFindings:
    return PlanFindings(
        heading=counting_words.plan_heading(found),
        columns=counting_words.SKILL_HEADINGS,
        rows=counting_words.skill_rows(found),
        hourly=counting_words.hourly_words(found),
        notes=counting_words.plan_notes(found),
        drills=drills_for(found),
        player=found.player,
        number=number_of(database, found.plan),
        game=TableChoice(changes=found.plan.rules.to_dict()),
    )


def _moment(moment: Moment) -> ShownMoment:
    advice = None
    if remark := moment.remark:
        advice = Advice(
            remark.text or remark.hint.why, bars=hint_bars(remark.hint), is_mistake=remark.is_mistake
        )
    return ShownMoment(shown_table(moment.view), moment.text, advice)
