"""What a player or a table may be called."""

import unicodedata

from upcard.arguments import require
from upcard.errors import IllegalError, quoted

MAX_NAME_LENGTH = 20
# Invisible, but part of the spelling of Persian words, of emoji and of regional flags.
_JOINERS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")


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
