"""Who is at a table and who is away, in words."""

from collections.abc import Sequence

from upcard.engine import SeatView, TableView, people
from upcard.engine.seat import Seated
from upcard.rules import Rules, chips_text
from upcard.rules.titles import changes_text
from upcard.text.grammar import listed, plural

RESUMED = "Your unfinished round is back."
DOUBLE_TAP = "Two quick presses count as one."
ABOUT_BOTS = "They sit before and after you, play by the chart, and stay out of your history."
BOTS_LEARNING = "The computer players sit out until the coach has worked out their chart."


def away_line(view: TableView) -> str:
    """Those who left, with the chips that wait for them. Empty if nobody has."""
    players = ", ".join(f"{player.name} ({chips_text(player.bankroll)})" for player in view.away)
    return players and f"Away: {players}."


def new_table_words(before: Rules, rules: Rules, seats: Sequence[Seated]) -> str:
    """For a table made by changing another."""
    names = [seat.name for seat in people(seats)]
    start = f"{listed(names)} {'starts' if len(names) == 1 else 'start'} here with {rules.stake:,}"
    return (
        f"These rules make a new table: {changes_text(before, rules)}. "
        f"{start}; chips stay at the table where they were won."
    )


def short_of_chips_words(seat: SeatView, rules: Rules) -> str:
    """What follows "is" or "are", for a seat that cannot bet."""
    if not seat.bankroll:
        return "out of chips"
    return f"down to {chips_text(seat.bankroll)}, under the least bet of {rules.min_bet:,}"


def taken_back_words(seat: SeatView) -> str:
    """For a seat as it was before it changed its mind."""
    if seat.next_bet:
        return f"{seat.name} takes back the bet of {seat.next_bet:,}."
    return f"{seat.name} is back in."


def bots_words(count: int, *, in_round: bool) -> str:
    when = " from the next round" if in_round else ""
    if not count:
        return f"No computer players{when}."
    return f"{plural(count, 'computer player')}{when}, playing by the chart."


def left_words(name: str) -> str:
    return f"{name} has left, and can join again for the same chips."
