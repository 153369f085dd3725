"""Who has joined a party, and the secrets that say who is who."""

import hashlib
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from upcard.app.seating import person_name
from upcard.engine.codec import Json
from upcard.errors import IllegalError, quoted
from upcard.rules.names import clean_name

MAX_GUESTS = 50
# 80 bits, in letters that cannot be mistaken for one another by someone who has to type them.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 16


@dataclass(eq=False)
class Guest:
    """`serial` numbers their latest action. Nobody waits for a guest who `is_dozing`."""

    name: str
    digest: str
    wants_seat: bool = True
    serial: int = 0
    is_dozing: bool = False
    screens: int = 0


class GuestList:
    """In the order in which they get seats. Joining takes the `code`, and hosting the `host_key`."""

    def __init__(self) -> None:
        self.code, self.host_key = _new_code(), secrets.token_urlsafe(24)
        self._guests: dict[str, Guest] = {}

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests.values())

    def is_code(self, code: str) -> bool:
        return secrets.compare_digest(_digest(code.lower()), _digest(self.code))

    def is_host_key(self, key: str) -> bool:
        return secrets.compare_digest(_digest(key), _digest(self.host_key))

    def holding(self, secret: str) -> Guest | None:
        digest = _digest(secret)
        return next((guest for guest in self if secrets.compare_digest(guest.digest, digest)), None)

    def find(self, name: str) -> Guest | None:
        return self._guests.get(name.casefold())

    def named(self, name: str) -> Guest:
        if guest := self.find(name):
            return guest
        raise IllegalError(f"Nobody called {quoted(name)} is at the party.")

    def add(self, name: str, secret: str) -> Guest:
        name = person_name(name)
        if known := self.holding(secret):
            raise IllegalError(f"You have already joined, as {known.name}.")
        if namesake := self.find(name):
            raise IllegalError(
                f"{namesake.name} has already joined. Choose another name; or, if that was you on another "
                "phone or browser, ask the host to remove it, and join again for the same chips."
            )
        if len(self._guests) >= MAX_GUESTS:
            raise IllegalError(f"The party is full, at {MAX_GUESTS} guests.")
        guest = self._guests[name.casefold()] = Guest(name, _digest(secret))
        return guest

    def remove(self, guest: Guest) -> None:
        del self._guests[guest.name.casefold()]

    def send_to_back(self, guest: Guest) -> None:
        self.remove(guest)
        self._guests[guest.name.casefold()] = guest

    def renew_code(self) -> None:
        self.code = _new_code()

    def encode(self) -> Json:
        guests = [[each.name, each.digest, each.wants_seat, each.serial, each.is_dozing] for each in self]
        return {"code": self.code, "host_key": self.host_key, "guests": guests}

    def restore(self, saved: Json) -> None:
        self.code, self.host_key = saved["code"], saved["host_key"]
        guests = (Guest(clean_name(name), *rest) for name, *rest in saved["guests"])
        self._guests = {guest.name.casefold(): guest for guest in guests}


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
