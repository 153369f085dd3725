"""The course in counting as a learner goes through it, with their progress saved."""

import random
from collections import deque
from collections.abc import Callable, Generator, Sequence
from functools import partial

from upcard.coach.session import LOADING
from upcard.counting.drills import ABOUT, CountSetup, Drill
from upcard.counting.grader import GraderState
from upcard.counting.help import counted_words, tags_line, terms
from upcard.counting.plan_table import grades_so_far
from upcard.counting.queries import Score
from upcard.counting.session import CountSession
from upcard.course.base import Course
from upcard.course.counting import skills, words
from upcard.course.counting.exercises import Exercise
from upcard.course.counting.lessons import GRADED, CountLesson, Material, lessons_for
from upcard.course.queries import COUNTING_LESSON
from upcard.course.sheet import CONTENTS, Entry, LaidCard, Option, Sheet, Sheets, go_on
from upcard.errors import IllegalError, UpcardError
from upcard.rules import Rules
from upcard.store.database import Database
from upcard.strategy.counting import SYSTEMS, CountingSystem
from upcard.strategy.plan import Plan
from upcard.table.words.questions import score_text
from upcard.text.numbers import read_number

_SKILLS = Option("p", "Progress")
_CHART = Option("b", "Basic course", leads="chart-course")
_SIT = Option("enter", "Sit down", is_main=True, leads="graded")
_EARLIER = Option("b", "Page before")
_REREAD = Option("e", "Explain again")


class CountingCourse(Course):
    """The contents need no waiting for. A lesson may, so ask `is_ready` after every step."""

    def __init__(
        self, rules: Rules, system: CountingSystem, database: Database, *, seed: int | None = None
    ) -> None:
        super().__init__(rules, database, f"Learn to count: {system.name}, {rules.title}")
        self.system, self.lessons = system, lessons_for(rules, system)
        self.material, self._title = Material(rules, system), self.sheet.heading
        self._chance = random.Random(seed)
        # What a sheet is waiting for, and how to show it then.
        self._waiting: tuple[Callable[[], bool], Callable[[], None]] | None = None
        # What Enter does on a sheet that is no part of a lesson's own run.
        self._next = 0
        self.show_contents()

    @property
    def plan(self) -> Plan:
        """The starter plan."""
        if not self.material.has_plan():
            raise IllegalError(f"{LOADING} Try again in a moment.")
        return self.material.starter.plan

    def drill_setup(self, drill: Drill) -> CountSetup:
        """Only the indices that have been taught are drilled."""
        if drill is Drill.INDICES:
            return CountSetup.of_plan(self.plan)
        return CountSetup.of_table(self.rules, self.system)

    def is_ready(self) -> bool:
        if self._waiting and self._waiting[0]():
            show, self._waiting = self._waiting[1], None
            show()
        return self._waiting is None

    def is_passed(self, lesson: CountLesson) -> bool:
        return self._key(lesson) in self._passed

    def show_contents(self) -> None:
        self._catch_up()
        self._next, self._sheets, self._waiting = self._first_unpassed(), None, None
        entries = [
            Entry(place + 1, lesson.title, "", self.is_passed(lesson), place == self._next)
            for place, lesson in enumerate(self.lessons)
        ]
        is_done = self._next == len(self.lessons)
        said = "You have passed every lesson. Progress shows what to practise." if is_done else words.ABOUT
        first = go_on(f"Lesson {self._next + 1}" if self._next else "Start")
        options = [go_on(_SKILLS.label), _CHART] if is_done else [first, _SKILLS, _CHART]
        self._show(Sheet(self._title, options, paragraphs=[("", said)], entries=entries))

    def open(self, number: int) -> None:
        if not 1 <= number <= len(self.lessons):
            raise IllegalError(f"This course's lessons run from 1 to {len(self.lessons)}.")

        def begin() -> None:
            self._sheets = self._lesson(number - 1)
            self._show(next(self._sheets))

        self._when(partial(self.lessons[number - 1].needs, self.material), begin)

    def answer(self, typed: str) -> None:
        if not self.sheet.step:
            raise IllegalError("No number has been asked for.")
        read_number(typed, "a number, such as -1, 0 or 2")
        self._take(typed)

    def _take(self, key: str) -> None:
        if self._sheets:
            try:
                self._show(self._sheets.send(key))
                return
            except StopIteration:
                self._sheets = None
        if key == _SKILLS.key or self._next == len(self.lessons):
            has_come_far = self._first_unpassed() >= len(self.lessons) - 1
            self._when(self.material.has_plan if has_come_far else lambda: True, self._show_skills)
        else:
            self.open(self._next + 1)

    def _when(self, is_there: Callable[[], bool], show: Callable[[], None]) -> None:
        self._sheets, self._waiting = None, (is_there, show)
        self._show(Sheet(self._title, [CONTENTS], paragraphs=[("", words.WAITING)]))
        if _without_error(is_there):
            self.is_ready()

    def _show(self, sheet: Sheet) -> None:
        super()._show(sheet._replace(help=[*sheet.help, *terms(self.system)]))

    def _lesson(self, place: int) -> Sheets:
        """It ends once the sheet that says it is passed has been answered."""
        lesson = self.lessons[place]
        heading = f"Lesson {place + 1} of {len(self.lessons)}: {lesson.title[0].lower()}{lesson.title[1:]}"
        readings, exercises = lesson.read(self.material), lesson.ask(self.material, self._chance)
        onwards = _SIT if lesson is GRADED else go_on("Practise" if exercises else "Done")
        yield from _pages(heading, readings, onwards)
        score = yield from self._practice(place, readings, exercises, partial(_pages, heading, readings))
        self._pass({self._key(lesson)})

        later = range(place + 1, len(self.lessons))
        self._next = next((at for at in later if not self.is_passed(self.lessons[at])), place + 1)
        paragraphs = [("Next", f"{self.lessons[self._next].title}.")]
        options = [go_on(f"Lesson {self._next + 1}"), CONTENTS]
        if lesson.drill and exercises:
            title = ABOUT[lesson.drill].title
            paragraphs.append(("For speed", f"The {title} drill has more, with a clock. It can wait."))
            options.insert(1, Option("d", "Drill it", leads=lesson.drill.value))
        yield Sheet(heading, options, [readings[0].point], paragraphs, remark=f"{score}Lesson passed.")

    def _practice(
        self,
        place: int,
        readings: Sequence[words.Reading],
        exercises: Sequence[Exercise],
        reread: Callable[[Option], Sheets],
    ) -> Generator[Sheet, str, str]:
        """A missed question goes to the back. Returns what to say of the last answer and the score."""
        left, asked, remark = deque(exercises), 0, ""
        reminder = tags_line(self.rules, self.system) if self.lessons[place].shows_tags else ""
        explained = list(map(_as_help, readings))
        while left:
            exercise = left[0]
            asking = Sheet(
                f"Lesson {place + 1} of {len(self.lessons)}: {len(left)} to go",
                [*exercise.options, _REREAD, CONTENTS],
                view=exercise.view,
                remark=remark,
                prompt=exercise.prompt,
                cards=[LaidCard(card) for card in exercise.cards],
                tray=exercise.tray,
                shown_words=exercise.shown_words,
                step=exercise.step,
                reminder=reminder,
                help=explained,
            )
            while (given := (yield asking)) == _REREAD.key:
                yield from reread(go_on("Back to the question"))
            asked += 1
            if exercise.accepts(given):
                left.popleft()
                is_near = exercise.nearest is not None and read_number(given, "a number") != exercise.nearest
                remark = f"Your last answer was {'close enough' if is_near else 'right'}. {exercise.working}"
            else:
                left.rotate(-1)
                remark = ""
                yield self._correction(asking, exercise, given)
        return f"{remark} {score_text(len(exercises), asked)}. " if exercises else ""

    def _correction(self, asked: Sheet, exercise: Exercise, given: str) -> Sheet:
        remark = f"{f'Not {given.strip()}' if exercise.step else 'No'}. {exercise.working}"
        sheet = asked._replace(
            options=[go_on("Next"), CONTENTS],
            remark=remark,
            is_mistake=True,
            prompt="",
            step=0,
            shown_words="",
        )
        if not exercise.worked:
            return sheet
        steps = (
            f"{counted_words(self.system, [card]).capitalize()} is {tag}{count and f', making {count}'}."
            for card, tag, count in exercise.worked
        )
        return sheet._replace(view=None, cards=exercise.worked, shown_words=" ".join(steps))

    def _show_skills(self) -> None:
        grades = self._catch_up()
        rows = [
            skills.skill_row(lesson, self.is_passed(lesson), self._scores(lesson), grades)
            for lesson in filter(skills.has_skill, self.lessons)
        ]
        self._next = self._first_unpassed()
        if self._next < len(self.lessons) - 1:
            advice = f"Next: lesson {self._next + 1}, {self.lessons[self._next].title.lower()}."
            main = go_on(f"Lesson {self._next + 1}")
        elif weak := skills.weakest(rows):
            (lesson, *_), reason = weak
            advice, self._next = (
                f"Practise next: {weak[0].name.lower()}, as {reason}.",
                self.lessons.index(lesson),
            )
            main = (
                Option("enter", "Drill it", True, lesson.drill) if lesson.drill else go_on("Take its lesson")
            )
        else:
            aim = "to keep it all fresh" if self.is_passed(GRADED) else "until you play a clean shoe"
            advice, main = f"Practise next: the graded table, {aim}.", _SIT
        figures = [skills.HEADINGS, *(row.cells for row in rows)]
        self._show(Sheet(f"Your progress: {self.system.name}", [main, CONTENTS], [advice], figures=figures))

    def _scores(self, lesson: CountLesson) -> list[Score]:
        setup = CountSetup.of_table(self.rules, self.system)
        return CountSession(lesson.drill, setup, self.database).scores if lesson.drill else []

    def _catch_up(self) -> GraderState | None:
        """With lessons passed elsewhere, and with the graded table, whose grades it returns."""
        self._passed |= self._progress.lessons()
        has_plan = _without_error(self.material.has_plan)
        grades = grades_so_far(self.plan, self.database, self.learner) if has_plan else None
        if grades and grades.clean_shoes and not self.is_passed(GRADED):
            self._pass({self._key(GRADED)})
        return grades

    def _first_unpassed(self) -> int:
        return [*map(self.is_passed, self.lessons), False].index(False)

    def _key(self, lesson: CountLesson) -> str:
        named = next((name for name, system in SYSTEMS.items() if system == self.system), None)
        return f"{COUNTING_LESSON}{named or ','.join(f'{tag:g}' for tag in self.system.tags)}:{lesson.key}"


def _pages(heading: str, readings: Sequence[words.Reading], onwards: Option) -> Sheets:
    page = 0
    while page < len(readings):
        point, paragraphs, figures = readings[page]
        main = onwards if page == len(readings) - 1 else go_on("Next")
        options = [main, *([_EARLIER] if page else []), CONTENTS]
        key = yield Sheet(heading, options, [point], paragraphs, figures=figures)
        page += -1 if key == _EARLIER.key else 1


def _as_help(reading: words.Reading) -> tuple[str, str]:
    rows = "\n".join(f"{first}: {second}" for first, second, *_ in reading.figures)
    return "This lesson", f"{reading.point}\n{rows}".strip()


def _without_error(is_there: Callable[[], bool]) -> bool:
    """An error is left for `is_ready` to meet again, and to report."""
    try:
        return is_there()
    except UpcardError:
        return False
