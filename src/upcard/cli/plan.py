"""`upcard plan`"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from upcard.cli import options
from upcard.cli.output import check_outputs, note, print_json, progress_bar
from upcard.errors import IllegalError, located
from upcard.plans.model import (
    BESIDE_A_PLAN,
    PLAYS_TO_LEARN,
    PlanRequest,
    choices,
    keeps_its_own,
    places,
    risk_wanted,
)
from upcard.rules import Rules
from upcard.rules.titles import named_after
from upcard.strategy.counting import SYSTEMS
from upcard.strategy.plan import Plan

_FOR_ANY_PLAN = ("plan", "risk", "kelly", "seed", "jobs", "save", "card", "as_json")


@click.command()
@options.single("--bankroll", type=options.MONEY, help="All that you are willing to lose.")
@options.single(
    "--spread",
    type=options.SPREAD,
    default=PlanRequest.spread,
    help="The top bet over the lowest, at most: 12, or 1-12.",
)
@options.single(
    "--risk", type=options.RISK, default="5%", help="The highest chance of ever going broke that you accept."
)
@options.single(
    "--kelly", type=options.NUMBER, metavar="FRACTION", help="In place of --risk: 0.5 is half Kelly."
)
@click.option("--sweep", "every_cut", is_flag=True, help="Also show each cut against each spread.")
@options.single("--hours", type=options.NUMBER, help=f"Hours of play in a trip.  [default: {Plan.hours}]")
@options.single("--rounds-per-hour", type=options.WHOLE, help=f"[default: {Plan.rounds_per_hour}]")
@options.single("--seats", type=options.WHOLE, help="Players at the table, you included.  [default: 1]")
@click.option(
    "--rules",
    "sources",
    multiple=True,
    metavar="NAME|FILE.toml",
    help="The game. Repeat it to compare tables.  [default: classic]",
    shell_complete=options.complete_rules,
)
@options.changes
@click.option(
    "--count",
    "counts",
    multiple=True,
    metavar="SYSTEM|TAGS",
    help=f"{', '.join(SYSTEMS)}; or ten tags. Repeat it to compare counts.  [default: hi-lo]",
)
@click.option(
    "--indices",
    multiple=True,
    metavar="NAME|FILE",
    help="The plays to learn: best, risk-averse, none, illustrious-18, fab-4 or a file.  [default: best]",
)
@options.single(
    "--top", type=options.WHOLE, help=f"How many of them.  [default: {PLAYS_TO_LEARN} of the best]"
)
@options.without
@options.side_count
@options.single("--hands", type=options.WHOLE, help="Play 2 or 3 hands when the edge is yours.")
@options.enter_at
@options.leave_below
@options.walk
@options.single(
    "--rounding", metavar="floor|nearest|truncate", help="How the true count is rounded.  [default: floor]"
)
@options.single(
    "--deck-estimate",
    metavar="exact|half|whole",
    help="How finely you judge the decks left.  [default: exact]",
)
@options.single("--plan", type=options.FILE, help="Score a saved or edited plan instead.")
@options.single("--save", type=options.FILE, help="Save the plan, as text that you can edit.")
@options.single("--card", type=options.FILE, help="Save one page to print: .html or .svg.")
@options.single("--seed", type=int, default=0, metavar="N", help="Fit and score on other shoes.")
@options.jobs
@options.as_json
def command(
    sources: Sequence[str],
    changes: Sequence[str],
    counts: Sequence[str],
    risk: float,
    kelly: float | None,
    plan: Path | None,
    save: Path | None,
    card: Path | None,
    seed: int,
    jobs: int | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Make a counter's plan: bets, plays, hourly win and risk.

    \b
    Examples:
      upcard plan --bankroll 20000 --set min_bet=10 --save plan.toml --card card.html
      upcard plan --bankroll 10000 --rules classic --rules downtown --count hi-lo --count ko
      upcard plan --bankroll 30000 --set min_bet=25 --kelly 0.5 --sweep
      upcard plan --bankroll 20000 --count red-7 --leave-below -16 --walk 6 --without "split tens"
      upcard plan --plan plan.toml --bankroll 15000
    """
    from upcard.cli import plan_report
    from upcard.plans.library import check_card, save_plan, swept, without_none
    from upcard.plans.planner import Planner
    from upcard.plans.runner import PlanRunner

    settings = {name: value for name, value in settings.items() if value not in (None, ())}
    if "indices" in settings:
        settings["indices"] = without_none(settings["indices"])
    if kelly is not None and options.was_given("risk"):
        raise IllegalError("--kelly and --risk both say how much risk to take. Keep one.")
    with located("--risk" if kelly is None else "--kelly"):
        most_risk = risk_wanted(risk, kelly)
    is_piped = check_outputs([save, card], as_json)
    check_card(card, save)
    saved = _saved_plan(plan, settings) if plan else None
    requests = [] if saved else _requests(sources, changes, counts, settings | {"risk": risk, "kelly": kelly})

    with progress_bar() as progress:
        planner = Planner(PlanRunner.of(seed, jobs), progress, note)
        ranked = [planner.score(saved, most_risk)] if saved else planner.ranked(requests)

    if settings["every_cut"]:
        ranked = list(map(swept, ranked))
    save_plan(ranked[0], save, card)
    if as_json:
        ranking = [
            found.to_dict() | {"place": place} for found, place in zip(ranked, places(ranked), strict=True)
        ]
        print_json(ranked[0].to_dict() | {"ranking": ranking})
    elif not is_piped:
        plan_report.show(ranked, save, card)


def _requests(
    sources: Sequence[str], changes: Sequence[str], counts: Sequence[str], settings: dict[str, Any]
) -> list[PlanRequest]:
    if "bankroll" not in settings:
        raise IllegalError("Say how much you have to play with, such as --bankroll 10000.")
    if "stake" in map(options.changed_key, changes):
        note("Setting stake does not change a plan: --bankroll is what you play with.")
    named = {source: options.table_rules(source, ()) for source in sources or ["classic"]}
    tables = [_table(source, changes, named) for source in sources or named]
    return choices(tables, counts or [PlanRequest.count], settings, note)


def _table(source: str, changes: Sequence[str], named: Mapping[str, Rules]) -> Rules:
    table, applied = named[source], []
    for change in changes:
        if keeps_its_own(table, setting := options.changed_key(change), list(named.values())):
            note(f"{table.title} keeps its own {setting}. --set gives one to the tables that have none.")
        else:
            applied.append(change)
    return named_after(table, options.table_rules(source, applied))


def _saved_plan(path: Path, settings: dict[str, Any]) -> Plan:
    from upcard.formats.plan_file import read_plan

    shaping = [
        name for name in click.get_current_context().params if name not in BESIDE_A_PLAN + _FOR_ANY_PLAN
    ]
    if given := options.flags_given(*shaping):
        raise IllegalError(f"--plan scores the file as it is. Leave out {given[0]}, or edit the file.")
    plan = read_plan(path, tell=note, with_figures=False)
    return replace(plan, **{name: settings[name] for name in BESIDE_A_PLAN if name in settings})
