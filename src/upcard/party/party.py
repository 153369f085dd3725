"""What every party has, whatever its game: guests, a turn clock, and a save."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable

from upcard.engine.codec import Json
from upcard.errors import IllegalError
from upcard.party.clock import TurnClock
from upcard.party.guests import Guest, GuestList
from upcard.rules.rules import Rules
from upcard.store.slot import Slot

# After this long it is another evening, and those who have not come back are not waited for.
LAPSE_SECONDS = 6 * 3600


class LateError(IllegalError):
    """An action came twice, or answered a question that has passed."""

    def __init__(self) -> None:
        super().__init__("The game has moved on, so that was not played.")


class Party(ABC):
    """Every change is saved before its method returns, and a refused one changes nothing.

    `moment` numbers the question being asked. `news` says what was last done for someone.
    """

    def __init__(self, rules: Rules, slot: Slot, now: Callable[[], float] = time.monotonic) -> None:
        self.rules, self.slot = rules, slot
        self.guests = GuestList()
        self.clock = TurnClock(now)
        self.moment = 0
        self.news = ""

    @property
    @abstractmethod
    def seated(self) -> list[Guest]: ...

    @property
    @abstractmethod
    def awaited(self) -> list[Guest]:
        """Those who have to act before the game can go on."""

    @property
    @abstractmethod
    def in_hand(self) -> list[Guest]:
        """Those with cards in a round that is still being played."""

    def open(self, *, afresh: bool = False) -> None:
        """Take up the saved party, if there is one."""
        self.slot.load((lambda saved: None) if afresh else self._restore)
        self._changed()

    def join(self, name: str, secret: str, *, wants_seat: bool = True) -> Guest:
        guest = self.guests.add(name, secret)
        guest.wants_seat = wants_seat
        self._changed()
        return guest

    def arrive(self, guest: Guest) -> None:
        """One of the guest's screens has connected."""
        guest.screens += 1
        if guest.is_dozing:
            guest.is_dozing = False
            self._changed()

    def depart(self, guest: Guest) -> None:
        guest.screens -= 1

    def accept(self, guest: Guest, serial: int) -> None:
        """Before each action of a guest's, whose screens number them. The number is saved with the action."""
        if serial <= guest.serial:
            raise LateError
        guest.serial = serial

    def require_moment(self, moment: int) -> None:
        if moment != self.moment:
            raise LateError

    def want_seat(self, guest: Guest, wants_seat: bool) -> None:
        if wants_seat and not guest.wants_seat:
            self.guests.send_to_back(guest)
        guest.wants_seat = wants_seat
        self._changed()

    def skip(self, name: str) -> None:
        guest = self.guests.named(name)
        if guest not in self.awaited:
            raise IllegalError(f"Nobody is waiting for {guest.name}.")
        self._pass_over([guest], f"The host skipped {guest.name}.")

    def remove(self, name: str) -> Guest:
        """Any hand of theirs stands, and their chips wait under their name."""
        self.guests.remove(guest := self.guests.named(name))
        self._changed()
        return guest

    def renew_code(self) -> None:
        self.guests.renew_code()
        self._changed()

    def set_clock(self, seconds: int) -> None:
        self.clock.set(seconds)
        self._changed()

    def tick(self) -> bool:
        """Let time pass. Says whether the screens have anything new to show."""
        if not self.clock.has_run_out:
            return False
        late = self.awaited
        self.clock.stop()
        self._pass_over(late, f"Time ran out for {', '.join(guest.name for guest in late)}.")
        return True

    def _pass_over(self, guests: list[Guest], news: str) -> None:
        for guest in guests:
            guest.is_dozing = not guest.screens
        self._answer_for(guests)
        self.news = news
        self._changed()

    def _changed(self) -> None:
        self._carry_on()
        if self._is_holding_others_up():
            self.clock.time(self.moment, self._dealing_seconds())
        else:
            self.clock.stop()
        self.slot.save(self._encode())

    def _encode(self) -> Json:
        own = {"moment": self.moment, "clock": self.clock.seconds, "saved_at": time.time()}
        return own | self.guests.encode() | self._encode_game()

    def _restore(self, saved: Json) -> None:
        self.moment = int(saved["moment"])
        self.clock.set(saved["clock"])
        self.guests.restore(saved)
        self._restore_game(saved)
        if time.time() - saved["saved_at"] > LAPSE_SECONDS:
            for guest in self.guests:
                guest.is_dozing = guest not in self.in_hand

    @abstractmethod
    def _answer_for(self, guests: list[Guest]) -> None:
        """Stand, or sit out, for these of the `awaited`."""

    @abstractmethod
    def _carry_on(self) -> None:
        """Do all that needs nobody's answer."""

    @abstractmethod
    def _is_holding_others_up(self) -> bool: ...

    @abstractmethod
    def _dealing_seconds(self) -> float:
        """How long the screens will take to show what has just happened."""

    @abstractmethod
    def _encode_game(self) -> Json: ...

    @abstractmethod
    def _restore_game(self, saved: Json) -> None: ...
