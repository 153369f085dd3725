"""A chart's grid in styled text, for the command line and the terminal game."""

from collections.abc import Callable, Sequence

from rich.text import Text

from upcard.strategy.chart import UPCARDS, Cell, Row, value_name
from upcard.wording.charts import HEADINGS, row_label

GRID_WIDTH = 36


def grid(rows: Sequence[Row], draw: Callable[[Cell], tuple[str, str]]) -> list[Text]:
    """Rows of one kind under their heading. `draw` gives a cell's text and style."""
    if not rows:
        return []
    heading = f"{HEADINGS[rows[0].kind]:<6}" + "".join(f" {value_name(up):<2}" for up in UPCARDS)
    lines = [Text.assemble((heading, "bold"))]
    for row in rows:
        cells = (draw(Cell(row, up)) for up in UPCARDS)
        lines.append(
            Text.assemble(f"{row_label(row):>4}  ", *((f" {text:<2}", style) for text, style in cells))
        )
    return lines
