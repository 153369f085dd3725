"""Finds the best column of a chart against one upcard."""

from collections.abc import Callable
from itertools import cycle, product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.binding import Floats
from upcard.rules import TEN, Move
from upcard.rules.compiled import BLACKJACK, MOVES, NO_CARDS, NONE, SPLIT, moves_in
from upcard.solver.matchup import best_of
from upcard.solver.opening import Opening, PairDeal
from upcard.solver.sweeps import TIE, BestPlay, Places
from upcard.strategy.codes import CODE_OF, CODES
from upcard.strategy.rows import KINDS, ROWS, Row

SplitValue = Callable[[PairDeal], float]
_PAIRS_BY_TOTAL = {row.as_total: row for row in ROWS if row.kind == "pairs"}
# A move this close to the best for some hand of a row is tried in that row's cell.
WORTH_TRYING = 0.02


class RowWorth(NamedTuple):
    """How likely a row's hands are and how often they get past the peek, and each legal move's mean value.

    `close` are the moves that are nearly the best for at least one of those hands.
    """

    chance: float
    played: float
    values: dict[Move, float]
    close: set[Move]


def best_column(opening: Opening) -> dict[Row, str]:
    """Start from what is best for each row's hands, then change single cells while the exact value rises."""
    candidates = {row: _candidates(opening, row) for row in opening.game.chart_rows}
    column = {row: codes[0] for row, codes in candidates.items()}
    changes = [(row, code) for row, codes in candidates.items() for code in codes]
    value, in_vain = opening.chart_value(column), 0
    for row, code in cycle(changes):
        if code != column[row] and (tried := opening.chart_value(column | {row: code})) > value + TIE:
            column[row], value, in_vain = code, tried, 0
        if (in_vain := in_vain + 1) == len(changes):
            break
    return column


def row_worth(opening: Opening, row: Row, split_value: SplitValue | None) -> RowWorth | None:
    """Over the hands just dealt in an ordinary row, or all the hands of any other. None if there are none.

    With no `split_value`, pairs are played unsplit.
    """
    if row.kind == "pairs":
        return _pairs_worth(opening, row.number, split_value)
    if row.kind in KINDS:
        game = opening.game
        mine = game.rows[game.classes()[opening.starts]] == game.chart_rows.index(row)
        legal = opening.legal[mine] & ~np.uint8(1 << SPLIT)
        return _worth(opening, opening.starts[mine], opening.chances[mine], opening.values[mine], legal)
    play = _doubled_hands(opening, row) if row.section.base == "doubled" else _best_play(opening, row)
    hands = _hands_of(opening, play, row)
    # A row's first choice is made by its hands that have all the choice there is.
    own_moves = opening.game.opening_moves(play.classes[hands], opening.matchup.up) & ~np.uint8(1 << SPLIT)
    hands = hands[own_moves == np.bitwise_or.reduce(own_moves)]
    legal = opening.game.moves_in_row(row, opening.matchup.up).repeat(len(hands))
    return _worth(
        opening, hands, chances_of_hands(opening, hands), opening.matchup.move_values(play, hands), legal
    )


def _pairs_worth(opening: Opening, value: int, split_value: SplitValue | None) -> RowWorth | None:
    deals = [deal for deal in opening.pairs if deal.value == value]
    starts = [deal.start for deal in deals]
    values, legal = opening.values[starts], opening.legal[starts]
    if split_value is None:
        legal &= ~np.uint8(1 << SPLIT)
    else:
        for place, deal in enumerate(deals):
            values[place, SPLIT] = split_value(deal) if legal[place] >> SPLIT & 1 else 0.0
    return _worth(opening, opening.starts[starts], np.array([deal.chance for deal in deals]), values, legal)


def _worth(
    opening: Opening, hands: Places, chances: Floats, values: Floats, legal: NDArray[np.uint8]
) -> RowWorth | None:
    possible = chances > 0
    if not possible.any():
        return None
    moves = moves_in(int(np.bitwise_or.reduce(legal[possible])))
    chances, values = chances[possible], values[possible][:, [MOVES.index(move) for move in moves]]
    chance, played = float(chances.sum()), 1.0
    if opening.game.compiled.peeks[opening.matchup.up - 1]:
        played -= float(chances @ opening.matchup.dealer_chances(hands[possible])[:, BLACKJACK]) / chance
    is_close = (values > values.max(axis=1, keepdims=True) - WORTH_TRYING).any(axis=0)
    means = dict(zip(moves, (chances @ values / chance).tolist(), strict=True))
    return RowWorth(chance, played, means, {move for move, near in zip(moves, is_close, strict=True) if near})


def _best_play(opening: Opening, row: Row) -> BestPlay:
    return opening.matchup.best_play(opening.game.compiled.no_cards_free if row.section.free else NO_CARDS)


def _doubled_hands(opening: Opening, row: Row) -> BestPlay:
    """Every hand that a double can end on, with one's own opening bet on it."""
    game = opening.game
    doubled, after = game.compiled.doubled[game.classes(), :TEN], game.hands.after
    wanted = (doubled != NONE) & (after >= 0) & (game.rows[doubled] == game.chart_rows.index(row))
    classes = np.full(len(after), NONE, np.int16)
    classes[after[wanted]] = doubled[wanted]
    return opening.matchup.solve(classes)


def _hands_of(opening: Opening, play: BestPlay, row: Row) -> Places:
    in_row = opening.game.rows == opening.game.chart_rows.index(row)
    mine = in_row.take(play.classes) & (play.classes != NONE) & opening.matchup.possible
    return np.flatnonzero(mine).astype(np.int16)


def chances_of_hands(opening: Opening, hands: Places) -> Floats:
    """Of each hand being the next cards off the shoe: a rough guide to how often it is held."""
    shoe, counts = opening.matchup.shoe.astype(int).tolist(), opening.game.hands.counts[hands]
    ways = np.array([[comb(left, held) for held in range(22)] for left in shoe], float)
    of_any = np.array([comb(sum(shoe), held) or 1 for held in range(22)], float)
    return np.asarray(ways[np.arange(TEN), counts].prod(axis=1) / of_any[counts.sum(axis=1)])


def _candidates(opening: Opening, row: Row) -> list[str]:
    """The codes worth trying in a row, the likeliest first."""
    worth = row_worth(opening, row, opening.split_value)
    if worth is None and row in _PAIRS_BY_TOTAL:
        worth = row_worth(opening, _PAIRS_BY_TOTAL[row], None)
    if worth is None:
        base, total = row.as_total.section.base, row.as_total.number
        return ["S" if base == "doubled" or total >= 17 + (base == "soft") else "H"]

    likeliest = _code(worth.values)
    firsts, laters = worth.close, {CODES[likeliest][-1]}
    if row.kind not in KINDS:
        # A further row's hands are much alike, so only a move that is close on the whole can be better.
        firsts = {
            move for move in firsts if worth.values[move] > max(worth.values.values()) - WORTH_TRYING / 4
        }
    if row.section.base in ("hard", "soft") and row.section.cards == 2:
        play = _best_play(opening, row)
        laters |= {MOVES[move] for move in set(play.policy.moves[_hands_of(opening, play, row), 1].tolist())}
    plans = [*((move,) for move in firsts | laters), *product(firsts, laters)]
    return [likeliest, *sorted({CODE_OF[plan] for plan in plans if plan in CODE_OF} - {likeliest})]


def _code(values: dict[Move, float]) -> str:
    best = best_of(values.items())
    if (best,) in CODE_OF:
        return CODE_OF[(best,)]
    return CODE_OF[best, best_of(item for item in values.items() if (best, item[0]) in CODE_OF)]
