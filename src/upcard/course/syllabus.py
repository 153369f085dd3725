"""What the drill asks, from the solver's numbers: a table's flash cards, and the mistakes made there."""

import random
from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement

from upcard.coach.advice import priced
from upcard.coach.model import Standard
from upcard.counting.model import GradedRound, Skill, mark_plays
from upcard.course.flashcards import Flashcard, Miss
from upcard.engine import Record, is_bot
from upcard.rules import ACE, TEN, Move, Rules
from upcard.rules.cards import best_total
from upcard.solver.analysis import Analysis, best_chart
from upcard.solver.charting import row_worth
from upcard.solver.decision import advise
from upcard.solver.shoes import read_shoe
from upcard.strategy.chart import Chart
from upcard.strategy.examples import example_view
from upcard.strategy.rows import KINDS, PRINTED_ROWS, UPCARDS, Cell, Row, cell_of, row_of, total_row
from upcard.strategy.strategy import Strategy

# A further row's hands come up about this often for each time that they would be the next cards dealt.
FURTHER_ROW_SHARE = 0.05
# The totals at which a player who has hit has something to think about.
_DRAWN_TO = {
    *(Row("hard", total) for total in range(12, 18)),
    *(Row("soft", total) for total in range(16, 20)),
}
# The sizes of the longer hands that are tried for each cell.
_LONGER_SIZES = (3, 3, 3, 4)


def flashcards(rules: Rules) -> list[Flashcard]:
    """One for each cell of the printed chart."""
    analysis, chart = Analysis(rules, read_shoe(rules, None)), best_chart(rules)
    rows = [row for row in chart.rows if row in PRINTED_ROWS or row.kind not in KINDS]
    cards = []
    for cell in (Cell(row, up) for row in rows for up in UPCARDS):
        opening = analysis.openings[cell.up]
        worth, is_further = row_worth(opening, cell.row, opening.best_split_value), cell.row.kind not in KINDS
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
    chance = random.Random(0)
    return [card._replace(longer=tuple(_longer(rules, chart, card, chance))) for card in cards]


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


def _longer(rules: Rules, chart: Chart, card: Flashcard, chance: random.Random) -> Iterator[Flashcard]:
    """Only hands for which the chart is right to the card, so that the best move is never marked wrong."""
    row = card.cell.row
    for size in _LONGER_SIZES if row in _DRAWN_TO else ():
        held = chance.choice(_drawn_hands(row, size))
        if view := example_view(rules, card.cell, chance, held):
            own_rows = (
                Row(section.kind, row.number) for section in row_of(rules, view.hand).section.fallbacks
            )
            found = advise(view)
            if next(filter(chart.rows.__contains__, own_rows)) == row and found.best is chart.move(view):
                costs = {move: found.ev[found.best] - value for move, value in found.ev.items()}
                yield card._replace(answer=found.best, costs=costs, held=held)


@cache
def _drawn_hands(row: Row, size: int) -> list[tuple[int, ...]]:
    """In an order that sensible play could have led to."""

    def row_with(values: tuple[int, ...]) -> Row:
        return total_row(*best_total(sum(values), ACE in values))

    hands = combinations_with_replacement(range(ACE, TEN + 1), size)
    return [held for held in hands if row_with(held) == row and row_with(held[:-1]).number <= 17]
