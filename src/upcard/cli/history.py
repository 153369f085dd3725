"""`upcard history`"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.cli import options
from upcard.cli.output import print_json, screen
from upcard.errors import IllegalError
from upcard.files import is_standard_output, user_path
from upcard.rules import chips_number, chips_text
from upcard.rules.names import clean_name
from upcard.table.lookup import choose_rules
from upcard.text.grammar import plural

if TYPE_CHECKING:
    from upcard.history.model import Page
    from upcard.history.queries import History
    from upcard.store.database import Database

MOST_LISTED = 1_000_000


@click.command()
@click.option(
    "--last",
    type=options.WholeRange(0, MOST_LISTED),
    default=10,
    show_default=True,
    help="Past hands to list.",
)
@click.option(
    "--before", type=options.WholeRange(1), metavar="ROUND", help="List hands older than this round."
)
@click.option("--csv", type=options.FILE, help="Export every result as CSV.")
@click.option("--jsonl", type=options.FILE, help="Export them as JSON Lines.")
@options.player_filter
@options.game_filter
@options.changes
@options.as_json
def command(
    last: int,
    before: int | None,
    csv: Path | None,
    jsonl: Path | None,
    player: str | None,
    source: str | None,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Show career figures, a bankroll plot and past hands.

    \b
    Examples:
      upcard history
      upcard history --rules uptime --player North --last 30
      upcard history --csv hands.csv
    """
    from upcard.history import export
    from upcard.store.database import Database

    with Database(create=False) as database:
        past = chosen_history(database, source, changes, player)
        targets = [path for path in (csv, jsonl) if path]
        _check_targets(targets, database, as_json)
        for path, write in ((csv, export.write_csv), (jsonl, export.write_jsonl)):
            if path:
                write(path, past.results())
        rounds, net = past.totals()
        if as_json:
            careers = [export.plain_values(career._asdict()) for career in past.careers()]
            print_json({"rounds": rounds, "net": chips_number(net), "careers": careers})
        elif targets:
            if not any(map(is_standard_output, targets)):
                print(f"Wrote {plural(rounds, 'round')} to {' and '.join(map(str, targets))}.")
        elif rounds:
            screen().print(
                f"{plural(rounds, 'round')} played, net {chips_text(net, signed=True)}\n", style="bold"
            )
            _show_careers(past)
            if last:
                _show_hands(past.page(last, before), before)
        else:
            print(nothing_found(past))


def chosen_history(
    database: "Database", source: str | None, changes: Sequence[str], player: str | None
) -> "History":
    from upcard.history.queries import History
    from upcard.store.slot import CONSOLE_KEY, table_key

    game = source
    if source != CONSOLE_KEY and (source or changes):
        game = table_key(choose_rules(source or "classic", changes))
    return History(database, game, clean_name(player) if player else None)


def nothing_found(past: "History") -> str:
    if past.game or past.player:
        return "No saved round matches. `upcard history` lists every game and player."
    return "No rounds saved yet. Run upcard to play."


def _check_targets(targets: Sequence[Path], database: "Database", as_json: bool) -> None:
    from upcard.store.connection import files_of

    places = [os.path.realpath(user_path(path)) for path in targets]
    if len(set(places)) < len(places):
        raise IllegalError(f"--csv and --jsonl both name {targets[0]}. Give each a file of its own.")
    for path, place in zip(targets, places, strict=True):
        if place in map(os.path.realpath, files_of(database.path)):
            raise IllegalError(f"{path} is the save itself. Export to another file.")
        if as_json and is_standard_output(path):
            raise IllegalError(f"--json prints to {path} too. Leave it out, or export to a file.")


def _show_careers(past: "History") -> None:
    from upcard.textart.reports import career_plot, careers_report

    out = screen()
    careers = past.careers()
    out.print(careers_report(careers))
    out.print(f"\nBankroll: {careers[0].player} at {careers[0].game}", style="bold")
    if len(careers) > 1:
        out.print("--player and --rules choose another.", style="dim")
    out.print(career_plot(past, careers[0], out.width), style="green")


def _show_hands(page: "Page", before: int | None) -> None:
    from upcard.textart.reports import hands_table

    out = screen()
    if not page.played:
        out.print(f"\nNo hands were played before round {before}.")
        return
    out.print("", hands_table(page, f"Hands before round {before}" if before else "Latest hands"))
    if page.older:
        out.print(f"For older hands, add --before {page.older}", style="dim")
