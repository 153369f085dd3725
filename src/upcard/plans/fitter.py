"""Fits and scores bets on shoes that have been dealt. Nothing here deals, so a slider can wait for it."""

from dataclasses import replace
from itertools import groupby
from math import sqrt

import numpy as np

from upcard.plans.model import MOST_RISK, Appraisal, CountLine, Outlook, Rung
from upcard.plans.samples import Sample
from upcard.rules import Rules
from upcard.sim.fitting import CountTable, Floats, Ramps, score_of
from upcard.sim.kelly import rounded_up
from upcard.sim.risk import bankroll_for, risk_of_ruin, trip_risk
from upcard.strategy.plan import BetStep, Figures, Plan, highest_planned_bet
from upcard.strategy.ramp import COUNTS, MAX_COUNT

CHIPS = (5, 25, 100, 500, *(chip * 10**power for power in range(3, 9) for chip in (1, 5)))
TALLEST_STACK, MOST_ONES = 24, 12
# The ladder has up to so many ramps on each side of the chosen one. Their wins differ by this factor.
RUNGS_EACH_WAY, RUNG_APART = 3, 1.15
# A rung's risk is asked for with this much to spare, since the next run may stop on other shoes.
RISK_TO_SPARE = 1.02
# Any lower risk is asked for as this.
LEAST_RISK_ASKED = 1e-4


class Fitter:
    """The ramps that one table by count suggests. The `draft` gives all else, the hands at each count too."""

    def __init__(self, draft: Plan, table: CountTable, spread: float) -> None:
        ramps = Ramps(table, easy_bets(draft.rules), spread)
        self._draft, self._spread, self._ramps = draft, spread, ramps.efficient()
        self.best = with_bets(draft, ramps.best())

    def boldest(self, table: CountTable, risk: float) -> Floats:
        """The ramp that wins most within the risk. If none is within it, the one that comes nearest."""
        return np.asarray(self._ramps[_last_within(self._risks(table), risk)])

    def appraise(self, sample: Sample, risk: float, for_score: Sample | None = None) -> Appraisal:
        """The sample knows the risk better than the fit did, so it settles how far up the ramps to go."""
        found = appraise(with_bets(self._draft, self.boldest(sample.table, risk)), sample, risk)
        best = scored(self.best, for_score or sample)
        assert best.figures
        figures = found.figures._replace(score=best.figures.score, score_margin=best.figures.score_margin)
        return replace(
            found, plan=replace(found.plan, figures=figures), score_bets=best.bets_text, spread=self._spread
        )

    def with_ladder(self, found: Appraisal, sample: Sample) -> Appraisal:
        """Beside the plan's own ramp, those that asking for more or less risk would give."""
        risks, wins = self._risks(sample.table), self._ramps @ sample.table.won * found.plan.rounds_per_hour
        asked = {_last_within(risks, risk): risk for risk in _round_risks(risks)}
        win, risk = found.win.value, found.risk.value
        bolder = [at for at in sorted(asked) if wins[at] > win > 0 and risks[at] > risk]
        safer = [at for at in sorted(asked, reverse=True) if 0 < wins[at] < win and risks[at] < risk]

        def rungs(nearest_first: list[int]) -> list[Rung]:
            chosen, last = list[int](), win
            for at in nearest_first:
                if max(wins[at] / last, last / wins[at]) >= RUNG_APART:
                    chosen, last = [*chosen, at], wins[at]
            # Where the limits leave little room, the furthest ramp is still worth a look.
            chosen = chosen[:RUNGS_EACH_WAY] or nearest_first[-1:]
            return [Rung(scored(with_bets(self._draft, self._ramps[at]), sample), asked[at]) for at in chosen]

        return replace(found, ladder=(*reversed(rungs(safer)), Rung(found.plan, None), *rungs(bolder)))

    def _risks(self, table: CountTable) -> Floats:
        wins = self._ramps @ table.won
        variances = np.maximum(self._ramps**2 @ table.squares - wins**2, 1e-300)
        return np.asarray(np.exp(-2 * np.maximum(wins, 0) * self._draft.bankroll / variances))


def appraise(plan: Plan, sample: Sample, risk: float) -> Appraisal:
    """A plan's bets as they stand."""
    plan, table = scored(plan, sample), sample.table.where(bets_by_count(plan) > 0)
    assert plan.figures
    win, margin, sd = plan.figures.win_per_hour, plan.figures.win_margin, plan.figures.sd_per_hour
    verdict, needed = Outlook.SOUND, None
    if win <= 3 * margin:
        verdict = Outlook.UNBEATABLE if win < -margin else Outlook.TOO_CLOSE
    elif plan.figures.risk_of_ruin > risk:
        # Enough that it still does when other shoes find a smaller win.
        needed = rounded_up(bankroll_for(risk, win - 2 * margin, sd), figures=2)
        verdict = Outlook.BANKROLL_TOO_SMALL
    lines = []
    for count, played, hands, won, square in zip(COUNTS, *(column.tolist() for column in table), strict=True):
        if played:
            edge = won / played / hands
            lines.append(CountLine(count, played, edge, sqrt(max(0, square / played / hands**2 - edge**2))))
    return Appraisal(plan, verdict, risk, needed, tuple(lines), plan.bets_text)


def scored(plan: Plan, sample: Sample) -> Plan:
    table, bets, pace = sample.table, bets_by_count(plan), plan.rounds_per_hour
    (win, sd), margin = table.result(bets), sample.margin(bets)
    score = score_of(win, sd)
    figures = Figures(
        win_per_hour=win * pace,
        win_margin=margin * pace,
        sd_per_hour=sd * sqrt(pace),
        average_bet=float(table.played @ (bets * table.hands) / table.played[bets > 0].sum()),
        risk_of_ruin=risk_of_ruin(plan.bankroll, win, sd),
        trip_risk=trip_risk(plan.bankroll, win, sd, plan.hours * pace),
        rounds=sample.rounds,
        hours_to_skill=(sd / win) ** 2 / pace if win > 0 else None,
        score=score,
        # SCORE goes by the square of the win, so its error is twice the win's, in proportion.
        score_margin=score and 2 * score * margin / win,
    )
    return replace(plan, figures=figures)


def easy_bets(rules: Rules) -> list[int]:
    """The table's limits, and between them what one stack of one colour makes."""
    lowest, highest = rules.min_bet, highest_planned_bet(rules)
    stacks = {chip * height for chip in CHIPS for height in range(1, TALLEST_STACK + 1)}
    if lowest < CHIPS[0]:
        stacks |= set(range(1, MOST_ONES + 1))
    return sorted({lowest, highest} | {bet for bet in stacks if lowest < bet < highest})


def bets_by_count(plan: Plan) -> Floats:
    return _by_count(plan, [step.bet for step in plan.steps])


def hands_by_count(plan: Plan) -> Floats:
    return _by_count(plan, [step.hands for step in plan.steps])


def with_bets(draft: Plan, bets: Floats) -> Plan:
    """Where the draft sits out, so does the plan."""
    if draft.leave_below is not None:
        # A back-counter makes no bet at lower counts, so they need no steps.
        bets = np.maximum(bets, bets[draft.leave_below + MAX_COUNT])
    return replace(
        draft, steps=steps_of(bets * (bets_by_count(draft) > 0), hands_by_count(draft)), figures=None
    )


def steps_of(bets: Floats, hands: Floats) -> tuple[BetStep, ...]:
    each = zip(COUNTS, bets.astype(int).tolist(), np.where(bets, hands, 1).astype(int).tolist(), strict=True)
    return tuple(BetStep(*next(alike)) for _, alike in groupby(each, lambda step: step[1:]))


def at_table(plan: Plan, rules: Rules, bankroll: int) -> Plan:
    """A draft for other limits, another cut or another bankroll: the same hands, at the least bet."""
    steps = steps_of(np.full(len(COUNTS), float(rules.min_bet)), hands_by_count(plan))
    return replace(plan, rules=rules, bankroll=bankroll, steps=steps, figures=None)


def _by_count(plan: Plan, by_step: list[int]) -> Floats:
    widths = np.diff([*(step.count for step in plan.steps), MAX_COUNT + 1])
    return np.repeat(np.array(by_step, float), widths)


def _last_within(risks: Floats, risk: float) -> int:
    return int(np.flatnonzero(risks <= risk).max(initial=0))


def _round_risks(risks: Floats) -> list[float]:
    """For each ramp that can be asked for, a risk of two figures that allows it. The highest comes first."""
    wanted = np.maximum(risks * RISK_TO_SPARE, LEAST_RISK_ASKED)
    step = 10 ** (np.floor(np.log10(wanted)) - 1)
    rounded = np.unique(np.round(np.ceil(wanted / step) * step, 8))
    return [risk for risk in rounded[::-1].tolist() if risk <= MOST_RISK]
