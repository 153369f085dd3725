"""Asking a question, and reading the line that answers it."""

import select
import sys
import time
from collections import deque
from collections.abc import Iterable

from upcard.engine import TableView
from upcard.rules import Move
from upcard.table.offers import move_offers
from upcard.table.words.questions import KEY_MOVES
from upcard.text.grammar import listed

HELP = ("?", "help")
MAX_LINE = 1_000
KEYBOARD_SECONDS = 0.02
_typed_ahead = deque[str]()


def ask(prompt: str) -> str | None:
    """The next line of input, or None at its end or on `quit`."""
    print(prompt, end=" " if is_typed() else "\n", flush=True)
    if _typed_ahead:
        line = _typed_ahead.popleft()
        print(line.rstrip())
    else:
        line = _read_line()
    text = line.strip("\ufeff \t\r\n")
    return text if line and text.lower() not in ("quit", "q", "exit") else None


def pause(seconds: float) -> bool:
    """Wait, unless a line is typed. Says whether it waited. Words in the line answer the next question."""
    if not _is_typed_within(seconds):
        return True
    if (line := _read_line()).strip() or not line:
        _typed_ahead.append(line)
    return False


def is_typed() -> bool:
    """Whether the lines come from a person, and not from a script."""
    return bool(sys.stdin and sys.stdin.isatty())


def print_sections(sections: Iterable[tuple[str, str]]) -> None:
    for heading, text in sections:
        print(f"{heading}: {text}")


def either(view: TableView) -> str:
    return listed([offer.label for offer in move_offers(view)], "or").capitalize()


def move_named(line: str, view: TableView) -> Move | None:
    """By its own name, its key, or the words that it was offered in."""
    offered = {offer.label.lower(): offer.move for offer in move_offers(view)}
    words = {move.value: move for move in Move} | KEY_MOVES | offered
    return words.get(" ".join(line.lower().split()))


def _is_typed_within(seconds: float) -> bool:
    if sys.platform != "win32":
        return bool(select.select([sys.stdin], [], [], seconds)[0])
    # There, `select` watches only sockets.
    import msvcrt

    end = time.monotonic() + seconds
    while not (is_key_waiting := msvcrt.kbhit()) and time.monotonic() < end:
        time.sleep(KEYBOARD_SECONDS)
    return is_key_waiting


def _read_line() -> str:
    line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
    while len(rest) == MAX_LINE and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_LINE)
    return line
