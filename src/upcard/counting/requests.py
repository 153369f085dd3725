"""The page's requests for the counting drills, and for a plan's table."""

import secrets
from typing import NamedTuple

from upcard import background
from upcard.api import Context, request
from upcard.counting.drills import ABOUT, LISTED_PACES, MOST_AT_A_TIME, USUAL_PACE, CountSetup, Drill
from upcard.counting.help import drill_help, tags_line
from upcard.counting.plan_table import plan_table
from upcard.counting.problems import Prompt
from upcard.counting.scores import ScorePlot
from upcard.counting.session import CountSession, Mark
from upcard.counting.words import GRADING, keeping_words
from upcard.lru import LruCache
from upcard.plans.queries import numbered_plan, plan_chart, saved_plans
from upcard.store.learners import Learners
from upcard.strategy.count_keeping import side_count_for
from upcard.strategy.counting import read_system
from upcard.table.choosing import Section, TableChoice, TableRules, table_rules
from upcard.table.offers import Offer, move_offers
from upcard.table.replies import Advice, ShownTray, TableStatus, status_of
from upcard.table.requests import Played, Refused, TableCommand, act_at, hint_at
from upcard.table.session import TableSession
from upcard.table.tray import fullness_words
from upcard.table.words.guide import how_to_play


class OpenPractice:
    """Each tab has a drill of its own, so that one cannot answer another's question."""

    def __init__(self, context: Context) -> None:
        self._database = context.database
        self.drills = LruCache[str, CountSession]()
        self._tables = LruCache[tuple[int, str], TableSession]()

    async def table(self, number: int, person: str) -> TableSession:
        """A person's game at the saved plan with this number."""
        key = (number, person.casefold())
        if not (session := self._tables.find(key)):
            plan = numbered_plan(self._database, number)
            await background.result_of(plan_chart(plan))
            session = self._tables.find(key) or self._tables.keep(
                key, plan_table(plan, self._database, person)
            )
        session.refresh()
        return session


class ListedDrill(NamedTuple):
    title: str
    blurb: str
    is_turned_by_hand: bool
    is_paced: bool


class ListedPlan(NamedTuple):
    number: int
    title: str
    details: str


class CountingSetup(NamedTuple):
    """`paces` are in seconds a card. `grading` says how a plan's table is judged."""

    drills: dict[Drill, ListedDrill]
    paces: tuple[float, ...]
    usual_pace: float
    most_at_a_time: int
    learner: str
    plans: list[ListedPlan]
    grading: str


class Matchup(NamedTuple):
    dealer: str
    cards: list[str]


class CountQuestion(NamedTuple):
    """`cards` are shown one after another, before the prompt. With no `offers`, the answer is a number."""

    number: int
    prompt: str
    cards: list[str]
    tray: ShownTray | None
    hand: Matchup | None
    offers: list[Offer]


class CountState(NamedTuple):
    question: CountQuestion | None
    is_open: bool
    is_between_sets: bool
    step: float
    lead: str
    mark: Mark | None
    progress: str
    record: str
    plot: ScorePlot | None
    warning: str | None


class OpenedDrill(NamedTuple):
    session: str
    about: list[str]
    tags: str
    guide: list[Section]
    state: CountState


class DrillGone(NamedTuple):
    """After a restart, or once many other drills have been opened. The page then opens the drill anew."""

    gone: str = "That set was interrupted, so here is a new one. Your scores are kept."


class GradedSeat(NamedTuple):
    rules: TableRules
    person: str
    greeting: str
    card: list[Section]
    guide: list[Section]
    count_step: float


@request("counting/setup")
async def setup(context: Context) -> CountingSetup:
    drills = {
        drill: ListedDrill(it.title, it.blurb, it.is_turned_by_hand, it.is_paced)
        for drill, it in ABOUT.items()
    }
    plans = [
        ListedPlan(number, title, details) for number, _, title, details in saved_plans(context.database)
    ]
    learner = Learners(context.database).current()
    return CountingSetup(drills, LISTED_PACES, USUAL_PACE, MOST_AT_A_TIME, learner, plans, GRADING)


@request("counting/open")
async def open_drill(
    context: Context,
    game: TableChoice,
    drill: Drill,
    count: str,
    plan: int | None = None,
    side_count: str = "none",
) -> OpenedDrill:
    """`plan` is the number of a saved plan, and takes the place of `game` and `count`."""
    notes: list[str] = []
    if plan is None:
        system = read_system(count)
        chosen = CountSetup.of_table(
            game.titled_rules(context), system, side_count_for(system, side_count, notes.append)
        )
    else:
        chosen = CountSetup.of_plan(numbered_plan(context.database, plan))
    session, name = CountSession(drill, chosen, context.database), secrets.token_hex(8)
    await background.until(session.is_ready)
    context.state(OpenPractice).drills.keep(name, session)
    title = f"{chosen.title}." if chosen.is_plan else ""
    keeping = f"{keeping_words(chosen.keeping)}." if session.about.uses_count else ""
    tags = (
        tags_line(chosen.rules, chosen.keeping.system) if drill in (Drill.COUNTDOWN, Drill.COUNTING) else ""
    )
    about = [line for line in (title, keeping, *notes, session.note) if line]
    return OpenedDrill(name, about, tags, drill_help(drill, chosen), _state(session))


@request("counting/ask")
async def ask(context: Context, session: str) -> CountState | DrillGone:
    if not (drill := context.state(OpenPractice).drills.find(session)):
        return DrillGone()
    drill.ask()
    return _state(drill)


@request("counting/dealt")
async def dealt(context: Context, session: str) -> None:
    if drill := context.state(OpenPractice).drills.find(session):
        drill.finish_dealing()


@request("counting/answer")
async def take_answer(context: Context, session: str, question: int, answer: str) -> CountState | DrillGone:
    drill = context.state(OpenPractice).drills.find(session)
    if not (drill and drill.is_open and drill.number == question):
        return DrillGone()
    drill.answer(answer)
    return _state(drill)


@request("counting/sit")
async def sit_down(context: Context, plan: int) -> GradedSeat:
    person = Learners(context.database).current()
    session = await context.state(OpenPractice).table(plan, person)
    assert session.grader
    guide = [("Grading", GRADING), *how_to_play(session.rules)]
    step = numbered_plan(context.database, plan).counting.system.step
    return GradedSeat(
        table_rules(session.rules), person, session.sit_down(), session.grader.card(), guide, step
    )


@request("counting/status")
async def status(context: Context, plan: int, person: str) -> TableStatus:
    return status_of(await context.state(OpenPractice).table(plan, person))


@request("counting/act")
async def act(
    context: Context, plan: int, person: str, revision: int, command: TableCommand
) -> Played | Refused:
    return act_at(await context.state(OpenPractice).table(plan, person), revision, command)


@request("counting/hint")
async def hint(context: Context, plan: int, person: str, revision: int) -> Advice:
    return await hint_at(await context.state(OpenPractice).table(plan, person), revision)


def _state(session: CountSession) -> CountState:
    return CountState(
        question=_question(session.number, session.question) if session.question else None,
        is_open=session.is_open,
        is_between_sets=session.is_between_sets,
        step=session.answer_step,
        lead=session.lead,
        mark=session.verdict,
        progress=session.progress,
        record=session.record,
        plot=session.plot,
        warning=session.warning,
    )


def _question(number: int, prompt: Prompt) -> CountQuestion:
    tray, view = prompt.tray, prompt.view
    return CountQuestion(
        number=number,
        prompt=prompt.text,
        cards=[card.code for card in prompt.cards],
        tray=ShownTray(tray.cards, tray.capacity, fullness_words(tray)) if tray else None,
        hand=Matchup(view.upcard.code, [card.code for card in view.hand.cards]) if view else None,
        offers=move_offers(view) if view else [],
    )
