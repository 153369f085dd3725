"""Prints what `upcard sim` found."""

from dataclasses import asdict

from rich.text import Text

from upcard.cli.output import columns, percent, screen
from upcard.sim.kelly import Suggestion
from upcard.sim.report import Simulation
from upcard.textart.bars import value_bar

# Counts rarer than this are left out of the table, but not out of the JSON.
RAREST_SHOWN = 0.005


def as_json(found: Simulation, bankroll: float, suggestion: Suggestion | None) -> dict[str, object]:
    derived = {name: getattr(found, name) for name in ("edge", "win_rate", "n0", "score")}
    kelly = suggestion._asdict() | {"ramp": str(suggestion.ramp)} if suggestion else None
    return (
        asdict(found)
        | derived
        | {"bankroll": bankroll, "risk_of_ruin": found.risk_of_ruin(bankroll), "kelly": kelly}
    )


def show(found: Simulation, title: str, bankroll: float) -> None:
    out = screen()
    pace = f"{found.rounds_per_second / 1e6:,.1f}M a second, seed {found.seed}"
    out.print(f"{title}: {found.rounds:,} rounds{', stopped early' * found.interrupted}", style="bold")
    out.print(f"{pace}\n", style="dim")
    table = columns("", ">", "")
    if found.edge is not None and found.interval:
        low, high = (percent(end / found.average_bet) for end in found.interval)
        table.add_row("Your edge", percent(found.edge), f"95% sure to lie from {low} to {high}")
    table.add_row(
        "Win rate",
        f"{found.win_rate:+,.3f}",
        f"units per 100 rounds, betting {found.average_bet:.2f} a round",
    )
    table.add_row("Standard deviation", f"{found.sd:,.3f}", "units a round")
    if not found.interval or found.interval[0] <= 0 <= found.interval[1]:
        out.print(
            table, "\nToo few rounds to tell whether this wins, so there is no N0, SCORE or risk of ruin."
        )
        return
    if found.n0 and found.score:
        table.add_row("N0", f"{found.n0:,.0f}", "rounds for the win to equal one deviation")
        table.add_row("SCORE", f"{found.score:,.2f}", "won per 100 rounds on 10,000, at full Kelly")
    losing = "; a losing game has no N0 or SCORE" * (found.ev < 0)
    table.add_row("Risk of ruin", f"{found.risk_of_ruin(bankroll):.1%}", f"with {bankroll:,g} units{losing}")
    out.print(table)


def show_counts(found: Simulation, count_name: str, spread: int, suggestion: Suggestion | None) -> None:
    out = screen()
    rows = [row for row in found.by_count if row.frequency >= RAREST_SHOWN]
    scale = max((abs(row.edge) for row in rows), default=0) or 1
    table = columns(">Count", ">How often", ">Bet", ">Edge", "", title=f"By {count_name}")
    for row in rows:
        loss, gain = value_bar(row.edge, scale, 10)
        bar = Text.assemble((loss, "red"), "│", (gain, "green"))
        table.add_row(f"{row.count:+}", f"{row.frequency:.1%}", f"{row.units:g}", percent(row.edge, 2), bar)
    out.print("", table, "")
    if suggestion is None:
        out.print(f"No ramp from 1 to {spread} beats this game.")
        return
    bets = f"--bets {suggestion.ramp}" if suggestion.ramp.steps else "1 unit at every count played"
    out.print(f"Kelly ramp from 1 to {spread}: {bets}", soft_wrap=True)
    out.print(
        f"On these rounds it wins {suggestion.win_rate:.2f} per 100 (SCORE {suggestion.score:.1f}); "
        f"full Kelly is {suggestion.bankroll:,.0f} units."
    )
