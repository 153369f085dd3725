"""Paints a scene in 80 × 38 pixels, which half blocks fit into a terminal of 80 × 24 with its legend.

Shrinking the full picture would blur its letters, so this is a layout of its own: the totals are beside the
prompt, and the cards are smaller. It keeps to the console's rule for the colours in a row.
"""

import math
from collections.abc import Sequence
from decimal import Decimal

from upcard.rules import Card
from upcard.rules.cards import parse_cards
from upcard.videocart.model import Prompt, Scene
from upcard.videocart.painter import FELT, Box
from upcard.videocart.picture import GLYPHS, PITCH, Colour, Picture, write, write_centred

WIDTH, HEIGHT = 80, 38
MIDDLE = WIDTH // 2
FELT_TOP, FELT_BOTTOM = 7, 32
DEALER_TOP, PLAYER_TOP, BET_TOP = 8, 20, 33
PLAYER_CENTRES = (19, 60)
PLAYER_ROOM, DEALER_ROOM = 39, 55
CARD_WIDTH, CARD_HEIGHT = 7, 11
LETTER = 5
PACK_LEFT, PACK_RIGHT = 2, WIDTH - 2 - CARD_WIDTH
_SUITS = {
    "s": ("..#..", ".###.", "##.##"),
    "h": ("##.##", ".###.", "..#.."),
    "d": ("..#..", ".###.", "..#.."),
    "c": ("..#..", "##.##", "..#.."),
}
_NARROW = {digit: [line[::2] for line in GLYPHS[digit]] for digit in "023456789"} | {
    "1": ["##.", ".#.", ".#.", ".#.", "###"],
    ".": [".", ".", ".", ".", "#"],
}


def paint_small(scene: Scene, clock: float = 0.0) -> Picture:
    """As `paint`."""
    picture = Picture(WIDTH, HEIGHT)
    _paint_felt(picture)
    write_centred(picture, MIDDLE, 1, scene.prompt or "", Colour.WHITE)
    if scene.prompt is Prompt.GAME:
        _paint_hand(picture, parse_cards("As Kh Qc Jd"), MIDDLE, 13, DEALER_ROOM)
        write_centred(picture, MIDDLE, BET_TOP, "BLACKJACK", Colour.WHITE)
        return picture
    if scene.prompt is Prompt.CUT:
        _paint_shuffle(picture, clock)
    else:
        _paint_pack(picture, PACK_LEFT, scene.cards_left)
    _paint_hand(picture, scene.dealer, MIDDLE, DEALER_TOP, DEALER_ROOM)
    if scene.hole_turning:
        x, y, width, height = card_boxes(len(scene.dealer), MIDDLE, DEALER_TOP, DEALER_ROOM)[1]
        picture.fill(x, y, width, height, FELT)
        picture.fill(x + width // 2, y, 1, height, Colour.GREEN)
    for index, centre in enumerate(PLAYER_CENTRES):
        _paint_hand(picture, scene.hands[index], centre, PLAYER_TOP, PLAYER_ROOM)
        _paint_total(picture, scene.totals[index], index)
        _paint_bet(picture, scene, index)
    return picture


def card_boxes(count: int, centre: int, top: int, room: int) -> list[Box]:
    """Where a hand's cards go. Too many for one row are shown as their ranks alone, in two."""
    fits = count * (CARD_WIDTH + 1) - 1 <= room
    width, height = (CARD_WIDTH, CARD_HEIGHT) if fits else (LETTER, LETTER)
    across = count if fits else (count + 1) // 2
    left = centre - (across * (width + 1) - 1) // 2
    return [
        Box(left + place % across * (width + 1), top + place // across * (height + 1), width, height)
        for place in range(count)
    ]


def _paint_felt(picture: Picture) -> None:
    picture.fill(0, FELT_TOP, WIDTH, FELT_BOTTOM - FELT_TOP, FELT)
    for rise, cut in enumerate((9, 5, 3, 2, 1, 1), start=1):
        for x in (0, WIDTH - cut):
            picture.fill(x, FELT_BOTTOM - rise, cut, 1, Colour.GREEN)


def _paint_total(picture: Picture, total: Decimal, index: int) -> None:
    """In narrow digits, at its player's end of the top line."""
    glyphs = [_NARROW[letter] for letter in f"{int(total):04}{'.5' if total % 1 else ''}"]
    x = WIDTH - sum(len(glyph[0]) + 1 for glyph in glyphs) if index else 1
    for glyph in glyphs:
        picture.stamp(x, 1, glyph, Colour.WHITE)
        x += len(glyph[0]) + 1


def _paint_bet(picture: Picture, scene: Scene, index: int) -> None:
    side, left = scene.shown(index), PLAYER_CENTRES[index] - 12
    if side.playing or scene.hands[index]:
        write(picture, left, BET_TOP, f"{side.bet:02}", Colour.WHITE)
        arrow = "<>"[index] if index in scene.asked else ""
        marks = side.result + side.mark + arrow
        write(picture, left + 2 * PITCH + 2, BET_TOP, marks, Colour.WHITE)


def _paint_hand(picture: Picture, cards: Sequence[Card | None], centre: int, top: int, room: int) -> None:
    for card, box in zip(cards, card_boxes(len(cards), centre, top, room), strict=True):
        _paint_card(picture, box, card)


def _paint_card(picture: Picture, box: Box, card: Card | None) -> None:
    x, y, width, height = box
    colour = Colour.GREEN if card is None else Colour.RED if card.is_red else Colour.BLUE
    picture.fill(x - 1, y, width + 2, height, FELT)
    if card and height == LETTER:
        write(picture, x, y, _rank(card), colour)
        return
    picture.fill(x, y, width, height, colour)
    if card is None:
        picture.stamp(x + 2, y + 2, ["#.#", ".#."] * 3 + ["#.#"], FELT)
    else:
        write(picture, x + 1, y + 1, _rank(card), FELT)
        picture.stamp(x + 1, y + 7, _SUITS[card.suit], FELT)


def _rank(card: Card) -> str:
    return "⑩" if card.rank == "T" else card.rank


def _paint_pack(picture: Picture, x: int, cards: int) -> None:
    """The pack from the side: a line for every nine cards."""
    for layer in range(math.ceil(cards / 9)):
        picture.fill(x, DEALER_TOP + CARD_HEIGHT - 1 - 2 * layer, CARD_WIDTH, 1, Colour.GREEN)


def _paint_shuffle(picture: Picture, clock: float) -> None:
    swing = math.sin(clock * 2.5)
    for x, cards in ((PACK_LEFT, 26 + 20 * swing), (PACK_RIGHT, 26 - 20 * swing)):
        _paint_pack(picture, x, round(cards))
    first = PACK_LEFT + CARD_WIDTH + 2
    for lag in range(5):
        along = (1 + math.sin(clock * 2.5 - lag * 0.35)) / 2
        x = first + round((WIDTH - 2 * first - CARD_WIDTH) * along)
        _paint_card(picture, Box(x, DEALER_TOP, CARD_WIDTH, CARD_HEIGHT), None)
