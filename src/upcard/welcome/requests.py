"""The page's request for what a first visit offers."""

from collections.abc import Sequence
from typing import NamedTuple

from upcard.api import Context, request
from upcard.engine.table import stack
from upcard.rules import PRESETS
from upcard.rules.cards import parse_cards
from upcard.videocart import words
from upcard.videocart.console import Console
from upcard.videocart.painter import paint
from upcard.videocart.picture import PALETTE

TABLES = ("uptime", "classic")
# Both players bet, and are dealt these.
_INPUTS, _CARDS = "1 L.pull L.cw L.push R.cw R.push", "As 8h Kd Jh 3c 6s"


class FirstGame(NamedTuple):
    """`game` is a preset, and is empty for the console."""

    game: str
    title: str
    blurb: str
    theme: str


class Welcome(NamedTuple):
    """`pixels` are the console's own picture of a round."""

    games: list[FirstGame]
    pixels: str
    palette: Sequence[str]


@request("welcome/games")
async def games(context: Context) -> Welcome:
    console = Console(seed=0)
    stack(console.table, parse_cards(_CARDS))
    for name in _INPUTS.split():
        console.reel.skip()
        console.press(name)
    tables = [
        FirstGame(name, PRESETS[name].title, PRESETS[name].blurb, PRESETS[name].theme) for name in TABLES
    ]
    return Welcome(
        [FirstGame("", words.TITLE, words.BLURB, "videocart"), *tables],
        paint(console.scene()).digits(),
        PALETTE,
    )
