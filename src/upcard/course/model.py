"""The parts of a course, and the hands that practise each. Nothing here needs the solver."""

import random
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from upcard.course.flashcards import Flashcard
from upcard.course.rules_of_thumb import FIRST_RULE, RuleOfThumb, chart_of
from upcard.rules import Move
from upcard.strategy.chart import Chart

BASICS = "basics"
# A lesson's drill has hands that its rules change, hands just outside them, and some from earlier lessons.
NEW_HANDS, NEAR_HANDS, OLD_HANDS = 4, 2, 2
FIRST_HANDS = 6


class Topic(NamedTuple):
    """Rules that are learnt together. `key` is what a save remembers it by."""

    key: str
    title: str
    why: str
    thumbs: tuple[RuleOfThumb, ...]
    is_exception: bool = False

    @property
    def rules(self) -> list[str]:
        return [f"{rule}." for rule in self.thumbs or [FIRST_RULE]]


class Lesson(NamedTuple):
    """`ev` is the exact value of a round for someone who knows just this lesson and those before it."""

    topic: Topic
    example: str
    ev: float
    saves: float


def thumbs_in(topics: Sequence[Topic]) -> list[RuleOfThumb]:
    return [thumb for topic in topics for thumb in topic.thumbs]


def chart_after(lessons: Sequence[Lesson]) -> Chart:
    return chart_of(thumbs_in([lesson.topic for lesson in lessons]))


def moves_met(lessons: Sequence[Lesson]) -> set[Move]:
    return {Move.HIT, Move.STAND, *(thumb.moves[0] for lesson in lessons for thumb in lesson.topic.thumbs)}


def gets_right(chart: Chart, card: Flashcard) -> bool:
    return chart.choose(card.cell, card.costs) is card.answer


def practice(lessons: Sequence[Lesson], cards: Sequence[Flashcard], chance: random.Random) -> list[Flashcard]:
    """For the last of these lessons, and only hands that they play as the whole chart does."""
    first, before, now = chart_after([]), chart_after(lessons[:-1]), chart_after(lessons)
    fair = [each for card in cards for each in (card, *card.longer) if gets_right(now, each)]
    met = moves_met(lessons)
    fair = [card for card in fair if len(met.intersection(card.costs)) > 1]
    picked: list[Flashcard] = []

    def pick(pool: list[Flashcard], count: int) -> None:
        for _ in range(count):
            if pool := [card for card in pool if all(card.cell != other.cell for other in picked)]:
                # A cell's several longer hands together count about as much as its hand of two cards.
                weights = [sqrt(card.frequency) / (4 if card.held else 1) for card in pool]
                picked.extend(chance.choices(pool, weights))

    if thumbs := lessons[-1].topic.thumbs:
        rows = {row for thumb in thumbs for row in thumb.rows}
        pick([card for card in fair if not gets_right(before, card)], NEW_HANDS)
        taught = {thumb.moves[0] for thumb in thumbs}
        pick([card for card in fair if card.cell.row in rows and card.answer not in taught], NEAR_HANDS)
        pick([card for card in fair if gets_right(before, card) and not gets_right(first, card)], OLD_HANDS)
    else:
        for answer in dict.fromkeys(card.answer for card in fair):
            pick([card for card in fair if card.answer is answer and card.cell.row.kind == "hard"], 2)
    pick([card for card in fair if not card.is_obvious], FIRST_HANDS - len(picked))
    # The first hand is the lesson's own, so that the rule just read is the first to be used.
    return picked[:1] + chance.sample(picked[1:], len(picked) - 1)
