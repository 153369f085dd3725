"""The headings of a table of indices, and what they add to the cells under them."""

import re
from itertools import pairwise

from upcard.errors import UnreadableError
from upcard.strategy.files.columns import FIRST_ROLES, LAST_ROLES, Columns
from upcard.strategy.files.index_words import NUMBER, unknown_words
from upcard.strategy.files.labels import words_of
from upcard.strategy.files.moves import tidy
from upcard.strategy.files.sheet import MAX_COLUMNS, Line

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


def read_headings(line: Line) -> list[tuple[slice, Columns]]:
    """Each table that the line heads, with the places of its columns. Several may stand side by side."""
    if len(line.filled) < 2 or any(NUMBER.fullmatch(cell) for cell in line.cells):
        return []
    starts = [place for place, cell in enumerate(line.cells) if cell == line.filled[0]]
    tables = []
    for start, end in pairwise([0, *starts[1:], MAX_COLUMNS]):
        columns = Columns.of(Line(line.number, line.cells[start:end]), _ROLES)
        roles = columns.roles
        # `Play` is the hand unless another column is, and a column of soft hands may have no other name.
        for spare in ("play", "soft", "pair", "move"):
            if "hand" not in roles and spare in roles:
                roles["hand"] = [roles[spare].pop(0)]
        roles["move"] = roles.get("move", []) + roles.pop("play", [])
        if "index" not in roles and "below" not in roles:
            roles["index"] = roles.pop("above", [])
        if not roles["move"]:
            del roles["move"]
        if "hand" in roles and roles.get("index"):
            tables.append((slice(start, end), columns))
    return tables


def rule_under(line: Line, columns: Columns, *, is_insurance: bool) -> str:
    """The line's sign, count and move as one phrase."""
    moves = f"{columns.text(line, 'move')} {columns.text(line, 'above')}".strip()
    if columns.roles.keys() & {"move", "above"} and not moves and not is_insurance:
        raise UnreadableError("the move is missing. Write hit, stand, double, split or surrender.")
    sign = tidy(" ".join(line.cell(place) for place in columns.roles.get("sign", ())))
    return f"{_SIDES.get(sign, sign)} {_counts_under(line, columns)} ; {moves}"


def _counts_under(line: Line, columns: Columns) -> str:
    """The line's counts, each after whatever its heading adds, as `TC <=` or `Surrender at` do."""
    parts = []
    for place in columns.roles["index"]:
        heading = re.sub(r"\([^()]*\)", "", words_of(columns.heading.cell(place)))
        heading = re.sub(r"\bmax\w*", "<=", re.sub(r"\bmin\w*", ">=", heading))
        if line.cell(place).strip("- "):
            says_more = not unknown_words(heading) and not re.search(r"\d", heading)
            parts += [heading * says_more, line.cell(place)]
    return " ".join(parts)
