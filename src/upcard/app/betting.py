"""What a player may bet, and the steps by which a bet changes."""

from typing import NamedTuple

SMALL_STEP, LARGE_STEP = 1, 5
FIRST_BET = 10
CHIPS = (1, 5, 25, 100)


class Betting(NamedTuple):
    """The bets open to the player being asked. `most` allows for their chips."""

    least: int
    most: int
    suggested: int

    @property
    def steps(self) -> dict[str, int]:
        """What each key adds to the bet."""
        return {
            "left": -LARGE_STEP,
            "down": -SMALL_STEP,
            "up": SMALL_STEP,
            "right": LARGE_STEP,
            "-": -LARGE_STEP,
            "+": LARGE_STEP,
        }

    @property
    def chips(self) -> list[int]:
        """The chips that a bet can be built from."""
        return [chip for chip in CHIPS if chip <= self.most]

    def clamp(self, amount: int) -> int:
        return max(self.least, min(self.most, amount))

    def stepped(self, amount: int, key: str) -> int:
        return self.clamp(amount + self.steps[key])
