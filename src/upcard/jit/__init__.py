"""Compiling hot loops with Numba, safely cached."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result on disk if any cache folder is writable."""
    # Numba notices edits to the function's own file only, so its neighbours' contents go in the name.
    function.__qualname__ += "_" + _fingerprint(Path(inspect.getfile(function)).parent)
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:
        return cast(Function, numba.njit(**_OPTIONS)(function))
    save = dispatcher._cache.save_overload

    def save_if_there_is_room(*compilation: object) -> None:
        with suppress(OSError):
            save(*compilation)

    dispatcher._cache.save_overload = save_if_there_is_room
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """For a small helper: compiled into its compiled callers, and plain Python for any others."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def internal(function: Function) -> Function:
    """For a large helper that allocates nothing, and so can skip counting references to its arrays."""
    return cast(Function, register_jitable(_nrt=False, **_OPTIONS)(function))


@contextmanager
def when_compiling(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` once if anything has to be compiled rather than loaded."""
    listener = event.RecordingListener()

    def on_start(_: object) -> None:
        listener.on_start = listener.on_end
        tell()

    listener.on_start, listener.on_end = on_start, lambda _: None
    with event.install_listener("numba:compile", listener):
        yield


@cache
def _fingerprint(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:10]
