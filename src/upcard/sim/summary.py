"""A simulation in words, for the command line and for notebooks."""

from collections.abc import Iterable
from html import escape
from math import sqrt

from upcard.sim.figures import RunFigures, Setup
from upcard.sim.risk import SCORE_MEANING
from upcard.sim.tally import CountRow
from upcard.strategy.counting import count_text
from upcard.strategy.ramp import Bet, Ramp
from upcard.text.grammar import plural

# Counts rarer than this are left out of the table, but not out of the JSON.
RAREST_SHOWN = 0.005
MOST_PLAYS_SHOWN = 30
COUNT_HEADINGS = ("Count", "How often", "Bet", "Edge", "Give or take")
_ROUNDINGS = {"floor": "floored", "nearest": "to the nearest", "truncate": "truncated"}
_ESTIMATES = {"exact": "the exact cards", "half": "the half decks", "whole": "the whole decks"}


def heading(found: RunFigures) -> str:
    stopped = ", stopped early" if found.interrupted else ""
    return f"{found.setup.title}: {plural(found.rounds, 'round')}{stopped}"


def setup_lines(setup: Setup) -> list[tuple[str, str]]:
    cut = "shuffled every round"
    if setup.reshuffle_at is not None:
        cut = f"cut at {setup.reshuffle_at} left ({1 - setup.reshuffle_at / setup.cards:.0%} dealt)"
    lines = [
        ("Shoe", f"{setup.cards} cards, {cut}"),
        ("Seats", "1, yours" if setup.seats == 1 else f"{setup.seats}, and you have the last"),
    ]
    if not setup.count:
        return lines
    how = f" from {setup.start_count:+g}" if setup.start_count else ""
    if setup.rounding and setup.deck_estimate:
        how += f", {_ROUNDINGS[setup.rounding]}, by {_ESTIMATES[setup.deck_estimate]} left"
    shown, rest = setup.plays[:MOST_PLAYS_SHOWN], setup.plays[MOST_PLAYS_SHOWN:]
    more = [f"and {len(rest)} more hands"] if rest else []
    lines += [
        ("Count", f"{setup.count}{how}\n{setup.tags}"),
        ("Ramp", "1 unit at every count" if setup.bets == str(Ramp()) else setup.bets or "your function"),
    ]
    if setup.enter_at is not None and setup.leave_below is not None:
        entry, exit_ = count_text(setup.enter_at), count_text(setup.leave_below)
        lines.append(("Back-counting", f"enter at {entry}, leave below {exit_}"))
    if setup.walk is not None and setup.leave_below is not None:
        below, walk = count_text(setup.leave_below), plural(setup.walk, "round")
        lines.append(("Leaving", f"below {below}, for a fresh shoe {walk} later"))
    if setup.side_count:
        lines.append(("Side count", f"{setup.side_count}, for bets only"))
    return [*lines, ("Indices", "\n".join([*shown, *more]) or "none")]


def figures(found: RunFigures, bankroll: float) -> list[tuple[str, str, str]]:
    """Each a name, a value and what it means. Those that the run cannot support are left out."""
    lines = []
    if found.edge is not None and found.interval:
        low, high = (end / found.average_bet for end in found.interval)
        lines.append(("Your edge", f"{found.edge:+.3%}", f"95% sure to lie from {low:+.3%} to {high:+.3%}"))
    betting = f"units per 100 rounds, betting {found.average_bet:.2f} a round"
    lines.append(("Win rate", f"{found.win_rate:+,.3f}", betting))
    lines.append(("Standard deviation", f"{found.sd:,.3f}", "units a round"))
    if any(row.played < 1 for row in found.by_count):
        share = sum(row.frequency * row.played for row in found.by_count)
        lines.append(("Rounds played", f"{share:.1%}", "the rest count too, with no bet"))
    for play, cost in found.left_out.items():
        lines.append(
            (f"Without {play}", f"{-100 * cost:+.3f}", "units per 100 rounds, by the solver's estimate")
        )
    if found.rounds_needed:
        return lines
    if found.n0 and found.score:
        lines.append(
            (
                "N0",
                f"{found.n0:,.0f}",
                "rounds until skill outweighs luck: by then five players in six are ahead",
            )
        )
        lines.append(
            (
                "SCORE",
                f"{found.score:,.2f}",
                SCORE_MEANING,
            )
        )
    losing = "; a losing game has no N0 or SCORE" if found.ev < 0 else ""
    return [
        *lines,
        ("Risk of ruin", f"{found.risk_of_ruin(bankroll):.1%}", f"with {bankroll:,g} units{losing}"),
    ]


def common_counts(found: RunFigures) -> list[CountRow]:
    """Rounds spent walking have no edge to show."""
    lowest = None if found.setup.walk is None else found.setup.leave_below
    return [
        row
        for row in found.by_count
        if row.frequency >= RAREST_SHOWN and (lowest is None or row.count >= lowest)
    ]


def count_cells(row: CountRow, rounds: int) -> tuple[str, ...]:
    # A count seen once has no scatter of its own, but is no surer for that.
    margin = 2 * max(row.sd, 1) / sqrt(row.frequency * (row.played or 1) * rounds)
    return (
        count_text(row.count),
        f"{row.frequency:.1%}",
        _bet_text(row),
        f"{row.edge:+.2%}",
        f"{margin:.2%}",
    )


def _bet_text(row: CountRow) -> str:
    if not row.played:
        return "0"
    bet = Bet(round(row.units / row.played / row.hands, 2), row.hands)
    return str(bet) if row.played == 1 else f"{bet} in {row.played:.0%}"


def notebook_html(found: RunFigures, bankroll: float) -> str:
    parts = [
        f"<b>{escape(heading(found))}</b>",
        _table(setup_lines(found.setup)),
        _table(figures(found, bankroll)),
    ]
    if found.by_count:
        parts.append(_table([count_cells(row, found.rounds) for row in common_counts(found)], COUNT_HEADINGS))
    if kelly := found.kelly():
        parts.append(f"<p>Kelly ramp: <code>{kelly.ramp}</code>, SCORE {kelly.score:.1f}</p>")
    return "\n".join(parts)


def _table(rows: Iterable[Iterable[str]], headings: Iterable[str] = ()) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return (
            "<tr>"
            + "".join(f"<{tag}>{escape(cell)}</{tag}>".replace("\n", "<br>") for cell in cells)
            + "</tr>"
        )

    return (
        "<table>"
        + (line("th", headings) if headings else "")
        + "".join(line("td", row) for row in rows)
        + "</table>"
    )
