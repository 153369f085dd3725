"""The console's screen in a terminal: pixel for pixel where there is room, and in text where not."""

from itertools import groupby

from rich.text import Text

from upcard.rules import Card, Hand
from upcard.table.words.hands import total_text
from upcard.tui.blocks import Block, beside, centred, padded
from upcard.tui.colours import THEMES
from upcard.tui.table.card_art import fan
from upcard.videocart.model import Prompt, Scene
from upcard.videocart.picture import PALETTE, Colour, Picture

TEXT_WIDTH = 78
_BACKGROUNDS = (Colour.BLACK, Colour.LIGHT_BLUE, Colour.LIGHT_GREY, Colour.LIGHT_GREEN)
_COLOURS = THEMES["videocart"]
_TITLE = [
    Text("♠ ♥  VIDEO BLACKJACK  ♦ ♣", "bold"),
    Text(),
    Text("Make the window 80 × 24 or more for the picture."),
]


def half_blocks(picture: Picture, *, colour: bool = True) -> Block:
    """Two rows of pixels to a line."""
    lines = []
    for upper, lower in zip(picture.rows[::2], picture.rows[1::2], strict=True):
        line = Text()
        for (top, bottom), run in groupby(zip(upper, lower, strict=True)):
            length = len(list(run))
            if colour:
                line.append((" " if top == bottom else "▀") * length, f"{PALETTE[top]} on {PALETTE[bottom]}")
            else:
                line.append(
                    " ▀▄█"[(top not in _BACKGROUNDS) + (2 if bottom not in _BACKGROUNDS else 0)] * length
                )
        lines.append(line)
    return lines


def in_text(scene: Scene, clock: float) -> Block:
    """The same scene in 78 columns and 15 lines."""
    half = TEXT_WIDTH // 2
    arrows = ["◀" if 0 in scene.asked else " ", "▶" if 1 in scene.asked else " "]
    heading = f"{arrows[0]}    {scene.prompt or '':^4}    {arrows[1]}"
    if scene.prompt is Prompt.CUT:
        riffle = ("▚▞" if int(clock * 6) % 2 else "▞▚") * 4
        heading = f"{riffle}{heading}{riffle}"
    if scene.prompt is Prompt.GAME:
        felt = [Text()] * 5 + centred(_TITLE, TEXT_WIDTH) + [Text()] * 4
        scores = [Text()]
    else:
        hands = [[padded(line, half) for line in _hand(cards, half)] for cards in scene.hands]
        felt = _hand(scene.dealer, TEXT_WIDTH) + beside(hands)
        scores = beside([[Text(f"{_score(scene, index):^{half}}", "bold")] for index in (0, 1)])
    lines = [padded(line, TEXT_WIDTH) for line in felt]
    for line in lines:
        line.stylize_before(f"{PALETTE[Colour.BLACK]} on {PALETTE[Colour.LIGHT_GREEN]}")
    return [Text(f"{heading:^{TEXT_WIDTH}}", "bold"), *lines, *scores]


def _hand(cards: tuple[Card | None, ...], width: int) -> Block:
    total = total_text(Hand(tuple(filter(None, cards)))) if len(cards) > 1 and all(cards) else ""
    return centred([*fan(cards, _COLOURS, width - 1), Text(total)], width)


def _score(scene: Scene, index: int) -> str:
    side, total = scene.shown(index), scene.totals[index]
    shown = side.playing or scene.hands[index]
    bet = f"BET {side.bet:02} {side.result:1} {side.mark:3}" if shown else "not playing"
    return f"{bet}   TOTAL {int(total):04}{'½' if total % 1 else ' '}"
