"""A player at the table, and their part in one round."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from upcard.rules import Hand
from upcard.rules.chips import NOTHING
from upcard.rules.side_bets import SideBets


class SeatKind(StrEnum):
    """Who plays a seat. A further `HAND` is played by its owner, with chips of theirs."""

    PERSON = "person"
    BOT = "bot"
    HAND = "hand"


class Occupant(NamedTuple):
    """Who is in a seat. Only a further hand has an `owner`."""

    name: str
    kind: SeatKind = SeatKind.PERSON
    owner: str | None = None


class Seated(Protocol):
    """An occupant, in any of the forms that have more to say about them."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> SeatKind: ...
    @property
    def owner(self) -> str | None: ...


Someone = TypeVar("Someone", bound=Seated)


def is_bot(seat: Seated) -> bool:
    return seat.kind is SeatKind.BOT


def people(seats: Iterable[Someone]) -> list[Someone]:
    """The seats that people play, further hands included."""
    return [seat for seat in seats if not is_bot(seat)]


def occupants(seats: Iterable[Seated]) -> list[Occupant]:
    return [Occupant(seat.name, seat.kind, seat.owner) for seat in seats]


@dataclass(frozen=True, slots=True)
class Player:
    """`next_bet` is for the coming round: None until they choose, and 0 to sit it out."""

    name: str
    bankroll: Decimal
    last_bet: int = 0
    next_bet: int | None = None
    last_side_bets: SideBets = ()
    next_side_bets: SideBets = ()
    kind: SeatKind = SeatKind.PERSON
    owner: str | None = None

    def having(
        self, bankroll: Decimal, last: tuple[int, SideBets], next_: tuple[int | None, SideBets] = (None, ())
    ) -> "Player":
        """With other chips and bets. This runs several times a round, and `replace` is far slower."""
        return Player(self.name, bankroll, last[0], next_[0], last[1], next_[1], self.kind, self.owner)


class Entry(NamedTuple):
    """A player's part in a round, as it stood before the deal."""

    name: str
    bet: int
    bankroll: Decimal
    side_bets: SideBets = ()
    kind: SeatKind = SeatKind.PERSON
    owner: str | None = None


@dataclass(slots=True, eq=False)
class Seat:
    """`net` is all that has been won or lost so far: on hands, insurance and side bets."""

    entry: Entry
    hands: tuple[Hand, ...]
    side_bets: SideBets
    insurance: Decimal = NOTHING
    insurance_net: Decimal = NOTHING
    net: Decimal = NOTHING

    @classmethod
    def taken_by(cls, entry: Entry) -> "Seat":
        return cls(entry, (Hand(bet=entry.bet),), entry.side_bets)

    def put(self, index: int, *hands: Hand) -> None:
        """In place of one hand. The tuple is a new one, so a view can tell at once that it has changed."""
        held = self.hands
        self.hands = hands if len(held) == 1 else (*held[:index], *hands, *held[index + 1 :])

    @property
    def spare(self) -> Decimal:
        """Chips not yet bet in this round."""
        staked = sum([bet.bet for bet in self.hands]) + sum([side.bet for side in self.side_bets])
        return self.entry.bankroll - self.insurance - staked

    @property
    def side_net(self) -> Decimal:
        return sum((side.net for side in self.side_bets), NOTHING)
