"""A party at the Videocart: the console is the host's, and two guests hold its hand controllers."""

import time
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from upcard.codec import Json, from_json, to_json
from upcard.engine.table import set_bankroll
from upcard.errors import IllegalError
from upcard.party.guests import Guest
from upcard.party.model import Party
from upcard.store.slot import Slot
from upcard.videocart.console import RULES, Console
from upcard.videocart.model import PLAYERS, SIDES, Prompt, Side, Tone
from upcard.videocart.session import ConsoleSession, decode_console, encode_console

# The button that answers M? for each choice of who plays.
_SEATING_BUTTONS = {(0,): "1", (0, 1): "2", (1,): "3"}


class ConsoleParty(Party):
    """`holders` have the left and the right controller. When they change, the party answers M? to match.

    The console keeps chips by side, but a party keeps them by name. A side's total is one guest's, and is
    put by for them when they hand the controller on.
    """

    def __init__(self, slot: Slot, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(RULES, slot, now)
        self.session = ConsoleSession(None, clock=now)
        self.holders: list[Guest | None] = [None, None]
        self._owners: list[str | None] = [None, None]
        self._put_by: dict[str, Decimal] = {}
        self._sitting_out: set[int] = set()
        self._last_seating: tuple[int, ...] = ()
        self._ticked = now()
        self._tones: list[Tone] = []

    @property
    def seated(self) -> list[Guest]:
        return [guest for guest in self.holders if guest]

    @property
    def awaited(self) -> list[Guest]:
        scene = self.session.console.scene()
        sides = self._playing if scene.prompt is Prompt.CUT else scene.asked
        return [guest for side in sides if (guest := self.holders[side])]

    @property
    def in_hand(self) -> list[Guest]:
        return [
            guest for side in self._playing if self._prompt is Prompt.HIT and (guest := self.holders[side])
        ]

    @property
    def chips(self) -> dict[str, Decimal]:
        return _chips(self.session.console, self._owners, self._put_by)

    @staticmethod
    def chips_in(saved: Json) -> dict[str, Decimal]:
        return _chips(*_decode_chips(saved))

    def is_broke(self, side: int) -> bool:
        view = self.session.console.table.view
        return side not in self._playing and view.seats[side].is_broke

    def side_of(self, guest: Guest) -> int | None:
        return self.holders.index(guest) if guest in self.holders else None

    def is_sitting_out(self, side: int) -> bool:
        return side not in self._playing or self._prompt in (Prompt.GAME, Prompt.MODE)

    def take_tones(self) -> list[Tone]:
        tones, self._tones = self._tones, []
        return tones

    def move(self, guest: Guest, motion: str) -> None:
        """Work a guest's own controller. For someone sitting out, any motion asks to play again."""
        if (side := self.side_of(guest)) is None:
            raise IllegalError("You are watching, and have no controller.")
        self.news = ""
        if self.is_broke(side) and self.session.console.reel.is_running:
            self.session.console.reel.skip()  # They have yet to see the hand that lost it all.
        elif self.is_sitting_out(side):
            self._sitting_out.discard(side)
            self._last_seating = ()
        else:
            self._press(f"{SIDES[side]}.{motion}")
        self._changed()

    def push_button(self, button: str) -> None:
        self.news = ""
        self._press(button)
        if button == "reset":
            self._sitting_out, self._last_seating = set(), ()
        self._changed()

    def _let_time_pass(self) -> bool:
        reel, now = self.session.console.reel, self.clock.now()
        was_running = reel.is_running
        tones = reel.tick(now - self._ticked)
        self._tones, self._ticked = self._tones + tones, now
        if was_running and not reel.is_running:
            self._changed()
        return super()._let_time_pass() or was_running or bool(tones) or self._prompt is Prompt.CUT

    @property
    def _prompt(self) -> Prompt:
        return self.session.console.panel.prompt

    @property
    def _playing(self) -> tuple[int, ...]:
        return tuple(index for index, side in enumerate(self.session.console.panel.sides) if side.playing)

    def _press(self, *inputs: str) -> None:
        console = self.session.console
        before = console.panel.prompt, console.table.view
        for name in inputs:
            self.session.press(name)
        # A bet being dialled is no new question: both players do it at once.
        self.moment += (console.panel.prompt, console.table.view) != before

    def _answer_for(self, guests: list[Guest]) -> None:
        self.session.console.reel.skip()
        sides = [self.holders.index(guest) for guest in guests]
        if self._prompt is Prompt.BET:
            self._sitting_out.update(sides)
        else:
            self._press(f"{SIDES[sides[0]]}.pull")

    def _carry_on(self) -> None:
        self._hand_out_controllers()
        console = self.session.console
        while self._prompt is Prompt.HIT and not console.reel.is_running:
            if not all(guest.is_dozing for guest in self.awaited):
                return
            self._press(f"{SIDES[console.scene().asked[0]]}.pull")
        if not console.reel.is_running:
            self._seat_holders()

    def _hand_out_controllers(self) -> None:
        """While cards are out a controller can be put down, but its chips are in play and must stay."""
        console = self.session.console
        self.holders = [
            guest if guest and guest.wants_seat and self.guests.find(guest.name) is guest else None
            for guest in self.holders
        ]
        if self._prompt is Prompt.HIT or console.reel.is_running:
            return
        players = self._choose_players(len(SIDES))
        newcomers = (guest for guest in players if guest not in self.holders)
        self.holders = [guest if guest in players else next(newcomers, None) for guest in self.holders]
        names = [guest.name if guest else None for guest in self.holders]
        changed = [side for side, name in enumerate(names) if name != self._owners[side]]
        for side in changed:
            self._put_chips_by(side)
        for side in changed:
            self._bring_chips(side, names[side])

    def _put_chips_by(self, side: int) -> None:
        console = self.session.console
        if owner := self._owners[side]:
            self._put_by[owner] = console.table.view.seats[side].bankroll
            set_bankroll(console.table, PLAYERS[side], Decimal(RULES.stake))
        sides = list(console.panel.sides)
        sides[side] = Side(playing=sides[side].playing)
        console.panel = replace(console.panel, sides=tuple(sides))
        self._sitting_out.discard(side)

    def _bring_chips(self, side: int, name: str | None) -> None:
        self._owners[side] = name
        if name is None:
            return
        self._last_seating = ()
        for owner in [owner for owner in self._put_by if owner.casefold() == name.casefold()]:
            set_bankroll(self.session.console.table, PLAYERS[side], self._put_by.pop(owner))

    def _seat_holders(self) -> None:
        ready = (side for side, guest in enumerate(self.holders) if guest and not guest.is_dozing)
        seating = tuple(side for side in ready if side not in self._sitting_out)
        if seating == self._last_seating:
            return
        self._last_seating = seating
        if self._prompt is Prompt.GAME and seating:
            self._press("1")
        seats = self.session.console.table.view.seats
        is_seated = seating == self._playing and not any(seats[side].is_broke for side in seating)
        if self._prompt in (Prompt.CUT, Prompt.BET) and not is_seated:
            self._press("2")
        if self._prompt is Prompt.MODE and seating:
            self._press(_SEATING_BUTTONS[seating])

    def _has_bet(self, guest: Guest) -> bool:
        side = self.side_of(guest)
        return guest in self.in_hand or (side is not None and self.session.console.panel.sides[side].placed)

    def _is_holding_others_up(self) -> bool:
        console = self.session.console
        has_a_bet = any(side.placed for side in console.panel.sides)
        return (
            bool(self.awaited) and not console.reel.is_running and (self._prompt is Prompt.HIT or has_a_bet)
        )

    def _dealing_seconds(self) -> float:
        return 0.0  # The clock starts only once the reel has run out.

    def _encode_game(self) -> Json:
        return {
            "console": encode_console(self.session.console),
            "holders": [guest and guest.name for guest in self.holders],
            "owners": list(self._owners),
            "put_by": to_json(self._put_by),
            "sitting_out": sorted(self._sitting_out),
            "seating": self._last_seating,
        }

    def _restore_game(self, saved: Json) -> None:
        self.session = ConsoleSession(None, clock=self.clock.now)
        self.session.console, self._owners, self._put_by = _decode_chips(saved)
        self.holders = [self.guests.find(name) if name else None for name in saved["holders"]]
        self._tones = []
        self._sitting_out, self._last_seating = set(saved["sitting_out"]), tuple(saved["seating"])


def _decode_chips(saved: Json) -> tuple[Console, list[str | None], dict[str, Decimal]]:
    put_by = from_json(dict[str, Decimal], saved.get("put_by", {}))
    owners = saved["owners" if "owners" in saved else "holders"]
    return decode_console(saved["console"]), list(owners), put_by


def _chips(console: Console, owners: list[str | None], put_by: dict[str, Decimal]) -> dict[str, Decimal]:
    sides = zip(owners, console.table.view.seats, strict=True)
    return put_by | {owner: seat.bankroll for owner, seat in sides if owner}
