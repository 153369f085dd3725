"""Python's side of the kernels: what it refuses to hand over, and that it declares what the C defines."""

import copy
import importlib
import pickle
import re
import subprocess
import sys
from inspect import signature
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest

from upcard import UpcardError, kernels
from upcard.kernels import library
from upcard.kernels.binding import Array, Floats, Out, Size, Struct, UInt8s, kernel
from upcard.rules import compiled

FOLDER = Path(kernels.__file__).parent
SOURCES = sorted(path for path in FOLDER.glob("*.[ch]") if path.with_suffix(".py").exists())
C_NAMES = {int: "int64_t", Size: "int64_t", float: "double", bool: "bool", None: "void"}


class Grid(Struct):
    following: Annotated[UInt8s, Array("rows", 2, below="rows")]
    rows: Size = 0


@kernel
def never_reached(grid: Grid, sums: Annotated[Floats, Out("rows")]) -> None: ...


def grid():
    return Grid(np.array([[0, 1], [2, 2], [0, 0]], np.uint8))


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    ("sums", "fault"),
    [
        ([0.0] * 3, "array of float64"),
        (np.zeros(3, np.float32), "array of float64"),
        (np.zeros((3, 1)), "array of float64"),
        (np.zeros(2), "size of 2 where 'rows' is 3"),
        (np.zeros(6)[::2], "one piece"),
        (np.zeros(25, np.uint8)[1:].view(float), "aligned"),
        (read_only(np.zeros(3)), "writable"),
    ],
)
def test_a_wrong_array_never_reaches_c(sums, fault):
    with pytest.raises((TypeError, ValueError), match=fault):
        never_reached(grid(), sums)


def test_a_table_may_not_point_outside_itself():
    with pytest.raises(ValueError, match="from 0 to below 2"):
        Grid(np.array([[0, 1], [2, 0]], np.uint8))
    with pytest.raises(TypeError, match="must be a Grid"):
        never_reached(None, np.zeros(3))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copy_points_at_its_own_arrays(duplicate):
    first = grid()
    second = duplicate(first)
    assert second.rows == second._memory.rows == 3
    assert second._memory.following == second.following.ctypes.data != first.following.ctypes.data


def test_missing_kernels_get_advice(monkeypatch, tmp_path):
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    with pytest.raises(UpcardError, match="install Upcard again"):
        library.load.__wrapped__(128)


def c_type(slot):
    if not slot.array:
        return C_NAMES.get(slot.kind) or f"const {slot.kind.__name__} *"
    item = {"float64": "double", "float32": "float", "bool": "bool"}.get(slot.kind.name, f"{slot.kind}_t")
    return f"{item} *" if isinstance(slot.array, Out) else f"const {item} *"


def claims(module, source):
    """What a module says of its C, as C."""
    for name, value in (vars(compiled) | vars(module)).items():
        if isinstance(value, type) and issubclass(value, Struct) and value.__module__ == module.__name__:
            for slot in value._slots:
                offset = getattr(value._layout, slot.name).offset
                yield f"offsetof({name}, {slot.name}) == {offset}"
                yield f"_Generic((({name} *)0)->{slot.name}, {c_type(slot)}: 1, default: 0)"
            yield f"sizeof({name}) == {len(bytes(value._layout()))}"
        elif hasattr(value, "slots") and value.__module__ == module.__name__:
            result, arguments = C_NAMES[signature(value).return_annotation], map(c_type, value.slots)
            yield f"_Generic(&{name}, {result} (*)({', '.join(arguments) or 'void'}): 1, default: 0)"
        elif type(value) is int and name.isupper() and name in source:
            yield f"{name} == {value}"


@pytest.mark.soak
@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_python_declares_what_the_c_defines(path, tmp_path):
    cc = [sys.executable, "-m", "ziglang", "cc", "-ffreestanding"]
    text = subprocess.check_output([*cc, "-E", "-xc", path], text=True)
    module = importlib.import_module(f"upcard.kernels.{path.stem}")
    checks = [
        f'_Static_assert({claim}, "{claim}");' for claim in claims(module, set(re.findall(r"\w+", text)))
    ]
    assert any("_Generic" in check for check in checks)
    (tmp_path / "check.c").write_text("\n".join([f'#include "{path.as_posix()}"', *checks]))
    done = subprocess.run([*cc, "-O0", "-w", "-c", "check.c"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("command", "typed"), [("play --seed=1", "10\nhint\nstand\n"), ("console --script=1", "")]
)
def test_both_games_deal_without_the_kernels(command, typed):
    program = (
        "from pathlib import Path; from upcard.kernels import library; library.FOLDER = Path('nowhere')\n"
        "from upcard.__main__ import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *command.split()], input=typed, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "install Upcard again" in done.stdout if typed else "CUT?" in done.stdout
    assert not typed or "Dealer turns over" in done.stdout
