"""What a player knows of a table's chart, in as many pages as its rows need."""

from collections import Counter

from rich.text import Text

from upcard.course.drill import GRADES, DrillSession
from upcard.strategy.chart_layout import INK, sections_of
from upcard.strategy.rows import Cell
from upcard.textart.chart import grid
from upcard.tui.blocks import Block, beside, width_of

GAP = 4
HEADING_LINES = 2
_HEAT = {
    "new": "",
    "missed": f"bold {INK} on #f2776b",
    "learning": f"{INK} on #f5cd5b",
    "known": f"{INK} on #7fd39b",
}


def heat_map(drill: DrillSession, width: int, height: int) -> list[Block]:
    grades = drill.grades()

    def draw(cell: Cell) -> tuple[str, str]:
        # No hand that has a choice can be in some cells of the further rows.
        return (drill.heat_text(cell), _HEAT[grades[cell]]) if cell in grades else ("", "")

    rows = list(dict.fromkeys(cell.row for cell in grades))
    tallest = max(1, height - HEADING_LINES)
    first, *others = (
        grid(section.rows[start : start + tallest], draw)
        for section in sections_of(rows)
        for start in range(0, len(section.rows), tallest)
    )
    counts = Counter(grades.values())
    key = [
        Text.assemble("      ", (f" {sign:<2}", _HEAT[grade]), f" {counts[grade]} {grade}")
        for grade, sign in GRADES.items()
    ]
    columns = [first]
    for block in (key, *others):
        if len(columns[-1]) + 1 + len(block) <= height:
            columns[-1] += [Text(), *block]
        else:
            columns.append(block)
    across = max(1, (width + GAP) // (max(map(width_of, columns)) + GAP))
    return [beside(columns[start : start + across], GAP) for start in range(0, len(columns), across)]
