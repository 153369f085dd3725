"""What happened at each count on some shoes. Any bets can be scored from it, with nothing more dealt."""

from math import inf
from typing import NamedTuple

from upcard.sim.fitting import CountTable, Floats
from upcard.sim.risk import ERRORS_IN_A_MARGIN

# The 95% interval that a plan's win is scored to, as a share of the win.
PRECISION = 0.03
FEWEST_ROUNDS = 10**6
FEWEST_PLAYED = 1_000


class Sample(NamedTuple):
    """A table by count scores any bets on the shoes dealt, since a bet's size changes no card."""

    table: CountTable
    rounds: int
    # The standard error of the win, over the standard deviation of a round.
    error_for_a_deviation: float

    @property
    def has_enough_played(self) -> bool:
        return bool(self.table.played.sum() * self.rounds >= FEWEST_PLAYED)

    def margin(self, bets: Floats) -> float:
        """Half of the 95% interval of a round's win."""
        return ERRORS_IN_A_MARGIN * self.error_for_a_deviation * self.table.result(bets)[1]

    def rounds_for_precision(self, bets: Floats) -> float:
        win, margin = self.table.result(bets)[0], self.margin(bets)
        return max(FEWEST_ROUNDS, self.rounds * (margin / PRECISION / win) ** 2) if win and margin else inf


class CutSamples(NamedTuple):
    """At one cut. Bets are fitted on some shoes and scored on others, so that luck flatters no ramp."""

    fitting: CountTable
    scoring: Sample
