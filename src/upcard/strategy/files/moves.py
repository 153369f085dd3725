"""The ways in which people write moves, and a chart's own key to them.

A cell's *wishes* are its move and any fallback, as capital letters: `Double/stand` and `Ds` are both `DS`.
`Y` and `N` answer whether to split or surrender.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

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
WISHES = {*"HSDPRYN", "DH", "DS", "RH", "RS", "RP", "PH", "PS", "PD", "YN"}
MOVE_WORD = re.compile(r"\b(hit|stand|stay|stick|double|split|surrender|insur)(?:s|e|ance)?\b", re.I)
_FILLER = re.compile(r"\b(always|if|not|allowed|possible|permitted|otherwise|else|or|then|down|is)\b")
_DOUBLING_AFTER = re.compile(
    r"\bdas\b|doubl\w+(?: down)?(?: is)?(?: allowed)?[ -]after(?:[ -](?:a )?split\w*)?"
)
_NO_SPLIT = re.compile(r"(don'?t|do not|no|never) split\b")
_FALLBACK = re.compile(r"otherwise|else|\bor\b|/|\bif\b|can'?t|cannot|\bunless\b|fall")
_DEFINITION = re.compile(r"(?<![\w/])([A-Za-z][A-Za-z/]{0,4}|\d|[^\x00-\u2500])\s*(?:=|:|->|→| - |\bmeans\b)")


def tidy(text: str) -> str:
    """Lower case, single spaces, no emphasis, and `16.0` as `16`."""
    plain = re.sub(r"[*`†]|\\(?=\W)", "", unicodedata.normalize("NFKC", text).lower())
    return re.sub(r"(?<=\d)\.0+\b", "", " ".join(plain.strip("'\"_ ").split()))


@lru_cache(maxsize=4096)
def read_wishes(text: str) -> str | None:
    words = tidy(text)
    if _NO_SPLIT.fullmatch(words):
        return "N"
    words, needs_doubling = _DOUBLING_AFTER.subn("", words)
    names = re.findall(r"[^\W_]+", _FILLER.sub("", words)) or list(words[:1])
    if len(names) == 1 and names[0] not in LETTERS:
        code = names[0]
        cuts = [[code[:at], code[at:]] for at in (1, len(code) - 1)]
        names = next((cut for cut in cuts if all(name in LETTERS for name in cut)), names)
    wishes = "".join(LETTERS.get(name, "?") for name in names)
    if needs_doubling and wishes in ("P", "Y"):
        return "YN"
    return wishes if wishes in WISHES else None


def is_key_word(text: str) -> bool:
    """A word of a key that explains colours, and so defines no code."""
    return bool(MOVE_WORD.fullmatch(text)) or tidy(text).strip("#: ") in ("key", "legend")


def read_key(cells: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each code that a line defines, and its wishes: `D = double, otherwise hit`, or the two in two cells."""
    plain = [re.sub(r"[*`\"]|(?<!\w)'|'(?!\w)", "", cell).strip() for cell in cells if cell]
    _, *parts = _DEFINITION.split(re.sub(r"(?i)\b(key|legend|notes?|codes?):", "", ", ".join(plain)))
    if not parts and len(plain) > 1 and re.fullmatch(r"[^\s\d]{1,5}|\d", plain[0]):
        parts = [plain[0], ", ".join(plain[1:])]
    for code, meaning in zip(parts[::2], parts[1::2], strict=True):
        if MOVE_WORD.fullmatch(code):
            continue
        if wishes := _read_meaning(tidy(meaning)):
            yield code, wishes


def _read_meaning(words: str) -> str | None:
    if _NO_SPLIT.match(words):
        return "N"
    words, needs_doubling = _DOUBLING_AFTER.subn("", words)
    if not MOVE_WORD.match(words.lstrip("( ")):
        return None
    wishes = "".join(dict.fromkeys(LETTERS.get(name, "?") for name in MOVE_WORD.findall(words)))
    # `Double, take one card and stand` names no fallback.
    if not _FALLBACK.search(words):
        wishes = wishes[0]
    if wishes[0] == "P" and len(wishes) == 1 and needs_doubling:
        return "YN"
    return wishes if wishes in WISHES else None
