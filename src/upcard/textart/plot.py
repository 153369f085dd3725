"""A bankroll drawn in block characters."""

from collections.abc import Sequence

from upcard.store.bankroll import Point
from upcard.wording.history import NEW_STAKE

ROWS = 8
AXIS_WIDTH = 11
_BLOCKS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 4


def bankroll_plot(points: Sequence[Point], width: int) -> list[str]:
    """A bar for each point, the highest and lowest values on the axis, and a mark under each new stake."""
    low, high = min(point.chips for point in points), max(point.chips for point in points)
    bar = min(_WIDEST_BAR, width // len(points))
    eighths = [1 + round((point.chips - low) / (high - low or 1) * (ROWS * 8 - 1)) for point in points]
    labels = {ROWS - 1: f"{high:,.1f}", 0: f"{low:,.1f}"}
    lines = [
        f"{labels.get(row, '').removesuffix('.0')} ┤".rjust(AXIS_WIDTH)
        + "".join(_BLOCKS[max(0, min(8, height - 8 * row))] * bar for height in eighths)
        for row in reversed(range(ROWS))
    ]
    if any(point.is_new_stake for point in points):
        marks = "".join(("^" * point.is_new_stake).ljust(bar) for point in points)
        lines.append(f"{NEW_STAKE}  ".rjust(AXIS_WIDTH) + marks.rstrip())
    return lines
