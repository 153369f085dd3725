"""How trips ended. Money is in chips, and shares are fractions of the trips played."""

from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from typing import Any

from upcard.sim.risk import ERRORS_IN_A_MARGIN
from upcard.strategy.plan import Plan
from upcard.trips.model import TripRequest

# The scatter of fewer trips than this is itself too rough to judge by.
FEWEST_TO_JUDGE = 30


class Ending(StrEnum):
    """From the best to the worst."""

    GOAL = "goal"
    AHEAD = "ahead"
    EVEN = "even"
    BEHIND = "behind"
    RUINED = "ruined"


@dataclass(frozen=True)
class Band:
    """The trips that ended one way. Those ahead or behind are so by more than `over`, and at most `up_to`."""

    ending: Ending
    share: float
    over: int | None = None
    up_to: int | None = None


@dataclass(frozen=True, kw_only=True)
class TripResults:
    """`mean` is a trip's net; one trip has no `se` or `sd`. `ahead` takes in the goal, and `behind` ruin.

    `wagered` is a trip's opening bets, and `cut` the share in which a limit or the chips held one down.
    `chart_ev` is the exact worth of a round off the top, by the chart alone.
    """

    request: TripRequest
    mean: float
    se: float | None
    ruined: float
    reached_goal: float
    ahead: float
    behind: float
    sd: float | None
    median: float
    worst: float
    best: float
    mean_win: float | None
    mean_loss: float | None
    mean_rounds: float
    wagered: float
    cut: float
    chart_ev: float
    trips: int
    seed: int
    bands: tuple[Band, ...]

    @property
    def interrupted(self) -> bool:
        return self.trips < self.request.trips

    @property
    def is_sure_to_lose(self) -> bool:
        """A system against a house edge does, whatever its trips show: they can miss a rare enough loss."""
        return self.chart_ev < 0 and not isinstance(self.request.betting, Plan)

    @property
    def margin(self) -> float | None:
        """Of the mean, at 95%. None where it would mislead."""
        if not self.se or self.trips < FEWEST_TO_JUDGE:
            return None
        margin = ERRORS_IN_A_MARGIN * self.se
        return None if self.is_sure_to_lose and self.mean > margin else margin

    @property
    def is_mean_clear(self) -> bool:
        """Whether these trips tell the mean from nothing."""
        return self.margin is not None and abs(self.mean) > self.margin

    def to_dict(self) -> dict[str, Any]:
        """What `upcard trip --json` prints."""
        asked, betting = self.request, self.request.betting
        return {
            **{field.name: getattr(self, field.name) for field in fields(self) if field.name != "request"},
            "bands": list(map(asdict, self.bands)),
            "interrupted": self.interrupted,
            "table": asked.rules.title,
            "system": "plan" if isinstance(betting, Plan) else betting.system.name,
            "bet": None if isinstance(betting, Plan) else betting.bet,
            **{name: getattr(asked, name) for name in ("bankroll", "rounds", "goal", "seats")},
        }
