"""Numbers that a program passes in, which may be NumPy's or may not be numbers at all."""

from decimal import Decimal
from math import nan
from numbers import Real

from upcard.errors import IllegalError, quoted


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
