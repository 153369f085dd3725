"""`upcard learn`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from upcard import background
from upcard.cli import options
from upcard.cli.output import has_terminal, print_json
from upcard.strategy.counting import SYSTEMS, read_system

if TYPE_CHECKING:
    from upcard.course.base import Course
    from upcard.course.counting.session import CountingCourse
    from upcard.course.session import CourseSession


@click.command()
@click.argument("lesson", type=options.WholeRange(min=1), required=False)
@options.single(
    "--count",
    is_flag=False,
    flag_value="hi-lo",
    metavar="[SYSTEM|TAGS]",
    help="Learn to count. Alone it teaches Hi-Lo, the one to start with. Or name one of "
    f"{', '.join(SYSTEMS)}; or give ten tags for A, 2 to 9 and T.",
)
@options.learner
@options.single("--seed", type=int, metavar="N", help="Repeatable practice hands.")
@options.plain
@options.rules
@options.changes
@options.as_json
def command(
    lesson: int | None,
    count: str | None,
    player: str | None,
    seed: int | None,
    plain: bool,
    source: str,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Learn to play, from your first hand to a table's whole chart.

    With --count it is the course in counting cards, which follows that one.

    \b
    Examples:
      upcard learn
      upcard learn --rules free-bet --player North
      upcard learn 5 --plain
      upcard learn --count
      upcard learn --count ko
    """
    from upcard.course.counting.session import CountingCourse
    from upcard.course.session import CourseSession
    from upcard.store.database import Database
    from upcard.store.learners import Learners

    rules, system = options.table_rules(source, changes), None if count is None else read_system(count)
    for option, is_given in (("A lesson's number", lesson), ("--seed", seed is not None), ("--plain", plain)):
        if as_json and is_given:
            options.warn(f"{option} does nothing with --json, which lists the whole course.")
    with Database() as database:
        if player is not None:
            Learners(database).choose(player)
        learning: CountingCourse | CourseSession = (
            CountingCourse(rules, system, database, seed=seed)
            if system
            else CourseSession(rules, database, seed=seed)
        )
        by_line = plain or not has_terminal()
        if as_json or by_line or lesson:
            background.wait_until(learning.is_ready)
        if as_json:
            print_json(
                _course_json(learning) if isinstance(learning, CourseSession) else _count_json(learning)
            )
            return
        if lesson:
            learning.open(lesson)
        if by_line:
            _learn_by_line(learning)
            return
        from upcard.tui.app import run_screen
        from upcard.tui.course.screen import LearnScreen

        run_screen(lambda: LearnScreen(rules, database, learning), options.warnings())


def _learn_by_line(learning: "Course") -> None:
    from upcard.course.counting.session import CountingCourse
    from upcard.course.session import CourseSession
    from upcard.plain.course import learn, strategy
    from upcard.plain.table import PlainTable
    from upcard.table.session import TableSession

    rules, database = learning.rules, learning.database
    while leads := learn(learning):
        if leads == "count-course":
            learning = CountingCourse(rules, SYSTEMS["hi-lo"], database)
        elif leads == "chart-course":
            learning = CourseSession(rules, database)
        elif isinstance(learning, CountingCourse):
            _practise_by_line(learning, leads)
            learning.show_contents()
        elif isinstance(learning, CourseSession) and leads == "table":
            return PlainTable(learning.sit_at(TableSession(rules, database))).run()
        else:
            return strategy(rules, database, "all", None)
    return None


def _practise_by_line(course: "CountingCourse", leads: str) -> None:
    from upcard.counting.drills import USUAL_PACE, Drill
    from upcard.counting.plan_table import plan_table
    from upcard.counting.session import CountSession
    from upcard.plain.count_drill import PlainCountDrill
    from upcard.plain.plan_table import PlainPlanTable

    if leads == "graded":
        PlainPlanTable(plan_table(course.plan, course.database, course.learner)).run()
    else:
        drill = Drill(leads)
        PlainCountDrill(CountSession(drill, course.drill_setup(drill), course.database), USUAL_PACE).run()


def _count_json(course: "CountingCourse") -> dict[str, object]:
    background.wait_until(course.material.has_plan)
    course.show_contents()
    lessons = []
    for lesson in course.lessons:
        pages = [
            {"point": point, "paragraphs": dict(paragraphs), "figures": figures}
            for point, paragraphs, figures in lesson.read(course.material)
        ]
        lessons.append({"title": lesson.title, "passed": course.is_passed(lesson), "pages": pages})
    plan = course.material.starter.plan_text
    return {"player": course.learner, "count": course.system.name, "lessons": lessons, "plan": plan}


def _course_json(learning: "CourseSession") -> dict[str, object]:
    from upcard.course.model import chart_after

    lessons = [
        {
            "title": topic.title,
            "rules": topic.rules,
            "why": topic.why,
            "example": example,
            "exception": topic.is_exception,
            "passed": entry.is_passed,
            "ev": ev,
            "saves": saves,
            "chart": chart_after(learning.lessons[: entry.number]).to_dict(),
        }
        for (topic, example, ev, saves), entry in zip(learning.lessons, learning.sheet.entries, strict=True)
    ]
    return {"player": learning.learner, "lessons": lessons}
