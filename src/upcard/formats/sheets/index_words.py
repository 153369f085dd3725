"""Reads the words of an index, `stand at TC >= 0, otherwise hit`, and a file's own key to `0-` and `4+`."""

import re
from typing import NamedTuple

from upcard.errors import UnreadableError, quoted
from upcard.formats.sheets.labels import AGAINST, INSURANCE, VERSUS
from upcard.formats.sheets.moves import read_letters, tidy
from upcard.formats.sheets.sheet import Sheet, filled_lines
from upcard.strategy.ramp import MAX_COUNT

NUMBER = re.compile(r"(?<![\w.])[+-]? ?\d+(?:[.,]\d+)?")
_AT = r"\b(?:at|equal to)(?: or | and | ?/ ?)"
_OR = r"(?:\bor |\band |& |(?<=\d) (?=up|down))"
_SIGNS = {
    ">=": rf">=|=>|≥|⩾|{_AT}(?:above|over)|\b(?:at least|gte|ge)\b|(?<=\d)\+"
    rf"|{_OR}(?:more|up(?:wards?)?|over|above|higher|greater|better)\b",
    "<=": rf"<=|=<|≤|⩽|{_AT}(?:below|under)|\b(?:at most|lte|le)\b|(?<=\d)-(?!\d)"
    rf"|{_OR}(?:less|down(?:wards?)?|under|below|lower)\b",
    ">": r">|\b(?:above|over|(?:greater|more|higher)(?: than)?|gt)\b",
    "<": r"<|\b(?:below|under|(?:less|lower)(?: than)?|lt)\b",
}
_FILLER = re.compile(
    r"\b(tc|rc|true|running|count|index|at|if|when|is|of|the|a|on|down|then|to|dealer"
    r"|from|it|that|only|but|reaches|always|key|legend|note|(or |and )?even money)\b"
)
_OTHERWISE = re.compile(r"\b(?:otherwise|else)\b")
_KNOWN = re.compile(
    "|".join([*_SIGNS.values(), *(known.pattern for known in (_FILLER, _OTHERWISE, VERSUS, INSURANCE))])
    + r"|\b(?:hard|soft|pair|take|buy|never|decline|zero|ace|tens?|[atjqk]{1,2})\b"
    + r"|\b(?:instead of|rather than)\b|\b[tr]c(?=\d)"
)
_ANSWERS = {"take": "Y", "buy": "Y", "i": "Y", "decline": "N", "never": "N"}
_MOVE = r"\b(?:hit|stand|stay|double|split|surrender|insure|take|yes|decline|never|[hsdpr])\b"
_BREAK = r"[;,]| / (?=\w+ [<≤b])|\b(?:but|otherwise|else)\b"
# After the first move, a clause with another: `(else hit)`, or `; hit below`.
_OTHER_SIDE = re.compile(
    rf"{_MOVE}.*?(\([^()]*{_MOVE}[^()]*\)|(?:{_BREAK})(?:(?!{_BREAK})[^(])*{_MOVE}[^;]*)"
)
_MARK = r"(?<![\w+-])(?P<count>[+-]?\d{1,2}|[nx#])?(?P<mark>[+-]|minus|plus)[\"'`*]{0,2}"
_VERB = r"\s?(?:sign )?(?:[=:]|means?|indicates?|after)"
_NEXT_MARK = rf"(?<![\w+-])(?:\d\d?[+-]|[+-]\W{{0,2}}{_VERB})"
_MEANING = rf"(?P<meaning>(?:(?!{_NEXT_MARK})[^.;\t]){{1,200}})[.;]?"
_DEFINITION = re.compile(rf"{_MARK}(?=(?P<verb>{_VERB})?)\s?{_MEANING}", re.I)


class Rule(NamedTuple):
    """Moves are letters, and empty if not given. With no sign, `counts` run upwards."""

    counts: range
    is_signed: bool
    move: str
    otherwise: str


def take_key(sheet: Sheet) -> dict[str, str]:
    """Removes the key from the sheet. Gives the sign for `0-` or `0+`, and for `-` or `+` after any count."""
    signs: dict[str, str] = {}

    def define(match: re.Match[str]) -> str:
        meaning = tidy(match["meaning"]).replace("negative", "below").replace("positive", "above")
        meaning, is_zero = re.split(r"\bnot\b|\(", meaning)[0], match["count"] == "0"
        # It takes a verb, or words that no play has, to tell a key from a play or a bullet.
        is_prose = (unknown_words(meaning) or "count" in meaning) and not re.search(_MOVE, meaning)
        is_key = match["verb"] or (is_prose and (is_zero or "\t" in match[0]))
        before = tidy(match.string[: match.start()])
        is_play = AGAINST.search(before) or re.match(rf": ?{_MOVE}", meaning)
        if is_play or not is_key or len(found := _signs(meaning)[0]) != 1:
            return match[0]
        mark, sign = "-" if match["mark"].lower() in ("-", "minus") else "+", found.pop()
        if is_zero and "true" not in meaning and mark == "+":
            sign = ">="  # A running count just over zero is still a true count of 0.
        elif is_zero and "1" in meaning:
            sign = sign[0]  # `0-` for `-1 or less`.
        signs[f"0{mark}" if is_zero else mark] = sign
        # In a row, the words may be a note on its own count, which must stay.
        return match[0] if re.search(r"\d", before) and not match["verb"] else "\t" * match[0].count("\t")

    texts = ((line.number, _DEFINITION.sub(define, "\t".join(line.cells))) for line in sheet.lines)
    sheet.lines = filled_lines((number, text.split("\t")) for number, text in texts)
    return signs


def read_rule(text: str, key: dict[str, str]) -> Rule:
    """A count, and perhaps a sign and moves, in any order. Any other word is refused."""

    def by_key(count: re.Match[str]) -> str:
        sign = key.get(count[0].lstrip("+-")) or key.get(count[2])
        return f"{sign}{count[1]}" if sign else count[0]

    words = re.sub(r"\b(tc|rc)(?=\d)|\b(instead of|rather than) \w+", " ", tidy(text.replace("_", " ")))
    words = re.sub(r"\w+ ?(?:->|→) ?(?=[a-z])", " ", words).replace("zero", "0").replace("if not,", "else")
    words = re.sub(r"([+-]?\d{1,9})([+-])(?!\d)", by_key, words)
    clause = found[1] if (found := _OTHER_SIDE.search(words)) else ""
    has_else = _OTHERWISE.search(words)
    if not (has_else or _signs(clause)[0]) or len(set(re.findall(_MOVE, words))) < 2:
        clause = ""  # `Double (hit)` is one move with its fallback.
    at, sign, move = _side("".join(words.rsplit(clause, 1)) if clause else words, text)
    other_at, other_sign, otherwise = _side(clause, text)
    if has_else and not at and move in ("D", "R"):  # `Double, else hit, at 4+` has one side.
        at, sign, other_sign = other_at, sign or other_sign, ""
    if not (at or other_at) or (has_else and other_sign and not at):
        raise _not_an_index(text)
    counts = _counts(sign, (at or other_at)[0])
    rest = other_counts(_counts(other_sign or "<", (other_at or at)[0]))
    # In `stand above, hit below`, as in any index, the count itself goes with the higher side.
    shares_a_count = len({*at, *other_at}) == 1 and (not sign or sign + other_sign == "><")
    if (other_sign or other_at not in ([], at)) and counts != rest and not shares_a_count:
        raise _not_an_index(text)
    return Rule(rest if other_sign else counts, bool(sign or other_sign), move, otherwise)


def other_counts(counts: range) -> range:
    return range(-MAX_COUNT, counts.start) or range(counts.stop, MAX_COUNT + 1)


def read_move(text: str) -> str:
    """One move's letter, or `Y` or `N` for insurance. Empty if the text names none."""
    plain = tidy(text)
    if re.match(r"\W*(no|don'?t|do not)( take| buy)? ins", plain):
        return "N"
    names = re.findall(r"[^\W_]+", _FILLER.sub(" ", INSURANCE.sub("take", plain)))
    if spelt := read_letters(plain) or read_letters(" ".join(names)):
        return spelt[0]
    letters = {_ANSWERS.get(name) or (read_letters(name) or "?")[0] for name in names}
    if "?" in letters or len(letters) > 1:
        written = quoted(" ".join(name for name in names if name != "take"))
        raise UnreadableError(f"{written} is not a move. Write hit, stand, double, split or surrender.")
    return "".join(letters)


def _signs(text: str) -> tuple[set[str], str]:
    """Each of `>=`, `<=`, `>` and `<` that the text has in any spelling, and the rest of it."""
    signs = set()
    for sign, pattern in _SIGNS.items():
        text, found = re.subn(pattern, " ", text)
        signs |= {sign} if found else set()
    return signs, text


def unknown_words(text: str) -> list[str]:
    """The words that no index has. Many of them make a line prose."""
    plain = _KNOWN.sub(" ", tidy(text))
    return [name for name in re.findall(r"[^\W\d_]+", plain) if not read_letters(name)]


def _side(words: str, whole: str) -> tuple[list[int], str, str]:
    """The count if there is one, the sign and the move."""
    signs, rest = _signs(_OTHERWISE.sub(" ", words))
    move, counts = read_move(NUMBER.sub(" ", rest)), set(map(_count, NUMBER.findall(rest)))
    if len(counts) > 1 or len(signs) > 1:
        raise _not_an_index(whole)
    return list(counts), "".join(signs), move


def _counts(sign: str, at: int) -> range:
    if sign.startswith("<"):
        return range(-MAX_COUNT, at + (sign == "<="))
    return range(at + (sign == ">"), MAX_COUNT + 1)


def _count(text: str) -> int:
    match = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0+)?", text.replace(" ", ""))
    if not match or abs(int(match[1])) >= MAX_COUNT:
        raise _not_an_index(text)
    return int(match[1])


def _not_an_index(text: str) -> UnreadableError:
    written = quoted(" ".join(text.replace(";", " ").split()))
    mend = f"Write one whole count between -{MAX_COUNT} and {MAX_COUNT}, such as 4 (and up) or <0."
    return UnreadableError(f"{written} is not an index. {mend}")
