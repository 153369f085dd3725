"""`generate_indices`: the plays that change with a count, for the library and `upcard indices`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from upcard.arguments import require, whole_number_within
from upcard.errors import Tell
from upcard.formats.omissions import omitted, read_omissions
from upcard.rules import Rules
from upcard.sim.request import CountingOptions
from upcard.sim.simulation import warn
from upcard.solver.cached import best_chart, index_set
from upcard.strategy.count_keeping import CountKeeping, DeckEstimate, Rounding
from upcard.strategy.counting import SystemSpec
from upcard.strategy.indices import IndexSet, RankedIndex
from upcard.strategy.plays import PlayLine, play_lines
from upcard.strategy.ramp import RampSpec
from upcard.strategy.strategy import Strategy


@dataclass(frozen=True, repr=False)
class Indices:
    """The first `top` of a set. `left_out` has what each play that was left out would gain a round."""

    rules: Rules
    keeping: CountKeeping
    whole_set: IndexSet
    top: int | None
    left_out: dict[str, float]

    def __repr__(self) -> str:
        return f"<Indices for {self.keeping.system.name} at {self.rules.title}: {len(self.to_rows())} plays>"

    @property
    def ranked(self) -> Sequence[RankedIndex]:
        return self.whole_set.ranked[: self.top]

    def by_hand(self) -> list[tuple[PlayLine, float]]:
        """The lines of someone who has learnt just these indices, with what each gains, the best first."""
        strategy = Strategy(best_chart(self.rules), self.keeping, self.whole_set.top(self.top))
        lines = play_lines(self.rules, strategy)
        gains = [sum(index.gain for index in self.ranked if index.cell == line.cell) for line in lines]
        return sorted(zip(lines, gains, strict=True), key=lambda pair: -pair[1])

    def to_rows(self) -> list[dict[str, Any]]:
        """A dict for each index, as `pandas.DataFrame` takes them, and `simulate` as its `indices`."""
        shares = (self.whole_set.share(place + 1) for place in range(len(self.ranked)))
        return [index.to_dict() | {"share": share} for index, share in zip(self.ranked, shares, strict=True)]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.to_rows())

    def to_dict(self) -> dict[str, Any]:
        """What `upcard indices --json` prints."""
        return {
            "indices": self.to_rows(),
            "gain": self.whole_set.gain,
            "bets": str(self.whole_set.ramp),
            "betting_correlation": self.whole_set.betting_correlation,
            "insurance_correlation": self.whole_set.insurance_correlation,
            "plays": [line.to_dict() for line, _ in self.by_hand()],
            "left_out": self.left_out,
        }


def generate_indices(
    rules: Rules,
    *,
    count: SystemSpec = "hi-lo",
    top: int | None = None,
    bets: RampSpec | None = None,
    start_count: float | None = None,
    rounding: Rounding = "floor",
    deck_estimate: DeckEstimate = "exact",
    side_count: str | None = None,
    risk_averse: bool = False,
    without: str | Sequence[str] = (),
    tell: Tell | None = None,
) -> Indices:
    """The plays that change with the count, the most valuable first. The options are `upcard indices`'s."""
    tell, omissions = tell or warn, read_omissions(without)
    require("rules", rules, Rules)
    require("risk_averse", risk_averse, bool)
    top = None if top is None else whole_number_within("top", top, 1, 10**9)
    asked = CountingOptions(
        count or "hi-lo", bets, (), start_count, None, rounding, deck_estimate, side_count=side_count
    )
    strategy = asked.strategy(rules, best_chart(rules), tell)
    assert strategy.counting
    found = index_set(rules, strategy.counting, strategy.ramp if bets else None, risk_averse=risk_averse)
    by_index = dict(zip(found.top(), found.ranked, strict=True))
    left_out = {
        play: sum(by_index.pop(index).gain for index in indices)
        for play, indices in omitted(found.top(), omissions, tell).items()
    }
    return Indices(rules, strategy.counting, replace(found, ranked=tuple(by_index.values())), top, left_out)
