"""Answers kept as JSON in the user's cache folder. Any fault here only means working one out again."""

import hashlib
import inspect
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, get_type_hints

from upcard.background import Answer, Arguments, Job, run, run_long
from upcard.codec import from_json, to_json
from upcard.errors import UpcardError
from upcard.files import chosen_home, write_text

# An answer takes 30 kB at most, so the folder stays under 15 MB.
MOST_ANSWERS = 500
LARGEST_ANSWER = 1_000_000
_SUFFIX = ".answer"

PACKAGE = Path(__file__).parent.parent
# An edit in any of these folders may change an answer.
SOURCES = (
    "text",
    "rules",
    "engine",
    "kernels",
    "strategy",
    "formats",
    "solver",
    "sim",
    "coach",
    "counting",
    "course",
)


class DiskCached(Generic[Arguments, Answer]):
    """Decorates a function so that its answers are kept from one run to the next."""

    def __init__(self, function: Callable[Arguments, Answer]) -> None:
        self._function, self.__module__ = function, function.__module__

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        answer = self.recall(*args, **kwargs)
        if answer is None:
            answer = self._function(*args, **kwargs)
            keep(self._question(args, kwargs), to_json(answer))
        return answer

    def __reduce__(self) -> str:
        """It is pickled by its name, as a function is."""
        return self._function.__name__

    def recall(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer | None:
        """The answer only if it takes no work."""
        kept = recall(self._question(args, kwargs))
        return None if kept is None else from_json(get_type_hints(self._function)["return"], kept)

    def job(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Job[Answer]:
        """Done at once if the answer is kept, and otherwise as `background.run` does it."""
        known = self.recall(*args, **kwargs)
        return run(self, *args, **kwargs) if known is None else Job.answered(known)

    def long_job(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Job[Answer]:
        """The same, for `background.run_long`."""
        known = self.recall(*args, **kwargs)
        return run_long(self, *args, **kwargs) if known is None else Job.answered(known)

    def _question(self, args: tuple[object, ...], kwargs: dict[str, object]) -> str:
        call = inspect.signature(self._function).bind(*args, **kwargs)
        call.apply_defaults()
        return json.dumps([source_digest(), self._function.__name__, to_json(call.args)])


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


@cache
def source_digest() -> str:
    if PACKAGE.parent.is_file():  # The site's code is one archive, which is named by its digest.
        return PACKAGE.parent.name
    digest = hashlib.sha256((PACKAGE / "codec.py").read_bytes())
    for folder in SOURCES:
        for path in sorted((PACKAGE / folder).rglob("*")):
            if path.suffix in (".py", ".c", ".h"):
                digest.update(path.read_bytes())
    return digest.hexdigest()


def _forget_least_used(folder: Path) -> None:
    latest_first = sorted(folder.glob(f"*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime_ns)
    for path in latest_first[MOST_ANSWERS:]:
        path.unlink(missing_ok=True)


def _path(question: str) -> Path:
    return cache_folder() / (_digest(question) + _SUFFIX)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
