"""The one way into C. A kernel is declared as a typed stub, and every array is checked on the way in.

    @kernel
    def add_rows(table: Annotated[Floats, Array("rows", 10)], sums: Annotated[Floats, Out("rows")],
                 rows: Size = 0) -> None: ...

That calls `void add_rows(const double *table, double *sums, int64_t rows)`. A name such as "rows" is one size
throughout a call, its structs included. An argument or field of type `Size` is filled in with it.
"""

import ctypes
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache, wraps
from inspect import signature
from typing import Annotated, Any, NamedTuple, TypeVar, cast, dataclass_transform, get_args

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import library

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Int8s = NDArray[np.int8]
Int16s = NDArray[np.int16]
Int32s = NDArray[np.int32]
Int64s = NDArray[np.int64]
UInt8s = NDArray[np.uint8]
UInt16s = NDArray[np.uint16]
UInt32s = NDArray[np.uint32]
UInt64s = NDArray[np.uint64]
Size = Annotated[int, "size"]

Sizes = dict[str, int]
Stub = TypeVar("Stub", bound=Callable[..., Any])
_SCALARS: dict[object, Any] = {int: ctypes.c_int64, Size: ctypes.c_int64, float: ctypes.c_double}
_SCALARS[bool] = ctypes.c_bool


class Array:
    """The shape of an array that C reads. If C indexes by its items, they lie from `least` to `below`."""

    def __init__(self, *shape: int | str, below: int | str | None = None, least: int = 0) -> None:
        self.shape, self.below, self.least = shape, below, least


class Out(Array):
    """The shape of an array that C writes to."""


class Slot(NamedTuple):
    """An argument or a field. `kind` is its type, or for an array the type of its items."""

    name: str
    kind: Any
    array: Array | None = None

    @classmethod
    def of(cls, name: str, annotation: Any) -> "Slot":
        match get_args(annotation):
            case (array_type, Array() as array):
                # Newer NumPy's `NDArray` has the item type as its argument. Older has a `dtype` of it.
                item = get_args(array_type)[-1]
                return cls(name, np.dtype((get_args(item) or [item])[0]), array)
            case _:
                return cls(name, annotation)

    @property
    def c_type(self) -> Any:
        return ctypes.c_void_p if self.array else _SCALARS.get(self.kind, ctypes.c_void_p)


@dataclass_transform(frozen_default=True, eq_default=False)
class Struct:
    """A C struct with the same fields, checked once, when it is made. Arrays and structs become pointers."""

    _slots: tuple[Slot, ...]
    _checker: "_Checker"
    _layout: type[ctypes.Structure]
    _sizes: frozenset[tuple[str, int]]
    _memory: ctypes.Structure

    def __init_subclass__(cls) -> None:
        made: Any = dataclass(frozen=True, eq=False)(cls)
        cls._slots = tuple(Slot.of(field.name, field.type) for field in fields(made))
        cls._checker = _Checker(cls._slots)
        layout = [(slot.name, slot.c_type) for slot in cls._slots]
        cls._layout = type(cls.__name__, (ctypes.Structure,), {"_fields_": layout})

    def __post_init__(self) -> None:
        given = [getattr(self, slot.name) for slot in self._slots if slot.kind is not Size]
        values, sizes = self._checker.check(given)
        filled = {slot.name: sizes[slot.name] for slot in self._slots[len(given) :]}
        vars(self).update(filled, _sizes=frozenset(sizes.items()), _memory=self._layout(*values))
        self.check()

    def check(self) -> None:
        """For whatever else C relies on, that a shape cannot say."""

    def require(self, holds: object, what: str) -> None:
        if not holds:
            raise ValueError(f"A {type(self).__name__} needs {what}.")

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy must point at its own arrays."""
        return type(self), tuple(getattr(self, slot.name) for slot in self._slots)


def kernel(stub: Stub) -> Stub:
    """Calls the C function of the same name. Other threads run meanwhile."""
    declared = signature(stub)
    slots = tuple(Slot.of(name, given.annotation) for name, given in declared.parameters.items())
    needed, checker = sum(slot.kind is not Size for slot in slots), _Checker(slots)

    @cache
    def function_in(loaded: ctypes.CDLL) -> Any:
        function = loaded[stub.__name__]
        function.argtypes = [slot.c_type for slot in slots]
        function.restype = _SCALARS.get(declared.return_annotation)
        return function

    @wraps(stub)
    def call(*arguments: Any) -> Any:
        if len(arguments) != needed:
            raise TypeError(f"{stub.__name__} takes {needed} arguments, not {len(arguments)}.")
        values, _ = checker.check(arguments)
        return function_in(library.in_use())(*values)

    vars(call)["slots"] = slots
    return cast(Stub, call)


class _Checker:
    """For one list of slots. Shapes that have passed are remembered, as the same ones keep coming."""

    def __init__(self, slots: tuple[Slot, ...]) -> None:
        self._slots = slots
        self._indexes = [
            (at, slot.array) for at, slot in enumerate(slots) if slot.array and slot.array.below is not None
        ]
        self._sizes_of = lru_cache(maxsize=64)(self._check_forms)

    def check(self, given: Sequence[Any]) -> tuple[list[Any], Sizes]:
        """What C is handed for each slot, and the sizes that have names. The sizes' own slots come last."""
        forms, values = list[Any](), list[Any]()
        for value in given:
            if isinstance(value, np.ndarray):
                flags = value.flags
                forms.append(
                    (value.dtype, value.shape, flags.c_contiguous and flags.aligned, flags.writeable)
                )
                values.append(_address(value) if flags.carray and value.size else value.ctypes.data)
            elif isinstance(value, Struct):
                forms.append((type(value), value._sizes))
                values.append(ctypes.addressof(value._memory))
            else:
                forms.append((None, ()))
                values.append(value)
        sizes = self._sizes_of(*forms)
        for at, array in self._indexes:
            value, below = given[at], sizes[array.below] if isinstance(array.below, str) else array.below
            # These take a fraction of the time that `min` and `max` do on a small array.
            if value.size and (
                value.item(value.argmin()) < array.least or value.item(value.argmax()) >= below
            ):
                raise ValueError(
                    f"{self._slots[at].name} must hold numbers from {array.least} to below {below}."
                )
        return values + [sizes[slot.name] for slot in self._slots[len(values) :]], sizes

    def _check_forms(self, *forms: tuple[Any, ...]) -> Sizes:
        sizes: Sizes = {}
        for (name, kind, array), (found, *details) in zip(self._slots, forms, strict=False):
            if array:
                if not isinstance(found, np.dtype) or found != kind or len(details[0]) != len(array.shape):
                    raise TypeError(f"{name} must be an array of {kind} with the shape {array.shape}.")
                shape, is_in_one_piece, is_writable = details
                if not is_in_one_piece or (isinstance(array, Out) and not is_writable):
                    raise ValueError(
                        f"{name} must be in one piece, aligned, and writable if it is written to."
                    )
                _agree(name, zip(array.shape, shape, strict=True), sizes)
            elif found is not (None if kind in _SCALARS else kind):
                raise TypeError(f"{name} must be a {kind.__name__}.")
            else:
                _agree(name, details[0], sizes)
        return sizes


def _address(array: Any) -> int:
    """Of a writable array. This is several times as quick as its `ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))


def _agree(name: str, lengths: Iterable[tuple[int | str, int]], sizes: Sizes) -> None:
    for size, length in lengths:
        wanted = sizes.setdefault(size, length) if type(size) is str else size
        if length != wanted:
            raise ValueError(f"{name} has a size of {length} where {size!r} is {wanted}.")
