"""All that goes into a compiled function. Numba itself notices edits to the function's own file only."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args

import numpy as np
from numba.core.types import Type

_CONSTANTS = (int, float, complex, str, bytes, Enum, np.generic, np.dtype, Type)


def fingerprint(function: Callable[..., Any]) -> bytes:
    """Changes with the source of any function or class that it reaches, or any constant that they read."""
    package = function.__module__.partition(".")[0]
    digest = hashlib.sha256(source_digest("upcard.jit"))
    seen = set()

    def add(value: object) -> None:
        if isinstance(value, np.ndarray):
            digest.update(f"{value.dtype}{value.shape}".encode() + value.tobytes())
        elif isinstance(value, _CONSTANTS):
            digest.update(f"{value!r};".encode())
        elif isinstance(value, tuple):
            for part in (type(value), *value):
                add(part)
        elif callable(value) and isinstance(code := inspect.unwrap(value), FunctionType | type):
            if code.__module__.partition(".")[0] == package and code not in seen:
                seen.add(code)
                digest.update(source_digest(code.__module__))
                add(tuple(_reached_by(code)))
        else:
            for part in get_args(value):
                add(part)

    add(function)
    return digest.digest()


@cache
def source_digest(module: str) -> bytes:
    return hashlib.sha256(Path(inspect.getfile(sys.modules[module])).read_bytes()).digest()


def _reached_by(code: FunctionType | type) -> Iterator[object]:
    # A named tuple that comes as an argument is known only from the annotations.
    yield from inspect.get_annotations(code).values()
    if isinstance(code, FunctionType):
        yield code.__defaults__
        yield from (cell.cell_contents for cell in code.__closure__ or ())
        names = list(_names_in(code.__code__))
        found = [code.__globals__[name] for name in names if name in code.__globals__]
        yield from found
        for module in found:
            if isinstance(module, ModuleType):
                yield from (vars(module).get(name) for name in names)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
