"""Bets that players are still making up their minds about."""

from collections import defaultdict

from upcard.engine import Step
from upcard.table.betting import BetLimits, is_amount, read_amount
from upcard.table.session import TableSession

MAIN_BET = "bet"


class BetSlip:
    """What the player being asked has put in each circle, as they typed it.

    Each player's is kept until they place it, whoever comes, goes or is asked meanwhile.
    """

    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._typed: defaultdict[str, dict[str, str]] = defaultdict(dict)

    @property
    def circles(self) -> dict[str, BetLimits]:
        """`MAIN_BET`, and then each side bet by its name."""
        return {MAIN_BET: self._session.bet_limits, **self.side_circles}

    @property
    def side_circles(self) -> dict[str, BetLimits]:
        return self._session.side_limits

    def text(self, circle: str) -> str:
        return self._mine.get(circle, str(self.circles[circle].suggested))

    def amount(self, circle: str) -> int:
        """The chips in a circle. What is not yet a number counts as none."""
        return read_amount(self.text(circle)) if is_amount(self.text(circle)) else 0

    def write(self, circle: str, text: str) -> None:
        self._mine[circle] = text or "0"

    def step(self, circle: str, key: str) -> None:
        self.write(circle, str(self.circles[circle].stepped(self.amount(circle), key)))

    def place(self) -> list[Step]:
        player = self._session.view.seat.name
        amounts = {circle: read_amount(self.text(circle)) for circle in self.circles}
        steps = self._session.bet(amounts.pop(MAIN_BET), side=amounts)
        del self._typed[player]
        return steps

    def rename(self, name: str, new_name: str) -> None:
        self._typed[new_name] = self._typed.pop(name, {})

    @property
    def _mine(self) -> dict[str, str]:
        return self._typed[self._session.view.seat.name]
