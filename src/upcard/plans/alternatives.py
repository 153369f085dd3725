"""More plans from the shoes already dealt: other cuts and spreads, and ways round a small bankroll."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from upcard.plans.fitter import Fitter, at_table
from upcard.plans.model import SWEPT_PENETRATIONS, SWEPT_SPREADS, Appraisal, Outlook, Remedy, SweepRow
from upcard.plans.samples import CutSamples
from upcard.rules import Rules
from upcard.rules.keys import MAX_CHIPS
from upcard.sim.fitting import kelly_shares
from upcard.strategy.ramp import COUNTS

# The least bets that casinos post.
USUAL_LIMITS = (1, 2, 3, 5, 10, 15, 20, 25, 50, 100, 200, 300, 500, 1_000, 2_000, 5_000, 10_000)
# A limit is advised only if it would do with this share of the bankroll, since other shoes differ a little.
BANKROLL_RELIED_ON = 0.95
ENTRIES_TRIED = 3
# A table by count with fewer rounds played than this share says too little to fit to.
RAREST_ENTRY = 0.005


def sweep(found: Appraisal) -> tuple[SweepRow, ...]:
    """The plan's count, plays and bankroll at each cut and spread. A cut that never has a bet is left out."""
    rows = []
    for penetration in SWEPT_PENETRATIONS:
        rules = found.plan.rules.replace(penetration=penetration)
        if samples := found.samples.get(rules.reshuffle_point):
            for spread in SWEPT_SPREADS:
                each = _refitted(replace(found, spread=spread), samples, rules, found.plan.bankroll)
                rows.append(SweepRow(each.plan, penetration, spread, each.verdict))
    return tuple(rows)


def lower_limit(found: Appraisal, samples: CutSamples) -> Iterator[Remedy]:
    """The highest of the usual ones at which the bankroll would do, if any."""
    rules, bankroll = found.plan.rules, found.plan.bankroll
    for limit in reversed([limit for limit in USUAL_LIMITS if limit < rules.min_bet]):
        lower, relied_on = rules.replace(min_bet=limit), max(limit, int(BANKROLL_RELIED_ON * bankroll))
        if _refitted(found, samples, lower, relied_on).verdict is Outlook.SOUND:
            yield Remedy(_refitted(found, samples, lower, bankroll).plan, "min_bet", limit)
            return


def more_money(found: Appraisal, samples: CutSamples) -> Iterator[Remedy]:
    if (needed := found.bankroll_needed) and needed <= MAX_CHIPS:
        yield Remedy(_refitted(found, samples, found.plan.rules, needed).plan, "bankroll", needed)


def best_entry(found: Appraisal, samples: CutSamples) -> int | None:
    """The count to start betting at that would win most within the risk, if any would be within it."""
    winning = [count for count, share in zip(COUNTS, kelly_shares(samples.fitting), strict=True) if share > 0]
    wins = {}
    for entry in winning[:ENTRIES_TRIED]:
        fitting, table = (
            each.where(np.array(COUNTS) >= entry) for each in (samples.fitting, samples.scoring.table)
        )
        if fitting.played.sum() >= RAREST_ENTRY:
            watching = CutSamples(fitting, samples.scoring._replace(table=table))
            each = _refitted(found, watching, found.plan.rules, found.plan.bankroll)
            if each.verdict is Outlook.SOUND:
                wins[entry] = each.win.value
    return max(wins, key=wins.__getitem__, default=None)


def _refitted(found: Appraisal, samples: CutSamples, rules: Rules, bankroll: int) -> Appraisal:
    assert found.spread
    fitter = Fitter(at_table(found.plan, rules, bankroll), samples.fitting, found.spread)
    return fitter.appraise(samples.scoring, found.risk_asked)
