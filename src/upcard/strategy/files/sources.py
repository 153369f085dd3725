"""Opens a user's file as sheets, whatever kind of file it is."""

import csv
import html
import json
import re
from collections.abc import Iterable, Iterator
from io import IOBase
from os import PathLike
from pathlib import Path

from upcard.errors import UnreadableError, located
from upcard.files import FilePath
from upcard.formats.text import plain_text, read_text
from upcard.strategy.chart import Chart
from upcard.strategy.files import workbook
from upcard.strategy.files.export import chart_csv
from upcard.strategy.files.sheet import Sheet, filled_lines

_BARS = re.compile(r"[|│┃║]")
_INLINE_TAG = re.compile(r"</?(?:a|b|br|code|div|em|font|i|kbd|mark|p|span|strong|sub|sup|u)\b[^<>]*>", re.I)
# A quoted cell may hold a few line breaks. A stray quote must not swallow the file.
_MOST_LINES_IN_A_CELL = 5


def file_paths(given: FilePath | Iterable[FilePath]) -> list[FilePath]:
    paths: list[object] = [given]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | dict | IOBase):
        paths = list(given)
    checked: list[FilePath] = []
    for path in paths:
        if not isinstance(path, str | PathLike) or "\0" in str(path):
            raise UnreadableError(f"Give a file's path, or a list of them, not this {type(path).__name__}.")
        checked.append(path)
    return checked


def read_sheets(path: FilePath) -> list[Sheet]:
    if workbook.is_workbook(path):
        return workbook.read_workbook(path)
    text = plain_text(read_text(path))
    return [text_sheet(_own_json_as_csv(text) or text, str(path))]


def text_sheet(text: str, name: str) -> Sheet:
    with located(name):
        return Sheet(name, (Path(name).stem,), filled_lines(_rows(_without_html(text))))


def _own_json_as_csv(text: str) -> str | None:
    """What `upcard chart --json` prints, or `Chart.to_dict` gives. Any other JSON is not guessed at."""
    try:
        parts = json.loads(text).items()
        chart = Chart.from_dict(
            {kind: rows for kind, rows in parts if kind not in ("ev", "best_ev", "costliest")}
        )
    except (ValueError, AttributeError, RecursionError):
        return None
    return chart_csv(chart)


def _without_html(text: str) -> str:
    """Each row of an HTML table as a row of a Markdown one, on the line where it began."""
    text = _INLINE_TAG.sub(lambda tag: " " + "\n" * tag[0].count("\n"), text)
    if re.search(r"<t[dh]\b", text, flags=re.I):
        text = re.sub(r"<tr\b[^<>]*>((?:[^<]|<(?!/?tr\b))*+)(?:</tr>)?", _markdown_row, text, flags=re.I)
        text = re.sub(r"</?[a-z][^<>\n]*>", "", text, flags=re.I)
    return re.sub(r"&(?:[a-z]{2,6}|#\d{2,5});", lambda entity: html.unescape(entity[0]), text)


def _markdown_row(row: re.Match[str]) -> str:
    cells = re.split(r"<t[dh]\b[^<>]*>", row[1], flags=re.I)[1:]
    breaks = row[0].count("\n") or int(not row.string.startswith("\n", row.end()))
    return "|" + "|".join(" ".join(cell.split()) for cell in cells) + "\n" * breaks


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    separator, lines = _separator(text), text.split("\n")
    place = 0
    while place < len(lines):
        line, taken = lines[place].strip(" "), 1
        if re.fullmatch(r"sep=.|(```|~~~)\w*|[,;\s]*", line):
            cells = []
        elif _BARS.match(line):
            cells = _BARS.split(line)[1:]
        elif _BARS.search(line) and len(_BARS.findall(line)) >= line.count(separator):
            cells = _BARS.split(line)
        else:
            cells, taken = _record(lines[place : place + _MOST_LINES_IN_A_CELL], separator)
        yield place + 1, cells
        place += taken


def _separator(text: str) -> str:
    """The one that parts the most short cells. Commas in prose, or in A,7, part few."""

    def short_cells(separator: str) -> int:
        return len(re.findall(rf'{separator} *"?[^\s,;|"]{{1,12}}"? *(?={separator}|$)', text, flags=re.M))

    return max(",;\t", key=short_cells)


def _record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The cells of the record that starts on the first line, and how many lines it takes."""
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        return [cell.replace("\n", " ") for cell in next(reader)], reader.line_num
    except csv.Error:
        return [cell.strip().strip('"') for cell in lines[0].split(separator)], 1
