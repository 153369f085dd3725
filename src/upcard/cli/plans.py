"""`upcard plans`"""

import click

from upcard.cli import options
from upcard.cli.output import columns, print_json, screen


@click.command()
@options.single("--remove", type=options.WHOLE, help="Take the plan with this number off the list.")
@options.as_json
def command(remove: int | None, as_json: bool) -> None:
    """List the plans that you have played, or remove one.

    Removing a plan leaves its file, and its rounds in your history.

    \b
    Examples:
      upcard plans
      upcard plans --remove 2
    """
    from upcard.plans.queries import remove_plan, saved_plans
    from upcard.store.database import Database

    with Database(create=False) as database:
        if remove is not None:
            remove_plan(database, remove)
        plans = saved_plans(database)

    if as_json:
        print_json(
            {"plans": [{"number": it.number, "title": it.title, "details": it.details} for it in plans]}
        )
    elif remove is not None:
        print(f"Plan {remove} is off the list. Playing its file again brings it back.")
    elif plans:
        listing = columns(">Number", "Plan")
        for saved in plans:
            listing.add_row(str(saved.number), f"{saved.title}\n{saved.details}")
        screen().print(listing)
    else:
        print("No plan is saved. Make one with: upcard plan --bankroll 10000 --save plan.toml")
