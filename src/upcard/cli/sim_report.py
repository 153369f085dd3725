"""Prints what `upcard sim` found."""

import os
import shlex
import subprocess
from math import sqrt

from rich.text import Text

from upcard.cli.output import columns, percent, screen
from upcard.sim.report import Setup, Simulation
from upcard.strategy.counting import count_text
from upcard.textart.bars import value_bar

# Counts rarer than this are left out of the table, but not out of the JSON.
RAREST_SHOWN = 0.005
MOST_INDICES_SHOWN = 30
_ROUNDINGS = {"floor": "floored", "nearest": "to the nearest", "truncate": "truncated"}
_ESTIMATES = {"exact": "the exact cards", "half": "the half decks", "whole": "the whole decks"}


def show(found: Simulation, bankroll: float, spread: int, repeat: list[str]) -> None:
    """`repeat` is a command that deals the same rounds again."""
    out = screen()
    stopped = ", stopped early" * found.interrupted
    out.print(f"{found.setup.title}: {found.rounds:,} rounds{stopped}", style="bold")
    out.print(f"{found.rounds_per_second / 1e6:,.1f}M a second, seed {found.seed}\n", style="dim")
    _show_setup(found.setup)
    _show_result(found, bankroll)
    if found.by_count:
        _show_counts(found)
        _show_advice(found, spread, repeat)


def _show_setup(setup: Setup) -> None:
    table = columns("", "")
    table.columns[1].overflow = "fold"
    cut = "shuffled every round"
    if setup.reshuffle_at is not None:
        cut = f"cut at {setup.reshuffle_at} left ({1 - setup.reshuffle_at / setup.cards:.0%} dealt)"
    table.add_row("Shoe", f"{setup.cards} cards, {cut}")
    table.add_row("Seats", "1, yours" if setup.seats == 1 else f"{setup.seats}, and you have the last")
    if setup.count:
        how = f" from {setup.start_count:+g}" if setup.start_count else ""
        if setup.rounding and setup.deck_estimate:
            how += f", {_ROUNDINGS[setup.rounding]}, by {_ESTIMATES[setup.deck_estimate]} left"
        table.add_row("Count", f"{setup.count}{how}\n{setup.tags}")
        table.add_row("Ramp", "1 unit at every count" if setup.bets == Setup.bets else setup.bets)
        shown, rest = setup.indices[:MOST_INDICES_SHOWN], setup.indices[MOST_INDICES_SHOWN:]
        more = [f"and {len(rest)} more, which --json lists"] if rest else []
        table.add_row("Indices", "\n".join([*shown, *more]) or "none")
    screen().print(table, "")


def _show_result(found: Simulation, bankroll: float) -> None:
    out, table = screen(), columns("", ">", "")
    if found.edge is not None and found.interval:
        low, high = (percent(end / found.average_bet) for end in found.interval)
        table.add_row("Your edge", percent(found.edge), f"95% sure to lie from {low} to {high}")
    betting = f"units per 100 rounds, betting {found.average_bet:.2f} a round"
    table.add_row("Win rate", f"{found.win_rate:+,.3f}", betting)
    table.add_row("Standard deviation", f"{found.sd:,.3f}", "units a round")
    if not found.average_bet:
        out.print(table, "\nEvery round was sat out.")
        return
    if found.rounds_needed:
        margin, rounds = found.closer_look
        out.print(
            table, "\nToo few rounds to tell whether this wins, so there is no N0, SCORE or risk of ruin."
        )
        out.print(f"An edge of {100 * margin:g}% either way takes --rounds={_short(rounds)} to show.")
        return
    if found.n0 and found.score:
        table.add_row("N0", f"{found.n0:,.0f}", "rounds for the win to equal one deviation")
        table.add_row("SCORE", f"{found.score:,.2f}", "won per 100 rounds on 10,000, at full Kelly")
    losing = "; a losing game has no N0 or SCORE" * (found.ev < 0)
    table.add_row("Risk of ruin", f"{found.risk_of_ruin(bankroll):.1%}", f"with {bankroll:,g} units{losing}")
    out.print(table)


def _show_counts(found: Simulation) -> None:
    rows = [row for row in found.by_count if row.frequency >= RAREST_SHOWN]
    scale = max((abs(row.edge) for row in rows), default=0) or 1
    headings = (">Count", ">How often", ">Bet", ">Edge", ">Give or take", "")
    table = columns(*headings, title=f"By {found.setup.count}")
    for row in rows:
        loss, gain = value_bar(row.edge, scale, 10)
        bar = Text.assemble((loss, "red"), "│", (gain, "green"))
        # A count seen once has no scatter of its own, but is no surer for that.
        margin = 2 * max(row.sd, 1) / sqrt(row.frequency * found.rounds)
        figures = f"{row.frequency:.1%}", f"{row.units:g}", percent(row.edge, 2), f"{margin:.2%}"
        table.add_row(count_text(row.count), *figures, bar)
    screen().print("", table, "")


def _show_advice(found: Simulation, spread: int, repeat: list[str]) -> None:
    out, (kelly, rounds_needed) = screen(), found.bet_advice(spread)
    if kelly:
        out.print(f"Kelly ramp from 1 to {spread}: --bets={kelly.ramp}", soft_wrap=True)
        out.print(
            f"On these rounds it wins {kelly.win_rate:.2f} per 100 (SCORE {kelly.score:.1f}); "
            f"full Kelly is {kelly.bankroll:,.0f} units."
        )
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        out.print(f"To play it on them: {join([*repeat, f'--bets={kelly.ramp}'])}", soft_wrap=True)
    elif rounds_needed:
        out.print(f"Too few rounds to advise on bets. A verdict takes up to --rounds={_short(rounds_needed)}")
    elif found.average_bet:
        out.print(f"No ramp from 1 to {spread} beats this game by enough to matter (SCORE under 1).")


def _short(rounds: int) -> str:
    """As `--rounds` reads it."""
    return f"{rounds // 10**6}M" if rounds % 10**6 == 0 else str(rounds)
