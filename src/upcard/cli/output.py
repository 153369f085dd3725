"""Where a command's results and progress go, for people and for scripts."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from upcard.errors import IllegalError
from upcard.files import is_folder, is_standard_output, user_path

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

THIN_SHOE = "These are estimates: the shoe could run out, so ordinary cards stand in for the discards."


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


def check_outputs(paths: Iterable[Path | None], as_json: bool) -> bool:
    """Refuse now what would fail later, and say whether a file goes to standard output."""
    named = [path for path in paths if path]
    is_piped = any(map(is_standard_output, named))
    if is_piped and as_json:
        raise IllegalError("--json takes standard output for itself. Save to a file, or leave it out.")
    for path in named:
        if is_folder(user_path(path)) or not is_folder(user_path(path).parent):
            raise IllegalError(f"Cannot write {path}. Name a file, in a folder that exists.")
    return is_piped


@contextmanager
def progress_bar(*, with_time_left: bool = False) -> Iterator[Callable[[str, float], None]]:
    """Gives a function that takes what is being done, and the share that is finished."""
    from rich.progress import Progress, SpinnerColumn

    errors = screen(stderr=True)
    if not errors.is_terminal:
        yield lambda stage, share: None
        return
    doing, filled, percent, time_left = Progress.get_default_columns()
    columns = (SpinnerColumn(), doing, filled, percent, *([time_left] if with_time_left else []))
    with Progress(*columns, console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, share: bar.update(task, description=stage, completed=share)
