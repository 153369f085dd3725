"""The parts of a page to print, in SVG."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from upcard.strategy.chart import Chart
from upcard.strategy.chart_layout import COLOURS, INK, ChartSection, row_label
from upcard.strategy.rows import UPCARDS, Cell, value_name

ROW, LABEL_FILL = 21, "#e4e4e4"
_GAP = 10


class Widths(NamedTuple):
    label: int
    cell: int


WIDE, NARROW = Widths(70, 55), Widths(54, 25)


def page(width: int, height: int, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def printable_page(title: str, svg: str) -> str:
    """HTML that fits one sheet of A4 or US Letter."""
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(title)}</title>\n"
        "<style>@page { size: portrait; margin: 10mm } body { margin: 0 }\n"
        "svg { display: block; margin: auto; height: 250mm; max-width: 100% }</style>\n"
        f"{svg}</html>\n"
    )


def grids_height(column: Iterable[ChartSection]) -> int:
    return sum(ROW * (bool(section.title) + 1 + len(section.rows)) + _GAP for section in column)


def grid(chart: Chart, section: ChartSection, left: int, top: int, widths: Widths) -> list[str]:
    parts = []
    if section.title:
        parts.append(text_at(left, top + 15, section.title, 'font-size="13" font-weight="bold"'))
        top += ROW
    lines = [[(text, INK) for text in (section.heading, *map(value_name, UPCARDS))]]
    for row in section.rows:
        codes = [chart[Cell(row, up)] for up in UPCARDS]
        lines.append([(row_label(row), LABEL_FILL), *((code, COLOURS[code[0]]) for code in codes)])
    for down, (label, *cells) in enumerate(lines):
        y = top + down * ROW
        parts.append(cell_at(left, y, widths.label, *label))
        for across, cell in enumerate(cells):
            parts.append(cell_at(left + widths.label + across * widths.cell, y, widths.cell, *cell))
    return parts


def text_at(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'


def cell_at(x: int, y: int, width: int, text: str, fill: str) -> str:
    style = f'font-size="13" font-weight="bold" text-anchor="middle" fill="{"white" if fill == INK else INK}"'
    box = f'<rect x="{x}" y="{y}" width="{width}" height="{ROW}" fill="{fill}" stroke="white"/>'
    return box + text_at(x + width / 2, y + 15, text, style)
