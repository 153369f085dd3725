"""Checks on what a program passes to the library, so that a wrong value gets a message that names it."""

from decimal import Decimal
from math import nan
from numbers import Real
from typing import TypeVar

from upcard.errors import IllegalError, quoted

Kind = TypeVar("Kind")


def native(value: object) -> object:
    """A NumPy scalar as the plain Python value that it holds, and anything else as it is."""
    is_numpy_scalar = type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0
    return value.item() if is_numpy_scalar else value  # type: ignore[attr-defined]


def whole_number(name: str, value: object) -> int:
    number = native(value)
    if type(number) is not int:
        raise IllegalError(f"{name} must be a whole number, not {quoted(value)}.")
    return number


def require(name: str, value: Kind, kind: type) -> Kind:
    if not isinstance(value, kind):
        wanted = "text" if kind is str else f"a {kind.__name__}"
        raise IllegalError(f"{name} must be {wanted}, not the {type(value).__name__} {quoted(value)}.")
    return value


def number_within(what: str, value: object, least: float, most: float) -> float:
    found = _as_float(value)
    if not least <= found <= most:
        limits = " to ".join(f"{limit:,f}".rstrip("0").rstrip(".") for limit in (least, most))
        raise IllegalError(f"{what} must be a number from {limits}, not {_shown(value)}.")
    return found


def whole_number_within(what: str, value: object, least: int, most: int) -> int:
    found = _as_float(value)
    if not least <= found <= most or found % 1:
        raise IllegalError(f"{what} must be a whole number from {least:,} to {most:,}, not {_shown(value)}.")
    return int(found)


def _as_float(value: object) -> float:
    """Anything that is no number becomes NaN, which lies within no limits."""
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return nan
    try:
        return float(value)
    except (OverflowError, ValueError):
        return nan


def _shown(value: object) -> str:
    return f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
