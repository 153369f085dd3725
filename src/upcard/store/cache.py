"""Answers kept as JSON in the user's cache folder. Any fault here only means working one out again."""

import hashlib
import inspect
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from upcard.engine.codec import encode_rules
from upcard.errors import UpcardError
from upcard.files import chosen_home, write_text
from upcard.rules.rules import Rules
from upcard.strategy.chart import Chart

# An answer takes 30 kB at most, so the folder stays under 15 MB.
MOST_ANSWERS = 500
LARGEST_ANSWER = 1_000_000
_SUFFIX = ".answer"

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

PACKAGE = Path(__file__).parent.parent
# An edit in any of these folders may change an answer.
SOURCES = ("rules", "engine", "strategy", "solver", "sim", "coach", "kernels", "formats")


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


class CachedFunction(Generic[Question, Answer]):
    """Call it as you would `work_out`. `encode` gives plain JSON values, and `decode` takes them back."""

    def __init__(
        self,
        work_out: Callable[Question, Answer],
        encode: Callable[[Answer], object],
        decode: Callable[[Any], Answer],
    ) -> None:
        self._work_out, self._encode, self._decode = work_out, encode, decode
        self.__module__ = work_out.__module__

    def __call__(self, *args: Question.args, **kwargs: Question.kwargs) -> Answer:
        answer = self.recall(*args, **kwargs)
        if answer is None:
            answer = self._work_out(*args, **kwargs)
            keep(self._question(args, kwargs), self._encode(answer))
        return answer

    def __reduce__(self) -> str:
        """It is pickled by its name, as a function is."""
        return self._work_out.__name__

    def recall(self, *args: Question.args, **kwargs: Question.kwargs) -> Answer | None:
        """The answer only if it takes no work."""
        kept = recall(self._question(args, kwargs))
        return None if kept is None else self._decode(kept)

    def _question(self, args: tuple[object, ...], kwargs: dict[str, object]) -> str:
        call = inspect.signature(self._work_out).bind(*args, **kwargs)
        call.apply_defaults()
        return json.dumps([source_digest(), self._work_out.__name__, call.args], default=_as_json)


def remembered(
    encode: Callable[[Any], object], decode: Callable[[Any], Answer]
) -> Callable[[Callable[Question, Answer]], CachedFunction[Question, Answer]]:
    return lambda work_out: CachedFunction(work_out, encode, decode)


@cache
def source_digest() -> str:
    digest = hashlib.sha256()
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


def _as_json(value: Rules | Chart) -> object:
    return encode_rules(value) if isinstance(value, Rules) else value.to_dict()
