"""`upcard drill`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.cli.output import has_terminal
from upcard.counting.drills import ABOUT, PACE_LIMITS, USUAL_PACE, CountSetup, Drill, check_pace
from upcard.errors import IllegalError
from upcard.rules import Rules
from upcard.strategy.count_keeping import side_count_for
from upcard.strategy.counting import read_system

if TYPE_CHECKING:
    from upcard.store.database import Database


_KINDS_OF_HAND = ("all", "hard", "soft", "pairs", "long", "surrender")
_COUNTING_OPTIONS = ("count", "side_count", "pace")


@click.command()
@click.argument(
    "kind",
    type=click.Choice([*_KINDS_OF_HAND, *map(str, Drill)], case_sensitive=False),
    default="all",
    metavar="[KIND]",
)
@options.count
@options.side_count
@options.single("--plan", type=options.FILE, help="Drill a plan's table, count and indices.")
@options.single(
    "--saved-plan",
    type=options.WHOLE,
    help="The same for a plan that you have played, by the number that `upcard review` gives.",
)
@options.single(
    "--pace",
    type=options.NUMBER,
    default=USUAL_PACE,
    metavar="SECONDS",
    help=f"For each card in `counting`: {PACE_LIMITS}.",
)
@options.single(
    "--seed", type=int, metavar="N", help="Repeatable shuffles; your progress still picks the hands."
)
@options.learner
@options.plain
@options.rules
@options.changes
def command(
    kind: str,
    count: str | None,
    side_count: str | None,
    plan: Path | None,
    saved_plan: int | None,
    pace: float,
    seed: int | None,
    player: str | None,
    plain: bool,
    source: str,
    changes: Sequence[str],
) -> None:
    """Practise strategy with flash cards, or practise counting.

    \b
    KIND is all (the default), hard, soft, pairs, long (three cards or more) or surrender
    for flash cards, or:
      countdown   count a deck against the clock
      counting    keep the running count through a shoe
      tray        judge the decks left from the discards
      true-count  turn a running count into a true count
      indices     make the plays that change with the count

    \b
    Examples:
      upcard drill soft --rules uptime
      upcard drill counting --count zen --pace 0.6
      upcard drill indices --count ko --rules downtown
    """
    from upcard.store.database import Database
    from upcard.store.learners import Learners

    check_pace(pace)
    has_plan = plan is not None or saved_plan is not None
    if (count or side_count or has_plan) and not options.was_given("kind"):
        kind = Drill.COUNTING
    by_line = plain or not has_terminal()
    system = read_system(count or "hi-lo")
    aces = None if has_plan else side_count_for(system, side_count, options.warn)
    setup = CountSetup.of_table(options.table_rules(source, changes), system, aces)
    setup = _planned(plan, saved_plan) if has_plan else setup
    if kind in _KINDS_OF_HAND:
        for flag in options.flags_given(*_COUNTING_OPTIONS):
            options.warn(f"{flag} does nothing in a strategy drill. It is for `upcard drill counting`.")
    else:
        _warn_of_idle_options(Drill(kind), setup, changes)
    with Database() as database:
        if player is not None:
            Learners(database).choose(player)
        if kind in _KINDS_OF_HAND:
            _drill_strategy(setup.rules, database, kind, seed, by_line=by_line)
        else:
            _drill_counting(Drill(kind), setup, database, pace, seed, by_line=by_line)


def _drill_strategy(
    rules: Rules, database: "Database", kind: str, seed: int | None, *, by_line: bool
) -> None:
    if by_line:
        from upcard.plain.course import strategy

        strategy(rules, database, kind, seed)
        return
    from upcard.course.drill import check_kind
    from upcard.tui.app import run_screen
    from upcard.tui.course.drill_screen import DrillScreen

    check_kind(rules, kind)
    run_screen(lambda: DrillScreen(rules, database, kind, seed), options.warnings())


def _drill_counting(
    drill: Drill, setup: CountSetup, database: "Database", pace: float, seed: int | None, *, by_line: bool
) -> None:
    if by_line:
        from upcard.counting.session import CountSession
        from upcard.plain.count_drill import PlainCountDrill

        PlainCountDrill(CountSession(drill, setup, database, seed=seed), pace).run()
        return
    from upcard.tui.app import run_screen
    from upcard.tui.counting.screen import CountScreen

    run_screen(lambda: CountScreen(drill, setup, database, pace, seed), options.warnings())


def _planned(path: Path | None, number: int | None) -> CountSetup:
    from upcard.formats.plan_file import read_plan
    from upcard.plans.queries import numbered_plan
    from upcard.store.database import Database

    if path and number is not None:
        raise IllegalError("--plan and --saved-plan each name a plan. Keep one.")
    if path:
        plan = read_plan(path, tell=options.warn)
    else:
        with Database(create=False) as database:
            plan = numbered_plan(database, number or 0)
    for flag in options.flags_given("source", "changes", "count", "side_count"):
        options.warn(f"{flag} does nothing with --plan, which has its own table and count.")
    return CountSetup.of_plan(plan)


def _warn_of_idle_options(drill: Drill, setup: CountSetup, changes: Sequence[str]) -> None:
    if not setup.is_plan:
        shoe = [
            "decks",
            "deck",
            *(["penetration", "reshuffle_at"] if drill in (Drill.TRAY, Drill.TRUE_COUNT) else []),
        ]
        if drill is not Drill.INDICES and any(options.changed_key(change) not in shoe for change in changes):
            options.warn("This drill takes only its shoe from the rules, so other changes do nothing.")
        if not ABOUT[drill].uses_count and options.was_given("count"):
            options.warn("--count does nothing in this drill: a tray is the same for every count.")
    if options.was_given("pace") and not ABOUT[drill].is_paced:
        options.warn("--pace does nothing in this drill. It is for `upcard drill counting`.")
    elif options.was_given("pace") and not sys.stdout.isatty():
        options.warn("--pace does nothing here: the output is not a terminal, so the cards come at once.")
