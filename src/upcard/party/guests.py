"""Who has joined a party, and the secrets that say who is who."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from upcard.codec import Json
from upcard.errors import IllegalError, quoted
from upcard.rules.names import clean_name

MAX_GUESTS = 50
# 80 bits, in letters that cannot be mistaken for one another by someone who has to type them.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 16
_SAVED_FIELDS = ("name", "digest", "wants_seat", "serial", "is_dozing", "needs_code")


@dataclass(eq=False)
class Guest:
    """`serial` numbers their latest action. Nobody waits for a guest who `is_dozing`.

    One who `needs_code` was here on an earlier evening, and is let in only with tonight's link.
    `left_at` is when the last of their `screens` went.
    """

    name: str
    digest: str
    wants_seat: bool = True
    serial: int = 0
    is_dozing: bool = False
    needs_code: bool = False
    screens: int = 0
    left_at: float = 0.0


class GuestList:
    """In the order in which they get seats. Joining takes the `code`, and hosting the `host_key`."""

    def __init__(self) -> None:
        self.code, self.host_key = _new_code(), secrets.token_urlsafe(24)
        self._guests: dict[str, Guest] = {}

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests.values())

    @property
    def is_full(self) -> bool:
        return len(self._guests) >= MAX_GUESTS

    def is_code(self, code: str) -> bool:
        return secrets.compare_digest(_digest(code.lower()), _digest(self.code))

    def is_host_key(self, key: str) -> bool:
        return secrets.compare_digest(_digest(key), _digest(self.host_key))

    def holding(self, secret: str) -> Guest | None:
        digest = _digest(secret)
        return next((guest for guest in self if secrets.compare_digest(guest.digest, digest)), None)

    def admits(self, code: str, secret: str) -> bool:
        guest = self.holding(secret)
        return self.is_code(code) or (guest is not None and not guest.needs_code)

    def find(self, name: str) -> Guest | None:
        return self._guests.get(name.casefold())

    def named(self, name: str) -> Guest:
        if guest := self.find(name):
            return guest
        raise IllegalError(f"Nobody called {quoted(name)} is at the party.")

    def add(self, name: str, secret: str) -> Guest:
        if known := self.holding(secret):
            raise IllegalError(f"You have already joined, as {known.name}.")
        if namesake := self.find(name):
            raise IllegalError(
                f"{namesake.name} has already joined. Choose another name; or, if that is you on another "
                "phone or browser, close the page there and try again."
            )
        if self.is_full:
            raise IllegalError(f"The party is full, at {MAX_GUESTS} guests.")
        guest = self._guests[name.casefold()] = Guest(name, _digest(secret))
        return guest

    def change_secret(self, guest: Guest, secret: str) -> None:
        guest.digest = _digest(secret)

    def remove(self, guest: Guest) -> None:
        del self._guests[guest.name.casefold()]

    def send_to_back(self, guest: Guest) -> None:
        self.remove(guest)
        self._guests[guest.name.casefold()] = guest

    def renew_code(self) -> None:
        self.code = _new_code()

    def encode(self) -> Json:
        guests = [[getattr(guest, field) for field in _SAVED_FIELDS] for guest in self]
        return {"code": self.code, "host_key": self.host_key, "guests": guests}

    def restore(self, saved: Json, known: Iterable[Guest], now: float) -> None:
        """The `known` guests stay the same objects, since their screens hold them."""
        self.code, self.host_key, self._guests = saved["code"], saved["host_key"], {}
        by_name = {guest.name: guest for guest in known}
        for name, *rest in saved["guests"]:
            written = Guest(clean_name(name), *rest)
            written.left_at = now
            guest = self._guests[name.casefold()] = by_name.get(name, written)
            for field in _SAVED_FIELDS:
                setattr(guest, field, getattr(written, field))


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
