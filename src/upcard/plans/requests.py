"""The page's requests for making a plan, refitting it, and opening or removing a saved one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from upcard import background
from upcard.api import Context, Empty, FollowedJobs, StartedJob, request
from upcard.errors import UnreadableError
from upcard.formats.omissions import read_omissions
from upcard.formats.plan_file import plan_in
from upcard.plans.model import PlanRequest, choices, with_limits
from upcard.plans.queries import keep_plan, remove_plan
from upcard.plans.replies import RankedPlans, ShownPlan, ranked_plans
from upcard.rules import Rules
from upcard.table.choosing import CLASSIC, TableChoice
from upcard.table.lookup import find_table
from upcard.table.words.forms import FormFields, labelled, read_form
from upcard.text.numbers import read_money, read_number, read_penetration, read_risk, read_spread, read_whole
from upcard.text.reading import decoded_text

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
    "spread": ("Spread", read_spread),
    "risk": ("Risk", read_risk),
    "kelly": ("Kelly", read_number),
    "hours": ("Hours in a trip", read_number),
    "rounds_per_hour": ("Rounds an hour", read_whole),
    "seats": ("Players", read_whole),
    "hands": ("Hands", read_whole),
    "top": ("Plays to learn", read_whole),
    "enter_at": ("Enter at", read_whole),
    "leave_below": ("Leave below", read_whole),
    "walk": ("Walk", read_whole),
    "side_count": ("Side count", str),
    "indices": ("Indices", lambda kind: ["risk-averse" if kind == "risk-averse" else "best"]),
    "without": ("Leave out", lambda text: [each.text for each in read_omissions(text)]),
    "rounding": ("Rounding", str),
    "deck_estimate": ("Decks left", str),
}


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
    counts = [typed.get("count", "hi-lo"), *filter(None, [typed.get("other_count")])]
    notes: list[str] = []
    wanted = choices(tables, counts, read_form(typed, _FIELDS) | {"every_cut": True}, notes.append)
    return context.state(FollowedJobs).add("plan", background.run_long(make_plans, wanted, notes))


@request("plans/refit")
async def refit(
    context: Context, file: str, tally: str, typed: dict[str, str], bets: dict[str, str], is_whole: bool
) -> ShownPlan:
    """The page sends back what `plans/make` dealt, so this works after a restart too."""
    return await background.result_of(background.run(_refit, file, tally, typed, bets, is_whole))


@request("plans/remove")
async def remove(context: Context, plan: int) -> Empty:
    remove_plan(context.database, plan)
    return Empty()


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


def _refit(
    file: str, tally: str, typed: Mapping[str, str], bets: Mapping[str, str], is_whole: bool
) -> ShownPlan:
    from upcard.plans import refitting

    return refitting.refit(file, tally, typed, bets, is_whole)


def make_plans(wanted: Sequence[PlanRequest], notes: list[str]) -> RankedPlans:
    from upcard.plans.planner import Planner
    from upcard.plans.runner import PlanRunner

    return ranked_plans(
        Planner(PlanRunner.of(0, None), background.report, notes.append).ranked(wanted), notes
    )
