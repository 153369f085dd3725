"""Compiling hot loops with Numba, safely cached. Numba loads only once there is something to compile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"contract"}}
_waiting_to_hear: list[Callable[[], None]] = []


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the result on disk if any cache folder is writable."""
    import numba

    from upcard.jit.kept import keep_checked

    if numba.config.DISABLE_JIT:
        return function
    _listen_to_compiler()
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(_noted(function))
    except RuntimeError:
        return cast(Function, numba.njit(**_OPTIONS)(function))
    keep_checked(dispatcher)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """For a small helper: compiled into its compiled callers, and plain Python for any others."""
    return _helper(function, forceinline=True)


def internal(function: Function) -> Function:
    """For a large helper that allocates nothing, and so can skip counting references to its arrays."""
    return _helper(function, _nrt=False)


@contextmanager
def when_compiling(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` once if anything has to be compiled rather than loaded."""
    _waiting_to_hear.append(tell)
    try:
        yield
    finally:
        if tell in _waiting_to_hear:
            _waiting_to_hear.remove(tell)


def _helper(function: Function, **options: bool) -> Function:
    from numba.extending import register_jitable

    return cast(Function, register_jitable(**options, **_OPTIONS)(_noted(function)))


def _noted(function: Function) -> Function:
    """Read its source now, as it was imported: the file may be edited before the function is compiled."""
    from upcard.jit.fingerprint import source_digest

    source_digest(function.__module__)
    return function


@cache
def _listen_to_compiler() -> None:
    from numba.core import event

    def on_start(_: object) -> None:
        while _waiting_to_hear:
            _waiting_to_hear.pop()()

    listener = event.RecordingListener()
    listener.on_start, listener.on_end = on_start, lambda _: None
    event.register("numba:compile", listener)
