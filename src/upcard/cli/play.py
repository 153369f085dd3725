"""`upcard play`, and bare `upcard`."""

from contextlib import nullcontext
from typing import Annotated

import typer

from upcard.cli.options import CountOption, PlainOption, RulesOption, SeedOption, SetOption, StandardOption
from upcard.cli.output import has_terminal
from upcard.coach.verdict import Standard
from upcard.engine.rules import choose_rules
from upcard.session.coaching import CoachSettings, Mode
from upcard.strategy.counting import read_system


def play(
    seats: Annotated[int | None, typer.Option(metavar="N", help="How many players sit down.")] = None,
    players: Annotated[
        list[str] | None, typer.Option("--player", metavar="NAME", help="Seat a player by name. Repeatable.")
    ] = None,
    seed: SeedOption = None,
    plain: PlainOption = False,
    coach: Annotated[
        Mode, typer.Option(help="No coach, hints on request, or also a word after each mistake.")
    ] = Mode.REQUEST,
    standard: StandardOption = Standard.CHART,
    count: CountOption = None,
    source: RulesOption = "classic",
    changes: SetOption = None,
) -> None:
    """Sit down at a table. The game is saved after every move.

    \b
    Examples:
      upcard play --rules uptime
      upcard play --player Ada --player Ben --set surrender=late
      upcard play --plain --coach mistakes --count hi-lo
    """
    from upcard.session.table import TableSession
    from upcard.store.database import Database

    rules = choose_rules(source, changes)
    settings = CoachSettings(coach, standard, read_system(count) if count else None)
    with Database() if seed is None else nullcontext() as database:
        session = TableSession(rules, database, seed)
        session.coach.settings = settings
        session.seat(seats, players or ())
        if plain or not has_terminal():
            from upcard.cli.plain import PlainTable

            PlainTable(session).run()
        else:
            from upcard.tui.app import run_screen
            from upcard.tui.table_screen import TableScreen

            run_screen(lambda: TableScreen(session))


def open_menu() -> None:
    if not has_terminal():
        play()
        return
    from upcard.store.database import Database
    from upcard.tui.app import run_screen
    from upcard.tui.menu import MenuScreen

    with Database() as database:
        run_screen(lambda: MenuScreen(database))
