"""Typed values to plain JSON values and back, going by their annotations.

A dataclass is an object, a Decimal is text, and a NamedTuple is a list. For the page, a NamedTuple is an
object too, and names are in camelCase.

>>> from_json(dict[str, Decimal], to_json({"Ann": Decimal("7.5")}))
{'Ann': Decimal('7.5')}
"""

import inspect
import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from decimal import Decimal
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from upcard.errors import UnreadableError, quoted

Json = dict[str, Any]
Value = TypeVar("Value")
Reader = Callable[[Any], Any]

_PLAIN = {str: "text", int: "a whole number", float: "a number", bool: "true or false", NoneType: "null"}


class Field(NamedTuple):
    """`key` is its name in JSON."""

    name: str
    key: str
    kind: Any
    is_required: bool


class _MismatchError(UnreadableError):
    """A value of the wrong type, before it is known whose field it is."""

    def __init__(self, wanted: str) -> None:
        super().__init__(f"it should be {wanted}.")


def is_record(kind: object) -> bool:
    return is_dataclass(kind) or hasattr(kind, "_fields")


@cache
def fields_of(kind: Callable[..., object], for_page: bool = False) -> list[Field]:
    """A record's fields, or a function's parameters."""
    hints = get_type_hints(kind)
    return [
        Field(
            name, _camel_case(name) if for_page else name, hints[name], parameter.default is parameter.empty
        )
        for name, parameter in inspect.signature(kind).parameters.items()
    ]


def to_json(value: Any, for_page: bool = False) -> Any:
    kind: Any = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, str | Decimal):
        return str(value)
    if is_record(kind) and (for_page or not isinstance(value, tuple)):
        return {key: to_json(getattr(value, name), for_page) for name, key, _, _ in fields_of(kind, for_page)}
    if isinstance(value, Mapping):
        return {key: to_json(item, for_page) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [to_json(item, for_page) for item in value]
    return value


def digest(value: object) -> str:
    """A short name for a value that stays the same from run to run, and from release to release."""
    import hashlib  # It is slow to load, and the engine has no need of it.

    return hashlib.sha256(json.dumps(to_json(value), sort_keys=True).encode()).hexdigest()[:16]


def from_json(kind: type[Value], data: object, for_page: bool = False) -> Value:
    """Raises `UnreadableError`, naming the field, for data that is not of this type."""
    value: Value = _reader(kind, for_page)(data)  # type: ignore[arg-type]
    return value


def read_object(text: str | bytes) -> Json:
    """A message from a page. NaN and Infinity are no JSON, and `int` refuses them."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text, parse_constant=int), dict):
            return data
    raise UnreadableError("Cannot read the message: it should be a JSON object.")


def read_fields(fields: Sequence[Field], data: object, for_page: bool = False) -> dict[str, Any]:
    """Values by name. A save may hold more than these fields, but a page may not send more."""
    if not isinstance(data, dict):
        raise _MismatchError("an object")
    if for_page and (surplus := data.keys() - {field.key for field in fields}):
        raise UnreadableError(f"Cannot read {quoted(min(surplus))}: there is no such field.")
    values = {}
    for name, key, kind, is_required in fields:
        try:
            if key in data:
                values[name] = _reader(kind, for_page)(data[key])
            elif is_required:
                raise _MismatchError("given")
        except _MismatchError as error:
            raise UnreadableError(f"Cannot read {quoted(key)}: {error}") from None
    return values


@cache
def _reader(kind: Any, for_page: bool) -> Reader:
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if kind is Any:
        return lambda data: data
    if kind in _PLAIN or kind is bytes:
        return _plain_reader(kind)
    if kind is Decimal:
        return _read_decimal
    if origin is Literal or isinstance(kind, type(Enum)):
        return _choice_reader(parts or list(kind))
    if is_record(kind):
        return _record_reader(kind, for_page)
    readers = [_reader(part, for_page) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return _union_reader(readers)
    if origin in (dict, Mapping):
        read_key, read_item = readers
        return lambda data: {read_key(key): read_item(item) for key, item in _checked(data, dict).items()}
    if origin is tuple and ... not in parts:
        return _tuple_reader(readers)
    collect = list if origin is Sequence else origin
    return lambda data: collect(map(readers[0], _checked(data, list)))


def _plain_reader(kind: type) -> Reader:
    def read(data: object) -> object:
        # A bool is an int to Python, but is no number here.
        if type(data) is not kind and (kind, type(data)) != (float, int):
            raise _MismatchError(_PLAIN.get(kind, "a file"))
        # JSON can spell half of a character, which nothing else can store.
        if isinstance(data, str) and not data.isascii() and re.search("[\ud800-\udfff]", data):
            raise _MismatchError("whole characters")
        return data

    return read


def _read_decimal(data: object) -> Decimal:
    if not (isinstance(data, str) and re.fullmatch(r"-?\d+(\.\d+)?(E[+-]\d+)?", data)):
        raise _MismatchError("a number, as text")
    return Decimal(data)


def _choice_reader(choices: Sequence[object]) -> Reader:
    def read(data: object) -> object:
        if data not in choices:
            raise _MismatchError(f"one of {', '.join(map(str, choices))}")
        return choices[choices.index(data)]

    return read


def _record_reader(kind: type, for_page: bool) -> Reader:
    def read(data: object) -> object:
        # Found only now, since a record may hold others of its own kind.
        fields = fields_of(kind, for_page)
        if issubclass(kind, tuple) and not for_page:
            data = dict(zip((field.key for field in fields), _checked(data, list), strict=False))
        return kind(**read_fields(fields, data, for_page))

    return read


def _tuple_reader(readers: Sequence[Reader]) -> Reader:
    def read(data: object) -> object:
        if not isinstance(data, list) or len(data) != len(readers):
            raise _MismatchError(f"a list of {len(readers)}")
        return tuple(read_one(item) for read_one, item in zip(readers, data, strict=True))

    return read


def _union_reader(readers: Sequence[Reader]) -> Reader:
    def read(data: object) -> object:
        for read_one in readers[1:]:
            with suppress(UnreadableError):
                return read_one(data)
        return readers[0](data)

    return read


def _checked(data: Any, kind: type) -> Any:
    if not isinstance(data, kind):
        raise _MismatchError("a list" if kind is list else "an object")
    return data


def _camel_case(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)
