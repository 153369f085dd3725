"""Finds the mistakes made at a table, for the drill to ask again."""

from upcard.coach.advice import priced
from upcard.coach.teaching.flashcards import Miss
from upcard.coach.verdict import Standard
from upcard.engine.record import Record
from upcard.engine.seat import is_bot
from upcard.rules.hand import Move
from upcard.solver.analysis import best_chart
from upcard.strategy.rows import cell_of


def missed_cells(records: list[Record]) -> list[Miss]:
    missed = []
    for view, move in (decision for record in records for decision in record.decisions()):
        if is_bot(view.seat) or Move.INSURE in view.moves or move is best_chart(view.rules).move(view):
            continue
        hint = priced(view, Standard.CHART)
        if cost := hint.cost(move):
            missed.append(Miss(view.seat.name, cell_of(view.rules, view.hand, view.upcard), cost / hint.bet))
    return missed
