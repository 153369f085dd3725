"""`upcard rules`"""

from collections.abc import Sequence

import click

from upcard.app.tables import choose_rules
from upcard.cli import options
from upcard.cli.output import columns, print_json, screen
from upcard.errors import IllegalError
from upcard.rules.presets import PRESETS
from upcard.wording.guide import RULE_MEANINGS, rules_line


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
        table.add_row(key, str(value).lower(), RULE_MEANINGS[key])
    out.print(table)
    if not (preset or source or changes):
        listing = columns("Preset", "Game")
        for name, entry in PRESETS.items():
            listing.add_row(name, entry.blurb)
        out.print("", listing)
