"""The page's requests for making a plan, and for opening one from its file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from upcard import background
from upcard.api import Context, FollowedJobs, StartedJob, request
from upcard.errors import UnreadableError
from upcard.formats.plan_export import plan_toml
from upcard.formats.plan_file import plan_in
from upcard.plans import words
from upcard.plans.card import card_svg
from upcard.plans.model import Appraisal, Outlook, PlanRequest, choices, with_limits
from upcard.plans.queries import keep_plan
from upcard.rules import Rules
from upcard.solver import cached
from upcard.strategy.counting import count_text
from upcard.strategy.plays import how_to_read
from upcard.table.choosing import CLASSIC, TableChoice
from upcard.table.lookup import find_table
from upcard.table.words.forms import FormFields, labelled, read_form
from upcard.text.numbers import read_money, read_number, read_penetration, read_risk, read_whole
from upcard.text.reading import decoded_text

# A count that begins fewer rounds than this is left off the plot.
RAREST_PLOTTED = 0.003

TABLE_FIELDS: FormFields = {
    "min_bet": ("Table minimum", read_money),
    "max_bet": ("Table maximum", read_money),
    "penetration": ("Shoe dealt", read_penetration),
}
_OTHER_TABLE_FIELDS: FormFields = {
    "min_bet": ("Its minimum", read_money),
    "max_bet": ("Its maximum", read_money),
    "penetration": ("Its shoe dealt", read_penetration),
}
_FIELDS: FormFields = {
    "bankroll": ("Bankroll", read_money),
    "spread": ("Spread", read_number),
    "risk": ("Risk", read_risk),
    "hours": ("Hours in a trip", read_number),
    "rounds_per_hour": ("Rounds an hour", read_whole),
    "seats": ("Players", read_whole),
    "hands": ("Hands", read_whole),
    "top": ("Plays to learn", read_whole),
    "enter_at": ("Enter at", read_whole),
    "leave_below": ("Leave below", read_whole),
    "rounding": ("Rounding", str),
    "deck_estimate": ("Decks left", str),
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


class ShownPlan(NamedTuple):
    """A browser keeps the last of these, so its fields may only grow. `card` is in SVG."""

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


class RankedPlans(NamedTuple):
    """The best first."""

    plans: list[ShownPlan]
    ranking: Listing
    notes: list[str]


class OpenedPlan(NamedTuple):
    """`notes` say what was assumed in reading it."""

    plan: int
    notes: list[str]


@request("plans/make")
async def make(context: Context, typed: dict[str, str], game: TableChoice = CLASSIC) -> StartedJob:
    """`typed` holds the form's fields as they were typed. One left empty takes its usual value."""
    typed = {name: text.strip() for name, text in typed.items() if text.strip()}
    if "bankroll" not in typed:
        raise UnreadableError("Say how much you have to play with, such as a bankroll of 10,000.")
    tables = [as_typed(game.titled_rules(context), typed, TABLE_FIELDS)]
    if "other_table" in typed:
        other = {
            name.removeprefix("other_"): text for name, text in typed.items() if name.startswith("other_")
        }
        tables.append(as_typed(find_table(other["table"], context.database), other, _OTHER_TABLE_FIELDS))
    counts = [typed.get("count", PlanRequest.count), *filter(None, [typed.get("other_count")])]
    notes: list[str] = []
    wanted = choices(tables, counts, read_form(typed, _FIELDS), notes.append)
    return context.state(FollowedJobs).add("plan", background.run_long(make_plans, wanted, notes))


@request("plans/open")
async def open_file(context: Context, content: bytes, name: str = "The plan") -> OpenedPlan:
    """`content` is the file itself, however its editor saved it."""
    notes: list[str] = []
    plan = plan_in(decoded_text(content, name), name, tell=notes.append)
    return OpenedPlan(keep_plan(context.database, plan), notes)


def as_typed(table: Rules, typed: dict[str, str], fields: FormFields) -> Rules:
    """With the limits and the cut that a form gives it."""
    with labelled({name: label for name, (label, _) in fields.items()}):
        return with_limits(table, read_form(typed, fields))


def make_plans(wanted: Sequence[PlanRequest], notes: list[str]) -> RankedPlans:
    from upcard.plans.planner import Planner
    from upcard.plans.runner import PlanRunner

    return ranked_plans(
        Planner(PlanRunner.of(0, None), background.report, notes.append).ranked(wanted), notes
    )


def ranked_plans(ranked: Sequence[Appraisal], notes: Sequence[str]) -> RankedPlans:
    ranking = Listing(words.COMPARISON_HEADINGS, words.comparison(ranked))
    return RankedPlans(
        list(map(_shown, ranked)), ranking, [*dict.fromkeys(notes), *words.comparison_notes(ranked)]
    )


def _shown(found: Appraisal) -> ShownPlan:
    plan, figures = found.plan, words.figures_of(found)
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
        file=plan_toml(plan, found.plays),
        card=card_svg(found, cached.best_chart(plan.rules)),
    )
