"""Reads the words of one index: `16 vs 10`, and `stand at TC >= 0, otherwise hit`."""

import re
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.strategy.files.moves import read_wishes, tidy
from upcard.strategy.ramp import MAX_COUNT

VERSUS = re.compile(r"(?<![a-z])(?:vs?|versus|against)(?![b-df-il-ps-su-z])\.?[ _]*", re.I)
INSURANCE = re.compile(r"\b(insurance|insure|ins)\b")
NUMBER = re.compile(r"(?<![\w.])[+-]? ?\d+(?:[.,]\d+)?")
_SIGNS = {
    ">=": r">=|=>|≥|⩾|\b(?:(?:at|equal to) (?:or|and) (?:above|over)|at least|gte|ge)\b"
    r"|(?:\bor|\band|&) (?:more|up|over|above|higher|greater|better)\b|(?<=\d)\+",
    "<=": r"<=|=<|≤|⩽|\b(?:(?:at|equal to) (?:or|and) (?:below|under)|at most|lte|le)\b"
    r"|(?:\bor|\band|&) (?:less|down|under|below|lower)\b|(?<=\d)-(?!\d)",
    ">": r">|\b(?:above|over|(?:greater|more|higher) than|gt)\b",
    "<": r"<|\b(?:below|under|(?:less|lower) than|lt)\b",
}
_FILLER = re.compile(r"\b(tc|rc|true|running|count|index|at|if|when|is|of|the|a|on|down|then|to|dealer)\b")
_OTHERWISE = re.compile(r"\b(?:otherwise|else)\b")
_KNOWN = re.compile(
    "|".join([*_SIGNS.values(), *(known.pattern for known in (_FILLER, _OTHERWISE, VERSUS, INSURANCE))])
    + r"|\b(?:hard|soft|pair|take|ace|tens?|[atjqk]{1,2})\b|\b(?:instead of|rather than)\b|\b[tr]c(?=\d)"
)
_ANSWERS = {"take": "Y", "buy": "Y", "i": "Y", "decline": "N", "never": "N"}


class Rule(NamedTuple):
    """Moves are letters, and empty if not given. `sign` is one of `>=`, `<=`, `>` and `<`, or empty."""

    at: int
    sign: str
    move: str
    otherwise: str


def read_rule(text: str) -> Rule:
    """A count, and perhaps a sign and moves, in any order. Any other word is refused."""
    words = re.sub(r"\b(tc|rc)(?=\d)|\b(instead of|rather than) \w+", " ", tidy(text.replace("_", " ")))
    words = re.sub(r"\w+ ?(?:->|→) ?(?=[a-z])", " ", words)
    signs = set()
    for sign, pattern in _SIGNS.items():
        words, found = re.subn(pattern, " ", words)
        signs |= {sign} if found else set()
    numbers = NUMBER.findall(words)
    move, otherwise = map(read_move, [*_OTHERWISE.split(NUMBER.sub(" ", words), maxsplit=1), ""][:2])
    counts = set(map(_count, numbers))
    if len(counts) != 1 or len(signs) > 1:
        raise _not_an_index(text.strip())
    return Rule(counts.pop(), "".join(signs), move, otherwise)


def read_move(text: str) -> str:
    """One move's letter, or `Y` or `N` for insurance. Empty if the text names none."""
    plain = tidy(text)
    if re.match(r"(no|don'?t|do not)( take| buy)? ins", plain):
        return "N"
    names = re.findall(r"[^\W_]+", _FILLER.sub(" ", INSURANCE.sub("take", plain)))
    if wishes := read_wishes(plain) or read_wishes(" ".join(names)):
        return wishes[0]
    letters = {_ANSWERS.get(name) or (read_wishes(name) or "?")[0] for name in names}
    if "?" in letters or len(letters) > 1:
        written = quoted(" ".join(name for name in names if name != "take"))
        raise UnreadableError(f"{written} is not a move. Write hit, stand, double, split or surrender.")
    return "".join(letters)


def unknown_words(text: str) -> list[str]:
    """The words that no index has. Many of them make a line prose."""
    plain = _KNOWN.sub(" ", tidy(text))
    return [name for name in re.findall(r"[^\W\d_]+", plain) if not read_wishes(name)]


def _count(text: str) -> int:
    match = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0+)?", text.replace(" ", ""))
    if not match or abs(int(match[1])) >= MAX_COUNT:
        raise _not_an_index(text.strip())
    return int(match[1])


def _not_an_index(text: str) -> UnreadableError:
    return UnreadableError(
        f"{quoted(text)} is not an index. Write one whole count between -{MAX_COUNT} and {MAX_COUNT}, "
        "such as 4 (and up) or <0."
    )
