"""All that a counter does with one hand, as a line that can be followed alone.

An index is only a change to the chart: `stand from 0` on 16 against a ten says nothing of the surrender that
comes first. So a line is found by asking the strategy, and never from the indices' own words.
"""

import random
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from upcard.engine import TableView
from upcard.rules import Move, Rules
from upcard.rules.classes import most_cards_counted
from upcard.strategy.counting import count_text
from upcard.strategy.examples import example_view
from upcard.strategy.ramp import COUNTS
from upcard.strategy.rows import UPCARDS, Cell, Row, Section, cell_of, value_name
from upcard.strategy.strategy import PRECEDENCE, Strategy


class PlayLine(NamedTuple):
    """Such as `15 v T: surrender from 0; if you can't, stand from +4; else hit`. Insurance has no cell."""

    cell: Cell | None
    play: str

    @property
    def hand(self) -> str:
        if self.cell is None:
            return "insurance"
        return f"{self.cell.row} v {value_name(self.cell.up)}".removeprefix("hard ")

    @property
    def is_simple(self) -> bool:
        """Whether it is one move or another, and no more."""
        return not {";", "."} & set(self.play)

    def to_dict(self) -> dict[str, str]:
        return {"hand": self.hand, "play": self.play}

    def __str__(self) -> str:
        return f"{self.hand}: {self.play}"


class _Choice(NamedTuple):
    """A move, and the counts at which it is made unless an earlier choice is."""

    move: Move
    counts: frozenset[int]


_ALWAYS_SPLIT = _Choice(Move.SPLIT, frozenset(COUNTS))


def play_lines(rules: Rules, strategy: Strategy) -> list[PlayLine]:
    """A line for each hand that has an index, in the order of the indices."""
    cells = list(dict.fromkeys(index.cell for index in strategy.indices))
    lines = []
    for cell in cells:
        if cell is None:
            lines += [PlayLine(None, _insurance_words(strategy))] if rules.insurance else []
        elif _moves(rules, cell):
            pairs = [pair for pair in _pairs_apart(rules, strategy, cell) if pair not in cells]
            lines += [PlayLine(each, _line_words(rules, strategy, each)) for each in (cell, *pairs)]
    return lines


def how_to_read(rules: Rules) -> str:
    """Which line a hand goes by."""
    pairs = "A pair that is not listed is split if the chart says P. If not, play its total: 7-7 as 14."
    free = ["A hand with a free stake goes by the chart."] if rules.free_bets else []
    return " ".join([pairs, *free])


def play_words(strategy: Strategy, view: TableView) -> str:
    """The line for the hand in play. It names even a move that this hand has lost the chance to make."""
    if Move.INSURE in view.moves:
        return _insurance_words(strategy)
    cell = cell_of(view.rules, view.hand, view.upcard)
    return _hand_words(strategy, cell, {*view.moves, *_moves(view.rules, cell)})


def _insurance_words(strategy: Strategy) -> str:
    insured = frozenset(filter(strategy.insures, COUNTS))
    choices = [_Choice(Move.INSURE, insured), _Choice(Move.DECLINE, frozenset(COUNTS) - insured)]
    return _words([choice for choice in choices if choice.counts])


def _line_words(rules: Rules, strategy: Strategy, cell: Cell) -> str:
    """With the exceptions that a chart's further rows make for hands of more cards."""
    longer = [
        Row(Section(cell.row.kind, cards).kind, cell.row.number)
        for cards in range(3, most_cards_counted(rules))
        if cell.row.kind != "pairs"
    ]

    def exception(row: Row) -> str:
        moves = _moves(rules, Cell(row, cell.up))
        own = _choices(strategy, Cell(row, cell.up), moves)
        return "" if own == _choices(strategy, cell, moves) else _words(own, always="")

    sentences = [_hand_words(strategy, cell, _moves(rules, cell))]
    for words, alike in groupby(longer, exception):
        if words:
            sizes = [row.section.cards for row in alike]
            most = "+" if sizes[-1] == longer[-1].section.cards else f" to {sizes[-1]}" if sizes[1:] else ""
            sentences.append(f"With {sizes[0]}{most} cards, {words}")
    return ". ".join(sentences)


def _hand_words(strategy: Strategy, cell: Cell, moves: set[Move]) -> str:
    """A pair that cannot be split may go back to a move that splitting had beaten, so that is said apart."""
    choices = _choices(strategy, cell, moves)
    if all(choice.move is not Move.SPLIT for choice in choices):
        return _words(choices)
    unsplit = _choices(strategy, cell, moves - {Move.SPLIT})
    if _ALWAYS_SPLIT in choices:
        choices = choices[: choices.index(_ALWAYS_SPLIT) + 1]
    elif unsplit == [choice for choice in choices if choice.move is not Move.SPLIT]:
        return _words(choices)
    total = cell.as_total
    is_as_total = unsplit == _choices(strategy, total, moves - {Move.SPLIT})
    instead = f"play it as {total.row.plain}" if is_as_total else _words(unsplit, always="")
    return f"{_words(choices)}. If you can't split, {instead}"


def _pairs_apart(rules: Rules, strategy: Strategy, total: Cell) -> list[Cell]:
    """The pair that makes this total, if it is neither always split nor played as the total is."""
    pairs = (Cell(Row("pairs", value), total.up) for value in UPCARDS)
    pair = next((pair for pair in pairs if pair.as_total == total), None)
    if pair is None or not (moves := _moves(rules, pair)):
        return []
    own = _choices(strategy, pair, moves)
    is_apart = own[0] != _ALWAYS_SPLIT and own != _choices(strategy, total, moves - {Move.SPLIT})
    return [pair] if is_apart else []


def _moves(rules: Rules, cell: Cell) -> set[Move]:
    """All that a hand of this cell may do. Empty if there is no such hand."""
    view = example_view(rules, cell, random.Random(0))
    # A pair stands in for a total that nothing else makes.
    return set(view.moves if view else ()) - (set() if cell != cell.as_total else {Move.SPLIT})


def _choices(strategy: Strategy, cell: Cell, moves: Collection[Move]) -> list[_Choice]:
    """In order of precedence. Each is found with the earlier ones barred, so it is also their fallback."""
    left = [move for move in PRECEDENCE if move in moves]
    turns = strategy.turning_points_in(cell)
    choices = []
    for move in tuple(left):
        counts, is_made = set(), False
        for count in COUNTS:
            if count in turns or count == COUNTS[0]:
                is_made = strategy.move_in(count, cell, left) is move
            if is_made:
                counts.add(count)
        if counts:
            choices.append(_Choice(move, frozenset(counts)))
        if move not in (Move.STAND, Move.HIT):
            left.remove(move)
    return choices


def _words(choices: Sequence[_Choice], always: str = " at every count") -> str:
    first = choices[0]
    parts, covered = [first.move + (_when(first.counts) or always)], first.counts
    for before, choice in pairwise(choices):
        is_only_a_fallback = choice.counts <= covered and before.move is not Move.STAND
        link = "if you can't," if is_only_a_fallback else "else"
        parts.append(f"{link} {choice.move}{'' if choice is choices[-1] else _when(choice.counts)}")
        covered |= choice.counts
    is_simple = len(parts) == 2 and parts[1].startswith("else")
    return (", " if is_simple else "; ").join(parts)


def _when(counts: frozenset[int]) -> str:
    """Empty for every count."""
    runs = [list(run) for is_in, run in groupby(COUNTS, counts.__contains__) if is_in]
    return " or".join(_run_words(run[0], run[-1]) for run in runs)


def _run_words(lowest: int, highest: int) -> str:
    if lowest == COUNTS[0]:
        return "" if highest == COUNTS[-1] else f" below {count_text(highest + 1)}"
    if highest == COUNTS[-1]:
        return f" from {count_text(lowest)}"
    return f" at {count_text(lowest)}" + (f" to {count_text(highest)}" if highest > lowest else "")
