"""Makes the flash cards for a table from the solver's numbers."""

import random

from upcard.coach.flashcards import Flashcard
from upcard.rules.rules import Rules
from upcard.solver.analysis import Analysis, best_chart
from upcard.solver.charting import row_worth
from upcard.solver.shoes import read_shoe
from upcard.strategy.examples import example_view
from upcard.strategy.rows import KINDS, PRINTED_ROWS, UPCARDS, Cell

# A further row's hands come up about this often for each time that they would be the next cards dealt.
FURTHER_ROW_SHARE = 0.05


def flashcards(rules: Rules) -> list[Flashcard]:
    """One for each cell of the printed chart."""
    analysis, chart = Analysis(rules, read_shoe(rules, None)), best_chart(rules)
    rows = [row for row in chart.rows if row in PRINTED_ROWS or row.kind not in KINDS]
    cards = []
    for cell in (Cell(row, up) for row in rows for up in UPCARDS):
        worth, is_further = row_worth(analysis.openings[cell.up], cell.row), cell.row.kind not in KINDS
        if worth is None:
            continue
        moves = list(worth.values)
        if is_further:
            # Hands of one further row differ in what they may do, so its card goes by the kind that is dealt.
            view = example_view(rules, cell, random.Random(0))
            moves = [move for move in moves if view and move in view.moves]
        if len(moves) > 1:
            answer = chart.choose(cell, moves)
            costs = {
                move: max(0.0, worth.values[answer] - worth.values[move]) / worth.played for move in moves
            }
            frequency = worth.chance * worth.played * analysis.up_chances[cell.up]
            cards.append(Flashcard(cell, answer, frequency * (FURTHER_ROW_SHARE if is_further else 1), costs))
    return cards
