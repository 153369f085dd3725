"""A chart as one printable page, in SVG or HTML."""

from html import escape

from upcard.rules.rules import Rules
from upcard.strategy.chart import KINDS, PRINTED_ROWS, UPCARDS, Cell, Chart, Row, value_name

MEANINGS = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
# By a code's first letter. All are light, so black letters read on them, in grey print too.
COLOURS = {"H": "#f4f1e4", "S": "#f5cd5b", "D": "#7fd39b", "P": "#8fc1f2", "R": "#f2998f"}
INK = "#1a1a22"
HEADINGS = {"hard": "Hard", "soft": "Soft", "pairs": "Pairs"}

_LEFT, _TOP, _LABEL, _WIDE, _HIGH = 30, 86, 70, 55, 21


def row_label(row: Row) -> str:
    if row.kind == "pairs":
        return f"{row.key},{row.key}"
    return f"A,{row.number - 11}" if row.kind == "soft" else row.key


def printed_rows(rules: Rules, chart: Chart, kind: str) -> list[Row]:
    """Where nothing splits, a pair is shown only if it plays differently from its total."""

    def is_plain(row: Row) -> bool:
        same = all(chart[Cell(row, up)] == chart[Cell(row.as_total, up)] for up in UPCARDS)
        return kind == "pairs" and rules.max_hands == 1 and row.as_total in PRINTED_ROWS and same

    return [row for row in PRINTED_ROWS if row.kind == kind and not is_plain(row)]


def legend(chart: Chart) -> dict[str, str]:
    return {code: meaning for code, meaning in MEANINGS.items() if code in chart.codes}


def chart_svg(rules: Rules, chart: Chart, notes: list[str]) -> str:
    parts = [_text(_LEFT, 34, f"{rules.title}: strategy chart", 'font-size="22" font-weight="bold"')]
    parts += [_text(_LEFT, 54 + 15 * line, note, 'font-size="11"') for line, note in enumerate(notes)]
    y = _TOP
    for kind in KINDS:
        parts.append(_cell(_LEFT, y, _LABEL, HEADINGS[kind], INK))
        parts += [_cell(_column(i), y, _WIDE, value_name(up), INK) for i, up in enumerate(UPCARDS)]
        for row in printed_rows(rules, chart, kind):
            y += _HIGH
            parts.append(_cell(_LEFT, y, _LABEL, row_label(row), "#e4e4e4"))
            codes = [chart[Cell(row, up)] for up in UPCARDS]
            parts += [_cell(_column(i), y, _WIDE, code, COLOURS[code[0]]) for i, code in enumerate(codes)]
        y += _HIGH + 10
    for place, (code, meaning) in enumerate(legend(chart).items()):
        x, top = _LEFT + place % 4 * 156, y + place // 4 * (_HIGH + 4)
        parts += [
            _cell(x, top, 28, code, COLOURS[code[0]]),
            _text(x + 33, top + 15, meaning, 'font-size="11"'),
        ]
    height = y + 2 * _HIGH + 14
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 {height}" font-family="sans-serif">\n'
        f'<rect width="680" height="{height}" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def chart_html(rules: Rules, chart: Chart, notes: list[str]) -> str:
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(rules.title)} chart</title>\n"
        "<style>@page { size: portrait; margin: 10mm } body { margin: 0 }\n"
        "svg { display: block; margin: auto; height: 250mm; max-width: 100% }</style>\n"
        f"{chart_svg(rules, chart, notes)}</html>\n"
    )


def _column(index: int) -> int:
    return _LEFT + _LABEL + index * _WIDE


def _text(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'


def _cell(x: int, y: int, width: int, text: str, fill: str) -> str:
    style = f'font-size="13" font-weight="bold" text-anchor="middle" fill="{"white" if fill == INK else INK}"'
    box = f'<rect x="{x}" y="{y}" width="{width}" height="{_HIGH}" fill="{fill}" stroke="white"/>'
    return box + _text(x + width / 2, y + 15, text, style)
