"""Playing cards in three sizes. Their edges are block characters, so they also read without colour."""

from collections.abc import Sequence

from rich.text import Text

from upcard.rules import Card
from upcard.tui.blocks import Block, beside
from upcard.tui.colours import Colours

CORNER_WIDTH = 3

# The middle three columns of a large card, row by row; `*` is a pip.
_PIPS = {
    "A": "   |   | * |   |   ",
    "2": "   | * |   | * |   ",
    "3": " * |   | * |   | * ",
    "4": "   |* *|   |* *|   ",
    "5": "   |* *| * |* *|   ",
    "6": "* *|   |* *|   |* *",
    "7": "* *| * |* *|   |* *",
    "8": "* *| * |* *| * |* *",
    "9": "* *|* *| * |* *|* *",
    "T": "* *|* *|* *|* *|* *",
    "J": "   | ▄ |▐*▌| ▀ |   ",
    "Q": "   |▗▄▖|▐*▌|▝▀▘|   ",
    "K": "   |▄▄▄|▌*▐|▀▀▀|   ",
}


def inline(card: Card | None, colours: Colours) -> Text:
    """One line high, and underlined to part it from the card below."""
    return Text.assemble(("▒▒▒" if card is None else f"{card!s:<3}", f"underline {_ink(card, colours)}"))


def fan(cards: Sequence[Card | None], colours: Colours, width: int, *, large: bool = False) -> Block:
    """Cards side by side, overlapping as far as they must to fit, down to their corners."""
    inner, height = (7, 5) if large else (5, 3)
    if not cards:
        return [Text()] * (height + 2)
    whole = inner + 2
    shown = max(CORNER_WIDTH, min(whole, (width - whole) // max(1, len(cards) - 1)))
    drawn = []
    for card, columns in zip(cards, [shown] * (len(cards) - 1) + [whole], strict=True):
        face = _face(card, inner, height, covered=columns < whole - 2)
        drawn.append([line[:columns] for line in _framed(face, _ink(card, colours), colours)])
    return beside(drawn)


def _ink(card: Card | None, colours: Colours) -> str:
    colour = colours.back if card is None else colours.red if card.is_red else colours.black
    return f"bold {colour} on {colours.card}"


def _face(card: Card | None, width: int, height: int, *, covered: bool) -> list[str]:
    if card is None:
        return ["▒" * width] * height
    if covered:
        return [f"{text:<{width}}" for text in (card.face, card.symbol, *[""] * (height - 2))]
    left = [card.face, *[""] * (height - 1)]
    middle = _PIPS[card.rank].split("|") if height == 5 else [" ", "*", " "]
    return [
        f"{start:<2}{pips.replace('*', card.symbol)}{end:>2}"
        for start, pips, end in zip(left, middle, reversed(left), strict=True)
    ]


def _framed(face: list[str], ink: str, colours: Colours) -> Block:
    width = len(face[0])
    return [
        Text.assemble((f"▗{'▄' * width}▖", colours.card)),
        *(Text.assemble(("▐", colours.card), (row, ink), ("▌", colours.card)) for row in face),
        Text.assemble((f"▝{'▀' * width}▘", colours.card)),
    ]
