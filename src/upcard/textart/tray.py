"""The discard tray on one line."""

from upcard.table.tray import Tray

_EIGHTHS = " ▏▎▍▌▋▊▉█"


def tray_bar(tray: Tray, width: int) -> str:
    """Filled from the left. Each deck has the same room, and a tick at its end until it is covered."""
    deck_width = max(1, (width - 2) // tray.decks)
    cells = deck_width * tray.decks
    eighths = round(tray.share * cells * 8)
    filled = "█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()
    ruler = (("·" * (deck_width - 1) + "╵") * tray.decks)[:-1] + "·"
    return f"[{filled}{ruler[len(filled) :]}]"
