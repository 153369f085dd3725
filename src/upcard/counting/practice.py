"""What a counter's faults at a plan's table send to the drills."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from upcard.counting.drills import ABOUT, Drill
from upcard.counting.findings import PlanReview
from upcard.counting.model import GradedRound, Skill, mark_plays
from upcard.counting.queries import graded_rounds
from upcard.history.queries import History
from upcard.rules import Question, Rules
from upcard.strategy.indices import Index
from upcard.strategy.rows import Cell, cell_of
from upcard.strategy.strategy import Strategy

ROUNDS_SCANNED = 1_000
# The kind of `upcard drill` that asks the whole chart.
STRATEGY_DRILL = "all"
_BESIDE_THE_CHART = ("seats", "min_bet", "max_bet", "stake", "reshuffle_at")


def drills_for(found: PlanReview) -> dict[str, str]:
    """The title of each drill that works on a fault found, by its kind."""
    skills, is_balanced = found.skills, not found.plan.counting.system.imbalance
    faults = {
        Drill.COUNTING: skills[Skill.COUNTING].wrong,
        Drill.TRUE_COUNT: is_balanced and skills[Skill.BETTING].wrong,
        Drill.INDICES: found.missed_indices,
    }
    drills = {drill.value: ABOUT[drill].title for drill, has_faults in faults.items() if has_faults}
    if skills[Skill.PLAYING].wrong > found.missed_indices:
        drills[STRATEGY_DRILL] = "Strategy"
    return drills


def played_to_plans(past: History, rules: Rules, after: int = 0) -> dict[int, GradedRound]:
    """By number, the latest rounds played to any plan for these rules, whatever its limits and its cut."""
    usual = {name: getattr(Rules(), name) for name in _BESIDE_THE_CHART}
    rounds, game = graded_rounds(past, ROUNDS_SCANNED, after), replace(rules, **usual)
    alike = {plan for plan in {each.plan for each in rounds.values()} if replace(plan.rules, **usual) == game}
    return {number: each for number, each in rounds.items() if each.plan in alike}


def missed_indices(rounds: Iterable[GradedRound], drilled: Strategy) -> list[Index]:
    """Those of the `drilled` indices that were missed in these rounds, the most often missed first."""
    missed = Counter[Cell | None]()
    for graded in rounds:
        played = Strategy(drilled.chart, graded.plan.counting, graded.plan.indices)
        for view in (mark.view for mark in mark_plays(graded, played) if mark.in_doubt):
            cell = cell_of(view.rules, view.hand, view.upcard).plain
            missed.update([None] if view.question is Question.INSURANCE else {cell, cell.as_total})
    return sorted((index for index in drilled.indices if missed[index.cell]), key=lambda i: -missed[i.cell])
