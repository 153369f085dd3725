"""The one reader of typed numbers, for commands, forms and files. It refuses what could mean two things.

Each function takes text, or a number that a file's parser has already read. Limits are the caller's to check.
"""

import re
from decimal import Decimal

from upcard.errors import UnreadableError, quoted
from upcard.text.reading import plain_text

_LONGEST = 60
# A bare penetration from 1 to this could be decks or a percentage.
_MOST_DECKS = 8
_MULTIPLES = {"k": 10**3, "m": 10**6, "b": 10**9}
_THOUSANDS = re.compile(r"[+-]?[1-9]\d*([,_ ']\d{3})+(\.\d*)?")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?")
# In much of the world 10.000 is ten thousand. 1,00 and 075,000 and 10. are likely slips.
_DOUBTFUL_WHOLE = re.compile(r"[+-]?\d{1,3}\.\d{3}|.*,\d{0,2}[kmb]?|[+-]?0\d*,.*|.*\.")


def read_number(typed: object, wanted: str = "") -> float:
    """`wanted` says what to type instead, if this is refused.

    >>> [read_number(text) for text in ("+3", "- 2", "1.5", "1,5", "1½", "1,500", "1e-4")]
    [3.0, -2.0, 1.5, 1.5, 1.5, 1500.0, 0.0001]
    """
    text = _tidy(typed)
    if (number := _decimal(text)) is None:
        cause = [f"{quoted(typed)} is not a number."] if text or not wanted else []
        raise UnreadableError(" ".join([*cause, f"Type {wanted}."] if wanted else cause))
    return float(number) + 0.0  # Adding turns -0 into 0.


def read_whole(typed: object) -> int:
    """
    >>> [read_whole(text) for text in ("-2", "500,000", "1e9", "20M")]
    [-2, 500000, 1000000000, 20000000]
    """
    if (number := _whole(_tidy(typed))) is None:
        # Ways to write thousands are no help to someone who asked for 2.5 players.
        is_fraction = re.fullmatch(r"[+-]?\d*\.\d\d?", _tidy(typed))
        mend = "Round it up or down." if is_fraction else "Write it like 3, 2,500 or 20M."
        raise UnreadableError(f"{quoted(typed)} is not a whole number. {mend}")
    return number


def read_money(typed: object) -> int:
    """In whole chips.

    >>> {read_money(text) for text in ("2500", "2,500", "$2,500.00", "2.5k")}
    {2500}
    """
    if (amount := _whole(_tidy(typed).strip(" $€£¥"))) is None or amount < 0:
        raise UnreadableError(f"{quoted(typed)} is not a whole amount. Write it like 2500, 2,500 or 2.5k.")
    return amount


def read_risk(typed: object) -> float:
    """A percentage, as a fraction. Under 1 it needs its `%`.

    >>> [read_risk(text) for text in ("5%", "5", "0.5%")]
    [0.05, 0.05, 0.005]
    """
    text = _tidy(typed)
    number = _decimal(text.removesuffix("%"))
    if number is None or number < 0:
        raise UnreadableError(f"{quoted(typed)} is not a percentage. Write it like 5%.")
    if 0 < number < 1 and not text.endswith("%"):
        raise UnreadableError(
            f"{quoted(typed)} could mean {float(number):g}% or {float(100 * number):g}%. Type it with its %."
        )
    return float(number / 100)


def read_spread(typed: object) -> float:
    """The top bet over the lowest.

    >>> {read_spread(text) for text in ("12", "1-12", "1 to 12", "1:12", "25-300")}
    {12.0}
    """
    if not (ends := re.fullmatch(r"[$€£]?([\d.,]+) ?(?:-|to|:) ?[$€£]?([\d.,]+)", _tidy(typed))):
        return read_number(typed, "the top bet over the lowest, such as 12 or 1-12")
    lowest, highest = map(read_number, ends.groups())
    if not 0 < lowest <= highest:
        raise UnreadableError(f"{quoted(typed)} is not a spread. Put the lowest bet first, as in 1-12.")
    return highest / lowest


def read_penetration(typed: object) -> float:
    """The share of the shoe that is dealt.

    >>> {read_penetration(text) for text in ("75%", "75", "0.75", "4.5/6")}
    {0.75}
    """
    text = _tidy(typed)
    dealt, slash, decks = text.partition("/")
    part, whole = _decimal(dealt if slash else text.removesuffix("%")), _decimal(decks)
    if part is not None and not slash:
        is_bare = not text.endswith("%")
        if is_bare and 1 < part <= _MOST_DECKS:
            raise UnreadableError(
                f"{quoted(typed)} could mean decks dealt, decks cut off or a percentage. "
                "Write 75%, or 4.5/6 for 4.5 decks dealt out of 6."
            )
        whole = Decimal(1 if is_bare and part <= 1 else 100)
    if part is None or not whole or not 0 <= part <= whole:
        raise UnreadableError(
            f"{quoted(typed)} is not a share of the shoe. Write it like 75%, 0.75 or 4.5/6."
        )
    return float(part / whole)


def _tidy(typed: object) -> str:
    text = plain_text(str(typed)).strip().strip("\"'").lower()
    return re.sub(r"^([+-]) ", r"\1", text).replace(" ½", ".5").replace("½", ".5")


def _decimal(text: str) -> Decimal | None:
    """A comma before three digits marks thousands, and any other is a decimal point."""
    if len(text := text.strip()) > _LONGEST:
        return None
    text = re.sub(r"[,_ ']", "", text) if _THOUSANDS.fullmatch(text) else text.replace(",", ".")
    return Decimal(text) if _DECIMAL.fullmatch(text) else None


def _whole(text: str) -> int | None:
    multiple = _MULTIPLES.get(text[-1:], 1)
    number = _decimal(text if multiple == 1 else text[:-1])
    if number is None or _DOUBTFUL_WHOLE.fullmatch(text):
        return None
    numerator, denominator = number.as_integer_ratio()
    whole, rest = divmod(numerator * multiple, denominator)
    return None if rest else whole
