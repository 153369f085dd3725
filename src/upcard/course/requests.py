"""The page's requests for the chart, the lessons and the flash cards, and for choosing who is learning."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from upcard import background
from upcard.api import Context, request
from upcard.counting.drills import Drill
from upcard.course.base import Course
from upcard.course.counting.session import CountingCourse
from upcard.course.drill import GRADES, DrillSession, kinds_at
from upcard.course.session import CourseSession
from upcard.course.sheet import Entry, Excerpt, Option
from upcard.course.words import excerpt_key
from upcard.errors import IllegalError, UnreadableError
from upcard.plans.queries import keep_plan
from upcard.rules import Move, Rules
from upcard.solver import cached
from upcard.store.learners import Learners
from upcard.strategy import chart_layout
from upcard.strategy.counting import CountingSystem, read_system
from upcard.strategy.rows import UPCARDS, Cell, Row, value_name
from upcard.table.choosing import TableChoice
from upcard.table.offers import Offer, move_offers
from upcard.table.replies import Advice, ShownTable, ShownTray, shown_table
from upcard.table.requests import OpenTables
from upcard.table.tray import fullness_words
from upcard.table.words.questions import drill_question

_INTERRUPTED = "The course was interrupted, so here are its contents. Lessons passed are kept."


class OpenStudy:
    """The current learner's courses and drill."""

    def __init__(self, context: Context) -> None:
        self._database = context.database
        self.course: CourseSession | None = None
        self.counting: CountingCourse | None = None
        self.drill: DrillSession | None = None

    def course_at(self, rules: Rules) -> CourseSession:
        if not (self.course and self._is_for(self.course, rules)):
            self.course = CourseSession(rules, self._database)
        return self.course

    def counting_at(self, rules: Rules, system: CountingSystem) -> CountingCourse:
        if not (self.counting and self._is_for(self.counting, rules) and self.counting.system == system):
            self.counting = CountingCourse(rules, system, self._database)
        return self.counting

    def drill_at(self, rules: Rules, *, reopen: bool) -> DrillSession:
        """One that is opened again finds the mistakes made at the table since, and keeps its score."""
        last = self.drill if self.drill and self._is_for(self.drill, rules) else None
        self.drill = last if last and not reopen else DrillSession(rules, self._database)
        if last:
            self.drill.asked, self.drill.right = last.asked, last.right
        return self.drill

    def drill_asking(self, question: int) -> DrillSession:
        if not (self.drill and self.drill.question and self.drill.question.number == question):
            raise IllegalError("That card has gone. Here is another.")
        return self.drill

    def _is_for(self, session: Course | DrillSession, rules: Rules) -> bool:
        return (session.rules, session.learner) == (rules, Learners(self._database).current())


class GridCell(NamedTuple):
    text: str
    kind: str
    words: str


class GridRow(NamedTuple):
    label: str
    cells: list[GridCell]


class Grid(NamedTuple):
    heading: str
    title: str
    upcards: list[str]
    rows: list[GridRow]


class ShownChart(NamedTuple):
    ev: float
    basic_ev: float
    grids: list[Grid]
    legend: dict[str, str]
    notes: list[str]


class ShownExcerpt(NamedTuple):
    grids: list[Grid]
    key: str


class ShownCard(NamedTuple):
    code: str
    tag: str
    running: str


class StarterPlan(NamedTuple):
    plan: int | None


class ShownSheet(NamedTuple):
    """A `Sheet`. It has the contents (`entries`), or a question, or else something to read."""

    number: int
    notice: str
    learner: str
    warning: str | None
    heading: str
    options: Sequence[Option]
    rules: Sequence[str]
    paragraphs: Sequence[tuple[str, str]]
    result_heading: str
    entries: Sequence[Entry]
    excerpt: ShownExcerpt | None
    view: ShownTable | None
    remark: str
    is_mistake: bool
    prompt: str
    is_question: bool
    figures: Sequence[Sequence[str]]
    cards: list[ShownCard]
    tray: ShownTray | None
    shown_words: str
    step: float
    reminder: str
    help: Sequence[tuple[str, str]]


class KnownLearners(NamedTuple):
    names: list[str]


class DrillProgress(NamedTuple):
    learner: str
    score: str
    grids: list[Grid]
    grades: dict[str, str]
    warning: str | None


class DrillCard(NamedTuple):
    question: int
    view: ShownTable
    offers: list[Offer]
    words: str
    kind: str
    kinds: dict[str, str]
    progress: DrillProgress


class DrillMark(NamedTuple):
    is_right: bool
    words: str
    progress: DrillProgress


@request("course/chart")
async def chart(context: Context, game: TableChoice) -> ShownChart:
    rules = game.rules(context)
    best, ev, basic_ev = await background.result_of(cached.chart_and_edge.job(rules))
    grids = _grids(
        chart_layout.sections(rules, best),
        lambda cell: GridCell(best[cell], best[cell][0], chart_layout.MEANINGS[best[cell]]),
    )
    return ShownChart(ev, basic_ev, grids, chart_layout.legend(best), chart_layout.footnotes(best))


@request("course/step")
async def step(
    context: Context,
    game: TableChoice,
    count: str | None = None,
    sheet: int = 0,
    key: str = "",
    typed: str | None = None,
    lesson: int | None = None,
) -> ShownSheet:
    """Takes an option or a number, or opens a lesson. From a `sheet` that has gone, it only fetches the
    present one. With a `count` it is the course in counting."""
    study, rules, notice = context.state(OpenStudy), game.titled_rules(context), ""
    course = study.course_at(rules) if count is None else study.counting_at(rules, read_system(count))
    if not course.number:  # A lesson that is still waiting must not hold up the choice of another.
        await background.until(course.is_ready)
    if lesson is not None:
        course.open(lesson)
    elif sheet == course.number and typed is not None:
        try:
            course.answer(typed)
        except UnreadableError as error:
            notice = str(error)
    elif sheet == course.number:
        course.choose(key)
    elif course.sheet.entries:  # A lesson may have been passed in a terminal since.
        course.show_contents()
        notice = _INTERRUPTED if key or typed else ""
    await background.until(course.is_ready)
    return _shown(course, notice)


@request("course/practise")
async def practise(context: Context, game: TableChoice, count: str, drill: str) -> StarterPlan:
    """Leaves the course at its contents. The graded table and the index drill get the starter plan, saved."""
    course = context.state(OpenStudy).counting_at(game.titled_rules(context), read_system(count))
    course.show_contents()
    if drill not in ("graded", Drill.INDICES):
        return StarterPlan(None)
    await background.until(course.material.has_plan)
    return StarterPlan(keep_plan(context.database, course.plan))


@request("course/sit")
async def sit(context: Context, game: TableChoice) -> None:
    table = context.state(OpenTables).session(game.rules(context))
    table.refresh()
    context.state(OpenStudy).course_at(game.titled_rules(context)).sit_at(table)


@request("course/learner")
async def learner(context: Context, name: str | None = None) -> KnownLearners:
    learners = Learners(context.database)
    if name is not None:
        learners.choose(name)
    return KnownLearners(learners.names())


@request("course/card")
async def next_card(
    context: Context, game: TableChoice, kind: str = "all", reopen: bool = False
) -> DrillCard:
    drill = context.state(OpenStudy).drill_at(game.rules(context), reopen=reopen)
    await background.until(drill.is_ready)
    kinds = kinds_at(drill.rules)
    drill.kind = kind if kind in kinds else "all"
    _, view, number = drill.ask()
    offers, words = move_offers(view), drill_question(view)
    return DrillCard(number, shown_table(view), offers, words, drill.kind, kinds, _progress(drill))


@request("course/answer")
async def answer(context: Context, question: int, move: Move) -> DrillMark:
    drill = context.state(OpenStudy).drill_asking(question)
    result = drill.answer(move)
    return DrillMark(result.is_right, result.text, _progress(drill))


@request("course/why")
async def why(context: Context, question: int, move: Move) -> Advice:
    """Apart from the answer, which need not wait for the coach."""
    hint = await background.result_of(context.state(OpenStudy).drill_asking(question).hint())
    return Advice(hint.why_not(move))


def _shown(course: Course, notice: str) -> ShownSheet:
    sheet, tray = course.sheet, course.sheet.tray
    shown: dict[str, Any] = sheet._asdict() | {
        "excerpt": sheet.excerpt and _excerpt(sheet.excerpt),
        "view": sheet.view and shown_table(sheet.view),
        "cards": [ShownCard(card.code, tag, count) for card, tag, count in sheet.cards],
        "tray": tray and ShownTray(tray.cards, tray.capacity, fullness_words(tray)),
        "is_question": sheet.is_question,
    }
    return ShownSheet(course.number, notice, course.learner, course.warning, **shown)


def _progress(drill: DrillSession) -> DrillProgress:
    grades = drill.grades()

    def describe(cell: Cell) -> GridCell:
        if cell not in grades:
            return GridCell("", "none", "not asked")
        return GridCell(drill.heat_text(cell), grades[cell], grades[cell])

    grids = _grids(chart_layout.sections_of({cell.row for cell in grades}), describe)
    return DrillProgress(drill.learner, drill.score, grids, GRADES, drill.warning)


def _excerpt(excerpt: Excerpt) -> ShownExcerpt:
    def describe(cell: Cell) -> GridCell:
        code = excerpt.chart[cell]
        return GridCell(code[0], code[0] if cell in excerpt.cells else "new", chart_layout.MEANINGS[code])

    return ShownExcerpt(
        _grids(chart_layout.sections_of({cell.row for cell in excerpt.cells}), describe),
        excerpt_key(*excerpt),
    )


def _grids(shown: list[chart_layout.ChartSection], describe: Callable[[Cell], GridCell]) -> list[Grid]:
    def grid_row(row: Row) -> GridRow:
        return GridRow(chart_layout.row_label(row), [describe(Cell(row, up)) for up in UPCARDS])

    upcards = [value_name(up) for up in UPCARDS]
    return [Grid(heading, title, upcards, list(map(grid_row, rows))) for heading, title, rows in shown]
