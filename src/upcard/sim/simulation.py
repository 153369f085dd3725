"""`simulate`: checks the request, runs it, and reports."""

import secrets
import time
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from inspect import currentframe
from itertools import takewhile
from math import ceil
from traceback import walk_stack

from upcard.arguments import native, number_within, require, whole_number, whole_number_within
from upcard.errors import IllegalError, Tell, quoted
from upcard.rules import Rules
from upcard.sim.arrays import compile_scenario
from upcard.sim.index_choice import IndexSource
from upcard.sim.on_the_engine import BetFunction, PlayFunction, rounds_played, totals_on_the_engine
from upcard.sim.own_functions import tabulated
from upcard.sim.planned import PlanSource, counting_of, plan_from
from upcard.sim.report import Simulation, summarise
from upcard.sim.request import CountingOptions
from upcard.sim.runner import running_totals
from upcard.sim.scenario import Scenario
from upcard.sim.tally import Tally
from upcard.solver.analysis import best_chart
from upcard.solver.indices.generator import worth_by_count
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import DeckEstimate, Rounding
from upcard.strategy.counting import SystemSpec
from upcard.strategy.indices import Index
from upcard.strategy.plan import Plan
from upcard.strategy.ramp import MAX_COUNT, Ramp, RampSpec
from upcard.threads import thread_count, thread_pool

MAX_ROUNDS = 10**13
# An error worked out from fewer batches is itself too rough to stop on.
BATCHES_TO_TRUST = 32

Progress = Callable[[int, int], None]


def simulate(
    rules: Rules | None = None,
    rounds: int | None = None,
    *,
    plan: PlanSource | None = None,
    precision: float | None = None,
    seed: int | None = None,
    seats: int = 1,
    fresh_shoe: bool = False,
    chart: Chart | None = None,
    play: PlayFunction | None = None,
    bet: BetFunction | None = None,
    tabulate: bool = False,
    count: SystemSpec | None = None,
    bets: RampSpec | Ramp | None = None,
    indices: IndexSource | Iterable[IndexSource] = (),
    start_count: float | None = None,
    sit_out_below: int | None = None,
    enter_at: int | None = None,
    leave_below: int | None = None,
    walk: int | None = None,
    side_count: str | None = None,
    without: str | Sequence[str] = (),
    rounding: Rounding = "floor",
    deck_estimate: DeckEstimate = "exact",
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    tell: Tell | None = None,
) -> Simulation:
    """Play `rounds` rounds, or until the standard error is down to `precision`, whichever comes first.

    The options are those of `upcard sim`. `progress` is told the rounds done and the rounds expected.
    `tell` hears of options that do nothing and plays left out; without it they are warnings.
    A `plan` brings its own rules, seats, count, bets and plays.
    Ctrl-C returns the result so far. The same seed gives the same result on any executor.

    `play` and `bet` are functions of a view, for a move and for a whole number of units. They are played
    at a real table, unless `tabulate` says that they go by the hand, the upcard and the `count` alone.

    >>> -0.02 < simulate(Rules(), rounds=10**5, seed=1).ev < 0.01
    True
    """
    tell = warn if tell is None else tell
    _check_types(chart, executor, play=play, bet=bet, progress=progress, tell=tell)
    most = _rounds_wanted(rounds, precision)
    threads = thread_count(jobs)
    seed = secrets.randbits(48) if seed is None else whole_number("seed", seed)
    is_tabulated = _switch("tabulate", tabulate)
    if count is None and bet and is_tabulated:
        count = "hi-lo"
    options = CountingOptions(
        count,
        bets,
        indices,
        start_count,
        sit_out_below,
        rounding,
        deck_estimate,
        enter_at,
        leave_below,
        walk,
        side_count,
        without,
    )
    if plan is not None:
        rules, seats, options = _by_plan(plan_from(plan, tell), rules, seats, options, tell)
    if rules is None:
        raise IllegalError("rules must be a Rules, not None. Give the rules to play by, or a plan.")
    require("rules", rules, Rules)
    options.check_beside(play, bet)
    enter_at, leave_below, walk = options.back_counting()
    strategy, left_out = options.strategy_and_omissions(rules, chart or best_chart(rules), tell)
    seats, fresh_shoe = whole_number("seats", seats), _switch("fresh_shoe", fresh_shoe)
    scenario = Scenario(
        rules, strategy, seats, fresh_shoe, enter_at=enter_at, leave_below=leave_below, walk=walk
    )
    on_the_engine = bool(play or bet) and not is_tabulated
    if on_the_engine and (executor or (jobs or 1) > 1):
        tell("Functions that are not tabulated run in this thread alone, whatever the jobs or executor.")
    if play and chart and scenario.seats == 1:
        tell("`play` overrides the chart, which only other seats would use.")
    if is_tabulated:
        scenario = tabulated(scenario, play, bet)

    with ExitStack() as stack:
        if on_the_engine:
            totals = totals_on_the_engine(scenario, rounds_played(scenario, play, bet, seed), most)
        else:
            if executor is None:
                compile_scenario(scenario)  # Once for all the threads, and before the clock starts.
                executor = stack.enter_context(thread_pool(threads))
            totals = running_totals(scenario, most, seed, executor, threads)
        started = time.perf_counter()
        tally, interrupted = _follow(stack.enter_context(closing(totals)), most, precision, progress)
        found = summarise(scenario, tally, seed, time.perf_counter() - started, interrupted)
    if precision is not None and not interrupted and (found.se is None or found.se > precision):
        tell(f"The {most:,} rounds ran out before the precision was reached. Allow more, or set no number.")
    _warn_of_idle_bets(scenario, strategy.ramp, found, tell)
    found = replace(found, left_out=_costs(scenario, found, left_out))
    return replace(found, setup=replace(found.setup, bets=None)) if bet and on_the_engine else found


def _by_plan(
    plan: Plan, rules: Rules | None, seats: int, options: CountingOptions, tell: Tell
) -> tuple[Rules, int, CountingOptions]:
    planned, unset = counting_of(plan), CountingOptions(None, None, (), None, None, "floor", "exact")
    given = {"rules": rules not in (None, plan.rules), "seats": seats not in (1, plan.seats)}
    given |= {name: getattr(options, name) != getattr(unset, name) for name in planned}
    if overridden := [name for name, is_given in given.items() if is_given]:
        tell(f"The plan overrides {', '.join(overridden)}.")
    return plan.rules, plan.seats, CountingOptions(**planned)


def _costs(scenario: Scenario, found: Simulation, left_out: Mapping[str, list[Index]]) -> dict[str, float]:
    """In units a round. The solver gives them, since each is far less than a run's margin."""
    rules, strategy, costs = scenario.rules, scenario.strategy, {}
    for play, indices in left_out.items():
        assert strategy.counting
        worth = worth_by_count(rules, strategy.chart, strategy.counting, indices)
        costs[play] = sum(
            row.frequency * row.units * worth.item(row.count + MAX_COUNT) for row in found.by_count
        )
    return costs


def _follow(
    totals: Iterable[Tally], most: int, precision: float | None, progress: Progress | None
) -> tuple[Tally, bool]:
    """The last tally wanted, and whether Ctrl-C came first."""
    tally = None
    try:
        for tally in totals:
            expected = _rounds_expected(tally, most, precision)
            if progress:
                progress(tally.rounds, expected)
            if tally.rounds >= expected:
                return tally, False
    except KeyboardInterrupt:
        if tally is None:
            raise
    assert tally
    return tally, True


def _check_types(chart: Chart | None, executor: Executor | None, **functions: object) -> None:
    if chart is not None:
        require("chart", chart, Chart)
    if executor is not None and not hasattr(executor, "submit"):
        require("executor", executor, Executor)
    for name, function in functions.items():
        if function is not None and not callable(function):
            mend = {"bet": " For a ramp, use `bets`.", "play": " For a chart, use `chart`."}.get(name, "")
            raise IllegalError(f"{name} must be a function, not {quoted(function)}.{mend}")


def _switch(name: str, value: object) -> bool:
    if native(value) not in (True, False):
        raise IllegalError(f"{name} must be True or False, not {quoted(value)}.")
    return bool(value)


def warn(text: str) -> None:
    """Python's warning, at the line of the program that called the library."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_stack(currentframe()))
    warnings.warn(text, stacklevel=1 + len(list(takewhile(lambda name: name.startswith("upcard."), modules))))


def _warn_of_idle_bets(scenario: Scenario, ramp: Ramp, found: Simulation, tell: Tell) -> None:
    if scenario.rules.side_bets != "none":
        tell("The table's side bets are not placed.")
    if scenario.enter_at is not None and scenario.enter_at > found.by_count[-1].count:
        tell(f"The count never reached {scenario.enter_at}, so every round was watched. Enter lower.")
        return
    if not (steps := ramp.steps):
        return
    highest = found.by_count[-1].count
    if scenario.cut == 1:
        tell("Every round has a fresh shoe, so the count never moves before a bet and the ramp does nothing.")
    elif steps[-1][0] > highest:
        first = min(count for count, _ in steps if count > highest)
        tell(f"The count never passed {highest}, so the ramp's steps from {first} up did nothing.")


def _rounds_wanted(rounds: int | None, precision: float | None) -> int:
    if rounds is None and precision is None:
        raise IllegalError("Give a number of rounds, or a precision.")
    if precision is not None:
        number_within("The precision, a standard error in units a round,", precision, 1e-6, 1)
    return MAX_ROUNDS if rounds is None else whole_number_within("Rounds", rounds, 1, MAX_ROUNDS)


def _rounds_expected(tally: Tally, most: int, precision: float | None) -> int:
    if precision is None or tally.se is None:
        return most
    needed = tally.rounds * max((tally.se / precision) ** 2, BATCHES_TO_TRUST / tally.batches)
    return min(most, max(tally.rounds, ceil(needed)))
