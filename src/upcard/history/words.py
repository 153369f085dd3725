"""Past results in words."""

from upcard.history.model import Played
from upcard.rules import Outcome, chips_text
from upcard.rules.side_bets import PAY_TABLES

FORFEITED = "Forfeited by RESET"
NEW_STAKE = "new stake"
NOTHING_YET = "No rounds are saved here yet."


def hand_results(played: Played) -> list[str]:
    """How each hand ended, such as `Win` or `Doubled, bust`."""
    words = []
    for hand in played.seat.hands:
        if played.forfeited and hand.outcome is Outcome.LOSE:
            words.append(FORFEITED)
        else:
            words.append(f"{'doubled, ' if hand.doubled else ''}{hand.outcome}".capitalize())
    return words


def other_bets(played: Played) -> list[str]:
    """What else went into the net, such as `Insurance +10` or `21+3, flush +25`."""
    nets = {"Insurance": played.seat.insurance_net}
    for side in played.seat.side_bets:
        nets[", ".join(filter(None, (PAY_TABLES[side.name].title, side.line)))] = side.net
    return [f"{name} {chips_text(net, signed=True)}" for name, net in nets.items() if net]


def result_lines(played: Played) -> list[str]:
    return hand_results(played) + other_bets(played)
