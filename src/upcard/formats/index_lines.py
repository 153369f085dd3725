"""What heads a list of indices, and how a play is written with no heading."""

import re
from itertools import pairwise

from upcard.formats.sheets.columns import FIRST_ROLES, LAST_ROLES, Columns
from upcard.formats.sheets.index_words import NUMBER, unknown_words
from upcard.formats.sheets.labels import AGAINST, INSURANCE, VERSUS, read_upcard, words_of
from upcard.formats.sheets.layouts import read_heading
from upcard.formats.sheets.moves import read_letters, tidy
from upcard.formats.sheets.sheet import MAX_COLUMNS, Line

# `Action below` heads moves, but `Hit below` and `TC below` head counts.
_NOT_A_RULE = r"^(?!hit|stand|double|split|surrender|[tr]c|true|count).*"
# As the whole of a cell, these say which side of the index is meant, and include the index.
_SIDES = {"+": ">=", "above": ">=", "over": ">=", "positive": ">=", "-": "<=", "negative": "<="}
_ROLES = {
    **FIRST_ROLES,
    "gain": r"^gain$",
    "sign": r"^(operator|op|sign|direction|dir|comparison|comparator|compare|cmp|relation)$",
    "basic": r"^(?!.*deviat).*(basic|normal|default|usual|standard|^bs$|^base|instead of|^from$)",
    "below": rf"{_NOT_A_RULE}(below|under|otherwise|else)",
    "above": rf"{_NOT_A_RULE}(above|\bover\b)",
    "move": r"move|action|decision|deviat(e|ion)( to| play)?$|(index|count|new|correct) play|^(do|then|to)$",
    "index": r"index|count|\b[tr]c\b|threshold|trigger|condition|hi.?lo"
    r"|\b(at|when|if|below|above)$|[<>≤≥]=?$",
    **LAST_ROLES,
    "play": r"^plays?$",
}


def read_headings(line: Line) -> list[Columns]:
    """Each list that the line heads. Several may stand side by side."""
    if len(filled := line.filled) < 2 or any(NUMBER.fullmatch(cell) for cell in line.cells):
        return []
    starts = [place for place, cell in enumerate(line.cells) if cell == filled[0]]
    lists = [Columns.of(line, _ROLES, slice(*ends)) for ends in pairwise([0, *starts[1:], MAX_COLUMNS])]
    for _, roles, _ in lists:
        # `Play` is the hand unless another column is, and a column of soft hands may have no other name.
        for spare in ("play", "soft", "pair", "move"):
            if not roles["hand"] and roles[spare]:
                roles["hand"] = [roles[spare].pop(0)]
        if not roles["index"] and not roles["below"]:
            roles["index"] = roles.pop("above", [])
        roles["move"] += roles.pop("play", []) + roles.pop("above", [])
    return [columns for columns in lists if columns.roles["hand"] and columns.roles["index"]]


def count_under(line: Line, columns: Columns) -> str:
    """The line's sign and counts, each after whatever its heading adds, as `TC <=` or `Surrender at` do."""
    sign = tidy(" ".join(line.cell(place) for place in columns.roles["sign"]))
    parts = [_SIDES.get(sign, sign)]
    for place in columns.roles["index"]:
        heading = re.sub(r"\([^()]*\)", "", words_of(columns.heading.cell(place)))
        heading = re.sub(r"\bmax\w*", "<=", re.sub(r"\bmin\w*", ">=", heading))
        if line.cell(place).strip("- "):
            says_more = not unknown_words(heading) and not re.search(r"\d", heading)
            parts += [heading if says_more else "", line.cell(place)]
    return " ".join(parts)


def read_loose(line: Line) -> list[tuple[str, str, str]]:
    """`16,T,0,stand`, `16v10: stand at 0+` or `Split tens vs 6 at +4`. Wide gaps may part several plays."""
    several = len(VERSUS.findall(line.text)) > 1
    plays = [_play([text]) for text in re.split(r"\s{3,}", line.text)] if several else [_play(line.filled)]
    return [play for play in plays if play] if all(plays) else []


def _play(cells: list[str]) -> tuple[str, str, str] | None:
    """The hand, the upcard and the rule. A note in a later cell becomes a remark."""
    notes = next((at for at in range(3, len(cells)) if len(unknown_words(cells[at])) > 1), len(cells))
    text = re.sub(r"^(?:\d+[.)]|[-+•]) ", "", tidy(" ; ".join(cells[:notes]).replace(" - ", " ; ")))
    plain = re.sub(r"\([^()]*\)", "", text)
    most_unknown = 1 if len(cells) > 2 or plain[:1].isdecimal() else 0
    if (
        not re.search(r"\d", plain)
        or len(unknown_words(plain)) > most_unknown
        or not (parts := _parted(text))
    ):
        return None
    hand, up, rule = parts
    remark = f" ({re.sub('[()]', '', ', '.join(cells[notes:]))})" if cells[notes:] else ""
    return (hand.strip(" ;,").replace(" ; ", ","), up, rule + remark) if re.search(r"\d", rule) else None


def _parted(text: str) -> tuple[str, str, str] | None:
    if INSURANCE.search(text):
        return (
            "insurance",
            "A",
            re.sub(rf"(?:{VERSUS.pattern}|(?<=[ ;]))(?:a|ace|11(?= ; .*\d))\b", " ", text),
        )
    if against := AGAINST.search(text, 1):
        return text[: against.start()], against[1], text[against.end() :]
    # The count is the last number, and the upcard is the word before it and its sign.
    words = list(re.finditer(r"[^\s;,]+(?:,0+\b)?", text))
    counts = [place for place, word in enumerate(words) if NUMBER.search(word[0].replace("tc", " "))]
    ups = [
        word
        for word in words[1 : max(counts, default=0)]
        if read_upcard(word[0]) or unknown_words(word[0]) or re.search(r"\d", word[0])
    ]
    if not ups or not (len(words) == 4 or any(read_letters(word[0]) for word in words)):
        return None
    return text[: ups[-1].start()], ups[-1][0], text[ups[-1].end() :]


def without_numbering(lines: list[Line]) -> list[Line]:
    """With no heading to say so, a first column that counts the lines from 1 holds no hands."""
    numbered = [line for line in lines if len(line.cells) > 2 and line.cell(0).rstrip(".").isdecimal()]
    is_counted = all(line.cell(0).rstrip(".") == str(count) for count, line in enumerate(numbered, start=1))
    if not is_counted or any(read_headings(line) or read_heading(line) for line in lines):
        return lines
    numbers = {line.number for line in numbered}
    return [Line(number, cells[1:] if number in numbers else cells) for number, cells in lines]
