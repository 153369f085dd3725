"""A chart's own key, which overrides the usual meaning of a code."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upcard.errors import quoted
from upcard.strategy.files.grids import WrittenRow
from upcard.strategy.files.moves import is_key_word, read_key, read_wishes
from upcard.strategy.files.sheet import Sheet


class _Definition(NamedTuple):
    sheet: Sheet
    line: int
    wishes: str


class Key:
    """Takes the lines of any key out of the sheets' unused lines."""

    def __init__(self, tables: Mapping[Sheet, Sequence[WrittenRow]]) -> None:
        self._definitions: dict[str, list[_Definition]] = defaultdict(list)
        self._first_lines = {sheet: rows[0].line.number for sheet, rows in tables.items() if rows}
        written = {text.lower() for rows in tables.values() for row in rows for _, text in row.cells}
        for sheet in tables:
            rest = []
            for line in sheet.unused:
                defined = [
                    pair
                    for pair in read_key(line.cells)
                    if pair[0].lower() in written or read_wishes(pair[0])
                ]
                for code, wishes in defined:
                    for spelling in dict.fromkeys((code, f"any case of {code.lower()}")):
                        self._definitions[spelling].append(_Definition(sheet, line.number, wishes))
                if not defined and not all(map(is_key_word, line.filled)):
                    rest.append(line)
            sheet.unused = rest

    def wishes(self, text: str, sheet: Sheet, line: int) -> str | None:
        code, usual = text.strip("*` "), read_wishes(text)
        definitions = self._definitions.get(code) or self._definitions.get(f"any case of {code.lower()}")
        if not definitions:
            return usual
        chosen = self._nearest(definitions, sheet, line)
        if usual and len(chosen.wishes) < len(usual) and usual[0] == chosen.wishes:
            return usual  # `Ds = double` takes no fallback away.
        if usual and not chosen.wishes.replace("Y", "P").startswith(usual.replace("Y", "P")):
            chosen.sheet.assumptions.append(
                f"{quoted(code)} is read by the key on line {chosen.line}, not as usual"
            )
        return chosen.wishes

    def _nearest(self, definitions: list[_Definition], sheet: Sheet, line: int) -> _Definition:
        """Each table may have a key of its own: all above their tables, or all below."""
        own = [definition for definition in definitions if definition.sheet is sheet]
        if not own:
            return definitions[0]
        if own[0].line < self._first_lines[sheet]:
            return [definition for definition in own if definition.line <= line][-1]
        return next((definition for definition in own if definition.line >= line), own[-1])
