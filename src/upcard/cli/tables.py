"""`upcard tables`"""

from collections.abc import Sequence

import click

from upcard.cli import options
from upcard.cli.output import columns, print_json, screen
from upcard.errors import IllegalError
from upcard.table.words.guide import rules_line
from upcard.text.commands import command_line

HOW_TO_NAME = "Name one like this: upcard tables --name Home --set decks=2"


@click.command()
@options.name
@options.single("--forget", metavar="NAME", help="Take a name off its table.")
@options.rules
@options.changes
@options.as_json
def command(name: str | None, forget: str | None, source: str, changes: Sequence[str], as_json: bool) -> None:
    """List your own tables, or name one so that --rules finds it.

    A name labels a set of rules, and chips belong to the rules: changing a rule makes a new table.

    \b
    Examples:
      upcard tables
      upcard tables --name Home --rules downtown --set surrender=late
      upcard tables --name Home --rules Home --set decks=1
    """
    from upcard.store.database import Database
    from upcard.table.naming import forget_table, save_table
    from upcard.table.queries import saved_tables

    if name is None and (changes or options.was_given("source")):
        raise IllegalError("Add --name NAME to keep these rules as a table, or see them with `upcard rules`.")
    rules = options.table_rules(source, changes)
    with Database(create=name is not None) as database:
        news = [forget_table(database, forget)] if forget is not None else []
        if name is not None:
            news.append(save_table(database, name, rules, editing=source).words)
        tables = saved_tables(database)

    if as_json:
        listed = [
            {
                "name": each.name,
                "rules": each.rules.to_dict(),
                "players": [seat.name for seat in each.players],
            }
            for each in tables
        ]
        print_json({"tables": listed, "notes": news})
    elif news:
        print(*news, sep="\n")
    elif tables:
        listing = columns("Table", "Rules", "Players")
        for table in tables:
            players = ", ".join(seat.name for seat in table.players)
            listing.add_row(table.name, ", ".join(rules_line(table.rules)), players)
        listing.columns[0].overflow = "fold"
        screen().print(listing)
        print(f"\nPlay one like this: upcard play --rules {command_line(tables[0].name)}")
    else:
        print(f"You have no tables of your own yet. {HOW_TO_NAME}")
