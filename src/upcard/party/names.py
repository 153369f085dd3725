"""Names that could not be seen on the big screen, or could not be told apart there."""

# ruff: noqa: RUF001

import re
import unicodedata
from collections.abc import Callable

from upcard.app.seating import person_name
from upcard.errors import IllegalError

# Unicode files these as letters or symbols, but nothing is drawn: Hangul's fillers, and blanks in Braille,
# hieroglyphs and music.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159"
# Marks that leave no trace on the letter before them, such as variation selectors.
_UNSEEN_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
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


def guest_name(name: str) -> str:
    name = person_name(name)
    if all(unicodedata.category(character).startswith("M") for character in _shape(name)):
        raise IllegalError("That name would show as a blank. Use letters, figures or emoji.")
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
    letters = _UNSEEN_MARKS.sub("", unicodedata.normalize("NFKD", name.translate(_PLAIN)))
    drawn = (
        each for each in letters if each not in _BLANKS and unicodedata.category(each) not in ("Cf", "Zs")
    )
    return "".join(drawn).translate(_PLAIN).replace("rn", "m")
