"""From a request to a plan: fit a ramp on one run of shoes, and score it on another."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from upcard.background import Report
from upcard.errors import IllegalError, Tell
from upcard.formats.omissions import omitted, read_omissions
from upcard.plans import alternatives
from upcard.plans.evening import ordinary_evening
from upcard.plans.fitter import Fitter, appraise, bets_by_count, scored
from upcard.plans.model import PENETRATIONS, PLAYS_TO_LEARN, Appraisal, Evening, Outlook, PlanRequest, Remedy
from upcard.plans.runner import PlanRunner, Run
from upcard.plans.samples import CutSamples
from upcard.sim.fitting import Floats, kelly_shares
from upcard.sim.index_choice import RISK_AVERSE, generated_kind
from upcard.sim.request import CountingOptions
from upcard.solver import cached
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.indices import Index
from upcard.strategy.plan import BetStep, Plan, check_fresh_shoe_is_kept
from upcard.strategy.plays import play_lines
from upcard.strategy.ramp import COUNTS, MAX_COUNT, Ramp

SCOUTING, FITTING, SCORING, EVENING = range(4)
# Hands dealt, every seat's counted, so that a crowded table takes no longer than an empty one.
HANDS_TO_FIT, MOST_HANDS_TO_SCORE = 8 * 10**7, 10**9
# Where each stage starts on the progress bar.
_FIT_FROM, _SCORE_FROM, _REMEDIES_FROM, _EVENING_FROM = 0.15, 0.3, 0.75, 0.85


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
        found, left_out = self._fit(request)
        if found.verdict is Outlook.BANKROLL_TOO_SMALL:
            found = replace(found, remedies=tuple(self._remedies(request, found)))
        return self._finished(replace(found, left_out=_costs(found, left_out)))

    def score(self, plan: Plan, risk: float) -> Appraisal:
        """A plan as it stands. Its ladder keeps within the spread that it has."""
        [run] = self._deal_to_score(plan, [bets_by_count(plan)], hopeless=False)
        bets = [step.bet for step in plan.steps if step.bet]
        fitter = Fitter(plan, run.sample.table, max(bets) / min(bets))
        return self._finished(fitter.with_ladder(appraise(plan, run.sample, risk), run.sample))

    def _fit(self, request: PlanRequest) -> tuple[Appraisal, dict[str, list[Index]]]:
        self.progress("Working out the plays", 0)
        flat, left_out = _flat_plan(request, self.tell)
        draft, risk = self._with_hands(flat, request.hands), request.most_risk
        tables = [draft.rules]
        if request.every_cut:
            tables += [draft.rules.replace(penetration=share) for share in PENETRATIONS]
        dealer = replace(self, runner=self.runner.for_cuts(tables))
        fitting = dealer._deal_to_fit(draft, FITTING, HANDS_TO_FIT)
        table = fitting.sample.table
        fitter = Fitter(draft, table, request.spread)
        # The best ramp is the one dealt, so that its SCORE is the same whatever the bankroll.
        ramps = [bets_by_count(fitter.best), fitter.boldest(table, risk)]
        for_best, run = dealer._deal_to_score(fitter.best, ramps, hopeless=table.result(ramps[0])[0] <= 0)
        if request.every_cut:
            # Every figure then comes from the same shoes, so the plan is one of the sweep's own rows.
            for_best = run = max(for_best, run, key=lambda each: each.tally.rounds)
        found = fitter.with_ladder(fitter.appraise(run.sample, risk, for_best.sample), run.sample)
        both = {rules.reshuffle_point: (fitting.at(rules), run.at(rules)) for rules in tables}
        samples = {
            cut: CutSamples(first.table, second)
            for cut, (first, second) in both.items()
            if first.has_enough_played and second.has_enough_played
        }
        return replace(found, samples=samples), left_out

    def _remedies(self, request: PlanRequest, found: Appraisal) -> Iterator[Remedy]:
        samples = found.samples[found.plan.rules.reshuffle_point]
        yield from alternatives.lower_limit(found, samples)
        if request.enter_at is None and (entry := alternatives.best_entry(found, samples)) is not None:
            # A back-counter learns other plays, so this plan has to be made afresh.
            leave_below = entry if request.leave_below is None else request.leave_below
            on_share = self._stage("Trying back-counting", _REMEDIES_FROM, _EVENING_FROM)
            quiet = replace(self, progress=lambda _, share: on_share(share), tell=lambda _: None)
            watching, _ = quiet._fit(
                replace(request, enter_at=max(entry, leave_below), leave_below=leave_below)
            )
            if watching.verdict is Outlook.SOUND:
                yield Remedy(watching.plan, "enter_at", max(entry, leave_below))
        yield from alternatives.more_money(found, samples)

    def _finished(self, found: Appraisal) -> Appraisal:
        plan, evening = found.plan, None
        if found.wins and (ordinary := ordinary_evening(plan)) != plan:
            on_share = self._stage("Dealing an ordinary evening", _EVENING_FROM, 1)
            sample = self.runner.deal(ordinary, EVENING, 3 * HANDS_TO_FIT // 2, on_share).sample
            evening = Evening(scored(ordinary, sample)) if sample.has_enough_played else None
        plays = tuple(play_lines(plan.rules, plan.strategy(cached.best_chart(plan.rules))))
        return replace(found, plays=plays, evening=evening, seed=self.runner.seed)

    def _with_hands(self, flat: Plan, hands: int) -> Plan:
        """More hands from the first count that wins. They use up cards, so the fit must see them."""
        if hands == 1:
            return flat
        winning = kelly_shares(self._deal_to_fit(flat, SCOUTING, HANDS_TO_FIT // 2).sample.table) > 0
        if not winning.any():
            return flat
        several = BetStep(COUNTS[winning.argmax()], flat.rules.min_bet, hands)
        return replace(flat, steps=(several,) if winning.all() else (*flat.steps, several))

    def _deal_to_fit(self, plan: Plan, stream: int, hands: int) -> Run:
        start, end = (_FIT_FROM / 2, _FIT_FROM) if stream == SCOUTING else (_FIT_FROM, _SCORE_FROM)
        return _checked(self.runner.deal(plan, stream, hands, self._stage("Fitting the bets", start, end)))

    def _deal_to_score(self, plan: Plan, ramps: Sequence[Floats], *, hopeless: bool) -> list[Run]:
        most = min(MOST_HANDS_TO_SCORE, 3 * HANDS_TO_FIT) if hopeless else MOST_HANDS_TO_SCORE
        on_share = self._stage("Scoring on new shoes", _SCORE_FROM, _REMEDIES_FROM)
        return list(map(_checked, self.runner.deal_until_precise(plan, SCORING, most, on_share, ramps)))

    def _stage(self, doing: str, start: float, end: float) -> Callable[[float], None]:
        return lambda share: self.progress(doing, start + share * (end - start))


def _flat_plan(request: PlanRequest, tell: Tell) -> tuple[Plan, dict[str, list[Index]]]:
    """With the indices that each play left out takes away."""
    kind = generated_kind(request.indices[0]) if len(request.indices) == 1 else None
    if request.top and not request.indices:
        tell("With no indices, the number of plays to learn does nothing.")
    options = CountingOptions(
        count=request.count,
        bets=None,
        indices=() if kind else request.indices,
        start_count=None,
        sit_out_below=None,
        rounding=request.rounding,
        deck_estimate=request.deck_estimate,
        side_count=request.side_count,
    )
    strategy = options.strategy(request.rules, cached.best_chart(request.rules), tell)
    assert strategy.counting
    check_fresh_shoe_is_kept(request.rules, strategy.counting, request.leave_below, request.walk)
    indices = _best_plays(request, strategy.counting, kind) if kind else strategy.indices[: request.top]
    left_out = omitted(indices, read_omissions(request.without), tell)
    plan = Plan(
        rules=request.rules,
        counting=strategy.counting,
        steps=(BetStep(-MAX_COUNT, request.rules.min_bet),),
        bankroll=request.bankroll,
        indices=tuple(index for index in indices if not any(index in gone for gone in left_out.values())),
        enter_at=request.enter_at,
        leave_below=request.leave_below,
        walk=request.walk,
        seats=request.seats,
        rounds_per_hour=request.rounds_per_hour,
        hours=request.hours,
    )
    return plan, left_out


def _best_plays(request: PlanRequest, counting: CountKeeping, kind: str) -> tuple[Index, ...]:
    if request.top == 0:
        return ()
    generate = partial(cached.index_set, request.rules, counting, risk_averse=kind == RISK_AVERSE)
    found = generate()
    if (lowest := request.leave_below) is not None:
        # A back-counter has no use for the plays of low counts.
        found = generate(Ramp.of(lambda count: found.ramp.units(count) if count >= lowest else 0))
    return found.top(PLAYS_TO_LEARN if request.top is None else request.top)


def _costs(found: Appraisal, left_out: Mapping[str, list[Index]]) -> dict[str, float]:
    """In money an hour. The solver gives them, since each is about as small as a run's margin."""
    plan, costs = found.plan, {}
    for play, indices in left_out.items():
        worth = dict(zip(COUNTS, cached.index_worth(plan.rules, plan.counting, indices), strict=True))
        a_round = sum(
            row["frequency"] * row["bet"] * row["hands"] * worth[int(row["count"])] for row in found.to_rows()
        )
        costs[play] = float(a_round * plan.rounds_per_hour)
    return costs


def _checked(run: Run) -> Run:
    if not run.sample.has_enough_played:
        raise IllegalError("The count almost never gets high enough to bet. Enter, or bet, at a lower count.")
    return run
