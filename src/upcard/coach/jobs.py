"""Hints, worked out in the background. The solver loads NumPy, so only the work itself imports it."""

from upcard.background import Job, run
from upcard.coach.model import Hint, SideBetHint, Standard
from upcard.engine import Record, TableView
from upcard.rules import Rules


def prepare_hints(rules: Rules) -> Job[None]:
    """Load the solver and what a table's hints compare it with, so that the first hint need not."""
    return run(_prepare_hints, rules)


def hint(view: TableView, standard: Standard) -> Job[Hint]:
    return run(_hint, view, standard)


def round_hints(record: Record, standard: Standard) -> Job[list[Hint]]:
    """One for each of the round's decisions."""
    return run(_round_hints, record, standard)


def side_bet_hint(view: TableView) -> Job[SideBetHint]:
    return run(_side_bet_hint, view)


def _prepare_hints(rules: Rules) -> None:
    from upcard.coach import advice

    advice.prepare(rules)


def _hint(view: TableView, standard: Standard) -> Hint:
    from upcard.coach import advice

    return advice.hint_for(view, standard)


def _round_hints(record: Record, standard: Standard) -> list[Hint]:
    return [_hint(view, standard) for view, _ in record.decisions()]


def _side_bet_hint(view: TableView) -> SideBetHint:
    from upcard.coach import advice

    return advice.side_bet_hint(view)
