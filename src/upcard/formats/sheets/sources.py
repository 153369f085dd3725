"""Opens a user's file as sheets, whatever kind of file it is."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from io import IOBase
from os import PathLike
from pathlib import Path
from typing import Any, cast

from upcard.errors import UnreadableError, located
from upcard.files import FilePath
from upcard.formats.chart_export import chart_csv
from upcard.formats.sheets import workbook
from upcard.formats.sheets.sheet import Sheet, filled_lines
from upcard.strategy.chart import Chart
from upcard.text.html import without_html
from upcard.text.reading import decoded_text, plain_text, read_bytes

_BARS = re.compile(r"[|│┃║]")
# So many lines of three words are a chart, one cell a line.
_LINES_OF_A_LIST = 200
_FIGURES = ("ev", "best_ev", "costliest")
# A quoted cell may hold a few line breaks. A stray quote must not swallow the file.
_MOST_LINES_IN_A_CELL = 5


def file_paths(given: FilePath | Iterable[FilePath]) -> list[FilePath]:
    is_several = isinstance(given, Iterable) and not isinstance(given, str | bytes | dict | IOBase)
    paths: list[Any] = list(cast(Iterable[Any], given)) if is_several else [given]
    for path in paths:
        if not isinstance(path, str | PathLike) or "\0" in str(path):
            raise UnreadableError(f"Give a file's path, or a list of them, not this {type(path).__name__}.")
    return paths


def read_sheets(path: FilePath) -> list[Sheet]:
    data = read_bytes(path, workbook.MAX_BYTES)
    # By its first bytes, since names are often wrong.
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook.read_workbook(data, path)
    text = plain_text(decoded_text(data, path))
    return [text_sheet(_own_json_as_csv(text) or text, str(path), Path(path).stem)]


def text_sheet(text: str, name: str, *titles: str) -> Sheet:
    with located(name):
        return Sheet(name, titles, filled_lines(_rows(plain_text(without_html(text)))))


def _own_json_as_csv(text: str) -> str | None:
    """What `upcard chart --json` prints, or `Chart.to_dict` gives. Any other JSON is not guessed at."""
    try:
        parts = {kind: rows for kind, rows in json.loads(text).items() if kind not in _FIGURES}
        return chart_csv(Chart.from_dict(parts))
    except (ValueError, AttributeError, RecursionError):
        return None


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    separator, lines = _separator(text), text.split("\n")
    place = 0
    while place < len(lines):
        line, taken = lines[place].strip(" "), 1
        if not line or re.fullmatch(r"sep=.|(```|~~~)\w*|[,;\s]*", line):
            cells = []
        elif _BARS.match(line):
            cells = _BARS.split(line)[1:]
        elif _BARS.search(line) and len(_BARS.findall(line)) >= line.count(separator):
            cells = _BARS.split(line)
        else:
            cells, taken = _record(lines[place : place + _MOST_LINES_IN_A_CELL], separator)
        if cells:
            yield place + 1, cells
        place += taken


def _separator(text: str) -> str:
    """The one that parts the most short cells. Commas in prose, or in A,7, part few."""
    if len(re.findall(r"(?m)^\w+ \w+ \w+$", text)) > _LINES_OF_A_LIST:
        return " "

    def short_cells(separator: str) -> int:
        return len(re.findall(rf'{separator} *"?[^\s,;|"]{{1,12}}"? *(?={separator}|$)', text, flags=re.M))

    return max(",;\t", key=short_cells)


def _record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The cells of the record that starts on the first line, and how many lines it takes."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [cell.replace("\n", " ") for cell in next(reader)], reader.line_num
    except csv.Error:
        return [cell.strip().strip('"') for cell in lines[0].split(separator)], 1
