"""A bankroll, and other bars, drawn in block characters."""

from collections.abc import Sequence

from upcard.history.bankroll import Point
from upcard.history.words import NEW_STAKE

ROWS = 8
AXIS_WIDTH = 11
_BLOCKS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 4


def bankroll_plot(points: Sequence[Point], width: int) -> list[str]:
    """A bar for each point, the highest and lowest values on the axis, and a mark under each new stake."""
    low, high = min(point.chips for point in points), max(point.chips for point in points)
    bar = min(_WIDEST_BAR, width // len(points))
    heights = [float((point.chips - low) / (high - low or 1)) for point in points]
    top, bottom = (f"{chips:,.1f}".removesuffix(".0") for chips in (high, low))
    lines = bar_rows(heights, ROWS, (top, bottom), bar)
    if any(point.is_new_stake for point in points):
        marks = "".join(("^" * point.is_new_stake).ljust(bar) for point in points)
        lines.append(f"{NEW_STAKE}  ".rjust(AXIS_WIDTH) + marks.rstrip())
    return lines


def bar_rows(
    heights: Sequence[float], rows: int, labels: tuple[str, str], bar: int, gap: int = 0
) -> list[str]:
    """Bars from 0 to 1, beside an axis with `labels` at its top and its foot. Even 0 leaves a sliver."""
    eighths = [1 + round(height * (rows * 8 - 1)) for height in heights]
    on_row = {0: labels[1], rows - 1: labels[0]}
    return [
        f"{on_row.get(row, '')} ┤".rjust(AXIS_WIDTH)
        + "".join(_BLOCKS[max(0, min(8, height - 8 * row))] * bar + " " * gap for height in eighths)
        for row in reversed(range(rows))
    ]
