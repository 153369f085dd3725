"""Scores over time, drawn in block characters."""

from upcard.counting.scores import ScorePlot
from upcard.textart.plot import AXIS_WIDTH, bar_rows

_WIDEST_BAR = 3


def score_lines(plot: ScorePlot, width: int, rows: int) -> list[str]:
    """Each series under its title, `rows` high, and the days along the bottom."""
    count = len(plot.series[0].heights)
    each = max(1, min(_WIDEST_BAR, (width - AXIS_WIDTH) // count))
    bar = each - (each > 1)
    lines = []
    for series in plot.series:
        lines.append(" " * AXIS_WIDTH + series.title)
        lines += bar_rows(series.heights, rows, (series.top, "0"), bar, each - bar)
    days = plot.first_day
    if plot.last_day != days:
        days += " " + f"to {plot.last_day}".rjust(count * each - len(days) - 1)
    return [*lines, " " * AXIS_WIDTH + days]
