"""Finds the compiled kernels, and loads the widest build that this processor can run."""

import ctypes
import sys
from functools import cache
from pathlib import Path

from upcard.errors import UpcardError

FOLDER = Path(__file__).with_name("lib")
SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
# Every processor that we build for has vectors of this many bits.
NARROWEST = 128


@cache
def load(width: int) -> ctypes.CDLL:
    path = FOLDER / f"kernels-{width}{SUFFIX}"
    try:
        return ctypes.CDLL(str(path))
    except OSError as error:
        raise UpcardError(
            f"The solver and the simulator cannot be loaded ({error}). "
            "The games play without them. To mend this, install Upcard again."
        ) from None


@cache
def widest() -> int:
    vector_width = load(NARROWEST).vector_width
    vector_width.restype = ctypes.c_int64
    return int(vector_width())


def in_use() -> ctypes.CDLL:
    return load(widest())
