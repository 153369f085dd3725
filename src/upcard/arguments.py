"""Checks on what a program passes to the library, so that a wrong type gets a message that names it."""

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
