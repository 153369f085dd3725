"""The sliders beside a plan, and what the page keeps of the run so that they need nothing more dealt."""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from upcard.plans.choice_words import risk_text
from upcard.plans.model import Appraisal
from upcard.rules.keys import MAX_CHIPS
from upcard.strategy.ramp import COUNTS

_SPREADS = (*range(1, 21), 24, 28, 32, 40, 50)
_RISKS = tuple(
    percent / 100 for percent in (0.1, 0.2, 0.5, 1, 1.5, *range(2, 11), 12, 13.5, 15, 20, 25, 30, 40, 50)
)
_LIMITS = (
    1,
    2,
    3,
    5,
    10,
    15,
    20,
    25,
    50,
    75,
    100,
    150,
    200,
    300,
    500,
    750,
    *(first * 10**power for power in range(3, 9) for first in (1, 2, 3, 5)),
)
_ROUND_SUMS = tuple(
    first * 10**power
    for power in range(8)
    for first in (10, 12, 15, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90)
)
# A slider for money runs from the plan's own amount over this, to that amount times this.
_REACH = 10


class Slider(NamedTuple):
    """Each stop is as it would be typed. `at` is the plan's own."""

    name: str
    label: str
    stops: list[str]
    at: int


class CutTally(NamedTuple):
    """The samples at one cut: each has rows of `played`, `won` and `squares`, from the count `lowest`."""

    reshuffle_at: int
    lowest: int
    fitting: list[list[float]]
    scoring: list[list[float]]
    rounds: int
    error_for_a_deviation: float


class WhatIf(NamedTuple):
    """The first slider is the cut's. Each stop has a `CutTally`, as text that the page only sends back."""

    sliders: list[Slider]
    tallies: list[str]


def what_if(found: Appraisal) -> WhatIf | None:
    if not found.spread:
        return None
    plan, rules, cuts = found.plan, found.plan.rules, sorted(found.samples, reverse=True)
    dealt = [f"{1 - cut / rules.shoe_size:.0%}" for cut in cuts]
    sliders = [
        Slider("penetration", "Shoe dealt", dealt, cuts.index(rules.reshuffle_point)),
        _slider("spread", "Spread", found.spread, _SPREADS, "1-{:g}".format),
        _money_slider("bankroll", "Bankroll", plan.bankroll, _ROUND_SUMS),
        _slider("risk", "Risk", found.risk_asked, _RISKS, risk_text),
        _money_slider("min_bet", "Table minimum", rules.min_bet, _LIMITS, reach=10 * _REACH),
        _money_slider("max_bet", "Table maximum", rules.max_bet, _LIMITS),
    ]
    return WhatIf(sliders, [json.dumps(_tally(found, cut), separators=(",", ":")) for cut in cuts])


def _slider(
    name: str, label: str, own: float, usual: Iterable[float], text: Callable[[float], str]
) -> Slider:
    stops = list(dict.fromkeys(map(text, sorted({own, *usual}))))
    return Slider(name, label, stops, stops.index(text(own)))


def _money_slider(name: str, label: str, own: int, usual: Iterable[int], reach: int = _REACH) -> Slider:
    near = (amount for amount in usual if own / reach <= amount <= min(own * reach, MAX_CHIPS))
    return _slider(name, label, own, near, "{:,}".format)


def _tally(found: Appraisal, cut: int) -> CutTally:
    fitting, scoring = found.samples[cut]
    met = (fitting.played + scoring.table.played).nonzero()[0]
    tables = [
        [
            [float(f"{each:.7g}") for each in row[met[0] : met[-1] + 1]]
            for row in (table.played, table.won, table.squares)
        ]
        for table in (fitting, scoring.table)
    ]
    return CutTally(cut, COUNTS[met[0]], tables[0], tables[1], scoring.rounds, scoring.error_for_a_deviation)
