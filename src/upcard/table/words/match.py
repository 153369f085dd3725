"""A match in words."""

from collections.abc import Sequence

from upcard.rules import chips_text
from upcard.table.match import Standing
from upcard.text.grammar import listed

HEADINGS = ("Place", "Player", "Chips", "Accuracy")
ACCURACY = "Accuracy is the share of moves that matched the chart, or did no worse."
STILL_MARKING = "The coach is still marking the last moves."
ABOUT_MATCHES = (
    "Everyone starts with the same chips, and the most at the end wins. A player who goes broke is out. "
    "Your chips at the table itself are left alone."
)
FIXED_PLAYERS = "Nobody joins or leaves during a match."
MATCH_OVER = "The match is over."


def standing_row(standing: Standing) -> tuple[str, str, str, str]:
    """Under `HEADINGS`."""
    place, name, chips, net, score = standing
    change = chips_text(net, signed=True) if net else "level"
    return str(place), name, f"{chips_text(chips)} ({change})", accuracy_text(score.right, score.decisions)


def accuracy_text(right: int, decisions: int) -> str:
    """Rounded down, so that 100% means no mistake at all."""
    return f"{100 * right // decisions}% ({right:,} of {decisions:,})" if decisions else "no moves"


def winners_words(standings: Sequence[Standing]) -> str:
    winners = [standing for standing in standings if standing.place == 1]
    if len(winners) == 1:
        return f"{winners[0].name} wins, with {chips_text(winners[0].chips)} chips."
    return f"{listed(sorted(winner.name for winner in winners))} share the win."
