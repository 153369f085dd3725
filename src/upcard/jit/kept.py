"""Makes Numba's disk cache safe to damage. This is the one place that leaves its public interface."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from numba.core.serialize import dumps

from upcard.jit.fingerprint import fingerprint


def keep_checked(dispatcher: Any) -> None:
    dispatcher._cache._cache_file = _CheckedFiles(dispatcher._cache._cache_file, dispatcher.py_func)
    save = dispatcher._cache.save_overload

    def save_if_there_is_room(*compilation: object) -> None:
        with suppress(OSError):
            save(*compilation)

    dispatcher._cache.save_overload = save_if_there_is_room


class _CheckedFiles:
    """Stands before Numba's own files. Machine code that is spoiled or out of date is a miss."""

    def __init__(self, files: Any, function: Callable[..., Any]) -> None:
        self._files, self._function = files, function
        self.flush = files.flush

    def save(self, key: object, code: object) -> None:
        packed = dumps((key, code))
        self._files.save(key, (self._seal(packed), packed))

    def load(self, key: object) -> object:
        try:
            if (kept := self._files.load(key)) is None:
                return None
            seal, packed = kept
        except Exception:  # noqa: BLE001 (a spoiled pickle can raise anything)
            with suppress(OSError):
                self.flush()
            return None
        if seal != self._seal(packed):
            return None
        # Two processes that compile at once can give one file to different signatures.
        kept_key, code = pickle.loads(packed)
        return code if kept_key == key else None

    def _seal(self, packed: bytes) -> bytes:
        return hashlib.sha256(fingerprint(self._function) + packed).digest()
