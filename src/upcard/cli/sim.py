"""`upcard sim`"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.options import CountOption, JsonOption, RulesOption, SetOption, StrategyOption
from upcard.cli.output import compile_notice, print_json, screen
from upcard.engine.rules import choose_rules
from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.strategy.counting import read_system
from upcard.strategy.ramp import MAX_UNITS

DEFAULT_ROUNDS = 10**7
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def sim(
    rounds: Annotated[
        str | None, typer.Option(metavar="N", help="Such as 500000, 1e9 or 20M.  [default: 10M]")
    ] = None,
    precision: Annotated[
        float | None, typer.Option(metavar="SE", help="Run until the standard error is this small.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same result.")
    ] = None,
    seats: Annotated[
        int, typer.Option(metavar="N", help="Players at the table; you have the last seat.")
    ] = 1,
    fresh_shoe: Annotated[bool, typer.Option("--fresh-shoe", help="Shuffle before every round.")] = False,
    strategy: StrategyOption = None,
    count: CountOption = None,
    bets: Annotated[
        str | None, typer.Option(metavar="RAMP", help="count:units, such as 1:1,2:4,4:8.")
    ] = None,
    indices: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="illustrious-18, fab-4 or a file. Repeatable."),
    ] = None,
    sit_out_below: Annotated[
        int | None, typer.Option(metavar="COUNT", help="Bet nothing below this count.")
    ] = None,
    start_count: Annotated[
        float | None, typer.Option(metavar="N", help="The running count after a shuffle.")
    ] = None,
    rounding: Annotated[
        str, typer.Option(metavar="floor|nearest|truncate", help="Of the true count.")
    ] = "floor",
    deck_estimate: Annotated[
        str, typer.Option(metavar="exact|half|whole", help="Of the decks left.")
    ] = "exact",
    bankroll: Annotated[float, typer.Option(metavar="UNITS", help="For the risk of ruin.")] = 1000,
    spread: Annotated[
        int, typer.Option(metavar="N", min=1, max=MAX_UNITS, help="The top bet of the suggested ramp.")
    ] = 12,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw edge by count and bankrolls.")
    ] = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Cores to use.  [default: all]")] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler.")
    ] = None,
    source: RulesOption = "classic",
    changes: SetOption = None,
    as_json: JsonOption = False,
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
    from upcard.strategy.chart_file import read_chart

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
            chart=read_chart(strategy, rules) if strategy else None,
            count=count,
            bets=bets,
            indices=indices or (),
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
    if plot:
        save_plot(plot, found, rules.title, count_name, bankroll)


def _read_rounds(text: str) -> int:
    match = re.fullmatch(r"(\d{1,20}(?:\.\d+)?(?:e\+?\d\d?)?)([kmb]?)", re.sub(r"[_, ]", "", text.lower()))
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
