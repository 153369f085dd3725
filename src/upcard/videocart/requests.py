"""The page's requests for the Videocart: inputs and time go in, and its own picture and tones come out."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from upcard.api import Context, request
from upcard.videocart.keymap import load_keymap
from upcard.videocart.model import Prompt, Tone, parse_input
from upcard.videocart.picture import PALETTE
from upcard.videocart.session import ConsoleSession
from upcard.videocart.words import console_guide, scene_words


class OpenConsole:
    def __init__(self, context: Context) -> None:
        self.session, self.ticked = ConsoleSession(context.database), 0.0


class ConsoleSetup(NamedTuple):
    """`keys` are by input: as they are, and with the controllers swapped."""

    palette: Sequence[str]
    keys: list[dict[str, str]]
    guide: list[tuple[str, str]]


class ConsoleFrame(NamedTuple):
    revision: int
    pixels: str
    tones: list[Tone]
    is_moving: bool
    legend: dict[str, str]
    advice: str
    has_notice: bool
    reset_question: str | None
    words: str


@request("videocart/setup")
async def setup(context: Context) -> ConsoleSetup:
    keymap = load_keymap()
    return ConsoleSetup(PALETTE, [keymap.by_input(), keymap.swap().by_input()], console_guide())


@request("videocart/tick")
async def tick(context: Context, input: str | None = None, revision: int = 0) -> ConsoleFrame:
    """An `input` counts only at the `revision` that the player was looking at."""
    opened, now = context.state(OpenConsole), time.monotonic()
    session = opened.session
    session.refresh()
    tones, opened.ticked = session.console.reel.tick(now - opened.ticked), now
    if input and revision == session.slot.revision:
        session.press(parse_input(input))
    reel = session.console.reel
    return ConsoleFrame(
        revision=session.slot.revision,
        pixels=reel.picture().digits(),
        tones=tones + reel.tick(0),
        is_moving=reel.is_running or reel.scene.prompt is Prompt.CUT,
        legend=session.console.legend(),
        advice=session.advice,
        has_notice=session.has_notice,
        reset_question=session.reset_question,
        words="" if reel.is_running else scene_words(reel.scene),
    )
