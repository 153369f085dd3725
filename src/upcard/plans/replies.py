"""A plan as the page draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from upcard.formats.plan_export import plan_toml
from upcard.plans import choice_words, words
from upcard.plans.card import card_svg
from upcard.plans.model import Appraisal, Outlook, Rung
from upcard.plans.sliders import WhatIf, what_if
from upcard.solver import cached
from upcard.strategy.chart import Chart
from upcard.strategy.counting import count_text
from upcard.strategy.plays import how_to_read

# A count that begins fewer rounds than this is left off the plot.
RAREST_PLOTTED = 0.003
_REMEDY_LABELS = {
    "min_bet": "Plan for a minimum of {:,}",
    "enter_at": "Plan to back-count",
    "bankroll": "Plan for {:,}",
}


class Listing(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass
class PlannedCount:
    """`bet` is over all of one's hands."""

    count: str
    frequency: float
    edge: float
    bet: int


@dataclass
class TypedBet:
    """The bet on each hand at a count, to be typed over. The lowest and the highest stand for all beyond."""

    count: int
    label: str
    bet: str


class ShownRung(NamedTuple):
    """`ask` is the risk that gives it, as it would be typed. The plan's own ramp has none."""

    cells: Sequence[str]
    win_per_hour: float
    risk_of_ruin: float
    ask: str | None


class ShownRemedy(NamedTuple):
    """The plan is made again with `text` typed in the form's `field`."""

    words: str
    label: str
    field: str
    text: str


class ShownPlan(NamedTuple):
    """A browser keeps the last of these, so its fields may only grow. `card` is in SVG.

    While a slider moves, `file` and `card` are empty.
    """

    name: str
    heading: str
    table: str
    verdict: str
    is_sound: bool
    bankroll: int
    bankroll_needed: int | None
    win_per_hour: float
    swing_per_hour: float
    hours_to_skill: float | None
    figures: list[words.Figure]
    bets: Listing
    counts: list[PlannedCount]
    how_to_count: list[str]
    plays: list[tuple[str, str]]
    how_to_read: str
    file: str
    card: str
    summary: str
    typed_bets: list[TypedBet]
    ladder: list[ShownRung]
    ladder_headings: Sequence[str]
    remedies: list[ShownRemedy]
    caveats: list[str]
    what_if: WhatIf | None


class RankedPlans(NamedTuple):
    """The best first."""

    plans: list[ShownPlan]
    ranking: Listing
    notes: list[str]


def ranked_plans(ranked: Sequence[Appraisal], notes: Sequence[str]) -> RankedPlans:
    ranking = Listing(words.COMPARISON_HEADINGS, words.comparison(ranked))
    plans = [
        shown(found, cached.best_chart(found.plan.rules))._replace(what_if=what_if(found)) for found in ranked
    ]
    return RankedPlans(plans, ranking, [*dict.fromkeys(notes), *words.comparison_notes(ranked)])


def shown(found: Appraisal, chart: Chart | None) -> ShownPlan:
    """With no chart, it has no file or card."""
    plan, figures = found.plan, found.figures
    plotted = [
        (line, plan.step_at(line.count)) for line in found.by_count if line.frequency >= RAREST_PLOTTED
    ]
    return ShownPlan(
        name=words.choice_name(found),
        heading=words.heading(plan),
        table=words.table_line(plan),
        verdict=words.verdict(found),
        is_sound=found.verdict is Outlook.SOUND,
        bankroll=plan.bankroll,
        bankroll_needed=found.bankroll_needed,
        win_per_hour=figures.win_per_hour,
        swing_per_hour=figures.sd_per_hour,
        hours_to_skill=figures.hours_to_skill if found.wins else None,
        figures=words.figure_lines(found),
        bets=Listing(words.bet_headings(plan), list(map(tuple, words.bet_lines(found)))),
        counts=[
            PlannedCount(count_text(at.count), at.frequency, at.edge, step.bet * step.hands)
            for at, step in plotted
        ],
        how_to_count=words.how_to_count(plan),
        plays=[(line.hand, line.play) for line in found.plays],
        how_to_read=how_to_read(plan.rules),
        file=plan_toml(plan, found.plays) if chart else "",
        card=card_svg(found, chart) if chart else "",
        summary=f"Bets of {words.bet_range(plan)} make {words.outcome_words(found)}.",
        typed_bets=_typed_bets(found),
        ladder=list(map(_rung, found.ladder)),
        ladder_headings=choice_words.LADDER_HEADINGS,
        remedies=[
            ShownRemedy(
                choice_words.remedy_words(each),
                _REMEDY_LABELS[each.setting].format(each.value),
                each.setting,
                f"{each.value:,}",
            )
            for each in found.remedies
        ],
        caveats=[*choice_words.caveats(found), words.MARGINS],
        what_if=None,
    )


def _rung(rung: Rung) -> ShownRung:
    ask = None if rung.risk_to_ask is None else choice_words.risk_text(rung.risk_to_ask)
    return ShownRung(choice_words.ladder_cells(rung), rung.win.value, rung.risk.value, ask)


def _typed_bets(found: Appraisal) -> list[TypedBet]:
    """From a little under the first raise to a little over the last, as far as such counts are played."""
    plan, played = found.plan, [line.count for line in found.by_count]
    raises = [step.count for step in plan.steps[1:]] or [
        max(found.by_count, key=lambda line: line.frequency).count + 1
    ]
    lowest, highest = max(played[0], raises[0] - 2), min(played[-1], max(raises[-1] + 1, raises[0] + 4))
    ends = {highest: " or more", lowest: " or less" if lowest > played[0] else ""}
    return [
        TypedBet(count, count_text(count) + ends.get(count, ""), f"{plan.step_at(count).bet:,}")
        for count in range(min(lowest, highest), highest + 1)
    ]
