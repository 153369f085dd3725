"""Amounts that are easy to push out."""

from math import ceil, floor, log10

from upcard.rules.rules import Rules
from upcard.strategy.plan import highest_planned_bet

CHIPS = (5, 25, 100, 500, *(chip * 10**power for power in range(3, 9) for chip in (1, 5)))
TALLEST_STACK, MOST_ONES = 24, 12


def easy_bets(rules: Rules) -> list[int]:
    """The table's limits, and between them what one stack of one colour makes."""
    lowest, highest = rules.min_bet, highest_planned_bet(rules)
    stacks = {chip * height for chip in CHIPS for height in range(1, TALLEST_STACK + 1)}
    if lowest < CHIPS[0]:
        stacks |= set(range(1, MOST_ONES + 1))
    return sorted({lowest, highest} | {bet for bet in stacks if lowest < bet < highest})


def round_sum_above(amount: float) -> int:
    """To two figures."""
    step = 10 ** max(0, floor(log10(amount)) - 1)
    return int(ceil(amount / step) * step)
