"""`upcard play`, and bare `upcard`."""

from contextlib import nullcontext
from typing import Annotated

import typer

from upcard.cli.options import RulesOption, SeedOption, SetOption
from upcard.cli.output import has_terminal
from upcard.engine.rules import choose_rules


def play(
    seats: Annotated[int | None, typer.Option(metavar="N", help="How many players sit down.")] = None,
    players: Annotated[
        list[str] | None, typer.Option("--player", metavar="NAME", help="Seat a player by name. Repeatable.")
    ] = None,
    seed: SeedOption = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Line by line, for screen readers and pipes.")
    ] = False,
    source: RulesOption = "classic",
    changes: SetOption = None,
) -> None:
    """Sit down at a table. The game is saved after every move.

    \b
    Examples:
      upcard play --rules uptime
      upcard play --player Ada --player Ben --set surrender=late
      upcard play --plain --seed 7
    """
    from upcard.session.table import TableSession
    from upcard.store.database import Database

    rules = choose_rules(source, changes)
    with Database() if seed is None else nullcontext() as database:
        session = TableSession(rules, database, seed)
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
