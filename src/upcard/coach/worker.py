"""The background process: it answers jobs on its standard input until that closes."""

import pickle
import sys
from collections.abc import Callable
from typing import Any

from upcard.coach import remembered
from upcard.coach.advice import hint_for, side_bet_hint
from upcard.coach.causes import load_causes
from upcard.coach.remembered_indices import index_set
from upcard.coach.review import review, round_hints
from upcard.coach.teaching.missed import missed_cells
from upcard.errors import UpcardError
from upcard.rules.rules import Rules
from upcard.solver.analysis import best_chart, edge
from upcard.strategy.chart import Chart


def _warm_up(rules: Rules) -> Chart:
    """Do the slow part of a table's first hints, for its hands and its side bets, in this process."""
    edge(rules)
    load_causes(rules)
    return best_chart(rules)


JOBS: dict[str, Callable[..., Any]] = {
    "chart": _warm_up,
    "hint": hint_for,
    "side_bets": side_bet_hint,
    "missed_cells": missed_cells,
    "index_set": index_set,
    "review": review,
    "round_hints": round_hints,
    **remembered.JOBS,
}


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while True:
        try:
            job, args = pickle.load(requests)
        except EOFError:
            return
        try:
            answer = JOBS[job](*args)
        except UpcardError as error:
            answer = error
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    serve()
