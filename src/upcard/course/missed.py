"""Finds the mistakes made at a table, for the drill to ask again."""

from upcard.coach.advice import priced
from upcard.coach.model import Standard
from upcard.counting.model import GradedRound, Skill, mark_plays
from upcard.course.flashcards import Miss
from upcard.engine import Record, is_bot
from upcard.rules import Move
from upcard.solver.analysis import best_chart
from upcard.strategy.rows import cell_of
from upcard.strategy.strategy import Strategy


def missed_cells(records: list[Record], graded: list[GradedRound]) -> list[Miss]:
    """Of the plays made to a plan, only those count that were wrong whatever the count."""
    decisions = [
        (view.seat.name, view, move)
        for record in records
        for view, move in record.decisions()
        if not is_bot(view.seat)
    ]
    for each in graded:
        marks = mark_plays(each, Strategy(best_chart(each.plan.rules), each.plan.counting, each.plan.indices))
        faults = (mark for mark in marks if mark.charge is Skill.PLAYING and not mark.in_doubt)
        decisions += [(each.player, mark.view, mark.move) for mark in faults]
    missed = []
    for player, view, move in decisions:
        if Move.INSURE in view.moves or move is best_chart(view.rules).move(view):
            continue
        hint = priced(view, Standard.CHART)
        if cost := hint.cost(move):
            missed.append(Miss(player, cell_of(view.rules, view.hand, view.upcard), cost / hint.bet))
    return missed
