"""The solver's answers that depend on the rules alone. It takes a second to load, so only a miss loads it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from upcard.course.flashcards import Flashcard
from upcard.course.model import Lesson, Topic
from upcard.rules.hand import Move
from upcard.rules.rules import Rules
from upcard.solver.results import Edge, RuleEffect
from upcard.store.cache_decorator import remembered
from upcard.strategy.chart import Chart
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


@remembered(Chart.to_dict, Chart.from_dict)
def best_chart(rules: Rules) -> Chart:
    from upcard.solver import analysis

    return analysis.best_chart(rules)


@remembered(float, float)
def chart_ev(rules: Rules, chart: Chart) -> float:
    from upcard.solver import analysis

    return analysis.chart_ev(rules, chart)


@remembered(asdict, lambda fields: Edge(**fields))
def edge(rules: Rules, shoe: str | None = None) -> Edge:
    from upcard.solver import analysis

    return analysis.edge(rules, shoe)


@remembered(
    lambda found: [found[0].to_dict(), *found[1:]],
    lambda kept: (Chart.from_dict(kept[0]), float(kept[1]), float(kept[2])),
)
def chart_and_edge(rules: Rules) -> tuple[Chart, float, float]:
    """The best chart, and the worth of a round by best play and by that chart."""
    found = edge(rules)
    return best_chart(rules), found.ev, found.basic_ev


@remembered(dict, dict[str, float])
def removal_effects(rules: Rules, shoe: str | None = None) -> dict[str, float]:
    from upcard.solver import analysis

    return analysis.removal_effects(rules, shoe)


@remembered(list, lambda effects: [RuleEffect(*effect) for effect in effects])
def explain(rules: Rules) -> list[RuleEffect]:
    from upcard.solver.explain import explain

    return explain(rules)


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
