"""Prints what `upcard sim` found."""

from math import sqrt

from rich.text import Text

from upcard.cli.output import columns, screen
from upcard.sim import summary
from upcard.sim.report import Simulation
from upcard.strategy.plan import Plan
from upcard.text.commands import command_line
from upcard.textart.columns import value_bar


def show(found: Simulation, bankroll: float) -> None:
    out, setup, figures = screen(), columns("", ""), columns("", ">", "")
    out.print(summary.heading(found), style="bold")
    out.print(f"{found.rounds_per_second / 1e6:,.1f}M a second, seed {found.seed}\n", style="dim")
    setup.columns[1].overflow = "fold"
    for line in summary.setup_lines(found.setup):
        setup.add_row(*line)
    for figure in summary.figures(found, bankroll):
        figures.add_row(*figure)
    out.print(setup, "", figures)
    if not found.average_bet:
        out.print("\nEvery round was sat out.")
    elif found.rounds_needed:
        margin, rounds = found.closer_look
        out.print("\nToo few rounds to tell whether this wins, so there is no N0, SCORE or risk of ruin.")
        out.print(
            f"Use --rounds={_short(rounds)} to detect an edge of {100 * margin:g}%, for you or the house."
        )
    if found.by_count:
        _show_counts(found)


def _show_counts(found: Simulation) -> None:
    rows = summary.common_counts(found)
    scale = max((abs(row.edge) for row in rows), default=0) or 1
    table = columns(
        *(f">{heading}" for heading in summary.COUNT_HEADINGS), "", title=f"By {found.setup.count}"
    )
    for row in rows:
        loss, gain = value_bar(row.edge, scale, 10)
        table.add_row(
            *summary.count_cells(row, found.rounds), Text.assemble((loss, "red"), "│", (gain, "green"))
        )
    screen().print("", table, "")


def show_in_money(found: Simulation, plan: Plan) -> None:
    unit, pace = plan.rules.min_bet, plan.rounds_per_hour
    win, swing = found.ev * unit * pace, found.sd * unit * sqrt(pace)
    margin = f", give or take {(found.interval[1] - found.ev) * unit * pace:,.2f}" if found.interval else ""
    screen().print(
        f"A unit is the table's least bet, {unit:,}. An hour of {pace:,} rounds makes {win:+,.2f}{margin}, "
        f"with a standard deviation of {swing:,.0f}."
    )
    if said := plan.figures:
        screen().print(
            f"The plan says {said.win_per_hour:+,.2f}, give or take {said.win_margin:,.2f}, "
            f"with a standard deviation of {said.sd_per_hour:,.0f}."
        )


def show_advice(found: Simulation, spread: int, repeat: list[str]) -> None:
    """`repeat` is a command that deals the same rounds again."""
    out, (kelly, rounds_needed) = screen(), found.bet_advice(spread)
    if kelly:
        out.print(
            f"Suggested bets, from 1 to {spread} units (the Kelly ramp): --bets={kelly.ramp}", soft_wrap=True
        )
        out.print(
            f"On these rounds it wins {kelly.win_rate:.2f} units per 100 (SCORE {kelly.score:.1f}). "
            f"Its bets are full Kelly for a bankroll of {kelly.bankroll:,.0f} units."
        )
        out.print(
            f"To simulate that ramp on the same shoes: {command_line(*repeat, f'--bets={kelly.ramp}')}",
            soft_wrap=True,
        )
    elif rounds_needed:
        out.print(f"Too few rounds to advise on bets. A verdict takes up to --rounds={_short(rounds_needed)}")
    elif found.average_bet:
        out.print(f"No ramp from 1 to {spread} beats this game by enough to matter (SCORE under 1).")


def _short(rounds: int) -> str:
    """As `--rounds` reads it."""
    return f"{rounds // 10**6}M" if rounds % 10**6 == 0 else str(rounds)
