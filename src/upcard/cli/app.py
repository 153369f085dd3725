"""The command line's entry point."""

import io
import sys
from typing import Annotated

import typer

from upcard import __version__
from upcard.cli import chart, console, drill, edge, history, odds, play, review, rules, sim, staged, web
from upcard.errors import UpcardError

app = typer.Typer(
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command("play")(play.play)
app.command("console")(console.console)
app.command("web")(web.web)
app.command("drill")(drill.drill)
app.command("history")(history.history)
app.command("review")(review.review)
app.command("odds")(odds.odds)
app.command("edge")(edge.edge)
app.command("chart")(chart.chart)
app.command("sim")(sim.sim)
app.command("rules")(rules.rules)
app.command("round")(staged.staged_round)


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Blackjack: two old games, any casino table, and the exact worth of every move.

    With no command, Upcard opens its menu of games. No real money is involved.

    \b
    Examples:
      upcard
      upcard play --rules uptime --seats 2
      upcard odds --hand "T 6" --up T
    """
    if version:
        print(f"upcard {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        play.open_menu()


def main() -> None:
    # A pipe or an old terminal may not carry suits and bars; that should never stop a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="upcard")
    except UpcardError as error:
        print(f"upcard: {error}", file=sys.stderr)
        sys.exit(2)
