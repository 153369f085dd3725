"""`upcard edge`"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import click

from upcard.app.tables import choose_rules
from upcard.cli import options
from upcard.cli.output import THIN_SHOE, columns, compile_notice, percent, print_json, screen
from upcard.rules.presets import PRESETS


@click.command()
@click.option(
    "--rules",
    "sources",
    multiple=True,
    metavar="PRESET|FILE.toml",
    help="The game. Repeat it, or say `all`, to compare tables.  [default: classic]",
    shell_complete=options.complete_rules,
)
@options.changes
@options.shoe
@click.option("--removal", is_flag=True, help="Add each card's effect of removal.")
@options.as_json
def command(
    sources: Sequence[str], changes: Sequence[str], shoe: str | None, removal: bool, as_json: bool
) -> None:
    """Show the exact house edge, or compare tables.

    \b
    Examples:
      upcard edge --rules videocart --removal
      upcard edge --rules classic --rules european
      upcard edge --rules all
    """
    from upcard.coach import remembered
    from upcard.store.slot import table_title

    names = [name for source in sources or ["classic"] for name in (PRESETS if source == "all" else [source])]
    tables: list[dict[str, Any]] = []
    with compile_notice():
        for rules in [choose_rules(name, changes) for name in names]:
            effects = {"removal": remembered.removal_effects(rules, shoe)} if removal else {}
            tables.append({"table": table_title(rules)} | asdict(remembered.edge(rules, shoe)) | effects)
    if as_json:
        print_json(tables[0] if len(tables) == 1 else {"tables": tables})
        return

    out = screen()
    summary = columns("Table", ">Best play", ">By the chart", "With the chart")
    for table in tables:
        ev = table["basic_ev"]
        verdict = f"you {'win' if ev > 0 else 'lose'} {abs(ev) * 1000:.2f} of every 1,000 bet"
        summary.add_row(table["table"], percent(table["ev"], 4), percent(ev, 4), verdict)
    out.print(summary)
    out.print(
        "\nYour expected result for one round off the top. Below zero is the house's edge.", style="dim"
    )
    if removal:
        effect_table = columns("Card", *(f">{table['table']}" for table in tables), title="Removing one card")
        for card in tables[0]["removal"]:
            effect_table.add_row(card, *(percent(table["removal"][card], 4) for table in tables))
        out.print("", effect_table)
    if not all(table["exact"] for table in tables):
        out.print(THIN_SHOE)
