"""Who may come in: names that could not be told apart, and claims to a name that already has chips."""

# ruff: noqa: RUF001
import re
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from upcard.errors import IllegalError
from upcard.rules.names import drawn_part
from upcard.table.seating import person_name

# What passes for each character, from Cyrillic, Greek, Armenian, Cherokee, Lisu and Latin itself.
_TWINS = {
    "A": "АΑᎪꓮ", "B": "ВΒᏴꓐ", "C": "СϹᏟꓚ", "D": "Ꭰꓓ", "E": "ЕΕᎬꓰ", "F": "Ϝꓝ", "G": "ԌᏀꓖ", "H": "НΗҺᎻꓧ",
    "J": "ЈͿᎫꓙ", "K": "КΚᏦꓗ", "L": "Ꮮꓡ", "M": "МΜᎷꓟ", "N": "Νꓠ", "O": "ОΟՕꓳ0", "P": "РΡᏢꓑ", "Q": "Ԛ",
    "R": "ᎡᏒꓣ", "S": "ЅՏᏚꓢ", "T": "ТΤᎢꓔ", "U": "Սꓴ", "V": "ѴᏙꓦ", "W": "ԜᎳꓪ", "X": "ХΧꓫ", "Y": "УҮΥᎩꓬ",
    "Z": "ΖᏃꓜ", "3": "З",
    "a": "аαɑ", "c": "сϲᴄ", "d": "ԁ", "e": "е", "g": "ɡց", "h": "һհ", "i": "іιıɩ", "j": "јϳ",
    "l": "I1|ІӀӏΙꓲǀ", "n": "ո", "o": "оοօᴏ", "p": "рρ", "q": "ԛ", "s": "ѕꜱ", "u": "υսᴜ", "v": "νѵᴠ",
    "w": "ԝᴡ", "x": "хχ×", "y": "уүγ", "z": "ᴢ",
    "'": "‘’`ʹʻʼ′", '"': "“”", "-": "‐‒–—−",
}  # fmt: skip
_PLAIN = str.maketrans({twin: plain for plain, twins in _TWINS.items() for twin in twins})
_CASES: tuple[Callable[[str], str], ...] = (str, str.upper, str.casefold)


class Claim(NamedTuple):
    """The host answers by `number`, so that a yes cannot go to someone who has asked since."""

    number: int
    name: str
    secret: str
    wants_seat: bool


class Claims:
    """A claim lasts as long as its phone is connected, and is not saved."""

    def __init__(self) -> None:
        self._waiting: dict[str, Claim] = {}
        self._refusals: dict[str, str] = {}
        self._numbers = count(1)

    def __iter__(self) -> Iterator[Claim]:
        return iter(list(self._waiting.values()))

    def make(self, name: str, secret: str, wants_seat: bool) -> None:
        if any(claim.name.casefold() == name.casefold() for claim in self):
            raise IllegalError(f"Someone else is asking the host for {name}'s chips. Choose another name.")
        self._waiting[secret] = Claim(next(self._numbers), name, secret, wants_seat)

    def numbered(self, number: int) -> Claim:
        for claim in self:
            if claim.number == number:
                return claim
        raise IllegalError("Whoever asked for that name is no longer waiting.")

    def made_by(self, secret: str) -> Claim | None:
        return self._waiting.get(secret)

    def refusal_for(self, secret: str) -> str | None:
        return self._refusals.get(secret)

    def refuse(self, claim: Claim, reason: str) -> None:
        del self._waiting[claim.secret]
        self._refusals[claim.secret] = reason

    def forget(self, secret: str) -> None:
        self._waiting.pop(secret, None)
        self._refusals.pop(secret, None)


def guest_name(name: str) -> str:
    name = person_name(name)
    if any(re.fullmatch(r"\[bot[\dol]+\]", _shape(case(name)).lower()) for case in _CASES):
        raise IllegalError("That looks like a computer player's name. Choose another.")
    return name


def look_alike(name: str, other: str) -> bool:
    """Whether one could pass for the other: as typed, in capitals or in small letters.

    >>> look_alike("Ian", "lan"), look_alike("Ian", "Lan")
    (True, False)
    """
    return any(_shape(case(name)) == _shape(case(other)) for case in _CASES)


def _shape(name: str) -> str:
    """What is drawn, with one character standing for all that look like it."""
    return drawn_part(name.translate(_PLAIN)).translate(_PLAIN).replace("rn", "m")
