"""Paints a scene: the prompt at the top, the table in the middle, the scores below."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from upcard.rules import Card
from upcard.rules.cards import parse_cards
from upcard.videocart.model import Prompt, Scene
from upcard.videocart.picture import PITCH, WIDTH, Colour, Picture, write, write_centred

FELT = Colour.LIGHT_GREEN
MIDDLE = WIDTH // 2
FELT_TOP, FELT_BOTTOM = 7, 45
DEALER_TOP, PLAYER_TOP = 9, 26
BET_TOP, TOTAL_TOP = 46, 52
PLAYER_CENTRES = (25, 76)
PLAYER_ROOM, DEALER_ROOM = 47, 71
CARD_WIDTH, CARD_HEIGHT = 9, 15
SMALL = 7
PACK_LEFT, PACK_RIGHT = 3, 90


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def paint(scene: Scene, clock: float = 0.0) -> Picture:
    """The picture of a scene. `clock`, in seconds, moves the shuffle."""
    picture = Picture()
    _paint_felt(picture)
    _paint_prompt(picture, scene)
    if scene.prompt is Prompt.GAME:
        _paint_title(picture)
        return picture
    if scene.prompt is Prompt.CUT:
        _paint_shuffle(picture, clock)
    else:
        _paint_pack(picture, PACK_LEFT, scene.cards_left)
    for place, box in enumerate(card_boxes(len(scene.dealer), MIDDLE, DEALER_TOP, DEALER_ROOM)):
        if place == 1 and scene.hole_turning:
            picture.fill(box.x + box.width // 2 - 1, box.y, 3, box.height, Colour.GREEN)
        else:
            _paint_card(picture, box, scene.dealer[place])
    for index, centre in enumerate(PLAYER_CENTRES):
        _paint_hand(picture, scene.hands[index], centre, PLAYER_TOP)
        _paint_score(picture, scene, index)
    return picture


def card_boxes(count: int, centre: int, top: int, room: int) -> list[Box]:
    """Where a hand's cards go: full size, then narrower, then in two rows with no suits."""
    width = CARD_WIDTH if count * (CARD_WIDTH + 1) - 1 <= room else SMALL
    across = min(count, (room + 1) // (width + 1))
    height = CARD_HEIGHT if across == count else SMALL
    left = centre - (across * (width + 1) - 1) // 2
    return [
        Box(left + place % across * (width + 1), top + place // across * (height + 1), width, height)
        for place in range(count)
    ]


def _paint_felt(picture: Picture) -> None:
    picture.fill(0, FELT_TOP, WIDTH, FELT_BOTTOM - FELT_TOP, Colour.GREEN)
    for y in range(FELT_TOP, FELT_BOTTOM - 1):
        depth = max(0.0, (y - 24) / (FELT_BOTTOM - 1.6 - 24))
        half = round(MIDDLE * (1 - depth**3.2) ** (1 / 3.2))
        picture.fill(MIDDLE - half, y, 2 * half, 1, FELT)


def _paint_prompt(picture: Picture, scene: Scene) -> None:
    write_centred(picture, MIDDLE, 1, scene.prompt or "", Colour.WHITE)
    for index in scene.asked:
        write_centred(picture, PLAYER_CENTRES[index], 1, "<>"[index], Colour.WHITE)


def _paint_title(picture: Picture) -> None:
    _paint_hand(picture, parse_cards("As Kh Qc Jd"), MIDDLE, 16)
    write_centred(picture, MIDDLE, BET_TOP, "VIDEO", Colour.WHITE)
    write_centred(picture, MIDDLE, TOTAL_TOP, "BLACKJACK", Colour.WHITE)


def _paint_score(picture: Picture, scene: Scene, index: int) -> None:
    side, total = scene.shown(index), scene.totals[index]
    left = PLAYER_CENTRES[index] - 17
    if side.playing or scene.hands[index]:
        write(picture, left, BET_TOP, f"{side.bet:02}", Colour.WHITE)
        write(picture, left + 2 * PITCH + 3, BET_TOP, side.result, Colour.WHITE)
        write(picture, left + 4 * PITCH, BET_TOP, side.mark, Colour.WHITE)
    write(picture, left, TOTAL_TOP, f"{int(total):04}{'½' if total % 1 else ''}", Colour.WHITE)


def _paint_hand(picture: Picture, cards: Sequence[Card], centre: int, top: int) -> None:
    for card, box in zip(cards, card_boxes(len(cards), centre, top, PLAYER_ROOM), strict=True):
        _paint_card(picture, box, card)


def _paint_card(picture: Picture, box: Box, card: Card | None) -> None:
    """A row of colour has no white, so a card is solid and its face is cut out of it."""
    x, y, width, height = box
    colour = Colour.GREEN if card is None else Colour.RED if card.is_red else Colour.BLUE
    corner = int(width == CARD_WIDTH)
    picture.fill(x - 1, y, width + 2, height, FELT)
    picture.fill(x + corner, y, width - 2 * corner, height, colour)
    picture.fill(x, y + corner, width, height - 2 * corner, colour)
    if card is None:
        weave = ["#." * width, ".#" * width] * height
        picture.stamp(x + 2, y + 2, [line[: width - 4] for line in weave[: height - 4]], FELT)
        return
    left, tall = x + (width - 5) // 2, height == CARD_HEIGHT
    write(picture, left, y + 1 + tall, "⑩" if card.rank == "T" else card.rank, FELT)
    if tall:
        write(picture, left, y + 8, card.symbol, FELT)


def _paint_pack(picture: Picture, x: int, cards: int) -> None:
    """The pack from the side: a line for every seven cards."""
    for layer in range(math.ceil(cards / 7)):
        picture.fill(x, DEALER_TOP + CARD_HEIGHT - 1 - 2 * layer, CARD_WIDTH, 1, Colour.GREEN)


def _paint_shuffle(picture: Picture, clock: float) -> None:
    """Cards stream from one half of the pack to the other and back, behind any left on show."""
    swing = math.sin(clock * 2.5)
    _paint_pack(picture, PACK_LEFT, round(26 + 20 * swing))
    _paint_pack(picture, PACK_RIGHT, round(26 - 20 * swing))
    first, span = PACK_LEFT + CARD_WIDTH + 2, PACK_RIGHT - PACK_LEFT - 2 * CARD_WIDTH - 4
    for lag in range(6):
        x = first + round(span * (1 + math.sin(clock * 2.5 - lag * 0.33)) / 2)
        _paint_card(picture, Box(x, DEALER_TOP, CARD_WIDTH, CARD_HEIGHT), None)
