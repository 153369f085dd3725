"""The exact value of each side bet, over every way that the first cards can fall."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, permutations

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.binding import Floats
from upcard.rules import ACE, TEN, Rules, pay_tables
from upcard.rules.cards import DECK, RANKS
from upcard.rules.side_bets import PayTable
from upcard.solver.shoes import Counts

_RANKS = np.array([RANKS.index(card.rank) for card in DECK])
_VALUES = np.array([card.value for card in DECK])
# Three axes, for the player's two cards and the upcard.
_FIRST, _SECOND, _UP = np.ix_(*[range(len(DECK))] * 3)


def side_bet_values(rules: Rules, shoe: Counts, cards_left: Sequence[int]) -> dict[str, float]:
    """Per unit bet. `shoe` counts the ranks, and `cards_left` says how each falls into suits."""
    if not (tables := pay_tables(rules)):
        return {}
    deals, blackjack = _deal_chances(shoe, cards_left), _blackjack_chances(shoe)
    values = {}
    for name, table in tables.items():
        without, with_blackjack = _nets(table)
        values[name] = float(np.sum(deals * (without + blackjack * (with_blackjack - without))))
    return values


@lru_cache(maxsize=16)
def _nets(table: PayTable) -> Floats:
    """By whether the dealer has blackjack, and the three cards. No line minds the order of its cards."""
    minds_the_dealer = any(line.needs_dealer_blackjack for line in table.lines)
    looked_at = 3 if table.with_upcard else 2
    nets = np.full((2, *[len(DECK)] * looked_at), -1.0)
    for places in combinations_with_replacement(range(len(DECK)), looked_at):
        cards = tuple(DECK[place] for place in places)
        for blackjack in range(1 + minds_the_dealer):
            if line := table.best_line(cards[:2], cards[-1], bool(blackjack)):
                for order in permutations(places):
                    nets[blackjack][order] = nets[1][order] = line.odds
    return nets if table.with_upcard else nets[..., None]


def _deal_chances(shoe: Counts, cards_left: Sequence[int]) -> Floats:
    """Of the three cards in order: each is a rank from the shoe, and then a suit among that rank's."""
    ranks, cards = np.array(shoe, float), np.array(cards_left, float)
    of_rank = cards.reshape(-1, len(RANKS)).sum(axis=0)
    chances, dealt = np.ones([len(DECK)] * 3), list[NDArray[np.intp]]()
    for card in (_FIRST, _SECOND, _UP):
        same_rank = sum(_RANKS[card] == _RANKS[earlier] for earlier in dealt)
        same_card = sum(card == earlier for earlier in dealt)
        chances *= np.maximum(0, ranks[_RANKS[card]] - same_rank) / (ranks.sum() - len(dealt))
        chances *= np.maximum(0, cards[card] - same_card) / np.maximum(1, of_rank[_RANKS[card]] - same_rank)
        dealt.append(card)
    return chances


def _blackjack_chances(shoe: Counts) -> Floats:
    """Of the hole card making one, given the three cards."""
    chances = np.zeros([len(DECK)] * 3)
    for up, hole, in_shoe in ((ACE, TEN, sum(shoe[9:])), (TEN, ACE, shoe[0])):
        left = in_shoe - (_VALUES[_FIRST] == hole) * 1 - (_VALUES[_SECOND] == hole)
        chances += (_VALUES[_UP] == up) * left / (sum(shoe) - 3)
    return chances
