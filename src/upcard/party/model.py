"""What every party has, whatever its game: guests, a turn clock, and a save."""

import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal

from upcard.codec import Json
from upcard.errors import IllegalError, UpcardError
from upcard.party.clock import TurnClock
from upcard.party.guests import Guest, GuestList
from upcard.rules import Rules
from upcard.store.slot import HeldError, Slot

# After this long with nothing happening the party is over: its link lapses, and nobody is waited for.
LAPSE_SECONDS = 6 * 3600
# A phone that is gone for less than this may only be reloading, or finding the Wi-Fi again.
ABSENT_SECONDS = 30
RETRY_SECONDS = 2
Write = Callable[[sqlite3.Connection], None]


def is_long_over(saved: Json) -> bool:
    return bool(time.time() - saved["saved_at"] > LAPSE_SECONDS)


class LockedError(UpcardError):
    def __init__(self) -> None:
        super().__init__("Another program is holding the party's save, so that was not done. Try again.")


class LateError(IllegalError):
    """An action came twice, or answered a question that has passed."""

    def __init__(self) -> None:
        super().__init__("The game has moved on, so that was not played.")


class Party(ABC):
    """Every change is saved before its method returns, and a refused one changes nothing.

    `moment` numbers the question being asked. `news` says what was last done for someone. `command` is what
    the command line last asked for, by which a restart is known.
    """

    def __init__(self, rules: Rules, slot: Slot, now: Callable[[], float] = time.monotonic) -> None:
        self.rules, self.slot = rules, slot
        self.guests = GuestList()
        self.clock = TurnClock(now)
        self.moment = 0
        self.news = ""
        self.command: Json = {}
        # What a change goes back to, if it cannot be saved.
        self.saved: Json = {}
        self._saved_guests: list[Guest] = []
        self._saved_news = ""
        self._retry_at: float | None = None
        self._returned: set[Guest] = set()
        self._absent: set[Guest] = set()
        self._is_link_used = False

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

    @property
    @abstractmethod
    def chips(self) -> dict[str, Decimal]:
        """Those of everyone who has had a seat in this game, by name."""

    @property
    def is_locked(self) -> bool:
        """Whether the game stands still because another program is holding the save."""
        return self._retry_at is not None

    @property
    def line(self) -> list[Guest]:
        """Those who wait for a seat, in the order in which they will get one."""
        seated = self.seated
        waiting = [guest for guest in self.guests if guest.wants_seat and guest not in seated]
        return sorted(waiting, key=lambda guest: (self.is_out(guest), not guest.screens))

    def is_absent(self, guest: Guest) -> bool:
        return not guest.screens and (guest.is_dozing or self.clock.now() - guest.left_at >= ABSENT_SECONDS)

    def is_out(self, guest: Guest) -> bool:
        """Whether they can play no more."""
        return False

    def gives_way(self, guest: Guest) -> bool:
        """Whether their seat goes, between rounds, to someone who is here and can play."""
        return self.is_out(guest) or (self.is_absent(guest) and not self._has_bet(guest))

    def restore(self, game: Json | None, shared: Json | None, known: Iterable[Guest] = ()) -> None:
        """Take up a saved game, with the guests, link and clock that the `shared` save has."""
        if shared:
            self.moment, self.command = int(shared["moment"]), shared.get("command", {})
            self.clock.set(shared["clock"])
            self.guests.restore(shared, known, self.clock.now())
            self._is_link_used = any(not guest.needs_code for guest in self.guests)
        if game:
            self._restore_game(game)

    def begin(self, *, has_lapsed: bool = False, also: Write | None = None) -> None:
        """Make the first save. `also` writes anything more that must go with it."""
        if has_lapsed:
            self._lapse()
        self._note_saved(self._encode())
        self._changed(also)

    def note_command(self, command: Json) -> None:
        self.command = command
        self._changed()

    def join(self, name: str, secret: str, *, wants_seat: bool = True) -> Guest:
        """At a full party, whoever has been absent longest makes room."""
        absent = [guest for guest in self.guests if self.is_absent(guest)]
        if self.guests.is_full and absent and not (self.guests.find(name) or self.guests.holding(secret)):
            self.guests.remove(min(absent, key=lambda guest: guest.left_at))
        guest = self.guests.add(name, secret)
        guest.wants_seat, guest.left_at, self._is_link_used = wants_seat, self.clock.now(), True
        self._changed()
        return guest

    def rejoin(self, guest: Guest, secret: str, *, wants_seat: bool) -> None:
        """Move a guest, with their seat and any hand, to another phone."""
        self.guests.change_secret(guest, secret)
        self.want_seat(guest, wants_seat)

    def arrive(self, guest: Guest) -> None:
        """One of the guest's screens has connected."""
        guest.screens += 1
        if guest.is_dozing or guest.needs_code or (guest.screens == 1 and guest in self.line):
            self._returned.add(guest)
            self._is_link_used = True
            with suppress(LockedError):  # The next save that succeeds takes it in.
                self._changed()

    def depart(self, guest: Guest) -> None:
        guest.screens -= 1
        guest.left_at = self.clock.now()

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

    def remove_away(self) -> None:
        """Remove everyone whose phone is not connected."""
        for guest in [guest for guest in self.guests if not guest.screens]:
            self.guests.remove(guest)
        self._changed()

    def renew_code(self) -> None:
        self.guests.renew_code()
        self._changed()

    def set_clock(self, seconds: int) -> None:
        self.clock.set(seconds)
        self._changed()

    def tick(self) -> bool:
        """Let time pass. Says whether the screens have anything new to show."""
        with suppress(LockedError):
            if self._retry_at is None:
                return self._let_time_pass()
            if self.clock.now() < self._retry_at:
                return False
            self._changed()
        return True

    def _let_time_pass(self) -> bool:
        if self._is_link_used and is_long_over(self.saved):
            self._lapse()
            self._changed()
        elif self.clock.has_run_out:
            late = self.awaited
            self.clock.stop()
            self._pass_over(late, f"Time ran out for {', '.join(guest.name for guest in late)}.")
        elif self._absent != set(filter(self.is_absent, self.guests)):
            self._changed()
        else:
            return False
        return True

    def _lapse(self) -> None:
        self.guests.renew_code()
        self._is_link_used = False
        for guest in self.guests:
            guest.is_dozing, guest.needs_code = guest not in self.in_hand, True

    def _choose_players(self, seats: int) -> list[Guest]:
        """Who plays the coming round."""
        players = [guest for guest in self.seated if guest.wants_seat]
        for guest in self.line:
            if len(players) == seats and guest.screens and not self.is_out(guest):
                leaver = next(filter(self.gives_way, players), None)
                players = [player for player in players if player is not leaver]
            if len(players) < seats and not self.is_absent(guest):
                players.append(guest)
        return players

    def _pass_over(self, guests: list[Guest], news: str) -> None:
        for guest in guests:
            guest.is_dozing = not guest.screens
        self._answer_for(guests)
        self.news = news
        self._changed()

    def _changed(self, also: Write | None = None) -> None:
        for guest in self._returned:
            guest.is_dozing = guest.needs_code = False
        self._absent = set(filter(self.is_absent, self.guests))
        self._carry_on()
        if self._is_holding_others_up():
            self.clock.time(self.moment, self._dealing_seconds())
        else:
            self.clock.stop()
        self._save(also)

    def _save(self, also: Write | None) -> None:
        revision, state = self.slot.revision, self._encode()
        try:
            self.slot.save(state, also=also)
        except HeldError:
            self.restore(self.saved, self.saved, self._saved_guests)
            self.slot.revision, self.news = revision, self._saved_news
            self._retry_at = self.clock.now() + RETRY_SECONDS
            raise LockedError from None
        self._note_saved(state)
        self._retry_at, self._returned = None, set()

    def _note_saved(self, state: Json) -> None:
        self.saved, self._saved_guests, self._saved_news = state, list(self.guests), self.news

    def _encode(self) -> Json:
        own = {"moment": self.moment, "clock": self.clock.seconds, "command": self.command}
        return own | {"saved_at": time.time()} | self.guests.encode() | self._encode_game()

    @abstractmethod
    def _has_bet(self, guest: Guest) -> bool:
        """Whether they have placed a bet for the coming round."""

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
