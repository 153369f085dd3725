"""`upcard play`, and bare `upcard`."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard import background
from upcard.cli import options
from upcard.cli.output import has_terminal
from upcard.coach.model import Standard
from upcard.coach.session import CoachSettings, Mode
from upcard.strategy.counting import read_system
from upcard.table.bots import Pace
from upcard.table.match import MAX_ROUNDS

if TYPE_CHECKING:
    from upcard.store.database import Database
    from upcard.table.session import TableSession


@click.command()
@options.single("--seats", type=options.WHOLE, help="How many players sit down.")
@click.option("--player", "players", multiple=True, metavar="NAME", help="Seat a player by name. Repeatable.")
@options.single("--bots", type=options.WHOLE, help="How many computer players sit before and after you.")
@options.single(
    "--bot-pace", type=click.Choice(Pace, case_sensitive=False), help="How fast they are shown to play."
)
@options.single(
    "--rounds", type=options.WholeRange(1, MAX_ROUNDS), help="Play a match: two or more, from equal stakes."
)
@options.single("--plan", "plan_file", type=options.FILE, help="Count at this plan's table, and be graded.")
@options.seed
@options.plain
@options.single(
    "--coach",
    type=click.Choice(Mode, case_sensitive=False),
    default=Mode.REQUEST.value,
    help="No coach, hints on request, or also a word after each mistake.",
)
@options.standard
@options.count
@options.rules
@options.changes
@options.name
def command(
    seats: int | None,
    players: Sequence[str],
    bots: int | None,
    bot_pace: Pace | None,
    rounds: int | None,
    plan_file: Path | None,
    seed: int | None,
    plain: bool,
    coach: Mode,
    standard: Standard,
    count: str | None,
    source: str,
    changes: Sequence[str],
    name: str | None,
) -> None:
    """Sit down at a table. The game is saved after every move.

    \b
    Examples:
      upcard play --rules uptime --bots 2
      upcard play --player North --player South --set surrender=late
      upcard play --set decks=2 --name Home
      upcard play --plain --coach mistakes --count hi-lo
      upcard play --player North --player South --rounds 10
      upcard play --plan plan.toml
    """
    if plan_file:
        from upcard.cli.play_plan import play_plan

        play_plan(plan_file, players, bot_pace, seed, plain=plain, coach=coach)
        return

    from upcard.plain.lines import is_typed
    from upcard.store.database import Database
    from upcard.table.naming import save_table
    from upcard.table.session import TableSession

    rules = options.table_rules(source, changes)
    settings = CoachSettings(coach, standard, read_system(count) if count else None)
    if coach is Mode.OFF and options.was_given("standard"):
        options.warn("--standard does nothing with --coach off.")
    if name is not None and seed is not None:
        options.warn("--name does nothing with --seed, since practice saves nothing.")
    with Database() if seed is None else nullcontext() as database:
        news = ""
        if database and name is not None:
            rules, news = save_table(database, name, rules, editing=source)
        session = TableSession(rules, database, seed)
        if rounds:
            session, said = _match(session, database, seed, rounds, seats, players, bots)
            news = f"{news} {said}".strip()
        else:
            session.seat(seats, players, bots)
        session.coach.settings = settings
        news = news or session.news
        by_line = plain or not has_terminal()
        if bot_pace:
            session.set_bot_pace(bot_pace)
            if not (session.bot_count and is_typed()):
                options.warn("--bot-pace is saved, but shows only at a keyboard, with --bots.")
        if session.bot_count and seed is not None:  # They would sit out for longer on one run than another.
            background.wait_until(session.bots.learn)
        (_play_by_line if by_line else _play_on_screen)(session, news)


def _match(
    table: "TableSession",
    database: "Database | None",
    seed: int | None,
    rounds: int,
    seats: int | None,
    names: Sequence[str],
    bots: int | None,
) -> tuple["TableSession", str]:
    """With what to say of it. The same command again goes on with a match that was left unfinished."""
    from upcard.match.session import MatchSession, match_players
    from upcard.table.words.match import ABOUT_MATCHES

    session, players = MatchSession(table.rules, database, seed), match_players(table, seats, names, bots)
    is_the_same = players == session.players or (seats, bots, *names) == (None, None)
    if session.is_under_way and is_the_same and rounds == session.match.rounds:
        return session, "The match goes on."
    replaced = "This match replaces one that was not finished. " if session.is_under_way else ""
    session.start(players, rounds)
    return session, replaced + ABOUT_MATCHES


def _play_by_line(session: "TableSession", news: str) -> None:
    from upcard.match.session import MatchSession
    from upcard.plain.match import PlainMatch
    from upcard.plain.table import PlainTable

    (PlainMatch(session) if isinstance(session, MatchSession) else PlainTable(session)).run(news)


def _play_on_screen(session: "TableSession", news: str) -> None:
    from upcard.match.session import MatchSession
    from upcard.tui.app import run_screen
    from upcard.tui.match.screen import MatchScreen
    from upcard.tui.table.screen import TableScreen

    run_screen(
        lambda: (
            MatchScreen(session, news) if isinstance(session, MatchSession) else TableScreen(session, news)
        ),
        options.warnings(),
    )


def open_menu(context: click.Context) -> None:
    if not has_terminal():
        command.main([], context.info_name)
        return
    from upcard.store.database import Database
    from upcard.tui.app import run_screen
    from upcard.tui.menu import MenuScreen

    with Database() as database:
        run_screen(lambda: MenuScreen(database))
