"""A chart as one printable page, in SVG or HTML."""

from html import escape
from textwrap import wrap
from typing import NamedTuple

from upcard.rules.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.rows import UPCARDS, Cell, value_name
from upcard.wording.charts import COLOURS, INK, ChartSection, footnotes, legend, row_label, sections

_PAGE, _MARGIN, _HIGH, _GAP, _NOTE = 680, 30, 21, 10, 15
_NOTE_LETTERS = 110


class _Widths(NamedTuple):
    label: int
    cell: int


_WHOLE, _HALF = _Widths(70, 55), _Widths(54, 25)


def chart_svg(rules: Rules, chart: Chart, notes: list[str]) -> str:
    parts = [_text(_MARGIN, 34, f"{rules.title}: strategy chart", 'font-size="22" font-weight="bold"')]
    lines = [line for note in notes for line in wrap(note, _NOTE_LETTERS)]
    parts += _notes(lines, 54)
    top = 56 + _NOTE * len(lines)

    columns = _columns(sections(rules, chart))
    widths = _WHOLE if len(columns) == 1 else _HALF
    step = widths.label + len(UPCARDS) * widths.cell + 12
    for place, column in enumerate(columns):
        y = top
        for section in column:
            parts += _grid(chart, section, _MARGIN + place * step, y, widths)
            y += _height([section])
    bottom = top + max(map(_height, columns))

    for place, (code, meaning) in enumerate(legend(chart).items()):
        x, y = _MARGIN + place % 4 * 156, bottom + place // 4 * (_HIGH + 4)
        parts += [_cell(x, y, 28, code, COLOURS[code[0]]), _text(x + 33, y + 15, meaning, 'font-size="11"')]
    height = bottom + 2 * _HIGH + 14
    parts += _notes(footnotes(chart), height + 8)
    height += _NOTE * len(footnotes(chart))
    width = max(_PAGE, 2 * _MARGIN + len(columns) * step - 12)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def chart_html(rules: Rules, chart: Chart, notes: list[str]) -> str:
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(rules.title)} chart</title>\n"
        "<style>@page { size: portrait; margin: 10mm } body { margin: 0 }\n"
        "svg { display: block; margin: auto; height: 250mm; max-width: 100% }</style>\n"
        f"{chart_svg(rules, chart, notes)}</html>\n"
    )


def _columns(shown: list[ChartSection]) -> list[list[ChartSection]]:
    """The ordinary grids, and the further ones beside them: in two columns if one would be far longer."""
    ordinary = [section for section in shown if not section.title]
    further = [section for section in shown if section.title]
    if _height(further) < 1.3 * _height(ordinary) or len(further) == 1:
        return [ordinary, further] if further else [ordinary]
    cut = min(range(1, len(further)), key=lambda at: max(_height(further[:at]), _height(further[at:])))
    return [ordinary, further[:cut], further[cut:]]


def _height(column: list[ChartSection]) -> int:
    return sum(_HIGH * (bool(section.title) + 1 + len(section.rows)) + _GAP for section in column)


def _grid(chart: Chart, section: ChartSection, left: int, top: int, widths: _Widths) -> list[str]:
    parts = []
    if section.title:
        parts.append(_text(left, top + 15, section.title, 'font-size="13" font-weight="bold"'))
        top += _HIGH
    lines = [[(text, INK) for text in (section.heading, *map(value_name, UPCARDS))]]
    for row in section.rows:
        codes = [chart[Cell(row, up)] for up in UPCARDS]
        lines.append([(row_label(row), "#e4e4e4"), *((code, COLOURS[code[0]]) for code in codes)])
    for down, (label, *cells) in enumerate(lines):
        y = top + down * _HIGH
        parts.append(_cell(left, y, widths.label, *label))
        for across, cell in enumerate(cells):
            parts.append(_cell(left + widths.label + across * widths.cell, y, widths.cell, *cell))
    return parts


def _notes(lines: list[str], top: int) -> list[str]:
    return [_text(_MARGIN, top + _NOTE * place, line, 'font-size="11"') for place, line in enumerate(lines)]


def _text(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'


def _cell(x: int, y: int, width: int, text: str, fill: str) -> str:
    style = f'font-size="13" font-weight="bold" text-anchor="middle" fill="{"white" if fill == INK else INK}"'
    box = f'<rect x="{x}" y="{y}" width="{width}" height="{_HIGH}" fill="{fill}" stroke="white"/>'
    return box + _text(x + width / 2, y + 15, text, style)
