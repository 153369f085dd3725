"""How far each skill in counting has come, and which is the one to practise."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.counting.drills import ABOUT
from upcard.counting.grader import GraderState
from upcard.counting.queries import Score
from upcard.course.counting.lessons import CountLesson
from upcard.text.grammar import plural

HEADINGS = ("Skill", "Lesson", "Latest drill", "At the table")
# A skill is good enough at this share of right answers.
GOOD_ENOUGH = 0.9
_NAMES = {
    "pairs": "Tags",
    "running": "Running count",
    "tray": "Decks left",
    "true": "True count",
    "bets": "Bets",
    "plays": "Plays",
    "graded": "All together",
}


class SkillRow(NamedTuple):
    """`drilled` is the latest whole set. `at_table` is how many were right, of how many."""

    lesson: CountLesson
    is_passed: bool
    drilled: Score | None
    at_table: tuple[int, int] | None
    clean_shoes: int

    @property
    def name(self) -> str:
        return _NAMES[self.lesson.key]

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """Under `HEADINGS`."""
        drilled = "not tried" if self.lesson.drill else "–"
        if (score := self.drilled) and score.asked == 1:
            drilled = f"{'right' if score.right else 'wrong'}, {score.seconds:.0f} s"
        elif score:
            drilled = f"{score.right} of {score.asked}"
        at_table = "not tried" if self.lesson.skill else "–"
        if self.at_table:
            at_table = "{:,} of {:,}".format(*self.at_table)
        elif self.lesson.key == "graded":
            at_table = plural(self.clean_shoes, "clean shoe")
        return self.name, "passed" if self.is_passed else "to do", drilled, at_table


def has_skill(lesson: CountLesson) -> bool:
    return lesson.key in _NAMES


def skill_row(
    lesson: CountLesson, is_passed: bool, scores: Sequence[Score], grades: GraderState | None
) -> SkillRow:
    whole = [score for score in scores if lesson.drill and score.asked >= ABOUT[lesson.drill].set_size]
    at_table = None
    if grades and lesson.skill and (judged := grades.judged.get(lesson.skill)):
        at_table = judged - grades.wrong.get(lesson.skill, 0), judged
    return SkillRow(
        lesson, is_passed, whole[-1] if whole else None, at_table, grades.clean_shoes if grades else 0
    )


def weakest(rows: Sequence[SkillRow]) -> tuple[SkillRow, str] | None:
    """With the reason. Once a skill has been drilled well, its old faults at the table are left behind."""
    for row in rows:
        score, table = row.drilled, row.at_table
        if score and score.right < GOOD_ENOUGH * score.asked:
            return row, "your latest drill of it had mistakes"
        if table and table[0] < GOOD_ENOUGH * table[1] and not (score or row.clean_shoes):
            return row, "it has let you down at the table"
    untried = (row for row in rows if row.clean_shoes and row.lesson.drill and not row.drilled)
    return next(((row, "you have not yet tried it against the clock") for row in untried), None)
