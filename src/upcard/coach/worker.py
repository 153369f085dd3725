"""The background process: it answers jobs on its standard input until that closes."""

import pickle
import sys
from collections.abc import Callable
from typing import Any

from upcard.coach.advice import hint_for
from upcard.coach.review import missed_cells
from upcard.coach.syllabus import flashcards
from upcard.errors import UpcardError
from upcard.rules.rules import Rules
from upcard.solver.analysis import best_chart, edge, load_solver
from upcard.strategy.chart import Chart


def _chart_and_edge(rules: Rules) -> tuple[Chart, float, float]:
    found = edge(rules)
    return best_chart(rules), found.ev, found.basic_ev


JOBS: dict[str, Callable[..., Any]] = {
    "chart": best_chart,
    "chart_and_edge": _chart_and_edge,
    "hint": hint_for,
    "flashcards": flashcards,
    "missed_cells": missed_cells,
}


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    load_solver()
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
