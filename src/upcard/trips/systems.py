"""Betting systems. Each is a ladder of bets, with a step to take after a win and after a loss."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.errors import unknown
from upcard.rules.keys import MAX_CHIPS
from upcard.strategy.counting import bare_name

# As a step: back to the first rung, from any height.
START_OVER = -(1 << 32)
# For d'Alembert: to climb this far would cost more than any bankroll.
MOST_RUNGS = 1 << 17


@dataclass(frozen=True)
class BettingSystem:
    """`units` are the rungs, in opening bets. A push never moves the bet.

    A cycle starts over after its top rung. Any other ladder ends at its first rung past the table's limit.
    """

    name: str
    summary: str
    units: Sequence[int]
    after_win: int = 0
    after_loss: int = 0
    is_cycle: bool = False

    def ladder(self, bet: int, max_bet: int) -> list[int]:
        """The bets called for, in chips, before any is cut."""
        rungs = []
        for units in self.units:
            rungs.append(units * bet)
            if rungs[-1] > max_bet and not self.is_cycle:
                break
        return rungs

    def rungs_after(self, rung: int, rungs: int) -> tuple[int, ...]:
        """Where a lost round, a push and a won round each lead, on a ladder of so many."""
        past_the_top = 0 if self.is_cycle else rungs - 1
        reached = (max(0, rung + step) for step in (self.after_loss, 0, self.after_win))
        return tuple(each if each < rungs else past_the_top for each in reached)


def _fibonacci() -> tuple[int, ...]:
    units = [1, 1]
    while units[-1] <= MAX_CHIPS:
        units.append(units[-2] + units[-1])
    return tuple(units)


FLAT = BettingSystem("Flat", "the same bet every round", (1,))
SYSTEMS = {
    "flat": FLAT,
    "martingale": BettingSystem(
        "Martingale",
        "double after a loss, and start over after a win",
        tuple(2**losses for losses in range(MAX_CHIPS.bit_length() + 1)),
        after_win=START_OVER,
        after_loss=1,
    ),
    "paroli": BettingSystem(
        "Paroli",
        "double after a win, and start over after a loss or a third win",
        (1, 2, 4),
        after_win=1,
        after_loss=START_OVER,
        is_cycle=True,
    ),
    "dalembert": BettingSystem(
        "d'Alembert",
        "one bet more after a loss, and one less after a win",
        range(1, MOST_RUNGS),
        after_win=-1,
        after_loss=1,
    ),
    "fibonacci": BettingSystem(
        "Fibonacci",
        "a step up 1, 1, 2, 3, 5, 8... after a loss, and two back after a win",
        _fibonacci(),
        after_win=-2,
        after_loss=1,
    ),
    "1-3-2-6": BettingSystem(
        "1-3-2-6",
        "1, 3, 2 and 6 bets through a run of wins, and start over after a loss",
        (1, 3, 2, 6),
        after_win=1,
        after_loss=START_OVER,
        is_cycle=True,
    ),
}


def read_betting_system(name: str) -> BettingSystem:
    """In any case, and with or without its apostrophe or dashes."""
    for key, system in SYSTEMS.items():
        if bare_name(name) == bare_name(key):
            return system
    raise unknown("betting system", name, SYSTEMS)
