"""`upcard trip`"""

from collections.abc import Sequence
from pathlib import Path

import click

from upcard.cli import options
from upcard.cli.output import columns, note, print_json, progress_bar, screen
from upcard.errors import IllegalError
from upcard.trips.model import USUAL_ROUNDS, USUAL_TRIPS, TripRequest, TripResults, read_request
from upcard.trips.systems import SYSTEMS

_SETTLED_BY_A_PLAN = ("bet", "system", "seats", "strategy", "source", "changes")


@click.command()
@options.single("--bankroll", metavar="MONEY", help="The chips that you bring.  [default: the table's stake]")
@options.single("--bet", metavar="MONEY", help="The opening bet.  [default: the table's least]")
@options.single("--rounds", metavar="N", help=f"The most that a trip lasts.  [default: {USUAL_ROUNDS}]")
@options.single("--hours", metavar="N", help="In place of --rounds.")
@options.single("--rounds-per-hour", metavar="N", help="For --hours.  [default: 100]")
@options.single("--system", metavar="NAME", help=f"{', '.join(SYSTEMS)}.  [default: flat]")
@options.single("--goal", metavar="MONEY", help="Leave on holding this many chips.")
@options.single("--plan", type=options.FILE, help="Bet and play by a saved plan instead.")
@options.single("--trips", metavar="N", help=f"[default: {USUAL_TRIPS:,}; fewer if they are long]")
@options.single("--seats", metavar="N", help="Players at the table, you included.  [default: 1]")
@options.strategy
@options.single("--seed", type=int, metavar="N", help="The same seed gives the same result.")
@options.jobs
@options.rules
@options.changes
@options.as_json
def command(
    plan: Path | None,
    strategy: Sequence[Path],
    seed: int | None,
    jobs: int | None,
    source: str,
    changes: Sequence[str],
    as_json: bool,
    **settings: str | None,
) -> None:
    """Play whole visits by a system, and see where they end.

    Think your system's unbeatable? A trip ends after its rounds, at the goal, or broke.
    Ctrl-C gives the result so far.

    \b
    Examples:
      upcard trip --bankroll 500 --bet 10 --rounds 200
      upcard trip --bankroll 1000 --bet 10 --system martingale --goal 1200
      upcard trip --plan plan.toml --bankroll 3000 --hours 8
    """
    typed = {name: text for name, text in settings.items() if text is not None}
    for name, text in typed.items():
        if not text.strip():
            raise IllegalError(f"--{name.replace('_', '-')} is empty. Give it a value, or leave it out.")
    request = _by_plan(plan, typed) if plan else _by_system(source, changes, strategy, typed)
    for text in request.notes():
        note(text)

    from upcard.trips.runner import take_trips

    with progress_bar() as progress:
        found = take_trips(request, seed=seed, jobs=jobs, progress=progress)
    if as_json:
        print_json(found.to_dict())
    else:
        _show(found)


def _by_plan(path: Path, typed: dict[str, str]) -> TripRequest:
    from upcard.formats.plan_file import read_plan

    if given := options.flags_given(*_SETTLED_BY_A_PLAN):
        raise IllegalError(
            f"A plan has its own table, bets and plays. Leave out {given[0]}, or edit the file."
        )
    return read_request(read_plan(path, tell=note, with_figures=False), typed)


def _by_system(
    source: str, changes: Sequence[str], strategy: Sequence[Path], typed: dict[str, str]
) -> TripRequest:
    from upcard.formats.chart_file import read_chart

    rules, changed = options.table_rules(source, changes), set(map(options.changed_key, changes))
    if "stake" in changed and "bankroll" in typed:
        note("Setting stake does nothing here: --bankroll is what you play with.")
    if "seats" in changed and "seats" not in typed:
        note("Setting seats does not change the result: --seats gives the number of players.")
    return read_request(rules, typed, read_chart(strategy, rules, tell=note) if strategy else None)


def _show(found: TripResults) -> None:
    from upcard.textart.reports import trip_bars
    from upcard.trips import words

    out, figures = screen(), columns(">", "")
    width = min(out.width, 100)
    for figure in words.figures(found):
        figures.add_row(*figure)
    out.print(words.heading(found), style="bold")
    out.print(f"{words.setup_words(found.request)} Seed {found.seed}.", style="dim", width=width)
    out.print("", figures, "")
    out.print(words.BANDS_TITLE, style="bold")
    out.print(*trip_bars(found.bands, out.width, is_ascii=out.options.ascii_only), sep="\n")
    out.print(f"\n{words.moral(found)}", width=width)
