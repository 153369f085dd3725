"""An Excel workbook as sheets of text."""

import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from upcard.errors import UnreadableError, UpcardError, located, quoted
from upcard.files import FilePath
from upcard.formats.sheets.labels import MONTHS
from upcard.formats.sheets.moves import read_letters
from upcard.formats.sheets.sheet import MAX_COLUMNS, Line, Sheet, filled_lines
from upcard.text.reading import plain_text

MAX_BYTES, MAX_PARTS, MAX_SHEETS = 5_000_000, 500, 50
# Blank cells count too: one stray cell in a far corner makes a reader walk all the way there.
MAX_CELLS_WALKED = 2_000_000
# Tags take the time to load, and those of styles five times as much.
MAX_TAGS, MAX_STYLE_TAGS = 500_000, 100_000
_SAVE_AS = "Save the sheets that you need as .xlsx or CSV."


def read_workbook(data: bytes, path: FilePath) -> list[Sheet]:
    import openpyxl

    with located(path), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # About styles and extensions, which do not matter here.
        try:
            _check_size(data)
            book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return _sheets(book.worksheets, path)
        except UpcardError:
            raise
        except Exception:  # noqa: BLE001 - openpyxl lets out whatever a damaged part happens to raise.
            cause = "It is not a text file or an .xlsx workbook, or it is damaged or has a password."
            raise UnreadableError(f"{cause} {_SAVE_AS}") from None


def _check_size(data: bytes) -> None:
    """Before anything is unpacked. A part is never read past the size that it declares."""
    if len(data) > MAX_BYTES:
        raise _too_big("5 MB")
    with zipfile.ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_BYTES:
            raise _too_big(f"5 MB unpacked, in {MAX_PARTS} parts")
        contents = [(part.filename, archive.read(part)) for part in parts]
    if any(b"<!ENTITY" in content.replace(b"\0", b"") for _, content in contents):
        raise UnreadableError(f"It defines XML entities, which no spreadsheet does. {_SAVE_AS}")
    styles = sum(content.count(b"<") for name, content in contents if name == "xl/styles.xml")
    if styles > MAX_STYLE_TAGS or sum(content.count(b"<") for _, content in contents) > MAX_TAGS:
        raise _too_big(f"{MAX_TAGS:,} XML tags, {MAX_STYLE_TAGS:,} of them for styles")


def _too_big(limit: str) -> UnreadableError:
    return UnreadableError(f"The workbook is over the limit of {limit}. {_SAVE_AS}")


def _sheets(pages: list[Any], path: FilePath) -> list[Sheet]:
    if len(pages) > MAX_SHEETS:
        raise _too_big(f"{MAX_SHEETS} sheets")
    cells_left = MAX_CELLS_WALKED

    def rows(page: Any) -> Iterator[tuple[int, list[str]]]:
        nonlocal cells_left
        page.reset_dimensions()  # The size that a sheet declares is often wrong.
        for number, values in enumerate(page.iter_rows(values_only=True), start=1):
            cells_left -= len(values) or 1
            if cells_left < 0:
                raise _too_big(f"{MAX_CELLS_WALKED:,} cells, blank ones included")
            if values:
                yield number, list(map(_text, values))

    sheets: list[Sheet] = []
    for page in pages:
        name = f"{path}, sheet {quoted(page.title)}" if len(pages) > 1 else str(path)
        sheet = Sheet(name, (page.title, Path(path).stem), [])
        try:
            sheet.lines = filled_lines(rows(page)) if page.sheet_state == "visible" else []
        except UnreadableError:
            if not any(earlier.lines for earlier in sheets):
                raise
            sheet.omissions.append("all of it, since it is too large to be a chart or indices")
        sheet.omissions += [] if page.sheet_state == "visible" else ["all of it, since it is hidden"]
        _fill_merged(sheet.lines, page)
        sheets.append(sheet)
    return sheets


def _text(value: object) -> str:
    if isinstance(value, date):
        return f"{value.day}-{MONTHS[value.month - 1]}"
    return "" if value is None else " ".join(plain_text(str(value)).split())


def _fill_merged(lines: list[Line], page: Any) -> None:
    """A move in merged cells stands in each of them, and any other text in each of their rows."""
    from openpyxl.utils import range_boundaries

    by_number = {line.number: line for line in lines}
    # openpyxl offers merged ranges only by making every cell in them, with no limit.
    with page._get_source() as source:
        ranges = [tag.attrib["ref"] for tag in ElementTree.parse(source).iterfind(".//{*}mergeCell")]
    for merged in ranges[:1_000]:
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(merged))
        text = by_number[top].cell(left - 1) if top in by_number else ""
        right = min(right, MAX_COLUMNS) if read_letters(text) else left
        for number in range(top, min(bottom, top + 50) + 1):
            if text and (line := by_number.get(number)):
                line.cells.extend([""] * (right - len(line.cells)))
                line.cells[left - 1 : right] = [text] * (right - left + 1)
