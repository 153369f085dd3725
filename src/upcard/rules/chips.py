"""Money. Bets are whole chips, so every amount is exact in tenths, and kept as a `Decimal`."""

from decimal import Decimal

NOTHING = Decimal(0)


def chips_text(amount: Decimal | int, *, signed: bool = False) -> str:
    """An amount as people write it: `1,250`, `7.5`, or with a sign `+15`."""
    sign = "+" if signed and amount else "-"
    return format(Decimal(amount) + NOTHING, f"{sign},.1f").removesuffix(".0")


def chips_number(amount: Decimal) -> int | float:
    """An amount for JSON."""
    return int(amount) if amount == int(amount) else float(amount)
