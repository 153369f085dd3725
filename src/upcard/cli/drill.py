"""`upcard drill`"""

import sys
from collections.abc import Sequence
from enum import StrEnum

import click

from upcard.app.count_pace import PACE_LIMITS, USUAL_PACE, check_pace
from upcard.cli import options
from upcard.cli.output import has_terminal
from upcard.strategy.counting import read_system


class Kind(StrEnum):
    ALL = "all"
    HARD = "hard"
    SOFT = "soft"
    PAIRS = "pairs"
    COUNTING = "counting"


@click.command()
@click.argument("kind", type=click.Choice(Kind, case_sensitive=False), default=Kind.ALL.value)
@options.count
@options.single(
    "--pace",
    type=float,
    default=USUAL_PACE,
    show_default=True,
    metavar="SECONDS",
    help=f"For each card when counting: {PACE_LIMITS}.",
)
@options.single(
    "--seed", type=int, metavar="N", help="Repeatable shuffles; your progress still picks the hands."
)
@options.plain
@options.rules
@options.changes
def command(
    kind: Kind,
    count: str | None,
    pace: float,
    seed: int | None,
    plain: bool,
    source: str,
    changes: Sequence[str],
) -> None:
    """Practise strategy with flash cards, or practise counting.

    \b
    Examples:
      upcard drill soft --rules uptime
      upcard drill counting --count zen --pace 0.6
    """
    from upcard.plain import drill as plain_drill
    from upcard.store.database import Database

    rules, system = options.table_rules(source, changes), read_system(count or "hi-lo")
    check_pace(pace)
    by_line = plain or not has_terminal()
    if count and not options.was_given("kind"):
        kind = Kind.COUNTING
    _warn_of_idle_options(kind, count, changes)
    if kind is Kind.COUNTING:
        if by_line:
            plain_drill.counting(system, rules, pace, seed)
            return
        from upcard.tui.app import run_screen
        from upcard.tui.count_screen import CountScreen

        run_screen(lambda: CountScreen(system, rules, pace, seed), options.warnings())
        return
    with Database() as database:
        if by_line:
            plain_drill.strategy(rules, database, kind, seed)
            return
        from upcard.tui.app import run_screen
        from upcard.tui.drill_screen import DrillScreen

        run_screen(lambda: DrillScreen(rules, database, kind, seed), options.warnings())


def _warn_of_idle_options(kind: Kind, count: str | None, changes: Sequence[str]) -> None:
    if kind is not Kind.COUNTING:
        for option, is_given in (("--count", count), ("--pace", options.was_given("pace"))):
            if is_given:
                options.warn(f"{option} does nothing in a strategy drill. It is for `upcard drill counting`.")
        return
    if any(options.changed_key(change) not in ("decks", "deck") for change in changes):
        options.warn("The counting drill takes only its shoe from the rules, so other changes do nothing.")
    if options.was_given("pace") and not sys.stdout.isatty():
        options.warn("--pace does nothing here: the output is not a terminal, so the cards come at once.")
