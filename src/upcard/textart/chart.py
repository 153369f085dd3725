"""A chart's grid in styled text, for the command line and the terminal game."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest

from rich.text import Text

from upcard.course.sheet import Excerpt
from upcard.rules import Rules
from upcard.strategy.chart import Chart
from upcard.strategy.chart_layout import (
    COLOURS,
    HEADINGS,
    INK,
    legend,
    row_label,
    sections,
    sections_of,
    title_of,
)
from upcard.strategy.rows import UPCARDS, Cell, Row, value_name

GRID_WIDTH = 36
_SECOND_COLUMN = GRID_WIDTH + 4


def grid(rows: Sequence[Row], draw: Callable[[Cell], tuple[str, str]]) -> list[Text]:
    """One section's rows under their title and heading. `draw` gives a cell's text and style."""
    if not rows:
        return []
    heading = f"{HEADINGS[rows[0].section.base]:<6}" + "".join(f" {value_name(up):<2}" for up in UPCARDS)
    lines = [Text.assemble((text, "bold")) for text in (title_of(rows[0]), heading) if text]
    for row in rows:
        label = row_label(row).replace(" (", "(").rjust(6 if row.section.cards > 2 else 4).ljust(6)
        cells = (draw(Cell(row, up)) for up in UPCARDS)
        lines.append(Text.assemble(label, *((f" {text:<2}", style) for text, style in cells)))
    return lines


def whole_chart(rules: Rules, chart: Chart, wrong: Collection[Cell], width: int) -> list[Text]:
    """Every section and the key, in two columns if they fit. The `wrong` cells are red."""

    def style(code: str) -> str:
        return f"{INK} on {COLOURS[code[0]]}"

    def draw(cell: Cell) -> tuple[str, str]:
        return chart[cell], "bold white on red" if cell in wrong else style(chart[cell])

    grids = [(section, grid(section.rows, draw)) for section in sections(rules, chart)]
    hard, *others = (lines for section, lines in grids if not section.title)
    further = [lines for section, lines in grids if section.title]
    key = [
        Text.assemble(" ", (f" {code:<2}", style(code)), f" {words}") for code, words in legend(chart).items()
    ]
    if width < _SECOND_COLUMN + GRID_WIDTH:
        lines = _stacked([hard, *others, *further, key])
    else:
        lines = _beside([hard, key], others)
        if further:
            cut = min(range(1, len(further) + 1), key=lambda at: len(_beside(further[:at], further[at:])))
            lines += [Text(), *_beside(further[:cut], further[cut:])]
    return lines


def excerpt_lines(excerpt: Excerpt) -> list[Text]:
    """The lesson's own cells are coloured. A move's first letter is enough for a beginner."""

    def draw(cell: Cell) -> tuple[str, str]:
        letter = excerpt.chart[cell][0]
        return (
            (letter, f"bold {INK} on {COLOURS[letter]}") if cell in excerpt.cells else (letter.lower(), "dim")
        )

    return [
        line
        for section in sections_of({cell.row for cell in excerpt.cells})
        for line in grid(section.rows, draw)
    ]


def _stacked(blocks: list[list[Text]]) -> list[Text]:
    return [line for block in blocks for line in (Text(), *block)][1:]


def _beside(left: list[list[Text]], right: list[list[Text]]) -> list[Text]:
    return [
        Text.assemble(first, " " * (_SECOND_COLUMN - first.cell_len) if second else "", second)
        for first, second in zip_longest(_stacked(left), _stacked(right), fillvalue=Text())
    ]
