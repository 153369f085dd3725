"""What a hand is worth at each count, played by a plan. It prices a bet that was off the plan."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from upcard.formats.plan_export import plan_toml
from upcard.formats.plan_file import plan_in
from upcard.solver.cached import best_chart
from upcard.store.cache import DiskCached
from upcard.strategy.plan import BetStep, Plan
from upcard.strategy.ramp import COUNTS

# The simulator is slow to load, and most reviews have no plan in them, or one that is remembered.
if TYPE_CHECKING:
    from upcard.sim.tally import CountRow, Tally

HANDS = 60_000_000
HANDS_A_CHUNK = 10_000_000
# How far the edge at one count may truly lie from the straight line through its neighbours'.
_OFF_THE_LINE = 0.001
_SD_OF_A_HAND = 1.15


class CountEdge(NamedTuple):
    """The share of rounds that begin at a count, and the player's edge in them."""

    frequency: float
    edge: float


def count_edges(plan: Plan) -> dict[int, CountEdge]:
    """Bet flat, since a fault may be a bet at a count that the plan sits out."""
    flat = Plan(
        rules=plan.rules,
        counting=plan.counting,
        steps=(BetStep(COUNTS[0], plan.rules.min_bet),),
        bankroll=plan.rules.min_bet,
        indices=plan.indices,
        seats=plan.seats,
    )
    return dict(zip(COUNTS, _count_edges(plan_toml(flat)), strict=True))


def win_per_hour(plan: Plan) -> float:
    """As the plan was scored. One that has been edited since is scored here."""
    if plan.figures:
        return plan.figures.win_per_hour
    return _units_a_round(plan_toml(plan)) * plan.rules.min_bet * plan.rounds_per_hour


@DiskCached
def _units_a_round(plan_text: str) -> float:
    return _dealt(plan_text).ev


@DiskCached
def _count_edges(plan_text: str) -> list[CountEdge]:
    tally = _dealt(plan_text)
    return smoothed_edges(tally.rows(COUNTS), tally.rounds)


def _dealt(plan_text: str) -> "Tally":
    from upcard.sim.scenario import Scenario
    from upcard.sim.tally import play_chunk

    plan = plan_in(plan_text, "The plan")
    scenario, rounds = Scenario.of_plan(plan, best_chart(plan.rules)), HANDS_A_CHUNK // plan.seats
    first, *rest = (play_chunk(scenario, 0, number, rounds) for number in range(HANDS // HANDS_A_CHUNK))
    return sum(rest, first)


def smoothed_edges(rows: Sequence["CountRow"], rounds: int) -> list[CountEdge]:
    """A rare count's own result is mostly noise, so it leans on a line through the counts near it."""
    counts, shares, edges = np.array([(row.count, row.frequency, row.edge) for row in rows]).T
    if len(rows) == 1:
        return [CountEdge(float(count == counts[0]), rows[0].edge) for count in COUNTS]
    spread = max(1.0, np.sqrt(shares @ counts**2 - (shares @ counts) ** 2))
    seen = {row.count: row for row in rows}
    found = []
    for count in COUNTS:
        nearest = min(max(count, counts[0]), counts[-1])
        weights = np.sqrt(shares) / (1 + ((counts - nearest) / spread) ** 2)
        edge, share = float(np.polyfit(counts - nearest, edges, 1, w=weights)[1]), 0.0
        if row := seen.get(count):
            share = row.frequency
            trust = _OFF_THE_LINE**2 / (_OFF_THE_LINE**2 + _SD_OF_A_HAND**2 / (share * rounds))
            edge += trust * (row.edge - edge)
        found.append(CountEdge(share, edge))
    return found
