"""What a player or a table may be called."""

import re
import unicodedata

from upcard.arguments import require
from upcard.errors import IllegalError, quoted

MAX_NAME_LENGTH = 20
# Invisible, but part of the spelling of Persian words, of emoji and of regional flags.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
# Unicode files these as letters or symbols, but nothing is drawn: Hangul's fillers, and blanks in Braille,
# hieroglyphs and music.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U00013441\U00013442\U0001d159"
# Marks that leave no trace on the letter before them, such as variation selectors.
_UNSEEN_MARKS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def is_printable(character: str) -> bool:
    """Unlike Python's own test, this passes joiners, and emoji newer than its tables."""
    return character in _JOINERS or unicodedata.category(character) not in _UNPRINTABLE


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(require("A name", name, str).split()))
    visible = "".join(character for character in name if character not in _JOINERS).strip()
    fits = 1 <= len(visible) <= MAX_NAME_LENGTH and len(name) <= 4 * MAX_NAME_LENGTH
    if not (fits and all(map(is_printable, name))):
        raise IllegalError(f"A name is 1 to {MAX_NAME_LENGTH} printable characters, not {quoted(name)}.")
    return name


def refuse_blank(name: str) -> None:
    """For a new name. One that is already saved has to go on working, so `clean_name` lets it by."""
    if is_blank(name):
        raise IllegalError("That name would show as a blank. Use letters, figures or emoji.")


def is_blank(name: str) -> bool:
    """Accents with no letter under them count for nothing."""
    return all(unicodedata.category(character).startswith("M") for character in drawn_part(name))


def drawn_part(name: str) -> str:
    """The characters that leave ink, with each accent apart from its letter."""
    letters = _UNSEEN_MARKS.sub("", unicodedata.normalize("NFKD", name))
    return "".join(
        each for each in letters if each not in _BLANKS and unicodedata.category(each) not in ("Cf", "Zs")
    )
