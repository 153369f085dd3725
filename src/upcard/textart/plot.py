"""Plots and bars in block characters: a bankroll, scores and the discard tray."""

from collections.abc import Sequence

from upcard.counting.scores import ScorePlot
from upcard.history.model import Point
from upcard.history.words import NEW_STAKE
from upcard.table.tray import Tray

ROWS = 8
AXIS_WIDTH = 11
_BLOCKS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 4

_WIDEST_SCORE = 3

EIGHTHS = " ▏▎▍▌▋▊▉█"


def bankroll_plot(points: Sequence[Point], width: int) -> list[str]:
    """A bar for each point, the highest and lowest values on the axis, and a mark under each new stake."""
    low, high = min(point.chips for point in points), max(point.chips for point in points)
    bar = min(_WIDEST_BAR, width // len(points))
    heights = [float((point.chips - low) / (high - low or 1)) for point in points]
    top, bottom = (f"{chips:,.1f}".removesuffix(".0") for chips in (high, low))
    lines = bar_rows(heights, ROWS, (top, bottom), bar)
    if any(point.is_new_stake for point in points):
        marks = "".join(("^" if point.is_new_stake else "").ljust(bar) for point in points)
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


def score_lines(plot: ScorePlot, width: int, rows: int) -> list[str]:
    """Each series under its title, `rows` high, and the days along the bottom."""
    count = len(plot.series[0].heights)
    each = max(1, min(_WIDEST_SCORE, (width - AXIS_WIDTH) // count))
    bar = each - (each > 1)
    lines = []
    for series in plot.series:
        lines.append(" " * AXIS_WIDTH + series.title)
        lines += bar_rows(series.heights, rows, (series.top, "0"), bar, each - bar)
    days = plot.first_day
    if plot.last_day != days:
        days += " " + f"to {plot.last_day}".rjust(count * each - len(days) - 1)
    return [*lines, " " * AXIS_WIDTH + days]


def tray_bar(tray: Tray, width: int) -> str:
    """Filled from the left. Each deck has the same room, and a tick at its end until it is covered."""
    deck_width = max(1, (width - 2) // tray.decks)
    cells = deck_width * tray.decks
    eighths = round(tray.share * cells * 8)
    filled = "█" * (eighths // 8) + EIGHTHS[eighths % 8].strip()
    ruler = (("·" * (deck_width - 1) + "╵") * tray.decks)[:-1] + "·"
    return f"[{filled}{ruler[len(filled) :]}]"
