"""Whether the player is in a round, and with how many hands, as arrays.

A round's situation is its place in `Scenario.situations`: twice the count's slot, plus 1 while watching.
"""

from typing import NamedTuple

import numpy as np

from upcard.jit import inlined
from upcard.sim.layout import Bytes, signed, unsigned
from upcard.sim.scenario import Scenario

# The situation that a new shoe follows on from.
WATCHING = 1


class Seating(NamedTuple):
    # [situation, had the player gone on as before]: the situation.
    becomes: Bytes
    # [situation]: the hands dealt to the player, or to a stand-in.
    hands: Bytes
    hands_vary: bool
    back_counts: bool


def seating_of(scenario: Scenario) -> Seating:
    becomes = [
        2 * scenario.counts.index(count) + scenario.watches(count, was_watching)
        for count, was_watching in scenario.situations
    ]
    hands = np.array(scenario.hands, np.uint8)
    return Seating(np.array(becomes, np.uint8), hands, len(set(hands)) > 1, scenario.enter_at is not None)


@inlined
def situation_at(seating: Seating, count_slot: int, before: int) -> int:
    """The situation of a round at this count, given that of the round before."""
    if not seating.back_counts:
        return 2 * signed(count_slot)
    return signed(seating.becomes[unsigned(2 * signed(count_slot) + (signed(before) & WATCHING))])
