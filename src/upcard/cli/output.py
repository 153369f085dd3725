"""Printing for people and for scripts."""

import json
import os
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

THIN_SHOE = "So few cards could run out, so ordinary cards were added in place of the discards: not exact."


def print_json(data: Mapping[str, object]) -> None:
    print(json.dumps(data, allow_nan=False))


def note(text: str) -> None:
    """A warning or an assumption. It goes to standard error, so that JSON and pipes stay clean."""
    print(f"upcard: note: {text}", file=sys.stderr)


def has_terminal() -> bool:
    """Whether a full-screen game can run here."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) and os.environ.get("TERM") != "dumb"


def screen(*, stderr: bool = False) -> "Console":
    """Markup is off, so that a user's text is always printed as text."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def percent(value: float, places: int = 3) -> str:
    return f"{value:+.{places}%}"


def columns(*headings: str, title: str | None = None) -> "Table":
    """A table of text. Rich is slow to load, and `--json` needs none."""
    from upcard.textart import columns

    return columns.columns(*headings, title=title)
