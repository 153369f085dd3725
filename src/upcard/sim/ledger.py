"""Where the compiled loops add up their rounds."""

from typing import NamedTuple

import numpy as np

from upcard.jit import inlined
from upcard.sim.layout import LANES, SHOE_ROOM, Ints, Words, unsigned

# An audited round is its situation, result and number of cards, and then the cards.
AUDIT_HEADER = 3


class Ledger(NamedTuple):
    # [lane, situation]: rounds, tenths won on a bet of 1 a hand, and their squares.
    sums: Ints
    rounds_left: Ints
    # [lane, rounds left after it]: each round in full, for tests. Otherwise it is empty.
    audit: Ints


def new_ledger(rounds: list[int], situations: int, audited: bool) -> Ledger:
    audit = np.zeros((LANES * audited, max(rounds), AUDIT_HEADER + SHOE_ROOM), np.int64)
    return Ledger(np.zeros((LANES, situations, 3), np.int64), np.array(rounds, np.int64), audit)


@inlined
def add_round(
    ledger: Ledger, lane: int, situation: int, won: int, shoes: Words, start: int, end: int
) -> None:
    add_sums(ledger, lane, situation, 1, won, won * won)
    if len(ledger.audit):
        audit(ledger, lane, 0, situation, won, shoes[start:end])
    ledger.rounds_left[unsigned(lane)] -= 1


@inlined
def add_sums(ledger: Ledger, lane: int, situation: int, rounds: int, won: int, squares: int) -> None:
    sums = ledger.sums[unsigned(lane), unsigned(situation)]
    sums[0] += rounds
    sums[1] += won
    sums[2] += squares


@inlined
def audit(ledger: Ledger, lane: int, number: int, situation: int, won: int, cards: Words) -> None:
    """Of a lane's rounds that are left, note the one with this number."""
    row = ledger.audit[lane, ledger.rounds_left[lane] - 1 - number]
    row[0], row[1], row[2] = situation, won, len(cards)
    for place in range(len(cards)):
        row[AUDIT_HEADER + place] = cards[place]
