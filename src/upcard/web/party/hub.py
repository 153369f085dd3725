"""Joins the screens to the party: who each is, what it may do, and who is told what.

Nothing here pauses inside an action, so actions never overlap.
"""

import json
from collections.abc import Callable
from weakref import WeakKeyDictionary

from upcard.codec import to_json
from upcard.errors import UpcardError
from upcard.party import replies
from upcard.party.guests import Guest
from upcard.party.model import LockedError, Party
from upcard.party.requests import GuestAction, Hello, HostAction, Joining, read
from upcard.party.session import PartySession
from upcard.store.slot import StaleError
from upcard.web.party.limits import Limits, TokenBucket
from upcard.web.party.listening import Address, reaching_advice, reaching_warning
from upcard.web.party.screen import Goodbye, Screen


def _encode(reply: object) -> str:
    return json.dumps(to_json(reply, for_page=True), separators=(",", ":"))


class Hub:
    """`big_screen` is the address at which this computer opens the party, if not the guests' own."""

    def __init__(
        self,
        session: PartySession,
        address: Address,
        port: int,
        limits: Limits,
        big_screen: str | None = None,
    ) -> None:
        self.session, self.limits = session, limits
        self.on_new_link: Callable[[str], None] = lambda link: None
        self.address, self.port = address, port
        self._big_screen = big_screen or address.names[0]
        self._screens: list[Screen] = []
        self._buckets = WeakKeyDictionary[Guest, TokenBucket]()
        self._announced_party, self._announced_link = self.party, self.link
        self._setup = _encode({"setup": replies.setup_of(session)})

    @property
    def party(self) -> Party:
        return self.session.party

    @property
    def link(self) -> str:
        """After the `#`, a code stays out of requests and their logs."""
        return f"http://{self.address.names[0]}:{self.port}/#{self.party.guests.code}"

    @property
    def host_link(self) -> str:
        return f"http://{self._big_screen}:{self.port}/host#{self.party.guests.host_key}"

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
            if not guests.admits(hello.code, hello.secret):
                return screen.dismiss(Goodbye.NOT_INVITED)
            if guest and not self._bucket_of(guest).spend():
                return screen.dismiss(Goodbye.TOO_FAST)
        self._screens.append(screen)
        screen.set_up(self._setup)
        return self.publish()

    def hear(self, screen: Screen, text: str) -> None:
        if not screen.bucket.spend():
            return screen.dismiss(Goodbye.TOO_FAST)
        try:
            if screen.is_host:
                read(HostAction, text).apply(self.session)
            elif screen.guest:
                read(GuestAction, text).apply(self.party, screen.guest)
            else:
                read(Joining, text).apply(self.session, screen.secret)
        except StaleError:
            raise
        except UpcardError as error:
            if isinstance(error, LockedError):
                self.publish()
            return screen.post(_encode({"refusal": str(error)}))
        return self.publish()

    def part(self, screen: Screen) -> None:
        if screen in self._screens:
            has_claim = self.session.claims.made_by(screen.secret)
            self._drop(screen)
            if screen.guest or has_claim:
                self.publish()

    def tick(self) -> None:
        if self.party.tick():
            self.publish()

    def beat(self) -> None:
        for screen in self._screens:
            screen.post("{}")

    def publish(self) -> None:
        """Tell each screen how things stand for it, if that has changed. The shared part is encoded once."""
        self._announce_changes()
        self._check_screens()
        party = self.party
        happenings, room = replies.take_happenings(party), replies.room_of(party)
        shared = f'"room":{_encode(room)}' + (f",{_encode(happenings)[1:-1]}" if any(happenings) else "")
        now = f'"now":{party.clock.now():.3f}'
        for screen in self._screens:
            if screen.is_host:
                reaching = reaching_advice(self.address, self.port), reaching_warning(self.address)
                update = shared, f'"host":{_encode(replies.host_of(self.session, self.link, *reaching))}'
            elif screen.guest:
                update = shared, f'"you":{_encode(replies.guest_of(party, screen.guest, room.words))}'
            else:
                claim = _encode(replies.claim_of(self.session, screen.secret))
                update = '"room":null', f'"you":null,"claim":{claim}'
            if update != screen.shown or (any(happenings) and update[0] is shared):
                screen.shown = update
                screen.post(f"{{{now},{update[0]},{update[1]}}}")

    def _announce_changes(self) -> None:
        if self.party is not self._announced_party:
            self._announced_party = self.party
            self._setup = _encode({"setup": replies.setup_of(self.session)})
            for screen in list(self._screens):
                if screen.guest and not self.party.guests.find(screen.guest.name):
                    self._drop(screen, Goodbye.NEW_PARTY)
                else:
                    screen.set_up(self._setup)
        if self.link != self._announced_link:
            self._announced_link = self.link
            self.on_new_link(self.link)

    def _check_screens(self) -> None:
        """Know those whose secret has become a guest's, and let go of those who no longer belong."""
        guests = self.party.guests
        for screen in [screen for screen in self._screens if not screen.is_host]:
            guest = screen.guest
            if guest and guests.find(guest.name) is not guest:
                self._drop(screen, Goodbye.REMOVED)
            elif guest and not guest.needs_code:
                continue
            elif not guests.admits(screen.code, screen.secret):
                self._drop(screen, Goodbye.NOT_INVITED)
            elif not guest and (guest := guests.holding(screen.secret)):
                self._recognise(screen, guest)

    def _recognise(self, screen: Screen, guest: Guest) -> None:
        screen.guest, screen.bucket = guest, self._bucket_of(guest)
        self.session.arrive(guest)
        if guest.screens > self.limits.screens_per_guest:
            oldest = next(other for other in self._screens if other.guest is guest and other is not screen)
            self._drop(oldest, Goodbye.TOO_MANY_SCREENS)

    def _bucket_of(self, guest: Guest) -> TokenBucket:
        """It is the guest's own, so that connecting again does not refill it."""
        return self._buckets.setdefault(guest, TokenBucket(self.limits.messages))

    def _drop(self, screen: Screen, why: Goodbye | None = None) -> None:
        self._screens.remove(screen)
        if screen.guest:
            self.party.depart(screen.guest)
        if all(other.secret != screen.secret for other in self._screens):
            self.session.claims.forget(screen.secret)
        if why:
            screen.dismiss(why)
