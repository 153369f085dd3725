"""What a simulation found, in the figures that players use."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from upcard.arguments import number_within, whole_number_within
from upcard.sim.fitting import score_of
from upcard.sim.kelly import BetAdvice, Kelly, advise_bets, rounded_up
from upcard.sim.risk import risk_of_ruin
from upcard.sim.scenario import Scenario
from upcard.sim.tally import CountRow
from upcard.strategy.plays import play_lines
from upcard.strategy.ramp import MAX_UNITS, Ramp, read_ramp

DEFAULT_SPREAD, DEFAULT_BANKROLL, MAX_BANKROLL = 12, 1000, 10**12


@dataclass(frozen=True)
class Setup:
    """`reshuffle_at` is None for a fresh shoe, `count` where none was kept, and `bets` for a function."""

    title: str = ""
    cards: int = 0
    reshuffle_at: int | None = None
    seats: int = 1
    count: str | None = None
    tags: str | None = None
    start_count: float | None = None
    rounding: str | None = None
    deck_estimate: str | None = None
    bets: str | None = str(Ramp())
    indices: tuple[str, ...] = ()
    enter_at: int | None = None
    leave_below: int | None = None
    # The indices by hand, each line with all that the hand does.
    plays: tuple[str, ...] = ()
    walk: int | None = None
    side_count: str | None = None

    @classmethod
    def of(cls, scenario: Scenario) -> "Setup":
        rules, strategy = scenario.rules, scenario.strategy
        table = cls(
            rules.title,
            rules.shoe_size,
            None if scenario.fresh_shoe else rules.reshuffle_point,
            scenario.seats,
        )
        if not (counting := strategy.counting):
            return table
        return replace(
            table,
            count=counting.name,
            tags=counting.system.tags_text(),
            start_count=counting.start,
            rounding=None if counting.system.imbalance else counting.rounding,
            deck_estimate=None if counting.system.imbalance else counting.deck_estimate,
            bets=str(strategy.ramp),
            indices=tuple(map(str, strategy.indices)),
            enter_at=scenario.enter_at,
            leave_below=scenario.leave_below,
            walk=scenario.walk,
            side_count=counting.side_count,
            plays=tuple(map(str, play_lines(rules, strategy))),
        )


class CloserLook(NamedTuple):
    margin: float
    rounds: int


@dataclass(frozen=True, repr=False)
class RunFigures:
    """All that a `Simulation` says. It is apart so that the summary can be written from it."""

    rounds: int
    ev: float
    se: float | None
    sd: float
    interval: tuple[float, float] | None
    average_bet: float
    by_count: tuple[CountRow, ...]
    seed: int
    rounds_per_second: float
    interrupted: bool
    setup: Setup = field(default_factory=Setup)
    # What each play that was left out would have won, in units a round.
    left_out: dict[str, float] = field(default_factory=dict, hash=False)

    @property
    def edge(self) -> float | None:
        """The result per unit of opening bet."""
        return self.ev / self.average_bet if self.average_bet else None

    @property
    def win_rate(self) -> float:
        """Units won per 100 rounds."""
        return 100 * self.ev

    @property
    def n0(self) -> float | None:
        """Rounds until the expected win equals one standard deviation; None for a losing game."""
        return (self.sd / self.ev) ** 2 if self.ev > 0 and self.sd else None

    @property
    def score(self) -> float | None:
        """The win per 100 rounds from a bankroll of 10,000 bet at full Kelly; None for a losing game."""
        return score_of(self.ev, self.sd)

    def risk_of_ruin(self, bankroll: float) -> float:
        """The chance of ever losing this many units, playing on for ever with the same bets."""
        bankroll = number_within("The bankroll, in units,", bankroll, 0, MAX_BANKROLL)
        return risk_of_ruin(bankroll, self.ev, self.sd)

    @property
    def rounds_needed(self) -> int | None:
        """None if the run shows whether the game wins. If not, the rounds that pin the edge far closer."""
        if self.interval and not self.interval[0] <= 0 <= self.interval[1]:
            return None
        return self.closer_look.rounds

    @property
    def closer_look(self) -> CloserLook:
        """The widest of 0.1%, 0.01% and so on that would halve this run's margin on the edge, or better."""
        bet = self.average_bet or 1
        swing, margin = max(self.sd / bet, 1), 0.001
        while (rounds := (2 * swing / margin) ** 2) < 4 * self.rounds:
            margin /= 10
        return CloserLook(margin, rounded_up(rounds))

    def kelly(self, spread: int = DEFAULT_SPREAD) -> Kelly | None:
        """The best ramp from 1 to `spread` units; None if none wins, or the run is too short to say."""
        return self.bet_advice(spread).kelly

    def bet_advice(self, spread: int = DEFAULT_SPREAD) -> BetAdvice:
        """`kelly`, with the `rounds_needed` for a verdict if the run is too short."""
        spread = whole_number_within("The spread", spread, 1, MAX_UNITS)
        if not self.by_count:
            return BetAdvice()
        played = self.setup.bets or {row.count: row.units for row in self.by_count}
        return advise_bets(self.by_count, read_ramp(played), spread, self.rounds)

    def to_rows(self) -> list[dict[str, float | None]]:
        """A dict for each count, as `pandas.DataFrame` takes them. With no count, one for all the rounds."""
        whole = {"count": None, "frequency": 1.0, "units": self.average_bet, "edge": self.edge}
        whole["sd"] = self.sd / self.average_bet if self.average_bet else None
        return [asdict(row) for row in self.by_count] or [whole | {"hands": 1, "played": 1.0}]

    def to_dict(self, bankroll: float = DEFAULT_BANKROLL, spread: int = DEFAULT_SPREAD) -> dict[str, Any]:
        """What `upcard sim --json` prints."""
        kelly, kelly_rounds = self.bet_advice(spread)
        derived = ("edge", "win_rate", "n0", "score", "rounds_needed")
        return {
            **asdict(self),
            **{name: getattr(self, name) for name in derived},
            "bankroll": bankroll,
            "risk_of_ruin": self.risk_of_ruin(bankroll),
            "kelly": kelly and kelly._asdict(),
            "kelly_rounds_needed": kelly_rounds,
        }
