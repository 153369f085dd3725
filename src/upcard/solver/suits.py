"""Payouts that depend on suits, averaged over the suits that the cards may turn out to have.

The solver's cards have no suits and its moves never look at them, so each suit of a rank is as likely
to be drawn as its share of that rank, whatever else happens. The average is therefore exact.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from upcard.kernels.binding import Floats
from upcard.rules import Card
from upcard.rules.cards import DECK, SUITS
from upcard.rules.payout import BONUS_TRIOS
from upcard.solver.game import Game


def expected_payout(game: Game, cards_left: Sequence[int], held: Sequence[Card] = ()) -> Floats:
    """The game's payouts, for hands that grow from `held`. `cards_left` counts each card of `DECK`."""
    if not (trios := _suited_classes(game)):
        return game.payout
    left, payout = dict(zip(DECK, cards_left, strict=True)), game.payout.copy()
    for ranks, unsuited, by_suit in trios:
        known = [card for card in held if card.suit]
        if Counter(card.rank for card in known) - Counter(ranks):
            known = []
        for suit, suited in zip(SUITS, by_suit, strict=True):
            extra = game.payout[suited] - game.payout[unsuited]
            payout[unsuited] += _chance_of_suit(ranks, suit, known, left) * extra
    return payout


@lru_cache(maxsize=32)
def _suited_classes(game: Game) -> list[tuple[tuple[str, ...], int, list[int]]]:
    """Each class of a bonus's three ranks in mixed suits, with its classes in one suit."""
    compiled = game.compiled
    found: list[tuple[tuple[str, ...], int, list[int]]] = []
    for kind, hand in enumerate(compiled.hands):
        ranks = tuple(sorted(card.rank for card in hand.cards))
        if ranks in BONUS_TRIOS:
            by_suit = [
                compiled.class_of(replace(hand, cards=tuple(Card(rank, suit) for rank in ranks)))
                for suit in SUITS
            ]
            if kind not in by_suit:
                found.append((ranks, kind, by_suit))
    return found


def _chance_of_suit(ranks: tuple[str, ...], suit: str, known: list[Card], left: dict[Card, int]) -> float:
    chance = float(all(card.suit == suit for card in known))
    for rank, needed in (Counter(ranks) - Counter(card.rank for card in known)).items():
        of_rank = sum(left[Card(rank, any_suit)] for any_suit in SUITS)
        for drawn in range(needed):
            chance *= max(0, left[Card(rank, suit)] - drawn) / max(1, of_rank - drawn)
    return chance
