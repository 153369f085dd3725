"""The lessons in counting, in order: what each explains, what it asks, and the drill that follows it."""

import random
from collections.abc import Callable
from typing import NamedTuple

from upcard.background import Job
from upcard.counting.drills import CountSetup, Drill
from upcard.counting.model import Skill
from upcard.course.counting import exercises, words
from upcard.course.counting.exercises import Exercise
from upcard.course.counting.figures import ShoeFigures, Starter, shoe_figures, starter
from upcard.course.counting.words import Reading
from upcard.plans.queries import plan_chart
from upcard.rules import Rules
from upcard.strategy.counting import CountingSystem


class Material:
    """What the lessons are made from. It is all asked for at once, so the plan is there before its lesson."""

    def __init__(self, rules: Rules, system: CountingSystem) -> None:
        self.rules, self.system, self.keeping = rules, system, CountSetup.of_table(rules, system).keeping
        self._shoes: Job[ShoeFigures] | None = shoe_figures.job(rules)
        self._starter: Job[Starter] | None = starter.long_job(rules, self.keeping)

    def has_shoes(self) -> bool:
        """If the coach has stopped this raises its error, and the next call starts the work again."""
        job = self._shoes = self._shoes or shoe_figures.job(self.rules)
        if job.done() and (error := job.exception()):
            self._shoes = None
            raise error
        return job.done()

    def has_plan(self) -> bool:
        """The same, for the starter plan and the chart that its table needs."""
        job = self._starter = self._starter or starter.long_job(self.rules, self.keeping)
        if job.done() and (error := job.exception()):
            self._starter = None
            raise error
        return job.done() and self.has_shoes() and plan_chart(job.result().plan).done()

    @property
    def shoes(self) -> ShoeFigures:
        assert self._shoes
        return self._shoes.result()

    @property
    def starter(self) -> Starter:
        assert self._starter
        return self._starter.result()


class CountLesson(NamedTuple):
    """It can be opened once `needs` is true. Its `skill` is judged at the graded table, if it has one."""

    key: str
    title: str
    read: Callable[[Material], list[Reading]]
    ask: Callable[[Material, random.Random], list[Exercise]]
    needs: Callable[[Material], bool] = lambda material: True
    drill: Drill | None = None
    skill: Skill | None = None
    shows_tags: bool = False


def _plays(material: Material, chance: random.Random, *, insurance: bool) -> list[Exercise]:
    plan = material.starter.plan
    indices = [index for index in plan.indices if (index.cell is None) == insurance]
    return exercises.plays(plan, material.shoes.chart, indices, chance)


GRADED = CountLesson(
    "graded", "A graded shoe", lambda it: words.graded(it.starter.plan), lambda *_: [], Material.has_plan
)
_LESSONS = (
    CountLesson(
        "why",
        "Why counting works",
        lambda it: words.why(it.rules, it.shoes),
        lambda it, chance: exercises.good_or_bad(it.rules, it.shoes, chance),
        Material.has_shoes,
    ),
    CountLesson(
        "tags",
        "The tags, a card at a time",
        lambda it: words.tags(it.rules, it.system, it.shoes),
        lambda it, chance: exercises.single_cards(it.rules, it.system, chance),
        Material.has_shoes,
        shows_tags=True,
    ),
    CountLesson(
        "pairs",
        "Cards in pairs",
        lambda it: words.pairs(it.rules, it.system),
        lambda it, chance: exercises.pairs(it.rules, it.system, chance),
        drill=Drill.COUNTDOWN,
        shows_tags=True,
    ),
    CountLesson(
        "running",
        "The running count",
        lambda it: words.running(it.rules, it.keeping),
        lambda it, chance: exercises.rounds(it.rules, it.keeping, it.shoes.chart, chance),
        Material.has_shoes,
        Drill.COUNTING,
        Skill.COUNTING,
        shows_tags=True,
    ),
    CountLesson(
        "tray",
        "How many decks are left",
        lambda it: words.tray(it.rules),
        lambda it, chance: exercises.trays(it.rules, it.keeping, chance),
        drill=Drill.TRAY,
    ),
    CountLesson(
        "true",
        "The true count",
        lambda it: words.true(it.keeping),
        lambda it, chance: exercises.divisions(it.rules, it.keeping, chance),
        drill=Drill.TRUE_COUNT,
    ),
    CountLesson(
        "bets",
        "What to bet",
        lambda it: words.bets(it.starter),
        lambda it, chance: exercises.bets(it.starter.plan, chance),
        Material.has_plan,
        skill=Skill.BETTING,
    ),
    CountLesson(
        "insurance",
        "When to insure",
        lambda it: words.insurance(it.starter.plan),
        lambda it, chance: _plays(it, chance, insurance=True),
        Material.has_plan,
    ),
    CountLesson(
        "plays",
        "The first plays that change",
        lambda it: words.plays(it.starter, it.shoes.chart),
        lambda it, chance: _plays(it, chance, insurance=False),
        Material.has_plan,
        Drill.INDICES,
        Skill.PLAYING,
    ),
    CountLesson(
        "expect",
        "What to expect",
        lambda it: words.expect(it.starter),
        lambda it, chance: exercises.expectations(it.starter),
        Material.has_plan,
    ),
    GRADED,
)


def lessons_for(rules: Rules, system: CountingSystem) -> list[CountLesson]:
    """An unbalanced count is never divided, so it needs no tray."""
    skipped = [*(("tray", "true") if system.imbalance else ()), *(() if rules.insurance else ("insurance",))]
    return [lesson for lesson in _LESSONS if lesson.key not in skipped]
