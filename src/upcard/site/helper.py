"""A worker that does background work. `helper_worker.js` calls it."""

import io
import pickle
from collections.abc import Callable
from typing import Any

import numpy as np

from upcard.background import progress_listener, refusing_faults
from upcard.errors import UpcardError


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """The game's worker has no NumPy, so one of its numbers goes as Python's own."""
        return (type(value.item()), (value.item(),)) if isinstance(value, np.generic) else NotImplemented


def work_on(work: Any, report: Callable[[str, float], None]) -> bytes:
    """`work` is a pickled function, as a JavaScript array. Returns its answer, or its refusal."""
    progress_listener.set(lambda progress: report(progress.doing, float(progress.share)))
    try:
        answer = refusing_faults(pickle.loads(work.to_bytes()))
    except UpcardError as error:
        answer = error
    _Pickler(reply := io.BytesIO()).dump(answer)
    return reply.getvalue()
