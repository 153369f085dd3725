"""`upcard console`"""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from upcard.cli import options
from upcard.cli.output import has_terminal, print_json
from upcard.engine.shoe import with_suits
from upcard.errors import UpcardError
from upcard.files import writing
from upcard.rules import chips_number
from upcard.rules.cards import parse_cards

if TYPE_CHECKING:
    from upcard.videocart.model import Scene
    from upcard.videocart.picture import Picture

SCREENSHOT_SCALE = 8


@click.command()
@options.single(
    "--script",
    metavar="INPUTS",
    help="Take these inputs from power-on, print the state and save nothing: "
    "reset 1 2 3 4, and L. or R. with push pull cw ccw.",
)
@options.single("--cards", default="", metavar="CARDS", help="With a script, the first cards dealt.")
@options.single(
    "--screenshot", type=options.FILE, metavar="FILE.png", help="Save the picture at the script's end."
)
@options.seed
@options.as_json
def command(script: str | None, cards: str, screenshot: Path | None, seed: int | None, as_json: bool) -> None:
    """Video Blackjack, the 1976 Fairchild Videocart-3.

    \b
    Examples:
      upcard console
      upcard console --script "1 L.pull L.push R.push" --cards "T 9 7 9 9 K" --screenshot deal.png
    """
    if script is None and not (as_json or screenshot or cards):
        _play(seed)
        return
    from upcard.videocart.console import RULES, Console
    from upcard.videocart.model import parse_script

    if script is None and cards:
        options.warn("--cards does nothing without --script, which is what deals them.")
    machine = Console(seed, parse_cards(cards))
    for name in parse_script(script or ""):
        machine.press(name)
        machine.reel.skip()
    with_suits(list(machine.stacked), RULES)  # Cards never reached must still be possible.
    if screenshot:
        _save_png(machine.reel.picture(), screenshot)
    state = _state(machine.scene())
    if as_json:
        print_json(state)
        return
    print(f"{state['prompt']}  {state['cards_left']} cards left\ndealer {' '.join(state['dealer'])}")
    for name in ("left", "right"):
        side = state[name]
        marks = (
            f"bet {side['bet']:02} {side['result']:1} {side['mark']:3}" if side["playing"] else "not playing"
        )
        print(f"{name:6} total {side['total']:04}  {marks}  {' '.join(side['cards'])}".rstrip())


def _play(seed: int | None) -> None:
    if not has_terminal():
        raise UpcardError("The console needs a terminal. Use --script, or: upcard play --rules videocart")
    from upcard.store.database import Database
    from upcard.tui.app import run_screen
    from upcard.tui.videocart.screen import ConsoleScreen
    from upcard.videocart.keymap import load_keymap
    from upcard.videocart.session import ConsoleSession

    keymap = load_keymap()
    with Database() if seed is None else nullcontext() as database:
        session = ConsoleSession(database, seed)
        run_screen(lambda: ConsoleScreen(session, keymap), options.warnings())


def _state(scene: "Scene") -> dict[str, Any]:
    state: dict[str, Any] = {
        "prompt": scene.prompt,
        "cards_left": scene.cards_left,
        "dealer": [card.rank if card else "?" for card in scene.dealer],
    }
    for name, side, total, hand in zip(
        ("left", "right"), scene.sides, scene.totals, scene.hands, strict=True
    ):
        state[name] = {
            "playing": side.playing,
            "total": chips_number(total),
            "bet": side.bet,
            "mark": side.mark,
            "result": side.result,
            "cards": [card.rank for card in hand],
        }
    return state


def _save_png(picture: "Picture", path: Path) -> None:
    from PIL import Image

    from upcard.videocart.picture import HEIGHT, PALETTE, WIDTH

    image = Image.frombytes("P", (WIDTH, HEIGHT), b"".join(picture.rows))
    image.putpalette(bytes.fromhex("".join(PALETTE).replace("#", "")))
    size = (WIDTH * SCREENSHOT_SCALE, HEIGHT * SCREENSHOT_SCALE)
    with writing(path) as file:
        image.resize(size, Image.Resampling.NEAREST).convert("RGB").save(file, "PNG")
