"""Makes a function of the rules remember its answers from one run to the next."""

import hashlib
import inspect
import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

from upcard.engine.codec import encode_rules
from upcard.rules.rules import Rules
from upcard.store.cache import keep, recall
from upcard.strategy.chart import Chart

Question = ParamSpec("Question")
Answer = TypeVar("Answer")

PACKAGE = Path(__file__).parent.parent
# An edit in any of these folders may change an answer.
SOURCES = ("rules", "engine", "strategy", "solver", "sim", "coach", "kernels", "formats")


class Remembered(Generic[Question, Answer]):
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
        return json.dumps([code_digest(), self._work_out.__name__, call.args], default=_as_json)


def remembered(
    encode: Callable[[Any], object], decode: Callable[[Any], Answer]
) -> Callable[[Callable[Question, Answer]], Remembered[Question, Answer]]:
    return lambda work_out: Remembered(work_out, encode, decode)


@cache
def code_digest() -> str:
    digest = hashlib.sha256()
    for folder in SOURCES:
        for path in sorted((PACKAGE / folder).rglob("*")):
            if path.suffix in (".py", ".c", ".h"):
                digest.update(path.read_bytes())
    return digest.hexdigest()


def _as_json(value: Rules | Chart) -> object:
    return encode_rules(value) if isinstance(value, Rules) else value.to_dict()
