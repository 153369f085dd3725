"""`upcard rules`"""

from collections.abc import Sequence

import click

from upcard.cli import options
from upcard.cli.output import columns, print_json, screen
from upcard.errors import IllegalError
from upcard.rules import KEYS, PRESETS, pay_tables
from upcard.table.lookup import choose_rules
from upcard.table.words.guide import rules_line, side_bet_words


@click.command()
@click.argument("preset", required=False, shell_complete=options.complete_rules)
@click.option("--rules", "source", help="The same, as an option.")
@options.changes
@options.as_json
def command(preset: str | None, source: str | None, changes: Sequence[str], as_json: bool) -> None:
    """Show a game's rules, and list the presets.

    \b
    Examples:
      upcard rules
      upcard rules uptime --set decks=2 --json
    """
    if preset and source:
        raise IllegalError("Name the game once: as an argument, or with --rules.")
    chosen = choose_rules(preset or source or "classic", changes)
    if as_json:
        print_json(chosen.to_dict())
        return
    out = screen()
    out.print(f"{chosen.title}: {', '.join(rules_line(chosen))}\n", style="bold")
    table = columns("Key", "Value", "Meaning")
    for key, value in chosen.to_dict().items():
        table.add_row(key, str(value).lower(), KEYS[key].meaning)
    out.print(table)
    for side in pay_tables(chosen).values():
        out.print(f"\n{side.title}. {side_bet_words(side)}")
    if not (preset or source or changes):
        listing = columns("Preset", "Game")
        for name, entry in PRESETS.items():
            listing.add_row(name, entry.blurb)
        out.print("", listing)
