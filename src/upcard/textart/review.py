"""A review as tables of text."""

from rich.console import Group, RenderableType
from rich.text import Text

from upcard.coach.model import Standard
from upcard.counting.findings import PlanReview
from upcard.counting.words import SKILL_HEADINGS, hourly_words, plan_heading, plan_notes, skill_rows
from upcard.review.model import Review
from upcard.review.words import HABITS_LISTED, accuracy_words, result_parts, review_heading
from upcard.textart.columns import columns


def review_report(found: Review, standard: Standard) -> Group:
    parts: list[RenderableType] = [*map(_plan_report, found.plans)]
    parts.append(Text(review_heading(found, standard), "bold"))
    if accuracy := accuracy_words(found):
        parts.append(Text(f"{accuracy}\n"))
    split = columns("Where the result came from", ">Chips")
    for name, chips in result_parts(found).items():
        split.add_row(name, f"{chips:+,.2f}")
    split.add_row("Result", f"{found.net:+,.2f}", style="bold")
    parts.append(split)
    if found.habits:
        table = columns("Hand", "You", "Better", ">Times", ">Chips", ">Worst round", title="Costliest habits")
        for habit in found.habits[:HABITS_LISTED]:
            figures = (f"{habit.times:,}", f"{habit.cost:,.2f}", str(habit.worst_round))
            table.add_row(habit.situation, habit.move, habit.advised, *figures)
        parts += [Text(), table]
    return Group(*parts)


def _plan_report(found: PlanReview) -> Group:
    skill, *figures = SKILL_HEADINGS
    table = columns(skill, *(f">{heading}" for heading in figures))
    for row in skill_rows(found):
        table.add_row(*row)
    notes = map(Text, plan_notes(found))
    return Group(Text(plan_heading(found), "bold"), Text(f"{hourly_words(found)}\n"), table, *notes, Text())
