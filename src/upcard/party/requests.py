"""What a screen may send. A guest's messages name no player: they act for whoever the secret says."""

from dataclasses import dataclass, field
from typing import Literal, TypeVar, assert_never

from upcard.codec import from_json, read_object
from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.party.guests import Guest
from upcard.party.model import Party
from upcard.party.session import PartySession
from upcard.party.table import TableParty
from upcard.party.videocart import ConsoleParty
from upcard.rules import Move
from upcard.table.betting import read_amount, read_amounts

# As far as a browser can count exactly.
WHOLE_NUMBERS = range(2**53)
SECRET_LENGTHS = range(32, 129)


@dataclass
class Hello:
    """A screen's first words. A phone makes up its own `secret`, so that no lost answer can lose a seat."""

    code: str = ""
    secret: str | None = None
    host_key: str = ""

    def __post_init__(self) -> None:
        if self.secret is not None and len(self.secret) not in SECRET_LENGTHS:
            raise UnreadableError("Cannot read 'secret': it is too short or too long.")


@dataclass
class Joining:
    action: Literal["enter", "withdraw"]
    name: str = ""
    wants_seat: bool = True

    def apply(self, session: PartySession, secret: str) -> None:
        if self.action == "enter":
            session.enter(self.name, secret, wants_seat=self.wants_seat)
        else:
            session.claims.forget(secret)


@dataclass
class GuestAction:
    """`moment` is the question that the guest was looking at, and `serial` the number of this action."""

    action: Literal["bet", "sit_out", "take_back", "restake", "play", "hint", "join", "leave", "motion"]
    moment: int
    serial: int
    amount: int | str = 0
    side: dict[str, int | str] = field(default_factory=dict)
    move: Move = Move.STAND
    motion: Literal["push", "pull", "ccw", "cw"] = "pull"

    def apply(self, party: Party, guest: Guest) -> None:
        party.accept(guest, self.serial)
        if self.action not in ("join", "leave"):
            party.require_moment(self.moment)
        match self.action:
            case "join" | "leave":
                party.want_seat(guest, self.action == "join")
            case "bet":
                _at_table(party).bet(guest, read_amount(self.amount), read_amounts(self.side))
            case "sit_out":
                _at_table(party).sit_out(guest)
            case "take_back":
                _at_table(party).take_back(guest)
            case "restake":
                _at_table(party).restake(guest)
            case "play":
                _at_table(party).play(guest, self.move)
            case "hint":
                _at_table(party).ask_hint(guest)
            case "motion":
                _at_console(party).move(guest, self.motion)
            case _:
                assert_never(self.action)


@dataclass
class HostAction:
    """`name` is a guest's, or the key of a game.

    `number` is the seconds, rounds or computer players wanted; or a claim's; or 1 for hints, and 0 for none.
    """

    action: Literal[
        "skip", "remove", "remove_away", "admit", "turn_away", "renew", "new_party",
        "game", "clock", "hints", "bots", "match", "call", "play_on", "button",
    ]  # fmt: skip
    moment: int
    name: str = ""
    number: int = 0
    button: Literal["reset", "1", "2", "3", "4"] = "4"

    def apply(self, session: PartySession) -> None:
        party = session.party
        if self.action in ("skip", "match", "button"):
            party.require_moment(self.moment)
        match self.action:
            case "skip":
                party.skip(self.name)
            case "remove":
                party.remove(self.name)
            case "remove_away":
                party.remove_away()
            case "admit" | "turn_away":
                session.answer_claim(self.number, agrees=self.action == "admit")
            case "renew":
                party.renew_code()
            case "new_party":
                session.start_new_party()
            case "game":
                session.change_game(self.name)
            case "clock":
                party.set_clock(self.number)
            case "hints":
                _at_table(party).allow_hints(bool(self.number))
            case "bots":
                _at_table(party).seat_bots(self.number)
            case "match":
                _at_table(party).start_match(self.number)
            case "call":
                _at_table(party).call_match()
            case "play_on":
                _at_table(party).play_on()
            case "button":
                _at_console(party).push_button(self.button)
            case _:
                assert_never(self.action)


Kind = TypeVar("Kind")


def read(kind: type[Kind], text: str) -> Kind:
    message = read_object(text)
    for name, value in message.items():
        if isinstance(value, int) and value not in WHOLE_NUMBERS:
            raise UnreadableError(f"Cannot read {quoted(name)}: it is out of range.")
    return from_json(kind, message, for_page=True)


def _at_table(party: Party) -> TableParty:
    if not isinstance(party, TableParty):
        raise IllegalError("The Videocart has no such thing.")
    return party


def _at_console(party: Party) -> ConsoleParty:
    if not isinstance(party, ConsoleParty):
        raise IllegalError("This party is at a table, not the Videocart.")
    return party
