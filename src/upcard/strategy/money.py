"""Money, large numbers and shares as people type them."""

import re
from decimal import Decimal

from upcard.errors import UnreadableError, quoted
from upcard.files import plain_text

_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_WHOLE = r"\d{1,3}(?:[,_ ']\d{3}){1,5}|\d{1,18}"


def read_money(typed: object) -> int:
    """`2500`, `2,500`, `$2,500.00` or `2.5k`, in whole chips."""
    text = plain_text(str(typed)).lower().strip(" $€£¥")
    # Three places after a point could be thousands, as in 10.000, so they are not guessed at.
    if match := re.fullmatch(rf"({_WHOLE})(\.\d\d?)? ?([km]?)", text):
        amount = Decimal(re.sub(r"\D", "", match[1]) + (match[2] or "")) * _MULTIPLES[match[3]]
        if amount == int(amount):
            return int(amount)
    raise UnreadableError(f"{quoted(typed)} is not a whole amount. Write it like 2500, 2,500 or 2.5k.")


def read_how_many(text: str, things: str) -> int:
    """`500000`, `500,000`, `1e9` or `20M`."""
    match = re.fullmatch(
        r"(\d{1,20}(?:\.\d+)?(?:e\+?\d\d?)?)([kmb]?)",
        re.sub(r"[_, ](?=\d{3}\b|\d{3}_)", "", text.lower().strip()),
    )
    if not match or (number := Decimal(match[1]) * _MULTIPLES[match[2]]) != int(number):
        raise UnreadableError(
            f"{quoted(text)} is not a number of {things}. Write it like 500000, 1e9 or 20M."
        )
    return int(number)


def read_share(typed: object) -> float:
    """`5%`, `5` or `0.05`."""
    match = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,9})?|\.\d{1,9}) ?(%?)", plain_text(str(typed)).strip())
    if not match:
        raise UnreadableError(f"{quoted(typed)} is not a percentage. Write it like 5%.")
    number = float(match[1].replace(",", "."))
    return number if number < 1 and not match[2] else number / 100
