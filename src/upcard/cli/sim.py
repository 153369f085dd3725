"""`upcard sim`"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from upcard.arguments import whole_number_within
from upcard.cli import options
from upcard.cli.output import note, print_json, progress_bar
from upcard.errors import IllegalError
from upcard.strategy.ramp import MAX_UNITS
from upcard.text.numbers import read_spread

if TYPE_CHECKING:
    from upcard.rules import Rules
    from upcard.sim.report import Simulation

DEFAULT_ROUNDS = 10**7
_NOT_REPEATED = ("rounds", "precision", "seed", "bets", "sit_out_below", "plot")
_SET_BY_A_PLAN = ("source", "changes", "seats")
_KEYS_UNUSED = {
    "min_bet": "bets are in units, with no table limit",
    "max_bet": "bets are in units, with no table limit",
    "stake": "give --bankroll, in units",
    "seats": "--seats gives the number of players",
}


def _whole_spread(typed: object) -> int:
    spread = read_spread(typed)
    return whole_number_within("The spread", spread if spread % 1 else int(spread), 1, MAX_UNITS)


@click.command()
@options.single("--rounds", type=options.WHOLE, help="Such as 500000, 1e9 or 20M.  [default: 10M]")
@options.single(
    "--precision", type=options.NUMBER, metavar="SE", help="Run until the standard error is this small."
)
@options.single("--seed", type=int, metavar="N", help="The same seed gives the same result.")
@options.single(
    "--seats", type=options.WHOLE, default=1, help="Players at the table; you have the last seat."
)
@click.option("--fresh-shoe", is_flag=True, help="Shuffle before every round.")
@options.single("--plan", "plan_file", type=options.FILE, help="Play a saved plan, at its table.")
@options.strategy
@options.count
@options.single("--bets", metavar="RAMP", help="count:units, such as 1:1,2:4,4:8; 4:2x6 is two hands of 6.")
@click.option(
    "--indices",
    multiple=True,
    metavar="NAME|FILE",
    help="best, risk-averse, illustrious-18, fab-4 or a file. Repeatable.",
)
@options.single("--sit-out-below", type=options.WHOLE, metavar="COUNT", help="Bet nothing below this count.")
@options.enter_at
@options.leave_below
@options.walk
@options.side_count
@options.without
@options.start_count
@options.rounding
@options.deck_estimate
@options.single(
    "--bankroll", type=options.NUMBER, default=1000, metavar="UNITS", help="For the risk of ruin."
)
@options.single(
    "--spread", type=options.Typed(_whole_spread), default=12, help="The top bet of the suggested ramp."
)
@options.single("--plot", type=options.FILE, help="Draw edge by count and bankrolls.")
@options.jobs
@options.single("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler.")
@options.rules
@options.changes
@options.as_json
def command(
    rounds: int | None,
    precision: float | None,
    seed: int | None,
    seats: int,
    fresh_shoe: bool,
    plan_file: Path | None,
    strategy: Sequence[Path],
    bankroll: float,
    spread: int,
    plot: Path | None,
    jobs: int | None,
    cluster: str | None,
    source: str,
    changes: Sequence[str],
    as_json: bool,
    **counting: Any,
) -> None:
    """Simulate real shoes, with counting, bet ramps and risk. Ctrl-C gives the result so far.

    \b
    Examples:
      upcard sim --rounds 1e8
      upcard sim --count hi-lo --bets 1:2,2:4,3:8,4:12 --indices illustrious-18 --plot risk.png
      upcard sim --count zen --indices best --bets 2:4,4:2x6 --enter-at 2 --leave-below 0
      upcard sim --plan plan.toml
      upcard sim --rules uptime --precision 0.0001
    """
    from upcard.cli import sim_report
    from upcard.formats.chart_file import read_chart
    from upcard.formats.plan_file import read_plan
    from upcard.sim.cluster import cluster_executor
    from upcard.sim.planned import counting_of
    from upcard.sim.plot import check_can_plot, save_plot
    from upcard.sim.simulation import simulate

    if plan := plan_file and read_plan(plan_file, tell=note):
        _warn_of_overridden([*_SET_BY_A_PLAN, *counting])
        rules, seats, changes, counting = plan.rules, plan.seats, (), counting_of(plan)
        bankroll = bankroll if options.was_given("bankroll") else plan.bankroll / rules.min_bet
    else:
        rules = options.table_rules(source, changes)
    wanted = DEFAULT_ROUNDS if rounds is None and precision is None else rounds
    if not 0 < bankroll <= 1e12:
        raise IllegalError("--bankroll is a number of betting units, above 0.")
    if plot:
        check_can_plot(plot)
    with ExitStack() as stack:
        executor, threads = (
            stack.enter_context(cluster_executor(cluster, tell=note)) if cluster else (None, None)
        )
        if not strategy:
            counting["indices"] = _with_best_remembered(rules, counting)
        chart = read_chart(strategy, rules, tell=note) if strategy else None
        progress = stack.enter_context(progress_bar(with_time_left=True))
        found = simulate(
            rules,
            wanted,
            precision=precision,
            seed=seed,
            seats=seats,
            fresh_shoe=fresh_shoe,
            chart=chart,
            jobs=threads if jobs is None else jobs,
            executor=executor,
            progress=lambda done, expected: progress("Dealing", done / expected),
            tell=note,
            **counting,
        )

    _warn_of_idle_options(found, changes)
    if as_json:
        print_json(found.to_dict(bankroll, spread))
    else:
        sim_report.show(found, bankroll)
        if plan:
            sim_report.show_in_money(found, plan)
        elif found.by_count:
            sim_report.show_advice(found, spread, _command_to_repeat(found))
    if plot:
        save_plot(plot, found, bankroll)


def _warn_of_overridden(names: Sequence[str]) -> None:
    if typed := [option.opts[0] for option, _ in _typed_options() if option.name in names]:
        note(f"The plan overrides {', '.join(typed)}. To change it, edit its file.")


def _with_best_remembered(rules: "Rules", counting: dict[str, Any]) -> list[Any]:
    """The library works out the best indices anew in each process. A command keeps them between runs."""
    from upcard.sim.index_choice import RISK_AVERSE, generated_kind
    from upcard.sim.request import CountingOptions
    from upcard.solver.cached import index_set

    def remembered(source: Any) -> Sequence[Any]:
        if not (kind := generated_kind(source)):
            return [source]
        keeping = CountingOptions(**counting).counting(rules, tell=lambda _: None)
        return index_set(rules, keeping, risk_averse=kind == RISK_AVERSE).top()

    return [each for source in counting["indices"] for each in remembered(source)]


def _typed_options() -> Iterator[tuple[click.Parameter, Any]]:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name and options.was_given(option.name):
            yield option, context.params[option.name]


def _warn_of_idle_options(found: "Simulation", changes: Sequence[str]) -> None:
    if not found.by_count and options.was_given("spread"):
        note("Nothing is counted, so --spread does nothing. Add --count=hi-lo for a suggested ramp.")
    keys = set(map(options.changed_key, changes))
    for key in sorted(keys & _KEYS_UNUSED.keys()):
        note(f"Setting {key} does not change the result: {_KEYS_UNUSED[key]}.")
    if found.setup.reshuffle_at is None and keys & {"reshuffle_at", "penetration"}:
        note("--fresh-shoe overrides the table's cut.")


def _command_to_repeat(found: "Simulation") -> list[str]:
    """The words of a command that deals the same rounds, less its bets."""
    words = ["upcard", "sim"]
    for option, value in _typed_options():
        if option.name not in _NOT_REPEATED:
            values = value if isinstance(value, tuple) else [value]
            words += [option.opts[0] if each is True else f"{option.opts[0]}={each}" for each in values]
    return [*words, f"--rounds={found.rounds}", f"--seed={found.seed}"]
