"""The text of a web page, or of Markdown with tags in it."""

import re
from html import unescape
from html.parser import HTMLParser

from upcard.errors import UnreadableError

_BLOCKS = ("caption", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p")


def without_html(text: str) -> str:
    """Each row of a table becomes `|a|b`, as in Markdown. Text keeps its line's number if it can."""
    page = _Page()
    try:
        if not re.search(r"</\w|<(br|t[dh])\b", text, re.I):
            return unescape(text)  # Here `count<index` is no tag.
        page.feed(text + "\n")
    except (AssertionError, ValueError):  # For a malformed `<![`, and an entity of thousands of digits.
        raise UnreadableError("Its HTML is damaged. Save the table as CSV.") from None
    # What is left is a tag that never ends, and so mere text. `close` would take quadratic time over it.
    page.handle_data(page.rawdata)
    return "\n".join(map("".join, page.lines))


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[list[str]] = [[]]
        self._in_row = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        if tag in ("td", "th"):
            self._in_row = True
            self.lines[-1].append("|")
        elif tag == "br":
            self.lines[-1].append(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("tr", "table") or (tag in _BLOCKS and not self._in_row):
            self._in_row = False
            self._break_line(self.getpos()[0])

    def handle_data(self, data: str) -> None:
        if self.cdata_elem:  # A script or a style.
            return
        for place, text in enumerate([data.replace("\n", " ")] if self._in_row else data.split("\n")):
            if place:
                self._break_line(self.getpos()[0] + place)
            if text.strip() or self.lines[-1]:
                self.lines[-1].append(text)

    def _break_line(self, number: int) -> None:
        while self.lines[-1] or len(self.lines) < number:
            self.lines.append([])
