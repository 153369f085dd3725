"""The Videocart console, with a legend of what each key does now."""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from upcard.errors import UpcardError
from upcard.tui.base import GameScreen
from upcard.tui.blocks import Block, as_text, beside, flow, padded
from upcard.tui.dialogs import ConfirmDialog, HelpDialog
from upcard.tui.videocart.art import TEXT_WIDTH, half_blocks, in_text
from upcard.tui.widgets import KEY_SIGNS, Choice, KeyBar
from upcard.videocart import small_painter
from upcard.videocart.keymap import Keymap, settings_path
from upcard.videocart.model import BUTTONS, BUZZ, MOTIONS, Prompt
from upcard.videocart.picture import HEIGHT, WIDTH
from upcard.videocart.session import ConsoleSession
from upcard.videocart.words import console_guide

FRAME_SECONDS = 1 / 15
LEGEND_WIDTH = 27
COLUMN_WIDTH = 26
# The small picture, four lines of words, and the row of keys.
SMALL_LINES = small_painter.HEIGHT // 2 + 5
_MOTION_WORDS = {"push": "push", "pull": "pull", "ccw": "twist L", "cw": "twist R", "reset": "RESET"}
_GROUPS = {
    "Left player": [f"L.{motion}" for motion in MOTIONS],
    "Console": list(BUTTONS),
    "Right player": [f"R.{motion}" for motion in MOTIONS],
}


def _two_lines(lines: Iterable[Text]) -> Block:
    """At least two, so that the picture does not jump when its advice grows."""
    block = list(lines)
    return block + [Text()] * (2 - len(block))


class ConsoleScreen(GameScreen):
    def __init__(self, session: ConsoleSession, keymap: Keymap) -> None:
        super().__init__("videocart")
        self._session, self._keymap = session, keymap
        self._clock = time.monotonic()

    def compose(self) -> ComposeResult:
        yield Static(id="screen")
        yield KeyBar(classes="rail")

    def on_mount(self) -> None:
        self.set_interval(FRAME_SECONDS, self._tick)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.press(key)

    def press(self, key: str) -> None:
        name = self._keymap.input_for(key)
        if key in ("q", "escape"):
            self.go_back()
        elif key == "?":
            keys = ("Keys", f"The legend shows what each key does now. Remap them in {settings_path()}.")
            self.app.push_screen(HelpDialog("Video Blackjack", [*console_guide(), keys]))
        elif name == "swap":
            self._keymap = self._keymap.swap()
        elif name == "reset" and (question := self._session.reset_question):
            self.app.push_screen(ConfirmDialog("RESET", question, partial(self._send, name), self.colours))
        elif name:
            self._send(name)
        self.redraw()

    def _send(self, name: str) -> None:
        with suppress(UpcardError):  # The session keeps the error among its advice.
            self._session.press(name)
        reel = self._session.console.reel
        if self.app.animation_level == "none":
            reel.skip()
        # A terminal has one sound, so it is kept for a refusal.
        if BUZZ in reel.tick(0) and not reel.is_running:
            self.app.bell()
        self.redraw()

    def _tick(self) -> None:
        reel, now = self._session.console.reel, time.monotonic()
        moving = reel.is_running or reel.scene.prompt is Prompt.CUT
        reel.tick(now - self._clock)
        self._clock = now
        if moving:
            self.redraw()

    def redraw(self) -> None:
        reel, (width, height) = self._session.console.reel, self.size
        style = f"bold {self.colours.gold}" if self._session.has_notice else "bold"
        advice = partial(Text(self._session.advice, style).wrap, self.app.console)
        effects = self._session.console.legend()
        left, buttons, right = (self._legend(title, effects) for title in _GROUPS)
        picture_lines = HEIGHT // 2
        beside_fits = width >= WIDTH + 1 + LEGEND_WIDTH and height > picture_lines
        if beside_fits or (width >= WIDTH and height >= picture_lines + 4):
            screen = half_blocks(reel.picture(), colour=not self.app.no_color)
            if beside_fits:
                legend = [*left, Text(), *right, Text(), *buttons, Text(), *advice(LEGEND_WIDTH)]
                lines = beside([screen, [padded(line, LEGEND_WIDTH) for line in legend[: height - 1]]], gap=1)
            elif height >= picture_lines + 9:
                lines = [
                    *screen,
                    *_two_lines(advice(WIDTH, justify="center")),
                    *self._columns([left, buttons, right], 34),
                ]
            else:
                live = [line for title in _GROUPS if (line := self._legend_line(title, effects))]
                words = list(advice(WIDTH))
                # With too few lines for both, news comes before the legend.
                below = [*words, *live] if self._session.has_notice else [*live, *words]
                lines = [*screen, *below][: height - 1]
        elif width >= small_painter.WIDTH and height >= SMALL_LINES:
            lines = half_blocks(reel.picture(small_painter.paint_small), colour=not self.app.no_color)
            below = [*advice(small_painter.WIDTH, justify="center"), *self._short_legend(effects)]
            # A fixed height, so that the picture does not jump as the words change.
            lines = [*lines, *below, *[Text()] * height][: min(height - 1, SMALL_LINES + 1)]
        else:
            lines = in_text(reel.scene, self._clock)
            lines += _two_lines(advice(TEXT_WIDTH, justify="center"))
            lines += self._columns([left, buttons, right], COLUMN_WIDTH)
        self.query_one("#screen", Static).update(as_text(lines))
        swap = self._keymap.keys["swap"]
        choices = [Choice(swap, "swap controllers"), Choice("?", "help"), self.way_out]
        self.query_one(KeyBar).offer(choices, self.colours, quiet=True)

    @staticmethod
    def _columns(blocks: list[Block], width: int) -> Block:
        return beside([[padded(line, width) for line in block] for block in blocks])

    def _legend(self, title: str, effects: dict[str, str]) -> Block:
        return [
            Text(f" {title}", "bold"),
            *(self._entry(name, effects.get(name), 8) for name in _GROUPS[title]),
        ]

    def _short_legend(self, effects: dict[str, str]) -> Block:
        """Only the keys that do something now. Groups share a line where they fit."""
        groups = [
            line
            for title, names in sorted(_GROUPS.items(), key=lambda group: group[0] == "Console")
            if (live := [self._entry(name, effects[name], 0) for name in names if name in effects])
            for line in flow([Text(f" {title.split()[0]:<5}", "bold"), *live], small_painter.WIDTH, gap=1)
        ]
        return flow(groups, small_painter.WIDTH)

    def _legend_line(self, title: str, effects: dict[str, str]) -> Text:
        live = [self._entry(name, effects[name], 0) for name in _GROUPS[title] if name in effects]
        return padded(flow([Text(f" {title:<12}", "bold"), *live], 2 * WIDTH)[0], WIDTH) if live else Text()

    def _entry(self, name: str, effect: str | None, width: int) -> Text:
        key = self._keymap.by_input()[name]
        motion = _MOTION_WORDS.get(name.split(".")[-1], "MODE" if name == "2" else "button")
        entry = Text.assemble(
            (
                f" {KEY_SIGNS.get(key, key.upper())} ",
                f"bold reverse {self.colours.gold}" if effect else self.colours.muted,
            ),
            (f" {motion:<{width}} ", self.colours.muted),
            (effect or "", "bold"),
        )
        entry.stylize(Style(meta={"key": key}))
        return entry
