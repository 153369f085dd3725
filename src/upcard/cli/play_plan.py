"""`upcard play --plan`"""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from upcard.cli import options
from upcard.cli.output import has_terminal, note
from upcard.coach.session import CoachSettings, Mode
from upcard.counting.plan_table import plan_table
from upcard.errors import IllegalError
from upcard.formats.plan_file import read_plan
from upcard.plain.lines import is_typed
from upcard.plans.queries import plan_chart
from upcard.store.database import Database
from upcard.store.learners import FIRST_LEARNER, Learners
from upcard.table.bots import Pace

_SET_BY_THE_PLAN = ("source", "changes", "seats", "bots", "rounds", "count", "standard", "name")


def play_plan(
    path: Path, players: Sequence[str], bot_pace: Pace | None, seed: int | None, *, plain: bool, coach: Mode
) -> None:
    if given := options.flags_given(*_SET_BY_THE_PLAN):
        raise IllegalError(
            f"A plan has its own table and count, so {' and '.join(given)} cannot go with --plan. "
            "Edit the plan's file instead."
        )
    if len(players) > 1:
        raise IllegalError("A plan's table grades one person. Give --player once.")
    if coach is Mode.MISTAKES:
        options.warn("--coach mistakes adds nothing to --plan, which remarks on every fault.")
    plan, by_line = read_plan(path, tell=options.warn), plain or not has_terminal()
    if not by_line and not plan_chart(plan).done():
        note("Working out this table's chart…")
    with Database() if seed is None else nullcontext() as database:
        person = players[0] if players else Learners(database).current() if database else FIRST_LEARNER
        session = plan_table(plan, database, person, seed)
        session.coach.settings = CoachSettings(Mode.OFF if coach is Mode.OFF else Mode.REQUEST)
        if bot_pace:
            session.set_bot_pace(bot_pace)
            if not is_typed():
                options.warn("--bot-pace is saved, but shows only at a keyboard.")
        if by_line:
            from upcard.plain.plan_table import PlainPlanTable

            PlainPlanTable(session).run()
        else:
            from upcard.tui.app import run_screen
            from upcard.tui.counting.plan_screen import PlanScreen

            run_screen(lambda: PlanScreen(session), options.warnings())
