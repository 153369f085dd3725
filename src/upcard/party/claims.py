"""Requests to play under a name that already has chips, which wait for the host's answer."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from upcard.errors import IllegalError


class Claim(NamedTuple):
    """The host answers by `number`, so that a yes cannot go to someone who has asked since."""

    number: int
    name: str
    secret: str
    wants_seat: bool


class Claims:
    """A claim lasts as long as its phone is connected, and is not saved."""

    def __init__(self) -> None:
        self._waiting: dict[str, Claim] = {}
        self._refusals: dict[str, str] = {}
        self._numbers = count(1)

    def __iter__(self) -> Iterator[Claim]:
        return iter(list(self._waiting.values()))

    def make(self, name: str, secret: str, wants_seat: bool) -> None:
        if any(claim.name.casefold() == name.casefold() for claim in self):
            raise IllegalError(f"Someone else is asking the host for {name}'s chips. Choose another name.")
        self._waiting[secret] = Claim(next(self._numbers), name, secret, wants_seat)

    def numbered(self, number: int) -> Claim:
        for claim in self:
            if claim.number == number:
                return claim
        raise IllegalError("Whoever asked for that name is no longer waiting.")

    def made_by(self, secret: str) -> Claim | None:
        return self._waiting.get(secret)

    def refusal_for(self, secret: str) -> str | None:
        return self._refusals.get(secret)

    def refuse(self, claim: Claim, reason: str) -> None:
        del self._waiting[claim.secret]
        self._refusals[claim.secret] = reason

    def forget(self, secret: str) -> None:
        self._waiting.pop(secret, None)
        self._refusals.pop(secret, None)
