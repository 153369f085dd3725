"""`upcard learn`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from upcard import background
from upcard.cli import options
from upcard.cli.output import has_terminal, print_json

if TYPE_CHECKING:
    from upcard.course.session import CourseSession
    from upcard.store.database import Database


@click.command()
@click.argument("lesson", type=options.WholeRange(min=1), required=False)
@options.learner
@options.single("--seed", type=int, metavar="N", help="Repeatable practice hands.")
@options.plain
@options.rules
@options.changes
@options.as_json
def command(
    lesson: int | None,
    player: str | None,
    seed: int | None,
    plain: bool,
    source: str,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Learn to play, from your first hand to a table's whole chart.

    \b
    Examples:
      upcard learn
      upcard learn --rules free-bet --player North
      upcard learn 5 --plain
    """
    from upcard.course.session import CourseSession
    from upcard.store.database import Database
    from upcard.store.learners import Learners

    rules = options.table_rules(source, changes)
    for option, is_given in (("A lesson's number", lesson), ("--seed", seed is not None), ("--plain", plain)):
        if as_json and is_given:
            options.warn(f"{option} does nothing with --json, which lists the whole course.")
    with Database() as database:
        if player is not None:
            Learners(database).choose(player)
        learning, by_line = CourseSession(rules, database, seed=seed), plain or not has_terminal()
        if as_json or by_line or lesson:
            background.wait_until(learning.is_ready)
        if as_json:
            print_json(_course_json(learning))
            return
        if lesson:
            learning.open(lesson)
        if by_line:
            _learn_by_line(learning, database)
            return
        from upcard.tui.app import run_screen
        from upcard.tui.course.screen import LearnScreen

        run_screen(lambda: LearnScreen(rules, database, learning), options.warnings())


def _learn_by_line(learning: "CourseSession", database: "Database") -> None:
    from upcard.plain.course import learn, strategy
    from upcard.plain.table import PlainTable
    from upcard.table.session import TableSession

    leads = learn(learning)
    if leads == "table":
        PlainTable(learning.sit_at(TableSession(learning.rules, database))).run()
    elif leads == "drill":
        strategy(learning.rules, database, "all", None)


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
