"""The choices in a chart that a count could tip, and what their moves are worth from one shoe."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from upcard.kernels.binding import Floats
from upcard.rules import Card, Move
from upcard.rules.cards import RANKS
from upcard.rules.compiled import NONE, SPLIT, SURRENDER, Flags
from upcard.rules.legality import first_moves
from upcard.solver.charting import chances_of_hands
from upcard.solver.game import Game
from upcard.solver.opening import Opening
from upcard.solver.sweeps import Places
from upcard.strategy.chart import Chart
from upcard.strategy.rows import Cell, cell_of

# After a value for each move's number come how often the choice is met, and the richness it is met at.
CHANCE, RICHNESS, FIGURES = SURRENDER + 1, SURRENDER + 2, SURRENDER + 3


class Choice(NamedTuple):
    """Whether to make `move` in a cell, or one of its `rivals`. The chart makes `by_chart` of them."""

    cell: Cell
    move: Move
    rivals: tuple[Move, ...]
    by_chart: Move


class ColumnChoices:
    """Against one upcard. Split hands are left out: they are few, and play like the rest."""

    def __init__(self, game: Game, chart: Chart, up: int) -> None:
        classes, upcard = game.classes(), Card(RANKS[up - 1])
        hits, members = np.zeros(len(game.compiled.hands), bool), defaultdict[Choice, list[int]](list)
        for kind in np.unique(classes[classes != NONE]).tolist():
            hand = game.compiled.hands[kind]
            if len(hand.cards) > 1 and len(legal := first_moves(game.rules, hand, upcard)) > 1:
                cell = cell_of(game.rules, hand, upcard)
                hits[kind] = chart.choose(cell, legal) is Move.HIT
                for choice in _choices(chart, cell, legal):
                    members[choice].append(kind)
        self.choices = list(members)
        # For each choice, a class of hand that has it.
        self.examples = [kinds[0] for kinds in members.values()]
        reach = _share_of_orders_reaching(game, hits[classes])
        self._hands: Places = np.flatnonzero(reach).astype(np.int16)
        classes, reach = classes[self._hands], reach[self._hands]
        self._membership = np.array([np.isin(classes, kinds) * reach for kinds in members.values()])

    def figures(self, opening: Opening, tags: Floats) -> Floats:
        """By choice, summed over its hands by their chances. `tags` are by card value."""
        matchup, hands = opening.matchup, self._hands
        figures = np.ones((len(hands), FIGURES))
        figures[:, :CHANCE] = matchup.move_values(matchup.best_play(), hands)
        for deal in opening.pairs:
            if opening.legal[deal.start] >> SPLIT & 1:
                figures[hands == opening.starts[deal.start], SPLIT] = opening.split_value(deal)
        unseen = matchup.shoe - opening.game.hands.counts[hands]
        figures[:, RICHNESS] = -(unseen @ tags) / unseen.sum(axis=1)
        weighted = figures * chances_of_hands(opening, hands)[:, None]
        # `@` would wake the threads of BLAS, which then spin through the rest of the survey.
        return np.asarray(np.einsum("ch,fh->cf", self._membership, weighted.T.copy()))


def _choices(chart: Chart, cell: Cell, legal: tuple[Move, ...]) -> list[Choice]:
    """Those that a hand of this cell, with these moves, has a part in."""

    def choice(where: Cell, move: Move, *rivals: Move) -> list[Choice]:
        rivals = tuple(rival for rival in rivals if rival in legal)
        if move not in legal or not rivals:
            return []
        return [Choice(where, move, rivals, chart.choose(where, (move, *rivals)))]

    by_chart = chart.choose(cell, legal)
    # An index leaves alone a hand that a further row of the chart plays in its own way.
    if by_chart is not chart.choose(cell := cell.plain, legal):
        return []
    found = []
    if cell != cell.as_total:
        if by_chart is not Move.SURRENDER:
            found += choice(cell, Move.SPLIT, Move.HIT, Move.STAND, Move.DOUBLE)
        if chart.choose(cell, set(legal) - {Move.SURRENDER}) is Move.SPLIT:
            return found + choice(cell, Move.SURRENDER, Move.SPLIT)
        if by_chart is not chart.choose(cell := cell.as_total, legal):
            return found
    found += choice(cell, Move.SURRENDER, Move.HIT, Move.STAND)
    if by_chart is not Move.SURRENDER:
        found += choice(cell, Move.DOUBLE, Move.HIT, Move.STAND)
    return found + (choice(cell, Move.STAND, Move.HIT) if by_chart in (Move.HIT, Move.STAND) else [])


def _share_of_orders_reaching(game: Game, hits: Flags) -> Floats:
    """For each hand, the share of its cards' orders in which the chart would draw them all."""
    counts, after = game.hands.counts, game.hands.after
    sizes = counts.sum(axis=1)
    reach: Floats = (sizes == 2).astype(float)
    for size in range(2, sizes.max()):
        hands, values = np.nonzero(((sizes == size) & hits)[:, None] & (after >= 0))
        drawn = after[hands, values]
        np.add.at(reach, drawn, reach[hands] * counts[drawn, values] / (size + 1))
    return reach
