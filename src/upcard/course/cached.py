"""A table's flash cards and lessons, which are worked out once. Only then is the solver loaded."""

from typing import NamedTuple

from upcard.course.flashcards import Flashcard
from upcard.course.model import Lesson, Topic
from upcard.rules import Rules
from upcard.store.cache import DiskCached


class StudyMaterial(NamedTuple):
    """A table's flash cards, and the rules of thumb behind them."""

    cards: list[Flashcard]
    topics: list[Topic]


@DiskCached
def study_material(rules: Rules) -> StudyMaterial:
    from upcard.course.rulebook import rulebook
    from upcard.course.syllabus import flashcards

    cards = flashcards(rules)
    return StudyMaterial(cards, rulebook(rules, cards))


@DiskCached
def lessons(rules: Rules) -> list[Lesson]:
    from upcard.course.curriculum import course

    cards, topics = study_material(rules)
    return course(rules, topics, cards)
