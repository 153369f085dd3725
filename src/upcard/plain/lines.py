"""Asking a question, and reading the line that answers it."""

import sys

from upcard.app.offers import move_offers
from upcard.engine.view import TableView
from upcard.rules.hand import Move
from upcard.wording.questions import KEY_MOVES

MAX_LINE = 1_000


def ask(prompt: str) -> str | None:
    """The next line of input, or None at its end or on `quit`."""
    print(prompt, end=" " if is_typed() else "\n", flush=True)
    line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
    while len(rest) == MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    text = line.strip("\ufeff \t\r\n")
    return text if line and text.lower() not in ("quit", "q", "exit") else None


def is_typed() -> bool:
    """Whether the lines come from a person, and not from a script."""
    return bool(sys.stdin and sys.stdin.isatty())


def either(view: TableView) -> str:
    *others, last = (offer.label.lower() for offer in move_offers(view))
    return f"{', '.join(others).capitalize()} or {last}"


def move_named(line: str, view: TableView) -> Move | None:
    """By its own name, its key, or the words that it was offered in."""
    offered = {offer.label.lower(): offer.move for offer in move_offers(view)}
    words = {move.value: move for move in Move} | KEY_MOVES | offered
    return words.get(" ".join(line.lower().split()))
