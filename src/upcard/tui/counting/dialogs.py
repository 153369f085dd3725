"""Dialogs that set a counting drill up."""

from collections.abc import Callable

from textual.screen import Screen

from upcard.counting.drills import CountSetup
from upcard.errors import UnreadableError
from upcard.plans.queries import saved_plans
from upcard.store.database import Database
from upcard.strategy.counting import SYSTEMS
from upcard.tui.base import GameScreen
from upcard.tui.dialogs import PickDialog, TextDialog

Use = Callable[[CountSetup], None]


def count_dialog(setup: CountSetup, use: Use) -> Screen[None]:
    systems = list(dict.fromkeys([*SYSTEMS.values(), setup.keeping.system]))
    return PickDialog(
        "Which count?",
        [system.name for system in systems],
        lambda place: use(CountSetup.of_table(setup.rules, systems[place])),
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
