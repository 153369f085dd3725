import errno
import importlib
import os
import subprocess
import sys

import pytest
from numba.core.caching import IndexDataCacheFile

from upcard.jit import compiled, when_compiling
from upcard.jit.fingerprint import source_digest

SOURCES = {
    "__init__": "",
    "layout": "from typing import NamedTuple\nclass Pair(NamedTuple):\n    left: int\n    right: int\n",
    "sizes": "import numpy as np\nSTEP = 1\nEXTRAS = np.array([0])\nUNUSED = 5\n",
    "helper": "from upcard.jit import inlined\n@inlined\ndef scaled(number):\n    return 2 * number\n",
    "plot": "COLOUR = 'red'\n",
    "kernel": """
from kernels import plot, sizes
from kernels.helper import scaled
from kernels.layout import Pair
from kernels.sizes import STEP
from upcard.jit import compiled
@compiled
def answer(pair: Pair):
    return scaled(pair.left) + STEP + sizes.EXTRAS[0]
""",
}


class Kernels:
    """A small package that is imported afresh for each run, as by a new process."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        for name, source in SOURCES.items():
            (folder / f"{name}.py").write_text(source)

    def edit(self, name, old, new):
        assert old in SOURCES[name]
        (self.folder / f"{name}.py").write_text(SOURCES[name].replace(old, new))

    def run(self, left=20):
        """The answer, and whether it had to be compiled."""
        for name in [name for name in sys.modules if name.partition(".")[0] == "kernels"]:
            del sys.modules[name]
        source_digest.cache_clear()
        kernel, told = importlib.import_module("kernels.kernel"), []
        with when_compiling(lambda: told.append(True)):
            return kernel.answer(kernel.Pair(left=left, right=3)), told == [True]


@pytest.fixture
def kernels(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    package = Kernels(tmp_path / "kernels")
    assert package.run() == (41, True)
    return package


@pytest.mark.parametrize(
    ("edit", "outcome"),
    [
        (("helper", "2 *", "3 *"), (61, True)),
        (("sizes", "STEP = 1", "STEP = 2"), (42, True)),
        (("sizes", "[0]", "[7]"), (48, True)),
        (("layout", "left: int\n    right", "right: int\n    left"), (41, True)),
        (("sizes", "UNUSED = 5", "UNUSED = 6"), (41, False)),
        (("plot", "red", "blue"), (41, False)),
    ],
)
def test_only_an_edit_to_what_it_uses_compiles_a_kernel_again(kernels, edit, outcome):
    kernels.edit(*edit)
    assert kernels.run() == outcome
    assert kernels.run() == (outcome[0], False)
    assert len(list(kernels.folder.rglob("*.nbc"))) == 1


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-40], lambda data: data[:200] + bytes(40) + data[240:]],
    ids=["emptied", "truncated", "overwritten"],
)
def test_a_damaged_cache_file_is_a_miss_and_is_replaced(kernels, pattern, spoil):
    [file] = kernels.folder.rglob(pattern)
    file.write_bytes(spoil(file.read_bytes()))
    assert [kernels.run(), kernels.run()] == [(41, True), (41, False)]


def test_code_compiled_for_other_types_is_a_miss(kernels):
    assert kernels.run(0.25) == (1.5, True)
    first, second = sorted(kernels.folder.rglob("*.nbc"))
    first.write_bytes(second.read_bytes())
    assert kernels.run() == (41, True)


def test_kernels_run_as_plain_python_when_the_compiler_is_switched_off(kernels):
    source = "from kernels.kernel import *; print(answer(Pair(20, 3)), type(answer).__name__)"
    printed = subprocess.check_output(
        [sys.executable, "-c", source], cwd=kernels.folder.parent, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}
    )
    assert printed.split() == [b"41", b"function"]


def test_compiling_is_announced_once_and_survives_a_full_disk(monkeypatch, tmp_path):
    attempts, told = [], []

    def no_room(*_):
        attempts.append(True)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "save", no_room)
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))

    @compiled
    def doubled(number):
        return 2 * number

    with when_compiling(lambda: told.append(True)):
        assert (doubled(21), doubled(0.5)) == (42, 1)
    assert (len(attempts), len(told)) == (2, 1)
