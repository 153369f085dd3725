"""Joins the screens to the party: who each is, what it may do, and who is told what.

Nothing here pauses inside an action, so actions never overlap.
"""

import json
from collections.abc import Callable
from weakref import WeakKeyDictionary

from upcard.errors import UpcardError
from upcard.party.guests import Guest
from upcard.party.network import Address
from upcard.party.party import Party
from upcard.store.slot import StaleError
from upcard.web.party import wire
from upcard.web.party.limits import Allowance, Limits
from upcard.web.party.messages import GuestAction, Hello, HostAction, Joining, read
from upcard.web.party.screen import Goodbye, Screen

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Hub:
    def __init__(self, party: Party, address: Address, port: int, limits: Limits) -> None:
        self.party, self.limits = party, limits
        self.on_new_link: Callable[[str], None] = lambda link: None
        self.address, self.port = address, port
        self._origin = f"http://{address.names[0]}:{port}"
        self._screens: list[Screen] = []
        self._allowances = WeakKeyDictionary[Guest, Allowance]()
        self._setup = _encode({"setup": wire.setup_json(party)})

    @property
    def link(self) -> str:
        """After the `#`, a code stays out of requests and their logs."""
        return f"{self._origin}/#{self.party.guests.code}"

    @property
    def host_link(self) -> str:
        return f"{self._origin}/host#{self.party.guests.host_key}"

    def greet(self, screen: Screen, text: str, *, is_on_this_computer: bool) -> None:
        guests = self.party.guests
        try:
            hello = read(Hello, text)
        except UpcardError:
            return screen.dismiss(Goodbye.NOT_INVITED)
        if hello.secret is None:
            if not (is_on_this_computer and guests.is_host_key(hello.host_key)):
                return screen.dismiss(Goodbye.NOT_THE_HOST)
            screen.is_host = True
        else:
            screen.code, screen.secret = hello.code, hello.secret
            guest = guests.holding(hello.secret)
            if not (guest or guests.is_code(hello.code)):
                return screen.dismiss(Goodbye.NOT_INVITED)
            if guest and not self._allowance_of(guest).spend():
                return screen.dismiss(Goodbye.TOO_FAST)
        self._screens.append(screen)
        screen.post(self._setup)
        return self.publish()

    def hear(self, screen: Screen, text: str) -> None:
        if not screen.allowance.spend():
            return screen.dismiss(Goodbye.TOO_FAST)
        try:
            if screen.is_host:
                self._obey_host(read(HostAction, text))
            elif screen.guest:
                read(GuestAction, text).apply(self.party, screen.guest)
            else:
                joining = read(Joining, text)
                self.party.join(joining.name, screen.secret, wants_seat=joining.wants_seat)
        except StaleError:
            raise
        except UpcardError as error:
            return screen.post(_encode({"refusal": str(error)}))
        return self.publish()

    def part(self, screen: Screen) -> None:
        if screen in self._screens:
            self._drop(screen)
            if screen.guest:
                self.publish()

    def tick(self) -> None:
        if self.party.tick():
            self.publish()

    def beat(self) -> None:
        for screen in self._screens:
            screen.post("{}")

    def publish(self) -> None:
        """Tell each screen how things stand for it, if that has changed. The shared part is encoded once."""
        self._check_screens()
        party = self.party
        happenings, room = wire.happenings_json(party), wire.room_json(party)
        shared = f'"room":{_encode(room)}' + (f",{_encode(happenings)[1:-1]}" if happenings else "")
        now = f'"now":{party.clock.now():.3f}'
        for screen in self._screens:
            if screen.is_host:
                update = (
                    shared,
                    f'"host":{_encode(wire.host_json(party, self.link, self.address, self.port))}',
                )
            elif screen.guest:
                update = shared, f'"you":{_encode(wire.guest_json(party, screen.guest, room))}'
            else:
                update = '"room":null', '"you":null'
            if update != screen.shown or (happenings and update[0] is shared):
                screen.shown = update
                screen.post(f"{{{now},{update[0]},{update[1]}}}")

    def _obey_host(self, action: HostAction) -> None:
        action.apply(self.party)
        if action.action == "renew":
            self.on_new_link(self.link)

    def _check_screens(self) -> None:
        """Know those whose secret has become a guest's, and let go of those who no longer belong."""
        guests = self.party.guests
        for screen in [screen for screen in self._screens if not screen.is_host]:
            if screen.guest:
                if guests.find(screen.guest.name) is not screen.guest:
                    self._drop(screen, Goodbye.REMOVED)
            elif guest := guests.holding(screen.secret):
                self._recognise(screen, guest)
            elif not guests.is_code(screen.code):
                self._drop(screen, Goodbye.NOT_INVITED)

    def _recognise(self, screen: Screen, guest: Guest) -> None:
        screen.guest, screen.allowance = guest, self._allowance_of(guest)
        self.party.arrive(guest)
        if guest.screens > self.limits.screens_per_guest:
            oldest = next(other for other in self._screens if other.guest is guest and other is not screen)
            self._drop(oldest, Goodbye.TOO_MANY_SCREENS)

    def _allowance_of(self, guest: Guest) -> Allowance:
        """It is the guest's own, so that connecting again does not refill it."""
        return self._allowances.setdefault(guest, Allowance(self.limits.messages))

    def _drop(self, screen: Screen, why: Goodbye | None = None) -> None:
        self._screens.remove(screen)
        if screen.guest:
            self.party.depart(screen.guest)
        if why:
            screen.dismiss(why)
