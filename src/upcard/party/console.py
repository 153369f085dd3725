"""A party at the Videocart: the console is the host's, and two guests hold its hand controllers."""

import time
from collections.abc import Callable

from upcard.app.console import ConsoleSession, decode_console, encode_console
from upcard.engine.codec import Json
from upcard.errors import IllegalError
from upcard.party.guests import Guest
from upcard.party.party import Party
from upcard.store.slot import Slot
from upcard.videocart.console import RULES
from upcard.videocart.scene import SIDES, Prompt, Tone

# The button that answers M? for each choice of who plays.
_SEATING_BUTTONS = {(0,): "1", (0, 1): "2", (1,): "3"}


class ConsoleParty(Party):
    """`holders` have the left and the right controller. When they change, the party answers M? to match."""

    def __init__(self, slot: Slot, now: Callable[[], float] = time.monotonic) -> None:
        super().__init__(RULES, slot, now)
        self.session = ConsoleSession(None, clock=now)
        self.holders: list[Guest | None] = [None, None]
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
        if self.is_sitting_out(side):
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

    def tick(self) -> bool:
        reel, now = self.session.console.reel, self.clock.now()
        was_running = reel.is_running
        tones = reel.tick(now - self._ticked)
        self._tones, self._ticked = self._tones + tones, now
        if was_running and not reel.is_running:
            self._changed()
        return super().tick() or was_running or bool(tones) or self._prompt is Prompt.CUT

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
        for side, holder in enumerate(self.holders):
            if holder and not (holder.wants_seat and self.guests.find(holder.name) is holder):
                self.holders[side] = None
                self._sitting_out.discard(side)
            is_in_hand = self._prompt is Prompt.HIT and side in self._playing
            if not (self.holders[side] or is_in_hand):
                queue = (guest for guest in self.guests if guest.wants_seat and guest not in self.holders)
                self.holders[side] = next(queue, None)

    def _seat_holders(self) -> None:
        ready = (side for side, guest in enumerate(self.holders) if guest and not guest.is_dozing)
        seating = tuple(side for side in ready if side not in self._sitting_out)
        if seating == self._last_seating:
            return
        self._last_seating = seating
        if self._prompt is Prompt.GAME and seating:
            self._press("1")
        if self._prompt in (Prompt.CUT, Prompt.BET) and seating != self._playing:
            self._press("2")
        if self._prompt is Prompt.MODE and seating:
            self._press(_SEATING_BUTTONS[seating])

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
            "sitting_out": sorted(self._sitting_out),
            "seating": self._last_seating,
        }

    def _restore_game(self, saved: Json) -> None:
        self.session.console = decode_console(saved["console"])
        self.holders = [self.guests.named(name) if name else None for name in saved["holders"]]
        self._sitting_out, self._last_seating = set(saved["sitting_out"]), tuple(saved["seating"])
