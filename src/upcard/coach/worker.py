"""The background process: it answers jobs on its standard input until that closes."""

import pickle
import sys
from collections.abc import Callable
from typing import Any

from upcard.coach import remembered
from upcard.coach.advice import hint_for
from upcard.coach.review import missed_cells
from upcard.errors import UpcardError
from upcard.solver.analysis import best_chart, load_solver

JOBS: dict[str, Callable[..., Any]] = {
    "chart": best_chart,
    "hint": hint_for,
    "missed_cells": missed_cells,
    **remembered.JOBS,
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
