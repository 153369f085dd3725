"""`upcard sim`"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from pathlib import Path

import click

from upcard.app.tables import choose_rules
from upcard.cli import options
from upcard.cli.output import compile_notice, note, print_json, screen
from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.strategy.counting import read_system
from upcard.strategy.ramp import MAX_UNITS

DEFAULT_ROUNDS = 10**7
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


@click.command()
@click.option("--rounds", metavar="N", help="Such as 500000, 1e9 or 20M.  [default: 10M]")
@click.option("--precision", type=float, metavar="SE", help="Run until the standard error is this small.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same result.")
@click.option(
    "--seats",
    type=int,
    default=1,
    show_default=True,
    metavar="N",
    help="Players at the table; you have the last seat.",
)
@click.option("--fresh-shoe", is_flag=True, help="Shuffle before every round.")
@options.strategy
@options.count
@click.option("--bets", metavar="RAMP", help="count:units, such as 1:1,2:4,4:8.")
@click.option(
    "--indices", multiple=True, metavar="NAME|FILE", help="illustrious-18, fab-4 or a file. Repeatable."
)
@click.option("--sit-out-below", type=int, metavar="COUNT", help="Bet nothing below this count.")
@click.option("--start-count", type=float, metavar="N", help="The running count after a shuffle.")
@click.option(
    "--rounding",
    default="floor",
    show_default=True,
    metavar="floor|nearest|truncate",
    help="Of the true count.",
)
@click.option(
    "--deck-estimate",
    default="exact",
    show_default=True,
    metavar="exact|half|whole",
    help="Of the decks left.",
)
@click.option(
    "--bankroll", type=float, default=1000, show_default=True, metavar="UNITS", help="For the risk of ruin."
)
@click.option(
    "--spread",
    type=click.IntRange(1, MAX_UNITS),
    default=12,
    show_default=True,
    metavar="N",
    help="The top bet of the suggested ramp.",
)
@click.option("--plot", type=options.FILE, metavar="FILE", help="Draw edge by count and bankrolls.")
@click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all]")
@click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
@options.rules
@options.changes
@options.as_json
def command(
    rounds: str | None,
    precision: float | None,
    seed: int | None,
    seats: int,
    fresh_shoe: bool,
    strategy: Sequence[Path],
    count: str | None,
    bets: str | None,
    indices: Sequence[str],
    sit_out_below: int | None,
    start_count: float | None,
    rounding: str,
    deck_estimate: str,
    bankroll: float,
    spread: int,
    plot: Path | None,
    jobs: int | None,
    cluster: str | None,
    source: str,
    changes: Sequence[str],
    as_json: bool,
) -> None:
    """Simulate real shoes, with counting, bet ramps and risk. Ctrl-C gives the result so far.

    \b
    Examples:
      upcard sim --rounds 1e8
      upcard sim --count hi-lo --bets 1:2,2:4,3:8,4:12 --indices illustrious-18 --plot risk.png
      upcard sim --rules uptime --precision 0.0001
    """
    from upcard.cli import sim_report
    from upcard.sim.cluster import cluster_executor
    from upcard.sim.kelly import kelly_ramp
    from upcard.sim.plot import check_can_plot, save_plot
    from upcard.sim.simulation import simulate
    from upcard.strategy.files.chart_file import read_chart

    rules, system = choose_rules(source, changes), read_system(count or "hi-lo")
    wanted = _read_rounds(rounds) if rounds is not None else DEFAULT_ROUNDS if precision is None else None
    if not 0 < bankroll <= 1e12:
        raise IllegalError("--bankroll is a number of betting units, above 0.")
    if plot:
        check_can_plot(plot)
    with ExitStack() as stack:
        executor, threads = stack.enter_context(cluster_executor(cluster)) if cluster else (None, None)
        stack.enter_context(compile_notice())
        found = simulate(
            rules,
            wanted,
            precision=precision,
            seed=seed,
            seats=seats,
            fresh_shoe=fresh_shoe,
            chart=read_chart(strategy, rules, tell=note) if strategy else None,
            count=count,
            bets=bets,
            indices=indices,
            start_count=start_count,
            sit_out_below=sit_out_below,
            rounding=rounding,
            deck_estimate=deck_estimate,
            jobs=threads if jobs is None else jobs,
            executor=executor,
            progress=stack.enter_context(_progress_bar()),
        )

    suggestion = kelly_ramp(found.by_count, spread)
    count_name = f"{system.name} {'running' if system.imbalance else 'true'} count"
    if as_json:
        print_json(sim_report.as_json(found, bankroll, suggestion))
    else:
        sim_report.show(found, rules.title, bankroll)
        if found.by_count:
            sim_report.show_counts(found, count_name, spread, suggestion)
            print(f"Tags: {system.tags_text()}")
    if plot:
        save_plot(plot, found, rules.title, count_name, bankroll)


def _read_rounds(text: str) -> int:
    match = re.fullmatch(
        r"(\d{1,20}(?:\.\d+)?(?:e\+?\d\d?)?)([kmb]?)",
        re.sub(r"[_, ](?=\d{3}\b|\d{3}_)", "", text.lower().strip()),
    )
    if not match or (number := Decimal(match[1]) * _MULTIPLES[match[2]]) != int(number):
        raise UnreadableError(f"{quoted(text)} is not a number of rounds. Write it like 500000, 1e9 or 20M.")
    return int(number)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    from rich.progress import Progress

    errors = screen(stderr=True)
    if not errors.is_terminal:
        yield None
        return
    with Progress(console=errors, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Dealing", total=None)
        yield lambda done, expected: bar.update(task, completed=done, total=expected)
