"""What a player may bet, and how a table takes its bets."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import gcd
from typing import NamedTuple

from upcard.codec import Json
from upcard.engine import SeatView, Step, Table, TableView, people
from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.rules import Rules, pay_tables
from upcard.rules.legality import highest_bet
from upcard.rules.side_bets import SideBets
from upcard.table.offers import SIT_OUT, TAKE_BACK, Offer, bet_offers, latest_to_bet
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
    """What one circle on the felt takes from the player being asked. `most` allows for their chips.

    The chips and the small step can make any multiple of `unit` too, such as a plan's bets.
    """

    least: int
    most: int
    suggested: int
    unit: int = 0

    @property
    def steps(self) -> dict[str, int]:
        """What each key adds to the bet."""
        small, large = self._smallest, LARGE_STEP * max(1, self.least)
        return {"left": -large, "down": -small, "up": small, "right": large, "-": -large, "+": large}

    @property
    def chips(self) -> list[int]:
        """The chips to build a bet from, starting with the largest that can make up the least bet."""
        smallest = max(chip for chip in CHIPS if self._smallest % chip == 0)
        return [chip for chip in CHIPS if smallest <= chip <= self.most][:CHIPS_OFFERED]

    @property
    def _smallest(self) -> int:
        return gcd(max(1, self.least), self.unit)

    def clamp(self, amount: int) -> int:
        return max(self.least, min(self.most, amount))

    def stepped(self, amount: int, key: str) -> int:
        return self.clamp(amount + self.steps[key])


class Betting:
    """The part of a table that takes bets. Here each person bets for their own seat, on one hand."""

    hands = most_hands = 1
    # As in `BetLimits`.
    unit = 0

    def __init__(self) -> None:
        # Bets made for the coming round, to offer again if they are taken back or cleared.
        self._placed: dict[str, Wager] = {}

    @property
    def next_hands(self) -> int:
        """One more, or after the most, one again."""
        return self.hands % self.most_hands + 1

    def shown(self, view: TableView) -> TableView:
        """The view as players see it. A bot that has left is not among those away."""
        return replace(view, away=tuple(people(view.away))) if view.away else view

    def suggestion(self, seat: SeatView) -> Wager:
        return self._placed.get(seat.name) or Wager(seat.last_bet, seat.last_side_bets)

    def offers(self, view: TableView, *, hints: bool) -> list[Offer]:
        others = [seat.next_bet for seat in view.seats if seat is not view.seat]
        offers = bet_offers(view.rules, view.seat, deals=None not in others, hints=hints)
        if latest_to_bet(view):
            offers.append(TAKE_BACK)
        if any(bet != 0 for bet in others):
            offers.append(SIT_OUT)
        return offers

    def bet(self, table: Table, amount: int, player: str | None, side: Mapping[str, int]) -> list[Step]:
        return table.bet(amount, player, side=side)

    def sit_out(self, table: Table) -> list[Step]:
        return table.sit_out()

    def set_hands(self, view: TableView, hands: int) -> None:
        if not 1 <= hands <= self.most_hands:
            allowed = f"1 to {self.most_hands} hands" if self.most_hands > 1 else "one hand"
            raise IllegalError(f"This plan plays {allowed}, not {hands}.")
        require_bets_open(view)
        self.hands = hands

    def settle(self, table: Table) -> None:
        """Called once a round has ended. The engine has already paid every seat."""

    def remember(self, seats: Iterable[SeatView], *, has_dealt: bool) -> None:
        """Called once an action has been saved."""
        if has_dealt:
            self._placed.clear()
        self._placed |= {
            seat.name: Wager(seat.next_bet, seat.next_side_bets) for seat in seats if seat.next_bet
        }

    def encode(self) -> Json:
        return {"hands": self.hands} if self.most_hands > 1 else {}

    def restore(self, saved: Json) -> None:
        self.hands = int(saved.get("hands", 1))

    def rename(self, name: str, new_name: str) -> None:
        if name in self._placed:
            self._placed[new_name] = self._placed.pop(name)


def require_bets_open(view: TableView) -> None:
    if view.in_round:
        raise IllegalError("Finish this round first.")


def main_limits(rules: Rules, seat: SeatView, wanted: Wager) -> BetLimits:
    limits = BetLimits(rules.min_bet, highest_bet(rules, seat.bankroll), wanted.bet or FIRST_BET)
    return limits._replace(suggested=limits.clamp(limits.suggested))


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
