"""`upcard drill`"""

from collections.abc import Sequence
from enum import StrEnum

import click

from upcard.app.tables import choose_rules
from upcard.cli import options
from upcard.cli.output import has_terminal
from upcard.errors import IllegalError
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
@click.option(
    "--pace",
    type=float,
    default=1.0,
    show_default=True,
    metavar="SECONDS",
    help="For each card when counting: 0.1 to 5.",
)
@click.option(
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

    rules, system = choose_rules(source, changes), read_system(count or "hi-lo")
    if not 0.1 <= pace <= 5:
        raise IllegalError("--pace is from 0.1 to 5 seconds.")
    by_line = plain or not has_terminal()
    if kind is Kind.COUNTING or count:
        if by_line:
            plain_drill.counting(system, rules.decks, pace, seed)
            return
        from upcard.tui.app import run_screen
        from upcard.tui.count_screen import CountScreen

        run_screen(lambda: CountScreen(system, rules.decks, pace, seed))
        return
    with Database() as database:
        if by_line:
            plain_drill.strategy(rules, database, kind, seed)
            return
        from upcard.tui.app import run_screen
        from upcard.tui.drill_screen import DrillScreen

        run_screen(lambda: DrillScreen(rules, database, kind, seed))
