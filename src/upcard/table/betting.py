"""What a player may bet, and the steps by which a bet changes."""

from collections.abc import Mapping
from typing import NamedTuple

from upcard.engine.view import SeatView
from upcard.errors import UnreadableError, quoted
from upcard.rules.legality import highest_bet
from upcard.rules.rules import Rules
from upcard.rules.side_bets import SideBets, pay_tables
from upcard.text.numbers import read_money

# The small step is the least bet, and the large one so many of those.
LARGE_STEP = 5
FIRST_BET = 10
CHIPS = (1, 5, 25, 100, 500, 1_000, 5_000, 25_000, 100_000, 500_000, 1_000_000)
CHIPS_OFFERED = 4


class Wager(NamedTuple):
    """All that a player puts down before the deal."""

    bet: int
    side_bets: SideBets = ()


class BetLimits(NamedTuple):
    """What one circle on the felt takes from the player being asked. `most` allows for their chips."""

    least: int
    most: int
    suggested: int

    @property
    def steps(self) -> dict[str, int]:
        """What each key adds to the bet."""
        small = max(1, self.least)
        large = LARGE_STEP * small
        return {"left": -large, "down": -small, "up": small, "right": large, "-": -large, "+": large}

    @property
    def chips(self) -> list[int]:
        """The chips to build a bet from, starting with the largest that can make up the least bet."""
        smallest = max(chip for chip in CHIPS if max(1, self.least) % chip == 0)
        return [chip for chip in CHIPS if smallest <= chip <= self.most][:CHIPS_OFFERED]

    def clamp(self, amount: int) -> int:
        return max(self.least, min(self.most, amount))

    def stepped(self, amount: int, key: str) -> int:
        return self.clamp(amount + self.steps[key])


def main_limits(rules: Rules, seat: SeatView, wanted: Wager) -> BetLimits:
    betting = BetLimits(rules.min_bet, highest_bet(rules, seat.bankroll), wanted.bet or FIRST_BET)
    return betting._replace(suggested=betting.clamp(betting.suggested))


def side_limits(rules: Rules, seat: SeatView, wanted: Wager) -> dict[str, BetLimits]:
    """For each side bet on offer, by name. It suggests those wanted only if the chips cover them all."""
    spare = seat.bankroll - main_limits(rules, seat, wanted).suggested
    is_covered = sum(side.bet for side in wanted.side_bets) <= spare
    amounts = {side.name: side.bet for side in wanted.side_bets if is_covered}
    most = max(0, highest_bet(rules, seat.bankroll - rules.min_bet))
    return {name: BetLimits(0, most, amounts.get(name, 0)) for name in pay_tables(rules)}


def is_amount(text: str) -> bool:
    try:
        read_money(text)
    except UnreadableError:
        return False
    return True


def read_amount(typed: object) -> int:
    try:
        return read_money(typed)
    except UnreadableError:
        raise UnreadableError(f"{quoted(typed)} is not a whole number of chips.") from None


def read_amounts(typed: Mapping[str, object]) -> dict[str, int]:
    return {name: read_amount(amount) for name, amount in typed.items()}
