"""The many ways in which people write hands, upcards and moves. Each reader gives None for other text."""

import re
import unicodedata
from functools import lru_cache

from upcard.rules.cards import ACE, TEN
from upcard.strategy.chart import ROWS, Row

_NUMBER_WORDS = "ace two three four five six seven eight nine ten".split()  # noqa: SIM905
_VALUES = (
    {str(value): value for value in range(1, 11)}
    | {word: value for value, word in enumerate(_NUMBER_WORDS, start=1)}
    | dict.fromkeys(("t", "j", "q", "k", "x", "jack", "queen", "king", "face"), TEN)
    | {"a": ACE, "11": ACE, "deuce": 2}
)
_SECTIONS = {"hard": "hard", "soft": "soft", "surrender": "surrender"} | dict.fromkeys(
    ("pair", "pairs", "split", "splits", "splitting"), "pairs"
)
_FILLER = re.compile(
    r"\b(totals?|hands?|late|player|your|table|strategy|chart|dealer|up|card|upcard|doubling|vs?|s)\b"
)
_MOVE_WORDS = {
    "H": "h hit hits",
    "S": "s st stand stands stay stick",
    "D": "d db dd dbl double doubledown",
    "P": "p sp spl split",
    "R": "r u su sr sur surr surrender",
    "Y": "y yes",
    "N": "n no",
}
_LETTERS = {word: letter for letter, names in _MOVE_WORDS.items() for word in names.split()}
_MOVE_FILLER = re.compile(r"\b(if|not|allowed|possible|permitted|otherwise|else|or|then|down|is|das)\b")
_WISHES = {*"HSDPRYN", "DH", "DS", "RH", "RS", "RP", "PH", "PS", "PD", "YN"}
_CARD = r"(10|[2-9atjqk])"


def _tidy(text: str) -> str:
    """Lower case, single spaces, and `16.0` as `16`."""
    plain = unicodedata.normalize("NFKC", text).lower().strip("'\"* ")
    return re.sub(r"(?<=\d)\.0+\b", "", " ".join(plain.split()))


@lru_cache(maxsize=4096)
def read_upcard(text: str) -> int | None:
    names = re.findall(r"[a-z]+|\d+", re.sub(r"\b(dealer|upcard|up|vs?)(?![a-z])", "", _tidy(text)))
    values = {_VALUES.get(name) for name in names}
    return values.pop() if len(values) == 1 else None


def read_section(text: str) -> str | None:
    """The table that a heading such as `Soft totals` starts. A sentence about soft 17 starts none."""
    title = re.sub(r"\(.*\)| - .*|^(table |part )?\d[.:)]", "", _tidy(text))
    names = re.findall(r"\w+", _FILLER.sub("", title))
    sections = {_SECTIONS.get(name) for name in names}
    return sections.pop() if len(sections) == 1 else None


@lru_cache(maxsize=4096)
def read_wishes(text: str) -> str | None:
    """A move and any fallback as capital letters: `Double/stand` and `Ds` are both `DS`."""
    tidy = _tidy(text)
    if re.fullmatch(r"(don'?t|do not|no) split", tidy):
        return "N"
    names = re.findall(r"[^\W_]+", _MOVE_FILLER.sub("", tidy))
    if len(names) == 1 and names[0] not in _LETTERS:
        names = [names[0][0], names[0][1:]]
    wishes = "".join(_LETTERS.get(name, "?") for name in names)
    return wishes if wishes in _WISHES else None


@lru_cache(maxsize=4096)
def read_rows(label: str, section: str | None = None) -> list[Row] | None:
    """The rows that a label covers. Bare numbers are read by the `section` they stand in."""
    text = _tidy(label).replace("ace ", "a ").replace("ace,", "a,").replace("ace-", "a-")
    if len(text) > 40:
        return None
    if row := _read_row(text, section):
        return [row]
    if match := re.fullmatch(r"(.+?) ?(\+|(?:or|and|&) (?:more|up|over|above|higher))|(?:>=|≥) ?(.+)", text):
        return _span(_read_row(match[1] or match[3], section), 21)
    if match := re.fullmatch(r"(.+?) ?(-|(?:or|and|&) (?:less|under|below|lower))|(?:<=|≤) ?(.+)", text):
        return _span(_read_row(match[1] or match[3], section), 0)
    if match := re.fullmatch(r"([<>]) ?(.+)", text):
        edge = _read_row(match[2], section)
        return [row for row in _span(edge, 21 if match[1] == ">" else 0) or () if row != edge] or None
    if match := re.fullmatch(r"(a,? ?)([2-9])-([3-9]|10)", text):
        return read_rows(f"a{match[2]}-a{match[3]}")
    if match := re.fullmatch(r"[23]-([4-9]|1\d)", text):
        return _span(_read_row(match[1], section), 0)
    for joint in re.finditer(r" to |\.\.|-| or | and |[,/&; ]", text):
        first, rest = _read_row(text[: joint.start()].strip(), section), text[joint.end() :].strip()
        others = first and read_rows(rest, first.kind)
        if first and others and first.kind == others[0].kind:
            return _span(first, others[-1].number) if joint[0] in (" to ", "..", "-") else [first, *others]
    return None


def _span(first: Row | None, last: int) -> list[Row] | None:
    if first is None:
        return None
    low, high = sorted((first.number, last))
    return [row for row in ROWS if row.kind == first.kind and low <= row.number <= high]


def _read_row(text: str, section: str | None) -> Row | None:
    if match := re.fullmatch(r"(hard|soft|pairs?|[hsp])(?: of)?[ _:-]*(\d.*|[a-z].*)", text):
        named = {"h": "hard", "s": "soft", "p": "pairs"}[match[1][0]]
        if (row := _read_row(match[2], named)) and row.kind == named:
            return row
    if match := re.fullmatch(r"(\d+) ?\(?(hard|soft|pair)s?\)?", text):
        return _read_row(f"{match[2]} {match[1]}", section)
    if match := re.fullmatch(rf"\(?{_CARD} ?[-,:/+& ]? ?{_CARD}\)?", text):
        low, high = sorted((_VALUES[match[1]], _VALUES[match[2]]))
        if low == high and not (low == ACE and section == "soft"):
            return Row("pairs", low)
        if low == ACE:
            return Row("soft", 11 + high)
    if text.isdecimal() and section != "pairs":
        row = Row("soft" if section == "soft" else "hard", int(text))
        return row if row in ROWS else None
    if section == "soft" and (match := re.fullmatch(r"(\d+)s", text)):
        return _read_row(match[1], section)
    single = re.sub(r"('?s|(?<=x)es)$", "", text)
    if single in _VALUES and (section == "pairs" or (single != text and single != "11")):
        return Row("pairs", _VALUES[single])
    return None
