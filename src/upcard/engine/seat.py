"""A player at the table, and their part in one round."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from upcard.rules.chips import NOTHING
from upcard.rules.hand import Hand
from upcard.rules.side_bets import SideBets


@dataclass(frozen=True, slots=True)
class Player:
    """`next_bet` is for the coming round: None until they choose, and 0 to sit it out."""

    name: str
    bankroll: Decimal
    last_bet: int = 0
    next_bet: int | None = None
    last_side_bets: SideBets = ()
    next_side_bets: SideBets = ()


class Entry(NamedTuple):
    """A player's part in a round, as it stood before the deal."""

    name: str
    bet: int
    bankroll: Decimal
    side_bets: SideBets = ()


@dataclass(slots=True)
class Seat:
    """`net` is all that has been won or lost so far: on hands, insurance and side bets."""

    entry: Entry
    hands: list[Hand]
    side_bets: SideBets
    insurance: Decimal = NOTHING
    insurance_net: Decimal = NOTHING
    net: Decimal = NOTHING

    @classmethod
    def taken_by(cls, entry: Entry) -> "Seat":
        return cls(entry, [Hand(bet=entry.bet)], entry.side_bets)

    @property
    def spare(self) -> Decimal:
        """Chips not yet bet in this round."""
        staked = sum([bet.bet for bet in self.hands]) + sum([side.bet for side in self.side_bets])
        return self.entry.bankroll - self.insurance - staked

    @property
    def side_net(self) -> Decimal:
        return sum((side.net for side in self.side_bets), NOTHING)
