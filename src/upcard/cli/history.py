"""`upcard history`"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from upcard.app.tables import choose_rules
from upcard.cli import options
from upcard.cli.output import columns, print_json, screen
from upcard.engine.table import clean_name
from upcard.errors import IllegalError
from upcard.files import user_path
from upcard.rules.cards import parse_cards
from upcard.rules.chips import chips_number, chips_text
from upcard.wording.hands import plural

if TYPE_CHECKING:
    from upcard.store.database import Database
    from upcard.store.history import History

PLOT_ROWS = 8
MOST_LISTED = 1_000_000


@click.command()
@click.option(
    "--last",
    type=click.IntRange(0, MOST_LISTED),
    default=10,
    show_default=True,
    metavar="N",
    help="Past hands to list.",
)
@click.option("--csv", type=options.FILE, metavar="FILE", help="Export every result as CSV.")
@click.option("--jsonl", type=options.FILE, metavar="FILE", help="Export them as JSON Lines.")
@options.player_filter
@options.game_filter
@options.changes
@options.as_json
def command(
    last: int,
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
    from upcard.store import export
    from upcard.store.database import Database

    with Database(create=False) as database:
        past = chosen_history(database, source, changes, player)
        for path, write in ((csv, export.write_csv), (jsonl, export.write_jsonl)):
            if path and os.path.realpath(user_path(path)) == os.path.realpath(database.path):
                raise IllegalError(f"{path} is the save itself. Export to another file.")
            if path:
                write(path, past.results())
        rounds, net = past.totals()
        if as_json:
            careers = [export.plain_values(career._asdict()) for career in past.careers()]
            print_json({"rounds": rounds, "net": chips_number(net), "careers": careers})
        elif csv or jsonl:
            files = " and ".join(str(path) for path in (csv, jsonl) if path)
            print(f"Wrote {plural(rounds, 'round')} to {files}.")
        elif rounds:
            screen().print(
                f"{plural(rounds, 'round')} played, net {chips_text(net, signed=True)}\n", style="bold"
            )
            _show(past, last)
        else:
            print(nothing_found(past))


def chosen_history(
    database: "Database", source: str | None, changes: Sequence[str], player: str | None
) -> "History":
    from upcard.app.console import CONSOLE_KEY
    from upcard.store.history import History
    from upcard.store.slot import table_key

    game = source
    if source != CONSOLE_KEY and (source or changes):
        game = table_key(choose_rules(source or "classic", changes))
    return History(database, game, clean_name(player) if player else None)


def nothing_found(past: "History") -> str:
    if past.game or past.player:
        return "No saved round matches. `upcard history` lists every game and player."
    return "No rounds saved yet. Run upcard to play."


def _show(past: "History", last: int) -> None:
    out = screen()
    careers = past.careers()
    table = columns("Game", "Player", ">Rounds", ">Won", ">Lost", ">BJ", ">Bet", ">Net", ">Peak", ">Chips")
    for career in careers:
        counts = (career.rounds, career.won, career.lost, career.blackjacks, career.wagered)
        chips = (chips_text(career.net, signed=True), chips_text(career.peak), chips_text(career.bankroll))
        table.add_row(career.game, career.player, *(f"{count:,}" for count in counts), *chips)
    out.print(table)

    out.print(f"\nBankroll: {careers[0].player} at {careers[0].game}", style="bold")
    if len(careers) > 1:
        out.print("--player and --rules choose another.", style="dim")
    width = max(10, min(out.width, 100) - 14)
    out.print("\n".join(area_plot(past.bankrolls(careers[0], width), width)), style="green")

    hands = columns(">#", "Game", "Player", ">Bet", "Hand", "Dealer", "Result", ">Net", title="Latest hands")
    for result in past.results(newest=last):
        cards = "\n".join(map(_with_symbols, result.hands.split("|")))
        played = (cards, _with_symbols(result.dealer), result.outcomes.replace(" | ", "\n"))
        net = chips_text(result.net, signed=True)
        hands.add_row(str(result.round), result.game, result.player, f"{result.bet:,}", *played, net)
    if last:
        out.print("", hands)


def _with_symbols(codes: str) -> str:
    return " ".join(map(str, parse_cards(codes)))


def area_plot(values: list[float], width: int) -> list[str]:
    """Rows of block characters, with the highest and lowest values on the axis."""
    low, high = min(values), max(values)
    stretch = min(4, width // len(values))
    eighths = [1 + round((value - low) / (high - low or 1) * (PLOT_ROWS * 8 - 1)) for value in values]
    labels = {PLOT_ROWS - 1: f"{high:,.1f}", 0: f"{low:,.1f}"}
    return [
        f"{labels.get(row, '').removesuffix('.0'):>9} ┤"
        + "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, height - 8 * row))] * stretch for height in eighths)
        for row in reversed(range(PLOT_ROWS))
    ]
