"""The moves as numbered actions: which are legal, and what each gives up."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from upcard.arguments import native
from upcard.engine import TableView
from upcard.errors import IllegalError, quoted
from upcard.rules import Move, Question
from upcard.rules.compiled import MOVES
from upcard.solver.decision import advise

ACTIONS = MOVES


def read_action(action: object) -> Move:
    """The move for an action's number, or for a move's own name."""
    if isinstance(action, str):
        return Move.parse(action)
    number = native(action)
    if type(number) is not int or not 0 <= number < len(ACTIONS):
        raise no_such_action(action)
    return ACTIONS[number]


def no_such_action(action: object) -> IllegalError:
    return IllegalError(f"An action is a whole number from 0 to {len(ACTIONS) - 1}, not {quoted(action)}.")


def played_as(move: Move, legal: Collection[Move]) -> Move:
    if move in legal:
        return move
    return Move.DECLINE if Move.DECLINE in legal else Move.STAND


def action_mask(legal: Collection[Move]) -> NDArray[np.int8]:
    """With nothing to decide it marks standing, since learners cannot choose from no action at all."""
    return np.array([move in (legal or (Move.STAND,)) for move in ACTIONS], np.int8)


def regrets(view: TableView) -> tuple[NDArray[np.float64], bool]:
    """What each action, as it would be played, gives up against the best; and whether that is exact."""
    if not view.moves:
        return np.zeros(len(ACTIONS)), True
    odds = advise(view)
    values = np.array([odds.ev[played_as(move, view.moves)] for move in ACTIONS])
    # Insurance is a bet on one card, so a thin shoe leaves it exact.
    return values.max() - values, odds.exact or view.question is Question.INSURANCE
