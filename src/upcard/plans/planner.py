"""From a request to a plan: fit a ramp on one run of shoes, and score it on another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from math import sqrt
from typing import NamedTuple

import numpy as np

from upcard.background import Report
from upcard.errors import IllegalError, Tell
from upcard.plans.model import PLAYS_TO_LEARN, Appraisal, CountLine, Outlook, PlanRequest
from upcard.plans.runner import PlanRunner, Sample, bets_by_count
from upcard.rules import Rules
from upcard.sim.fitting import Floats, best_ramp, efficient_ramps, kelly_shares, score_of
from upcard.sim.index_choice import is_best
from upcard.sim.kelly import rounded_up
from upcard.sim.request import CountingOptions
from upcard.sim.risk import bankroll_for, risk_of_ruin, trip_risk
from upcard.solver import cached
from upcard.solver.cached import index_set
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.indices import Index
from upcard.strategy.plan import BetStep, Figures, Plan, highest_planned_bet
from upcard.strategy.plays import play_lines
from upcard.strategy.ramp import COUNTS, MAX_COUNT, Ramp

SCOUTING, FITTING, SCORING = range(3)
# Hands dealt, every seat's counted, so that a crowded table takes no longer than an empty one.
HANDS_TO_FIT, MOST_HANDS_TO_SCORE = 8 * 10**7, 10**9
# Where each stage starts on the progress bar.
_FIT_FROM, _SCORE_FROM = 0.15, 0.3

CHIPS = (5, 25, 100, 500, *(chip * 10**power for power in range(3, 9) for chip in (1, 5)))
TALLEST_STACK, MOST_ONES = 24, 12


class _Score(NamedTuple):
    bets: str
    value: float | None
    margin: float | None


@dataclass(frozen=True)
class Planner:
    runner: PlanRunner
    progress: Report
    tell: Tell

    def ranked(self, requests: Sequence[PlanRequest]) -> list[Appraisal]:
        """A plan for each request, the best first."""

        def progress(place: int, doing: str, share: float) -> None:
            which = f" ({place + 1} of {len(requests)})" if len(requests) > 1 else ""
            self.progress(doing + which, (place + share) / len(requests))

        planners = (replace(self, progress=partial(progress, place)) for place in range(len(requests)))
        return sorted(map(Planner.fit, planners, requests), key=lambda appraisal: appraisal.rank)

    def fit(self, request: PlanRequest) -> Appraisal:
        """The ramp that wins most within the risk. If none is within it, the one that comes nearest."""
        self.progress("Working out the plays", 0)
        draft = self._with_hands(_flat_plan(request, self.tell), request.hands)
        table = self._deal_to_fit(draft, FITTING, HANDS_TO_FIT).table
        amounts = easy_bets(request.rules)
        ramps = efficient_ramps(table, amounts, request.spread)
        best = _with_bets(draft, best_ramp(table, amounts, request.spread))

        def boldest(sample: Callable[[Floats], tuple[float, float]]) -> Floats:
            within = (
                bets for bets in ramps[::-1] if risk_of_ruin(draft.bankroll, *sample(bets)) <= request.risk
            )
            return next(within, ramps[0])

        # The best ramp is the one dealt, so that its SCORE is the same whatever the bankroll.
        scored = [bets_by_count(best), boldest(table.result)]
        for_best, sample = self._deal_to_score(best, scored, hopeless=table.result(scored[0])[0] <= 0)
        # The new shoes know the risk better, so they settle how far up the fitted ramps to go.
        plan = _with_bets(draft, boldest(sample.table.result))
        appraisal = self._appraise(plan, sample, request.risk, _score(best, for_best))
        return replace(appraisal, spread=request.spread)

    def score(self, plan: Plan, risk: float) -> Appraisal:
        """A plan as it stands."""
        [sample] = self._deal_to_score(plan, [bets_by_count(plan)], hopeless=False)
        return self._appraise(plan, sample, risk, _score(plan, sample))

    def _with_hands(self, flat: Plan, hands: int) -> Plan:
        """More hands from the first count that wins. They use up cards, so the fit must see them."""
        if hands == 1:
            return flat
        winning = kelly_shares(self._deal_to_fit(flat, SCOUTING, HANDS_TO_FIT // 2).table) > 0
        if not winning.any():
            return flat
        several = BetStep(COUNTS[winning.argmax()], flat.rules.min_bet, hands)
        return replace(flat, steps=(several,) if winning.all() else (*flat.steps, several))

    def _deal_to_fit(self, plan: Plan, stream: int, hands: int) -> Sample:
        start, end = (_FIT_FROM / 2, _FIT_FROM) if stream == SCOUTING else (_FIT_FROM, _SCORE_FROM)
        on_share = self._stage("Fitting the bets", start, end)
        sample = self.runner.deal(plan, stream, hands, on_share)
        _check_played(sample)
        return sample

    def _deal_to_score(self, plan: Plan, ramps: Sequence[Floats], *, hopeless: bool) -> list[Sample]:
        most = min(MOST_HANDS_TO_SCORE, 3 * HANDS_TO_FIT) if hopeless else MOST_HANDS_TO_SCORE
        on_share = self._stage("Scoring on new shoes", _SCORE_FROM, 1)
        sample = self.runner.deal_until_precise(plan, SCORING, most, on_share, ramps)
        _check_played(sample[0])
        return sample

    def _stage(self, doing: str, start: float, end: float) -> Callable[[float], None]:
        return lambda share: self.progress(doing, start + share * (end - start))

    def _appraise(self, plan: Plan, sample: Sample, risk: float, score: _Score) -> Appraisal:
        table, bets, pace = sample.table, bets_by_count(plan), plan.rounds_per_hour
        win, sd = table.result(bets)
        margin = sample.margin(bets)
        figures = Figures(
            win_per_hour=win * pace,
            win_margin=margin * pace,
            sd_per_hour=sd * sqrt(pace),
            average_bet=float(table.played @ (bets * table.hands) / table.played.sum()),
            risk_of_ruin=risk_of_ruin(plan.bankroll, win, sd),
            trip_risk=trip_risk(plan.bankroll, win, sd, plan.hours * pace),
            rounds=sample.rounds,
            hours_to_skill=(sd / win) ** 2 / pace if win > 0 else None,
            score=score.value,
            score_margin=score.margin,
        )
        verdict, needed = Outlook.SOUND, None
        if win <= 3 * margin:
            verdict = Outlook.UNBEATABLE if win < -margin else Outlook.TOO_CLOSE
        elif figures.risk_of_ruin > risk:
            # Enough that it still does when other shoes find a smaller win.
            needed = rounded_up(bankroll_for(risk, win - 2 * margin, sd), figures=2)
            verdict = Outlook.BANKROLL_TOO_SMALL
        lines = tuple(
            CountLine(COUNTS[at], table.played.item(at), float(won / table.played[at] / table.hands[at]))
            for at, won in enumerate(table.won)
            if table.played[at]
        )
        plays = tuple(play_lines(plan.rules, plan.strategy(cached.best_chart(plan.rules))))
        return Appraisal(
            replace(plan, figures=figures), verdict, risk, needed, lines, plays, score.bets, self.runner.seed
        )


def easy_bets(rules: Rules) -> list[int]:
    """The table's limits, and between them what one stack of one colour makes."""
    lowest, highest = rules.min_bet, highest_planned_bet(rules)
    stacks = {chip * height for chip in CHIPS for height in range(1, TALLEST_STACK + 1)}
    if lowest < CHIPS[0]:
        stacks |= set(range(1, MOST_ONES + 1))
    return sorted({lowest, highest} | {bet for bet in stacks if lowest < bet < highest})


def _score(plan: Plan, sample: Sample) -> _Score:
    bets = bets_by_count(plan)
    win, sd = sample.table.result(bets)
    score = score_of(win, sd)
    # SCORE goes by the square of the win, so its error is twice the win's, in proportion.
    return _Score(plan.bets_text, score, score and 2 * score * sample.margin(bets) / win)


def _flat_plan(request: PlanRequest, tell: Tell) -> Plan:
    generates = list(map(is_best, request.indices)) == [True]
    if request.top and not request.indices:
        tell("With no indices, the number of plays to learn does nothing.")
    options = CountingOptions(
        count=request.count,
        bets=None,
        indices=() if generates else request.indices,
        start_count=None,
        sit_out_below=None,
        rounding=request.rounding,
        deck_estimate=request.deck_estimate,
    )
    strategy = options.strategy(request.rules, cached.best_chart(request.rules), tell)
    assert strategy.counting
    indices = _best_plays(request, strategy.counting) if generates else strategy.indices[: request.top]
    return Plan(
        rules=request.rules,
        counting=strategy.counting,
        steps=(BetStep(-MAX_COUNT, request.rules.min_bet),),
        bankroll=request.bankroll,
        indices=indices,
        enter_at=request.enter_at,
        leave_below=request.leave_below,
        seats=request.seats,
        rounds_per_hour=request.rounds_per_hour,
        hours=request.hours,
    )


def _best_plays(request: PlanRequest, counting: CountKeeping) -> tuple[Index, ...]:
    if request.top == 0:
        return ()
    found = index_set(request.rules, counting)
    if (lowest := request.leave_below) is not None:
        # A back-counter has no use for the plays of low counts.
        ramp = Ramp.of(lambda count: found.ramp.units(count) if count >= lowest else 0)
        found = index_set(request.rules, counting, ramp)
    return found.top(PLAYS_TO_LEARN if request.top is None else request.top)


def _with_bets(draft: Plan, bets: Floats) -> Plan:
    if draft.leave_below is not None:
        # A back-counter makes no bet at lower counts, so they need no steps.
        bets = np.maximum(bets, bets[draft.leave_below + MAX_COUNT])
    each = (
        BetStep(count, int(bet), draft.step_at(count).hands) for count, bet in zip(COUNTS, bets, strict=True)
    )
    return replace(
        draft, steps=tuple(next(alike) for _, alike in groupby(each, lambda step: (step.bet, step.hands)))
    )


def _check_played(sample: Sample) -> None:
    if np.sum(sample.table.played) * sample.rounds < 1_000:
        raise IllegalError("The count almost never gets high enough to bet. Enter, or bet, at a lower count.")
