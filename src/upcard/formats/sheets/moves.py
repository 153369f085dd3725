"""The ways in which people write moves, in a cell or in a key.

A cell's *letters* are its move and any fallback, as capital letters: `Double/stand` and `Ds` are both `DS`.
`Y` and `N` answer whether to split or surrender. `S4H` is a stand, but a hit with four cards or more.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

_NAMES = {
    "H": "h hit hits draw",
    "S": "s st std stand stands stay stick",
    "D": "d db dd dbl dou double doubledown",
    "P": "p sp spl split",
    "R": "r u su sr sur surr surrender",
    "Y": "y yes true ✓ ✔ ✅",
    "N": "n no false ✗ ❌",
}
LETTERS = {name: letter for letter, names in _NAMES.items() for name in names.split()}
SPELLINGS = {*"HSDPRYN", "DH", "DS", "RH", "RS", "RP", "PH", "PS", "PD", "YN"}
MOVE_WORD = re.compile(r"\b(hit|stand|stay|stick|double|split|surrender|insur)(?:s|e|ance)?\b", re.I)
_FILLER = re.compile(r"\b(always|if|not|allowed|possible|permitted|otherwise|else|or|then|down|is)\b")
_DOUBLING_AFTER = re.compile(
    r"\bdas\b|doubl\w+(?: down)?(?: is)?(?: allowed)?[ -]after(?:[ -](?:a )?split\w*)?"
)
_NO_SPLIT = re.compile(r"(don'?t|do not|no|never) split\b")
_FALLBACK = re.compile(r"otherwise|else|\bor\b|/|\bif\b|can'?t|cannot|\bunless\b|fall")
# Marks such as the star in `S4*` make another code. Marks on both sides are only emphasis.
_CODE = r"[A-Za-z][A-Za-z/]{0,4}\d?[*†'\"$]{0,3}|\d|[^\x00-\u2500]"
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*|[*`'\"])([^\s*].{0,60}?)\1|\\")
_DEFINITION = re.compile(
    rf"(?<![\w/])({_CODE})\s*(?:=|:|->|→| - |\bmeans\b|\t(?=(?i:hit|sta|stick|do|split|surrender|no |never)))"
)
_CARD_COUNTS = {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_CARDS = re.compile(r"(\w+ than|under|over|up to|at most)? ?([2-6])\+?( or \w+)?[ -]cards?( or \w+)?")


def tidy(text: str) -> str:
    """Lower case, single spaces, no emphasis, and `16.0` as `16`."""
    plain = re.sub(r"[*`†]|\\(?=\W)", "", unicodedata.normalize("NFKC", text).lower())
    return re.sub(r"(?<=\d)\.0+\b", "", " ".join(plain.strip("'\"_ ").split()))


@lru_cache(maxsize=4096)
def read_letters(text: str) -> str | None:
    words = tidy(text)
    if _NO_SPLIT.fullmatch(words):
        return "N"
    if limited := re.fullmatch(r"([sd][3-6])\W*", words):
        return f"{limited[1].upper()}H"
    words, needs_doubling = _DOUBLING_AFTER.subn("", words)
    names = re.findall(r"[^\W_]+", _FILLER.sub("", words)) or list(words[:1])
    if len(names) == 1 and names[0] not in LETTERS:
        code = names[0]
        cuts = [[code[:at], code[at:]] for at in (1, len(code) - 1)]
        names = next((cut for cut in cuts if all(name in LETTERS for name in cut)), names)
    letters = "".join(LETTERS.get(name, "?") for name in names)
    if needs_doubling and letters in ("P", "Y"):
        return "YN"
    return letters if letters in SPELLINGS else None


def is_key_word(text: str) -> bool:
    """A word of a key that explains colours, and so defines no code."""
    return bool(MOVE_WORD.fullmatch(text)) or tidy(text).strip("#: ") in ("key", "legend")


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub(r"\2", text)


def read_key(cells: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each code that a line defines, and its letters: `D = double, otherwise hit`, in one cell or two."""
    text = "\t".join(without_emphasis(cell) for cell, _ in groupby(cells) if cell)
    _, *parts = _DEFINITION.split(re.sub(r"(?i)\b(key|legend|notes?|codes?):", "", text))
    for code, meaning in zip(parts[::2], parts[1::2], strict=True):
        if not MOVE_WORD.fullmatch(code) and (letters := _read_meaning(meaning)):
            yield code, letters


def _read_meaning(text: str) -> str | None:
    words = re.sub(r"[a-z]+", lambda word: _CARD_COUNTS.get(word[0], word[0]), tidy(text))
    if _NO_SPLIT.match(words):
        return "N"
    words, needs_doubling = _DOUBLING_AFTER.subn("", words)
    if not MOVE_WORD.match(words.lstrip("( ")):
        return None
    letters = "".join(dict.fromkeys(LETTERS.get(name, "?") for name in MOVE_WORD.findall(words)))
    if (cards := _CARDS.search(words)) and letters[0] != "P" and (cards[2] != "2" or letters in ("DH", "DS")):
        return _by_cards(letters, cards)
    # `Double, take one card and stand` names no fallback.
    if not _FALLBACK.search(words):
        letters = letters[0]
    if letters[0] == "P" and len(letters) == 1 and needs_doubling:
        return "YN"
    return letters if letters in SPELLINGS else None


def _by_cards(letters: str, cards: re.Match[str]) -> str | None:
    """`Stand, but hit with 4 or more cards` and `stand with up to 3 cards` are both `S4H`."""
    *_, move, link = MOVE_WORD.split(cards.string[: cards.start()])
    is_few = re.search(r"fewer|less|under|up to|at most|^ ?2.card", cards[0]) is not None
    is_exclusive = re.match(r"\w+ than|under|over", cards[0]) is not None
    named = LETTERS.get(move, "?")
    moves = [named, f"{letters}H".replace(named, "")[:1]]
    few, many = moves if is_few != bool(re.search(r"unless|except|\bnot\b", link)) else moves[::-1]
    limited = f"{few}{int(cards[2]) + (is_few != is_exclusive)}{many}"
    return limited if re.fullmatch(r"[HSDR][3-6][HS]", limited) else None
