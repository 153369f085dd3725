"""Every figure that the lessons quote, and the starter plan. The solver and the simulator load on a miss."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from upcard import background
from upcard.formats.plan_export import plan_toml
from upcard.plans.queries import saved_plan
from upcard.rules import ACE, TEN, Rules
from upcard.rules.cards import value_counts
from upcard.rules.deck import by_rank, full_census
from upcard.rules.keys import MAX_CHIPS
from upcard.solver import cached
from upcard.store.cache import DiskCached
from upcard.strategy.chart import Chart
from upcard.strategy.count_keeping import CountKeeping
from upcard.strategy.plan import BetStep, Plan, highest_planned_bet
from upcard.strategy.ramp import COUNTS

if TYPE_CHECKING:
    from upcard.sim.tally import CountRow, Tally

SMALL_CARDS = range(2, 7)
PLAYS_TAUGHT = 5
SEATS = 3
USUAL_UNIT = 10
# The bet doubles as the edge passes each of these, so it runs from 1 unit to 8.
DOUBLING_EDGES = (0.0, 0.005, 0.01)
# A bet that would be made in fewer rounds than this share is not worth learning.
RAREST_BET = 0.005
RISK = 0.05
# In units, for a plan that does not win, and so has no bankroll that is enough.
PRACTICE_BANKROLL = 200
ROUNDS_TO_FIT, ROUNDS_TO_SCORE = 20_000_000, 30_000_000
_FITTING, _SCORING = 0, 1


class ShoeFigures(NamedTuple):
    """What a round is worth by best play: from a full shoe, and with `gone` small or high cards taken out.

    `effects` are of taking out one card, by its value from the ace.
    """

    chart: Chart
    ev: float
    gone: int
    ev_without_small: float
    ev_without_high: float
    effects: list[float]


class BetFigures(NamedTuple):
    """The share of rounds played at one of a plan's bets, and the edge in them."""

    share: float
    edge: float


class Starter(NamedTuple):
    """A first plan. `win`, its standard `error` and `sd` are for one round, in chips.

    `plays_share` is how much its plays gain of what all the indices would.
    """

    plan_text: str
    bets: list[BetFigures]
    win: float
    error: float
    sd: float
    rounds: int
    plays_share: float

    @property
    def plan(self) -> Plan:
        return saved_plan(self.plan_text)

    @property
    def wins(self) -> bool:
        """Beyond the doubt that so short a simulation leaves."""
        return self.win > 3 * self.error


@DiskCached
def shoe_figures(rules: Rules) -> ShoeFigures:
    full, each = value_counts(by_rank(full_census(rules))), (rules.decks + 1) // 2

    def ev_without(gone: dict[int, int]) -> float:
        left = (str(count - gone.get(value, 0)) for value, count in enumerate(full, start=ACE))
        return cached.edge(rules, ",".join(left)).ev

    chart, ev, _ = cached.chart_and_edge(rules)
    small, high = ev_without(dict.fromkeys(SMALL_CARDS, each)), ev_without({ACE: each, TEN: 4 * each})
    effects = list(cached.removal_effects(rules).values())
    return ShoeFigures(chart, ev, len(SMALL_CARDS) * each, small, high, effects)


@DiskCached
def starter(rules: Rules, keeping: CountKeeping) -> Starter:
    """The bets are fitted on one run of shoes, and scored on another."""
    from upcard.sim.kelly import rounded_up
    from upcard.sim.risk import bankroll_for

    background.report("Working out the plays", 0)
    found = cached.index_set(rules, keeping)
    insurance = [each for each in found.ranked if each.cell is None]
    taught = insurance + [each for each in found.ranked if each.cell][:PLAYS_TAUGHT]
    unit = max(rules.min_bet, min(USUAL_UNIT, rules.max_bet // 2 ** len(DOUBLING_EDGES)))
    flat = Plan(
        rules=rules,
        counting=keeping,
        steps=(BetStep(COUNTS[0], unit),),
        bankroll=rules.min_bet,
        indices=tuple(each.as_index() for each in taught),
        seats=min(SEATS, rules.seats),
    )
    background.report("Fitting the bets", 0.5)
    plan = replace(flat, steps=_ramp(flat, _dealt(flat, _FITTING, ROUNDS_TO_FIT)))
    background.report("Scoring on new shoes", 0.7)
    tally = _dealt(plan, _SCORING, ROUNDS_TO_SCORE)
    win, error, sd = (figure * rules.min_bet for figure in (tally.ev, tally.se or 0, tally.sd))
    rows = tally.rows(COUNTS)
    bets = [_together([row for row in rows if plan.step_at(row.count) == step]) for step in plan.steps]
    share = sum(each.gain for each in taught) / found.gain if found.gain else 1.0
    scored = Starter("", bets, win, error, sd, tally.rounds, share)
    bankroll = rounded_up(bankroll_for(RISK, win, sd), figures=2) if scored.wins else PRACTICE_BANKROLL * unit
    return scored._replace(plan_text=plan_toml(replace(plan, bankroll=min(bankroll, MAX_CHIPS))))


def _dealt(plan: Plan, seed: int, rounds: int) -> "Tally":
    from upcard.sim.scenario import Scenario
    from upcard.sim.tally import play_chunk

    scenario, chunks = Scenario.of_plan(plan, cached.best_chart(plan.rules)), 5
    first, *rest = (play_chunk(scenario, seed, number, rounds // chunks) for number in range(chunks))
    return sum(rest, first)


def _ramp(flat: Plan, tally: "Tally") -> tuple[BetStep, ...]:
    from upcard.counting.count_edges import smoothed_edges

    edges = dict(zip(COUNTS, smoothed_edges(tally.rows(COUNTS), tally.rounds), strict=True))
    met = [count for count in COUNTS if edges[count].frequency]
    steps = list(flat.steps)
    for level in DOUBLING_EDGES:
        # The best count to raise from is the one that gains most over this edge, in all the rounds above it.
        gains = {
            start: sum(
                edges[count].frequency * (edges[count].edge - level) for count in met if count >= start
            )
            for start in met[1:]
            if start > steps[-1].count
        }
        if not gains or gains[start := max(gains, key=gains.__getitem__)] <= 0:
            break
        bet = min(2 * steps[-1].bet, highest_planned_bet(flat.rules))
        if (
            bet > steps[-1].bet
            and sum(edges[count].frequency for count in met if count >= start) >= RAREST_BET
        ):
            steps.append(BetStep(start, bet))
    return tuple(steps)


def _together(rows: Sequence["CountRow"]) -> BetFigures:
    share = sum(row.frequency for row in rows)
    return BetFigures(share, sum(row.frequency * row.edge for row in rows) / share if share else 0.0)
