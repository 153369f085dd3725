"""The cartridge's prompts, as a state machine over a table. Every rule of blackjack is the table's."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from upcard.engine import Record, Step, Table, TableView, events
from upcard.engine.table import snapshot, stack
from upcard.errors import IllegalError
from upcard.rules import Card, Hand, Move, Rules
from upcard.rules.legality import bet_refusal
from upcard.videocart.model import (
    BUZZ,
    HIGH,
    LOW,
    MOTIONS,
    NEW_STAKE,
    PLACED,
    PLAYERS,
    SIDES,
    News,
    Prompt,
    Refused,
    Restaked,
    Scene,
    Side,
)
from upcard.videocart.reel import Reel

RULES = Rules.preset("videocart")
_SEATINGS = {"1": ("left only", (0,)), "2": ("both", (0, 1)), "3": ("right only", (1,))}
_MOVES = {"push": Move.HIT, "pull": Move.STAND, "ccw": Move.DOUBLE, "cw": Move.DOUBLE}


class Control(NamedTuple):
    """What an input does now. One with no label is refused."""

    label: str
    act: Callable[[], None]


@dataclass(frozen=True)
class Panel:
    """What the console remembers besides its table."""

    prompt: Prompt = Prompt.GAME
    sides: tuple[Side, ...] = (Side(), Side())


class Console:
    """Video Blackjack from power-on. `press` takes an input; `reel` takes time and shows the result."""

    def __init__(self, seed: int | None = None, cards: Iterable[Card] = ()) -> None:
        self._seeds = None if seed is None else random.Random(seed)
        self.panel = Panel()
        self.table = self._new_table()
        self.stacked = stack(self.table, cards)
        self.reel = Reel(self.scene)
        self.news: list[News] = []
        self._finished: Record | None = None

    @classmethod
    def resumed(cls, table: Table, panel: Panel) -> "Console":
        console = cls()
        console.table, console.panel = table, panel
        return console

    def press(self, name: str) -> Record | None:
        """Take one of `INPUTS`, and return the round that it ended, if any.

        While cards are still arriving an input only hurries them: nobody answers a prompt unseen.
        `news` is then what came of this input.
        """
        hurrying, self._finished, self.news = self.reel.is_running, None, []
        self.reel.skip()
        if (control := self._controls().get(name)) and (name == "reset" or not hurrying):
            if control.label:
                self.reel.sound(HIGH)
            control.act()
        return self._finished

    def legend(self) -> dict[str, str]:
        """What each input does at this prompt, in a word or two."""
        if self.reel.is_running:
            return {"reset": "start afresh"}
        return {name: control.label for name, control in self._controls().items() if control.label}

    def scene(self) -> Scene:
        """The screen once every card has arrived."""
        view, prompt = self.table.view, self.panel.prompt
        asked: tuple[int, ...] = ()
        if prompt is Prompt.BET:
            asked = tuple(i for i, side in enumerate(self.panel.sides) if side.playing and not side.placed)
        elif prompt is Prompt.HIT and view.turn is not None:
            asked = (view.turn,)
        return replace(self._scene_of(view), prompt=prompt, asked=asked)

    def _controls(self) -> dict[str, Control]:
        controls = {"reset": Control("start afresh", self._reset)}
        match self.panel.prompt:
            case Prompt.GAME:
                controls["1"] = Control("start", partial(self._seat, (0, 1)))
            case Prompt.MODE:
                for button, (label, seated) in _SEATINGS.items():
                    controls[button] = Control(label, partial(self._seat, seated))
            case Prompt.CUT:
                controls |= {f"{side}.pull": Control("cut", self._open_betting) for side in SIDES}
        if self.panel.prompt in (Prompt.CUT, Prompt.BET):
            controls["2"] = Control("who plays", partial(self._ask, Prompt.MODE))
        for index in self.scene().asked:
            motions = self._betting(index) if self.panel.prompt is Prompt.BET else self._playing()
            controls |= {f"{SIDES[index]}.{motion}": control for motion, control in motions.items()}
        return controls

    def _betting(self, index: int) -> dict[str, Control]:
        tens, units = divmod(self.panel.sides[index].bet, 10)
        return {
            "push": Control("place bet", partial(self._place, index)),
            "ccw": Control("tens +1", partial(self._change, index, bet=(tens + 1) % 10 * 10 + units)),
            "cw": Control("units +1", partial(self._change, index, bet=tens * 10 + (units + 1) % 10)),
        }

    def _playing(self) -> dict[str, Control]:
        view = self.table.view
        controls = {}
        for motion in MOTIONS:
            move = _MOVES[motion]
            label = "stay" if move is Move.STAND else move
            controls[motion] = Control(label if move in view.moves else "", partial(self._play, move))
        return controls

    def _reset(self) -> None:
        if self.table.view.in_round:
            self.table.forfeit()
            self._finished = snapshot(self.table).round
        self.panel, self.table = Panel(), self._new_table()
        self.stacked = stack(self.table, self.stacked)

    def _seat(self, seated: tuple[int, ...]) -> None:
        for index, seat in enumerate(self.table.view.seats):
            if index in seated and seat.is_broke:
                self.table.restake(seat.name, NEW_STAKE)
                self.news.append(Restaked(seat.name))
            if index not in seated and self.panel.sides[index].placed:
                self._change(index, placed=False, mark="")
            self._change(index, playing=index in seated)
        self.table.shuffle()
        self._ask(Prompt.CUT)

    def _place(self, index: int) -> None:
        seat = self.table.view.seats[index]
        if reason := bet_refusal(RULES, self.panel.sides[index].bet, seat.bankroll):
            self.news.append(Refused(seat.name, reason))
            self.reel.sound(BUZZ)
        else:
            self._change(index, placed=True, mark=PLACED, result="")
            self._open_betting()

    def _open_betting(self) -> None:
        self._ask(Prompt.BET)
        if not self.scene().asked:
            steps = []
            for index, side in enumerate(self.panel.sides):
                steps += self.table.bet(side.bet) if side.playing else self.table.sit_out()
                self._change(index, placed=False, mark="")
            self._follow(steps)

    def _play(self, move: Move) -> None:
        view = self.table.view
        try:
            steps = self.table.play(move)
        except IllegalError as error:
            self.news.append(Refused(view.seat.name, str(error)))
            # A twist with more cards means nothing to the console, so only a lack of chips buzzes.
            if len(view.hand.cards) == 2:
                self.reel.sound(BUZZ)
        else:
            self._follow(steps)

    def _follow(self, steps: list[Step]) -> None:
        for event, view in steps:
            self._mark(view)
            self._film(event, view)
        view = self.table.view
        self._mark(view)
        if view.in_round:
            self._ask(Prompt.HIT)
            return
        self._finished = snapshot(self.table).round
        for index, seat in enumerate(view.seats):
            if seat.is_broke:
                self._change(index, playing=False)
        if not any(side.playing for side in self.panel.sides):
            self._ask(Prompt.MODE)
        else:
            self._ask(Prompt.CUT if isinstance(steps[-1].event, events.Shuffled) else Prompt.BET)

    def _mark(self, view: TableView) -> None:
        for index, seat in enumerate(view.seats):
            for hand in seat.hands:
                result = "" if hand.outcome is None else "W" if hand.net > 0 else "L" if hand.net else "T"
                self._change(index, mark=_mark_of(hand), result=result)

    def _film(self, event: events.Event, view: TableView) -> None:
        scene = self._scene_of(view)
        match event:
            case events.Dealt(player):
                dealer_drawing = player is None and len(view.dealer) > 2
                self.reel.add(scene, 0.8 if dealer_drawing else 0.3, LOW)
            case events.Revealed():
                self.reel.add(replace(scene, dealer=(view.dealer[0], None)), 0.3)
                self.reel.add(replace(scene, hole_turning=True), 0.15)
                self.reel.add(scene, 0.8, LOW)
            case events.Settled(hand=hand):
                self.reel.add(scene, 0.3, HIGH if hand.net > 0 else BUZZ if hand.net else LOW)

    def _scene_of(self, view: TableView) -> Scene:
        totals = tuple(seat.bankroll for seat in view.seats)
        hands = tuple(seat.hands[0].cards if seat.hands else () for seat in view.seats)
        return Scene(None, self.panel.sides, totals, hands, view.dealer, view.cards_left)

    def _ask(self, prompt: Prompt) -> None:
        self.panel = replace(self.panel, prompt=prompt)

    def _change(self, index: int, **changes: Any) -> None:
        sides = list(self.panel.sides)
        sides[index] = replace(sides[index], **changes)
        self.panel = replace(self.panel, sides=tuple(sides))

    def _new_table(self) -> Table:
        return Table(RULES, PLAYERS, seed=self._seeds.getrandbits(64) if self._seeds else None)


def _mark_of(hand: Hand) -> str:
    if hand.is_bust:
        return "B"
    if hand.is_blackjack:
        return "+"
    if hand.doubled:
        return "X"
    return PLACED if hand.finished else ""
