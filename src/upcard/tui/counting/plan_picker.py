"""Coming back to a plan that has been played, or was made in the browser."""

from functools import partial

from textual.screen import Screen

from upcard.coach.session import LOADING
from upcard.counting.plan_table import plan_table
from upcard.errors import IllegalError
from upcard.plans.queries import plan_chart, saved_plans
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.strategy.plan import Plan
from upcard.tui.base import GameScreen
from upcard.tui.counting.plan_screen import PlanScreen
from upcard.tui.dialogs import PickDialog

NO_PLANS = (
    "No plan has been played yet. Make one with `upcard plan --bankroll 10000 --save plan.toml`, "
    "and begin with `upcard play --plan plan.toml`."
)


def plan_picker(opener: GameScreen, database: Database) -> Screen[None]:
    if not (plans := saved_plans(database)):
        raise IllegalError(NO_PLANS)
    person = Learners(database).current()
    return PickDialog(
        f"Which plan, {person}?",
        [each.title for each in plans],
        lambda place: opener.open(partial(_table, plans[place].plan, database, person)),
    )


def _table(plan: Plan, database: Database, person: str) -> Screen[None]:
    if not plan_chart(plan).done():
        raise IllegalError(f"{LOADING} Choose the plan again in a moment.")
    return PlanScreen(plan_table(plan, database, person))
