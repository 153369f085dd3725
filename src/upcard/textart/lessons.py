"""The rows of the chart that a lesson is about, in styled text."""

from rich.text import Text

from upcard.course.sheet import Excerpt
from upcard.strategy.chart_layout import COLOURS, INK, sections_of
from upcard.strategy.rows import Cell
from upcard.textart.chart import grid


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
