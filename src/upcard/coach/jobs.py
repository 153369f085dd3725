"""Hints, worked out in the background. The solver loads NumPy, so only the work itself imports it."""

from upcard.background import Job, run
from upcard.coach.model import Hint, SideBetHint, Standard
from upcard.engine import Record, TableView
from upcard.rules import Rules


def prepare_hints(rules: Rules) -> Job[None]:
    """Load the solver and what a table's hints compare it with, so that the first hint need not."""

    def prepare() -> None:
        from upcard.coach.causes import load_causes
        from upcard.solver import analysis

        analysis.edge(rules)
        analysis.best_chart(rules)
        load_causes(rules)

    return run(prepare)


def hint(view: TableView, standard: Standard) -> Job[Hint]:
    return run(_hint, view, standard)


def round_hints(record: Record, standard: Standard) -> Job[list[Hint]]:
    """One for each of the round's decisions."""
    return run(lambda: [_hint(view, standard) for view, _ in record.decisions()])


def side_bet_hint(view: TableView) -> Job[SideBetHint]:
    def price() -> SideBetHint:
        from upcard.coach import advice

        return advice.side_bet_hint(view)

    return run(price)


def _hint(view: TableView, standard: Standard) -> Hint:
    from upcard.coach.advice import hint_for

    return hint_for(view, standard)
