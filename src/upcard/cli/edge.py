"""`upcard edge`"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

import click

from upcard.cli import options
from upcard.cli.output import THIN_SHOE, columns, percent, print_json, screen
from upcard.errors import IllegalError
from upcard.rules import PRESETS
from upcard.rules.side_bets import PAY_TABLES
from upcard.solver.results import Edge, RuleEffect
from upcard.table.lookup import choose_rules

if TYPE_CHECKING:
    from rich.table import Table


class Priced(NamedTuple):
    """A table's edge. The rest is None unless it was asked for."""

    title: str
    edge: Edge
    removal: dict[str, float] | None
    effects: list[RuleEffect] | None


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
@click.option("--explain", is_flag=True, help="Add what each rule gives or takes, against classic.")
@options.as_json
def command(
    sources: Sequence[str],
    changes: Sequence[str],
    shoe: str | None,
    removal: bool,
    explain: bool,
    as_json: bool,
) -> None:
    """Show the exact house edge, or compare tables.

    \b
    Examples:
      upcard edge --rules videocart --removal
      upcard edge --rules spanish-21 --explain
      upcard edge --set side_bets=21+3,perfect-pairs
      upcard edge --rules classic --rules european
      upcard edge --rules all
    """
    from upcard.solver import cached
    from upcard.store.slot import table_title

    if explain and shoe:
        raise IllegalError("--explain compares rules on a full shoe. Leave out --shoe, or --explain.")
    names = [name for source in sources or ["classic"] for name in (PRESETS if source == "all" else [source])]
    tables = [
        Priced(
            table_title(rules),
            cached.edge(rules, shoe),
            cached.removal_effects(rules, shoe) if removal else None,
            cached.explain(rules) if explain else None,
        )
        for rules in [choose_rules(name, changes) for name in names]
    ]
    if as_json:
        print_json(_as_json(tables[0]) if len(tables) == 1 else {"tables": list(map(_as_json, tables))})
        return

    out = screen()
    out.print(_summary(tables))
    out.print(
        "\nYour average result in the first round after a shuffle. Below zero, the house has the edge.",
        style="dim",
    )
    if any(table.edge.side_bets for table in tables):
        out.print("", _side_bets(tables))
    if removal:
        out.print("", _removal(tables))
    if explain:
        for table in tables:
            out.print()
            out.print(_explanation(table))
    if any(table.effects for table in tables):
        out.print("\nThese assume best play. Each line adds one rule to those above it.", style="dim")
    if not all(table.edge.exact for table in tables):
        out.print(THIN_SHOE)


def _as_json(table: Priced) -> dict[str, object]:
    fields = {"table": table.title, **asdict(table.edge)}
    if table.removal is not None:
        fields["removal"] = table.removal
    if table.effects is not None:
        fields["explain"] = [effect._asdict() for effect in table.effects]
    return fields


def _summary(tables: list[Priced]) -> "Table":
    listing = columns("Table", ">Best play", ">By the chart", "With the chart")
    for title, edge, *_ in tables:
        listing.add_row(title, percent(edge.ev, 4), percent(edge.basic_ev, 4), _verdict(edge.basic_ev))
    return listing


def _side_bets(tables: list[Priced]) -> "Table":
    listing = columns("Side bet", ">Your result", "", title="Side bets, for each chip on them")
    for table in tables:
        for name, ev in table.edge.side_bets.items():
            place = f" at {table.title}" if len(tables) > 1 else ""
            listing.add_row(PAY_TABLES[name].title + place, percent(ev, 4), _verdict(ev))
    return listing


def _removal(tables: list[Priced]) -> "Table":
    listing = columns("Card", *(f">{table.title}" for table in tables), title="Removing one card")
    effects = [table.removal for table in tables if table.removal]
    for card in effects[0]:
        listing.add_row(card, *(percent(effect[card], 4) for effect in effects))
    return listing


def _explanation(table: Priced) -> "Table | str":
    if not table.effects:
        return f"{table.title} has no rule that gives or takes anything against Classic."
    listing = columns("Rule", ">Gives you", ">So far", title=f"From Classic to {table.title}")
    so_far = table.edge.ev - sum(effect.change for effect in table.effects)
    listing.add_row("Classic", "", percent(so_far))
    for effect in table.effects:
        so_far += effect.change
        listing.add_row(effect.words, percent(effect.change), percent(so_far))
    return listing


def _verdict(ev: float) -> str:
    return f"you {'win' if ev > 0 else 'lose'} {abs(ev) * 1000:,.2f} of every 1,000 bet"
