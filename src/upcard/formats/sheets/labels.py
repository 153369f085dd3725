"""The ways in which people write hands, upcards and titles. Each reader gives None for other text."""

import re
from functools import lru_cache

from upcard.formats.sheets.moves import tidy
from upcard.rules import ACE, TEN
from upcard.strategy.rows import ROWS, UPCARDS, Row

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_NUMBER_WORDS = "ace two three four five six seven eight nine ten".split()  # noqa: SIM905
_VALUES = (
    {str(value): value for value in range(1, 11)}
    | {word: value for value, word in enumerate(_NUMBER_WORDS, start=1)}
    | dict.fromkeys(("t", "j", "q", "k", "x", "jack", "queen", "king", "face"), TEN)
    | {"a": ACE, "11": ACE, "deuce": 2}
)
_SECTIONS = (
    dict.fromkeys(("hard",), "hard")
    | dict.fromkeys(("soft", "softs"), "soft")
    | dict.fromkeys(("pair", "pairs", "paired", "split", "splits", "splitting"), "pairs")
    | dict.fromkeys(("surrender", "surrenders", "surrendering", "fab"), "surrender")
)
_TITLE_FILLER = re.compile(
    r"\b(totals?|hands?|late|early|player|your|the|table|basic|strategy|chart|dealer|up|card|upcard|doubl\w+"
    r"|deviations?|indices|index(es)?|plays?|only|vs?|s|(?<=fab )4)\b"
)
# Rules, which name a kind of hand without being about it.
_RULE = re.compile(
    r"soft ?17|after (a )?split\w*|(no|with|without) (late )?surrender|surrender (is )?(not )?allowed"
)
_CARD = r"(10|11|[2-9atjqk])"
VERSUS = re.compile(r"(?<![a-z])(?:vs?|versus|against)(?![b-df-il-ps-su-z])\.?[ _]*", re.I)
INSURANCE = re.compile(r"\b(insurance|insure|ins)\b")
AGAINST = re.compile(rf"{VERSUS.pattern}(?:dealer |an? (?=\w))?(10|11|[1-9atjqk]|ace|ten)\b")


def words_of(text: str) -> str:
    """A name such as `softTotals` or `soft_totals` as plain words."""
    return tidy(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text))


@lru_cache(maxsize=4096)
def read_upcard(text: str) -> int | None:
    plain = re.sub(r"(?<![a-z])(dealer|upcard|up|card|vs?|d(?=\w))(?![b-z])", "", tidy(text))
    if re.match(r"[-+]\d|\d+\.\d*$|\d\+$", plain):
        return None
    values = {_VALUES.get(name.lstrip("0")) for name in re.findall(r"[^\W\d_]+|\d+", plain)}
    return values.pop() if len(values) == 1 else None


@lru_cache(maxsize=4096)
def read_upcards(text: str) -> tuple[int, ...]:
    """One upcard, or several: `2-6`, `7 to A`, `9, 10, A`."""
    if up := read_upcard(text):
        return (up,)
    found: list[int] = []
    for part in re.split(r", ?|/| or | and ", tidy(text)):
        ends = [read_upcard(end) for end in re.split(r"-| to | through ", part)]
        if len(ends) > 2 or not (ends[0] and ends[-1]):
            return ()
        found += UPCARDS[UPCARDS.index(ends[0]) : UPCARDS.index(ends[-1]) + 1]
    return tuple(found)


@lru_cache(maxsize=4096)
def read_section(text: str) -> str | None:
    """The table that a title such as `Soft totals` starts. A sentence about soft hands starts none."""
    title = re.sub(r"\([^()]*\)| - .*|^\W*(table |part )?\d+[.:)][\d.]*", "", words_of(text))
    names = re.findall(r"\w+", _TITLE_FILLER.sub("", title))
    return mentioned_section(" ".join(names)) if all(name in _SECTIONS for name in names) else None


def mentioned_section(text: str) -> str | None:
    """The one kind of table that a file's name or a caption speaks of, among whatever else."""
    plain = _RULE.sub("", words_of(text))
    for part in (re.sub(r"\([^()]*\)", "", plain), plain):
        names = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(totals?|hands?|table|chart)", "", part))
        if sections := {_SECTIONS[name] for name in names if name in _SECTIONS}:
            if sections == {"hard", "surrender"}:
                return "surrender"
            return sections.pop() if len(sections) == 1 else None
    return None


@lru_cache(maxsize=4096)
def read_rows(label: str, section: str | None = None) -> list[Row] | None:
    """The rows that a label covers: none for a total that no hand has. `section` places bare numbers."""
    text = re.sub(r"\bace\b", "a", tidy(label)).strip(": ")
    if len(text) > 40:
        return None
    if row := _read_row(text, section):
        return [row] if row in ROWS else []
    if match := re.fullmatch(r"(.+?) ?\((.+)\)", text):
        return _bracketed(match[1], match[2], section)
    if match := re.fullmatch(r"(.+?) ?(\+|(?:or|and|&) (?:more|up|over|above|higher))|(?:>=|≥) ?(.+)", text):
        return _span(_read_row(match[1] or match[3], section), 21)
    if match := re.fullmatch(r"(.+?) ?(-|(?:or|and|&) (?:less|under|below|lower))|(?:<=|≤) ?(.+)", text):
        return _span(_read_row(match[1] or match[3], section), 0)
    if match := re.fullmatch(r"([<>]) ?(.+)", text):
        edge = _read_row(match[2], section)
        return [row for row in _span(edge, 21 if match[1] == ">" else 0) or () if row != edge] or None
    if match := re.fullmatch(r"(hard|soft) ?([<>≤≥].+)", text):
        return read_rows(match[2], match[1])
    if match := re.fullmatch(r"(a[-,]? ?)([2-9]) ?[-/] ?([3-9]|10)", text):
        return read_rows(f"a{match[2]}-a{match[3]}")
    return _several(text, section)


def _bracketed(outside: str, inside: str, section: str | None) -> list[Row] | None:
    """`A,2 (13)`, `16 (8,8)`, `17+ (hard)` or `8 (or less)`. Where both parts are hands, they must agree."""
    if kind := read_section(inside):
        return read_rows(outside, kind)
    first, second = read_rows(outside, section), read_rows(inside, section)
    if not (first and second):
        return None if second or "(" in outside else read_rows(f"{outside} {inside}", section)
    if {row.as_total.number for row in first} != {row.as_total.number for row in second}:
        return None
    return second if first[0].kind == "hard" else first


def _several(text: str, section: str | None) -> list[Row] | None:
    for joint in re.finditer(r" to | through |\.\.|[-~]| or | and |[,/&; ]", text):
        first, rest = _read_row(text[: joint.start()].strip(), section), text[joint.end() :].strip()
        others = first and read_rows(rest, first.kind)
        if first and others and first.kind == others[0].kind:
            is_range = joint[0] in (" to ", " through ", "..", "-", "~") or rest.startswith(("-", "to "))
            return (
                _span(first, others[-1].number) if is_range else ([first] if first in ROWS else []) + others
            )
        if first and (dash := re.match(r"(-|to|or|and|through|[/&]) ", rest)):
            gap = dash[1] if len(dash[1]) == 1 else f" {dash[1]} "
            return read_rows(text[: joint.start()] + gap + rest[dash.end() :], section)
    return None


def _span(first: Row | None, last: int) -> list[Row] | None:
    if first is None:
        return None
    low, high = sorted((first.number, last))
    return [row for row in ROWS if row.kind == first.kind and low <= row.number <= high]


def _read_row(text: str, section: str | None) -> Row | None:
    if match := re.fullmatch(r"(hard|soft|pairs?|split|[hsp])(?: of)?[ _:,-]*(\w.*)", text):
        named = {"h": "hard", "s": "soft", "p": "pairs"}.get(match[1]) or _SECTIONS[match[1]]
        if (row := _read_row(match[2], named)) and row.kind == named:
            return row
    if match := re.fullmatch(r"(\d+|[atjqk])[ _-]?(hard|soft|pair)s?", text):
        return _read_row(f"{match[2]} {match[1]}", section)
    if match := re.fullmatch(r"(1[2-9]|2[01]) ?([hs])", text):
        return _read_row(match[2] + match[1], section)
    if match := re.fullmatch(rf"[(\[]?{_CARD} ?[-,:/+&_ ]? ?{_CARD}[)\]]?", text):
        low, high = sorted((_VALUES[match[1]], _VALUES[match[2]]))
        if low == high and not (low == ACE and section == "soft"):
            return Row("pairs", low)
        if "a" in match.groups():
            return Row("soft", 11 + high)
    if text in ("a1", "a,1"):
        return Row("soft", 12)
    if re.fullmatch(r"[0-2]?\d|3[01]", text) and section != "pairs":
        return Row("soft" if section == "soft" else "hard", int(text))
    single = re.sub(r"('?s|(?<=x)es)$", "", text)
    if single in _VALUES and (section == "pairs" or (single != text and single != "11")):
        return Row("pairs", _VALUES[single])
    return None
