"""Answers kept as JSON in the user's cache folder. Any fault here only means working one out again."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from upcard.errors import UpcardError
from upcard.files import chosen_home, write_text

# An answer takes 30 kB at most, so the folder stays under 15 MB.
MOST_ANSWERS = 500
LARGEST_ANSWER = 1_000_000
_SUFFIX = ".answer"


def cache_folder() -> Path:
    if home := chosen_home():
        return home / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("upcard", appauthor=False)


def recall(question: str) -> Any:
    """The answer that was kept for this question, or None."""
    path = _path(question)
    try:
        with path.open("rb") as file:
            seal, _, text = file.read(LARGEST_ANSWER).decode().partition("\n")
    except (OSError, UnicodeDecodeError):
        return None
    if seal != _digest(question + text):
        return None
    with suppress(OSError):
        os.utime(path)
    return json.loads(text)


def keep(question: str, answer: object) -> None:
    path, text = _path(question), json.dumps(answer, separators=(",", ":"))
    with suppress(OSError, UpcardError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        write_text(path, f"{_digest(question + text)}\n{text}")
        _forget_least_used(path.parent)


def _forget_least_used(folder: Path) -> None:
    latest_first = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)
    for path in latest_first[MOST_ANSWERS:]:
        path.unlink(missing_ok=True)


def _path(question: str) -> Path:
    return cache_folder() / (_digest(question) + _SUFFIX)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
