"""The Channel F's screen. Sizes and colours are as the MAME and FreeChaF emulators give them."""

from collections.abc import Sequence
from enum import IntEnum

WIDTH, HEIGHT = 102, 58

PITCH = 6

_SHEETS = {
    "0123456789": """
        ##### .##.. ##### ##### #...# ##### ##### ##### ##### #####
        #...# ..#.. ....# ....# #...# #.... #.... ....# #...# #...#
        #...# ..#.. ##### .#### ##### ##### ##### ....# ##### #####
        #...# ..#.. #.... ....# ....# ....# #...# ....# #...# ....#
        ##### .###. ##### ##### ....# ##### ##### ....# ##### #####
    """,
    "ABCDEGHIJK": """
        .###. ####. .#### ####. ##### .#### #...# .###. ....# #...#
        #...# #...# #.... #...# #.... #.... #...# ..#.. ....# #..#.
        ##### ####. #.... #...# ####. #..## ##### ..#.. ....# ###..
        #...# #...# #.... #...# #.... #...# #...# ..#.. #...# #..#.
        #...# ####. .#### ####. ##### .#### #...# .###. .###. #...#
    """,
    "LMOQTUVWX?": """
        #.... #...# .###. .###. ##### #...# #...# #...# #...# ####.
        #.... ##.## #...# #...# ..#.. #...# #...# #...# .#.#. ....#
        #.... #.#.# #...# #...# ..#.. #...# #...# #.#.# ..#.. .###.
        #.... #...# #...# #..#. ..#.. #...# .#.#. ##.## .#.#. .....
        ##### #...# .###. .##.# ..#.. .###. ..#.. #...# #...# .#...
    """,
    "♠♥♦♣⑩+-<>½": """
        ..#.. ##.## ..#.. .###. #.### ..#.. ..... ...#. .#... ..###
        .###. ##### .###. .###. #.#.# ..#.. ..... ..##. .##.. ..#..
        ##### ##### ##### ##.## #.#.# ##### ##### .###. .###. ..###
        ##### .###. .###. ##### #.#.# ..#.. ..... ..##. .##.. ....#
        ..#.. ..#.. ..#.. ..#.. #.### ..#.. ..... ...#. .#... #.###
    """,
}
GLYPHS = {
    letter: tuple(sheet.split()[place :: len(letters)])
    for letters, sheet in _SHEETS.items()
    for place, letter in enumerate(letters)
} | {" ": ()}


class Colour(IntEnum):
    """A row holds either white on black, or blue, red and green on one light background."""

    BLACK = 0
    WHITE = 1
    BLUE = 2
    RED = 3
    GREEN = 4
    LIGHT_BLUE = 5
    LIGHT_GREY = 6
    LIGHT_GREEN = 7


PALETTE = ("#101010", "#FDFDFD", "#4B3FF3", "#FF3153", "#02CC5D", "#CED0FF", "#E0E0E0", "#91FFA6")


class Picture:
    """Rows of `Colour`s, black to begin with."""

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.width = width
        self.rows = [bytearray(width) for _ in range(height)]

    def fill(self, x: int, y: int, width: int, height: int, colour: Colour) -> None:
        left, right = max(0, x), min(self.width, x + width)
        for row in self.rows[y : y + height]:
            row[left:right] = bytes([colour]) * (right - left)

    def stamp(self, x: int, y: int, shape: Sequence[str], colour: Colour) -> None:
        """Colour the pixels that the shape marks with `#`."""
        for down, line in enumerate(shape):
            for across, mark in enumerate(line):
                if mark == "#" and 0 <= x + across < self.width:
                    self.rows[y + down][x + across] = colour

    def digits(self) -> str:
        """A digit for each pixel's colour, row by row."""
        return b"".join(self.rows).hex()[1::2]


def write(picture: Picture, x: int, y: int, text: str, colour: Colour) -> None:
    for place, letter in enumerate(text):
        picture.stamp(x + place * PITCH, y, GLYPHS[letter], colour)


def write_centred(picture: Picture, centre: int, y: int, text: str, colour: Colour) -> None:
    write(picture, centre - (len(text) * PITCH - 1) // 2, y, text, colour)
