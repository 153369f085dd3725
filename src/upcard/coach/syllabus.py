"""Makes the flash cards for a table from the solver's numbers."""

from upcard.coach.flashcards import Flashcard
from upcard.rules.rules import Rules
from upcard.solver.analysis import Analysis, best_chart
from upcard.solver.charting import row_values
from upcard.solver.shoes import read_shoe
from upcard.strategy.chart import CELLS, PRINTED_ROWS


def flashcards(rules: Rules) -> list[Flashcard]:
    analysis, chart = Analysis(rules, read_shoe(rules, None)), best_chart(rules)
    cards = []
    for cell in CELLS:
        opening = analysis.openings[cell.up]
        if cell.row in PRINTED_ROWS and (members := row_values(opening, cell.row)):
            played = sum(member.chance * member.played for member in members)
            values = {
                move: sum(m.chance * m.values[move] for m in members) / played for move in members[0].values
            }
            answer = chart.choose(cell, values)
            costs = {move: max(0.0, values[answer] - value) for move, value in values.items()}
            cards.append(Flashcard(cell, answer, played * analysis.up_chances[cell.up], costs))
    return cards
