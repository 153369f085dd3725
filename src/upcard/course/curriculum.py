"""Orders a table's rules by the money that they save, and prices each step exactly."""

import random
from collections.abc import Sequence

from upcard.coach.advice import hint_for
from upcard.coach.model import Standard
from upcard.course.flashcards import Flashcard, deal
from upcard.course.model import BASICS, Lesson, Topic, chart_after, gets_right, thumbs_in
from upcard.course.rulebook import ChartValuer
from upcard.course.rules_of_thumb import chart_of
from upcard.rules import Rules
from upcard.strategy.chart import Chart

_BASICS = Topic(
    BASICS,
    "How to play",
    "If you stand below 17 you win only if the dealer busts, and from 17 up another card will usually bust "
    "you. It is much as the dealer plays, and is what to do whenever no later rule says otherwise. The later "
    'rules go by the dealer\'s face-up card, the upcard: a hand is played "against" it.',
    (),
)


def course(rules: Rules, topics: Sequence[Topic], cards: Sequence[Flashcard]) -> list[Lesson]:
    """Each lesson is the one that saves most, given those before it. The exceptions wait until last."""
    value = ChartValuer(rules)
    lessons = [Lesson(_BASICS, "", value([]), 0.0)]
    for are_exceptions in (False, True):
        left = [topic for topic in topics if topic.is_exception == are_exceptions]
        while left:
            known = thumbs_in([lesson.topic for lesson in lessons])
            topic = max(left, key=lambda topic: value([*known, *topic.thumbs]))
            left.remove(topic)
            known += topic.thumbs
            example, ev = _example(rules, chart_after(lessons), chart_of(known), cards), value(known)
            lessons.append(Lesson(topic, example, ev, ev - lessons[-1].ev))
    return lessons


def _example(rules: Rules, before: Chart, after: Chart, cards: Sequence[Flashcard]) -> str:
    """The coach's reason for the hand that the lesson does most for."""

    def loss(card: Flashcard) -> float:
        return card.frequency * card.costs[before.choose(card.cell, card.costs)]

    mended = [card for card in cards if gets_right(after, card) and not gets_right(before, card)]
    for card in sorted(mended, key=loss, reverse=True):
        view = deal(rules, card, random.Random(0))
        hint, mistake = hint_for(view, Standard.CHART), before.choose(card.cell, card.costs)
        if mistake in hint.against and not hint.is_better(mistake):
            held = "-".join(each.face for each in view.hand.cards)
            return f"With {held} against {view.upcard.face}, {card.answer}: {hint.against[mistake]}"
    return ""
