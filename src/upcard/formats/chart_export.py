"""A chart as a file: CSV, or one printable page in SVG or HTML."""

from textwrap import wrap

from upcard.formats import svg
from upcard.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.chart_layout import COLOURS, ChartSection, footnotes, legend, sections
from upcard.strategy.rows import UPCARDS

_PAGE, _MARGIN, _NOTE = 680, 30, 15
_NOTE_LETTERS = 110


def chart_csv(chart: Chart) -> str:
    # Labels are words, since a spreadsheet would take 8-8 for a date.
    rows = chart.to_rows()
    lines = [",".join(rows[0]), *(",".join(row.values()) for row in rows)]
    return "\n".join(lines) + "\n"


def chart_svg(rules: Rules, chart: Chart, notes: list[str]) -> str:
    parts = [svg.text_at(_MARGIN, 34, f"{rules.title}: strategy chart", 'font-size="22" font-weight="bold"')]
    lines = [line for note in notes for line in wrap(note, _NOTE_LETTERS)]
    parts += _notes(lines, 54)
    top = 56 + _NOTE * len(lines)

    columns = _columns(sections(rules, chart))
    widths = svg.WIDE if len(columns) == 1 else svg.NARROW
    step = widths.label + len(UPCARDS) * widths.cell + 12
    for place, column in enumerate(columns):
        y = top
        for section in column:
            parts += svg.grid(chart, section, _MARGIN + place * step, y, widths)
            y += svg.grids_height([section])
    bottom = top + max(map(svg.grids_height, columns))

    for place, (code, meaning) in enumerate(legend(chart).items()):
        x, y = _MARGIN + place % 4 * 156, bottom + place // 4 * (svg.ROW + 4)
        parts += [
            svg.cell_at(x, y, 28, code, COLOURS[code[0]]),
            svg.text_at(x + 33, y + 15, meaning, 'font-size="11"'),
        ]
    height = bottom + 2 * svg.ROW + 14
    parts += _notes(footnotes(chart), height + 8)
    height += _NOTE * len(footnotes(chart))
    width = max(_PAGE, 2 * _MARGIN + len(columns) * step - 12)
    return svg.page(width, height, parts)


def chart_html(rules: Rules, chart: Chart, notes: list[str]) -> str:
    return svg.printable_page(f"{rules.title} chart", chart_svg(rules, chart, notes))


def _columns(shown: list[ChartSection]) -> list[list[ChartSection]]:
    """The ordinary grids, and the further ones beside them: in two columns if one would be far longer."""
    ordinary = [section for section in shown if not section.title]
    further = [section for section in shown if section.title]
    if svg.grids_height(further) < 1.3 * svg.grids_height(ordinary) or len(further) == 1:
        return [ordinary, further] if further else [ordinary]
    cut = min(
        range(1, len(further)),
        key=lambda at: max(svg.grids_height(further[:at]), svg.grids_height(further[at:])),
    )
    return [ordinary, further[:cut], further[cut:]]


def _notes(lines: list[str], top: int) -> list[str]:
    return [
        svg.text_at(_MARGIN, top + _NOTE * place, line, 'font-size="11"') for place, line in enumerate(lines)
    ]
