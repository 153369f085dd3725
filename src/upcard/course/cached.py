"""A table's flash cards and lessons, which are worked out once. Only then is the solver loaded."""

from collections.abc import Iterable
from typing import Any

from upcard.course.flashcards import Flashcard
from upcard.course.model import Lesson, Topic
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.store.cache import remembered
from upcard.strategy.rows import Cell, Row


def _encode_cards(cards: Iterable[Flashcard]) -> object:
    return [
        [card.cell, card.answer, card.frequency, card.costs, card.held, _encode_cards(card.longer)]
        for card in cards
    ]


def _decode_cards(cards: list[Any]) -> list[Flashcard]:
    return [
        Flashcard(
            Cell(Row(*row), up),
            Move(answer),
            frequency,
            {Move(move): costs[move] for move in costs},
            tuple(held),
            tuple(_decode_cards(longer)),
        )
        for (row, up), answer, frequency, costs, held, longer in cards
    ]


@remembered(_encode_cards, _decode_cards)
def flashcards(rules: Rules) -> list[Flashcard]:
    from upcard.course import syllabus

    return syllabus.flashcards(rules)


@remembered(list, lambda topics: [Topic.from_json(topic) for topic in topics])
def rulebook(rules: Rules) -> list[Topic]:
    from upcard.course.rulebook import rulebook

    return rulebook(rules, flashcards(rules))


@remembered(list, lambda lessons: [Lesson.from_json(lesson) for lesson in lessons])
def course(rules: Rules) -> list[Lesson]:
    from upcard.course.curriculum import course

    return course(rules, rulebook(rules), flashcards(rules))
