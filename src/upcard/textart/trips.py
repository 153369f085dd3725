"""Where trips end, as a bar for each band."""

from collections.abc import Sequence

from rich.text import Text

from upcard.trips.model import Band, Ending
from upcard.trips.words import band_label, share_text

LONGEST_BAR = 50
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHARE_WIDTH = len(" >99.9% ")
_COLOURS = {
    Ending.GOAL: "bright_green",
    Ending.AHEAD: "green",
    Ending.EVEN: "",
    Ending.BEHIND: "red",
    Ending.RUINED: "bright_red",
}


def trip_bars(bands: Sequence[Band], width: int, *, is_ascii: bool = False) -> list[Text]:
    """A band that holds any trip at all gets a sliver."""
    labels = [band_label(band) for band in bands]
    label_width, tallest = max(map(len, labels)), max(band.share for band in bands)
    room = max(1, min(LONGEST_BAR, width - label_width - _SHARE_WIDTH - 1))
    lines = []
    for label, band in zip(labels, bands, strict=True):
        whole, part = divmod(max(band.share > 0, round(band.share / tallest * room * 8)), 8)
        bar = "#" * (whole + (part > 0)) if is_ascii else "█" * whole + _EIGHTHS[part].strip()
        start = f"{label:<{label_width}}{share_text(band.share):>{_SHARE_WIDTH - 1}} "
        lines.append(Text.assemble(start, (bar, _COLOURS[band.ending])))
    return lines
