"""A chart's own key, which overrides the usual meaning of a code."""

from bisect import bisect
from collections import defaultdict

from upcard.errors import quoted
from upcard.formats.sheets.moves import is_key_word, read_key, read_letters, without_emphasis
from upcard.formats.sheets.sheet import Sheet
from upcard.formats.sheets.tables import WrittenRow


class Key:
    """Takes the lines of any key out of the sheets' unused lines."""

    def __init__(self, written: dict[Sheet, list[WrittenRow]]) -> None:
        # By code and sheet, the line and the letters of each definition.
        self._definitions: dict[str, dict[Sheet, list[tuple[int, str]]]] = defaultdict(dict)
        self._written = written
        texts = {text.lower() for rows in written.values() for row in rows for _, text in row.cells}
        for sheet in written:
            lines, sheet.unused = sheet.unused, []
            for line in lines:
                defined = dict(read_key(line.cells))
                codes = [code for code in defined if code.lower() in texts or read_letters(code)]
                for code in codes:
                    for spelling in (code, f"any case of {code.lower()}"):
                        self._definitions[spelling].setdefault(sheet, []).append((line.number, defined[code]))
                if not codes and not all(map(is_key_word, line.filled)):
                    sheet.unused.append(line)

    def letters(self, text: str, row: WrittenRow) -> str:
        """Empty if the text is no move."""
        code, usual = without_emphasis(text), read_letters(text) or ""
        spellings = (code, f"any case of {code.lower()}", code.strip("*` "))
        if not (by_sheet := next(filter(None, map(self._definitions.get, spellings)), None)):
            if usual[1:2].isdecimal():
                row.sheet.assumptions.append("S4, D4 and the like are read as a hit from that many cards on")
            return usual
        sheet = row.sheet if row.sheet in by_sheet else next(iter(by_sheet))
        line, letters = self._nearest(by_sheet[sheet], row) if sheet is row.sheet else by_sheet[sheet][0]
        if usual[:1] == letters:
            # `Ds = double` takes no fallback away, but `S4 = stand at +4` is a play by the count.
            return "" if usual[1:2].isdecimal() else usual
        if not letters.replace("Y", "P").startswith(usual.replace("Y", "P")):
            sheet.assumptions.append(f"{quoted(code)} is read by the key on line {line}, not as usual")
        return letters

    def _nearest(self, definitions: list[tuple[int, str]], row: WrittenRow) -> tuple[int, str]:
        """Each table may have a key of its own: all above their tables, or all below."""
        if definitions[0][0] < self._written[row.sheet][0].line.number:
            return definitions[bisect(definitions, (row.line.number + 1, "")) - 1]
        return definitions[min(bisect(definitions, (row.line.number, "")), len(definitions) - 1)]
