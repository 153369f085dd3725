"""A match in words."""

from collections.abc import Sequence

from upcard.rules import chips_text
from upcard.table.match import Standing
from upcard.text.grammar import listed


def winners_words(standings: Sequence[Standing]) -> str:
    winners = [standing for standing in standings if standing.place == 1]
    if len(winners) == 1:
        return f"{winners[0].name} wins, with {chips_text(winners[0].chips)} chips."
    return f"{listed(sorted(winner.name for winner in winners))} share the win."
