"""The console's inputs, prompts and tones, and what its screen has to show."""

from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from upcard.errors import UnreadableError, unknown
from upcard.rules import Card
from upcard.rules.cards import words

PLAYERS = ("Left", "Right")
SIDES = ("L", "R")
MOTIONS = ("push", "pull", "ccw", "cw")
BUTTONS = ("reset", "1", "2", "3", "4")
INPUTS = (*BUTTONS, *(f"{side}.{motion}" for side in SIDES for motion in MOTIONS))
PLACED = "---"
NEW_STAKE = 100
MAX_SCRIPT_INPUTS = 20_000
_BY_LOWER_CASE = {name.lower(): name for name in INPUTS}


class Prompt(StrEnum):
    GAME = "G?"
    MODE = "M?"
    CUT = "CUT?"
    BET = "BET?"
    HIT = "HIT?"


class Tone(NamedTuple):
    """A square wave."""

    hertz: int
    seconds: float


HIGH, LOW, BUZZ = Tone(1000, 0.05), Tone(500, 0.05), Tone(120, 0.25)


@dataclass(frozen=True)
class Side:
    """One player's corner of the screen. `bet` is the two digits as dialled."""

    playing: bool = False
    bet: int = 1
    placed: bool = False
    mark: str = ""
    result: str = ""


@dataclass(frozen=True)
class Scene:
    """One moment on the screen. There is no prompt while cards are on their way."""

    prompt: Prompt | None
    sides: tuple[Side, ...]
    totals: tuple[Decimal, ...]
    hands: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card | None, ...]
    cards_left: int
    asked: tuple[int, ...] = ()
    hole_turning: bool = False

    def shown(self, index: int) -> Side:
        """A side as it is drawn. It remembers marks that would now mislead, and those are left out."""
        side = self.sides[index]
        if not (self.hands[index] or side.placed):
            return replace(side, mark="", result="")
        if side.result and side.mark == PLACED:
            return replace(side, mark="")
        return side


class Refused(NamedTuple):
    """A player's bet or double was not taken."""

    player: str
    reason: str


class Restaked(NamedTuple):
    """A broke player was seated again."""

    player: str


# What the picture cannot say for itself.
News = Refused | Restaked


def parse_input(word: str) -> str:
    if word.lower() not in _BY_LOWER_CASE:
        raise unknown("input", word, INPUTS)
    return _BY_LOWER_CASE[word.lower()]


def parse_script(script: str) -> list[str]:
    inputs = words(script)
    if len(inputs) > MAX_SCRIPT_INPUTS:
        raise UnreadableError(f"The script is over the limit of {MAX_SCRIPT_INPUTS:,} inputs.")
    return [parse_input(word) for word in inputs]
