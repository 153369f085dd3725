"""Dialogs that choose a count or a plan, for a drill or for a plan's table."""

from collections.abc import Callable
from functools import partial

from textual.screen import Screen

from upcard.coach.session import LOADING
from upcard.counting.drills import CountSetup
from upcard.counting.plan_table import plan_table
from upcard.errors import IllegalError, UnreadableError
from upcard.plans.queries import plan_chart, saved_plans
from upcard.store.database import Database
from upcard.store.learners import Learners
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import Plan
from upcard.tui.base import GameScreen
from upcard.tui.counting.plan_screen import PlanScreen
from upcard.tui.dialogs import PickDialog, TextDialog

Use = Callable[[CountSetup], None]

NO_PLANS = (
    "No plan has been played yet. The course in counting, under Learn, ends with one. Or make your own with "
    "`upcard plan --bankroll 10000 --save plan.toml`, and begin with `upcard play --plan plan.toml`."
)


def count_dialog(setup: CountSetup, use: Use) -> Screen[None]:
    systems = list(dict.fromkeys([*SYSTEMS.values(), setup.keeping.system]))
    return PickDialog(
        "Which count? Hi-Lo is the one to start with",
        [system.name for system in systems],
        lambda place: use(CountSetup.of_table(setup.rules, systems[place], setup.keeping.side_count)),
        highlighted=systems.index(setup.keeping.system),
    )


def plan_dialog(database: Database, use: Use, screen: GameScreen) -> Screen[None]:
    """The plans that have been played, if there are any, and a file."""
    plans = saved_plans(database)

    def choose(place: int) -> None:
        if place < len(plans):
            use(CountSetup.of_plan(plans[place].plan))
        else:
            screen.app.push_screen(_file_dialog(use, screen))

    titles = [*(saved.title for saved in plans), "Open a file"]
    return PickDialog("Which plan?", titles, choose) if plans else _file_dialog(use, screen)


def plan_picker(opener: GameScreen, database: Database) -> Screen[None]:
    if not (plans := saved_plans(database)):
        raise IllegalError(NO_PLANS)
    person = Learners(database).current()
    return PickDialog(
        f"Which plan, {person}?",
        [each.title for each in plans],
        lambda place: opener.open(partial(_table, plans[place].plan, database, person)),
    )


def _file_dialog(use: Use, screen: GameScreen) -> Screen[None]:
    def open_plan(path: str) -> None:
        from upcard.formats.plan_file import read_plan

        if not path.strip():
            raise UnreadableError("Type the name of a plan's file.")
        # A terminal may put quotes round a file that is dropped on it.
        plan = read_plan(path.strip(" '\""), tell=lambda words: screen.notify(words, markup=False))
        use(CountSetup.of_plan(plan))

    note = "Its table, count and indices are drilled. `upcard plan --save FILE` makes one."
    return TextDialog("Which plan file?", open_plan, placeholder="plan.toml", note=note)


def _table(plan: Plan, database: Database, person: str) -> Screen[None]:
    if not plan_chart(plan).done():
        raise IllegalError(f"{LOADING} Choose the plan again in a moment.")
    return PlanScreen(plan_table(plan, database, person))
