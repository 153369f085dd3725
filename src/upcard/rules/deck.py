"""The cards that a table deals, and how they are counted."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from upcard.errors import IllegalError
from upcard.rules.cards import DECK, RANKS, Card
from upcard.rules.keys import Keys

# How many there are of each card: 13 numbers by rank, or where suits matter 52, in the order of `DECK`.
Census = tuple[int, ...]

_DECKS = {"standard": DECK, "spanish": tuple(card for card in DECK if card.rank != "T")}
_PLACE_OF_CARD = {card: place for place, card in enumerate(DECK)}
_PLACE_OF_RANK = {card: RANKS.index(card.rank) for card in (*DECK, *map(Card, RANKS))}


def deck_of(rules: Keys) -> tuple[Card, ...]:
    return _DECKS[rules.deck]


def shoe_of(rules: Keys) -> tuple[Card, ...]:
    return deck_of(rules) * rules.decks


def check_in_deck(rules: Keys, cards: Iterable[Card]) -> None:
    ranks = {card.rank for card in deck_of(rules)}
    for card in cards:
        if card.rank not in ranks:
            raise IllegalError(
                f"This table's deck has no {card.face}s. For a card worth ten, write J, Q or K."
            )


def suits_matter(rules: Keys) -> bool:
    return rules.bonus_21 or rules.side_bets != "none"


def census_places(rules: Keys) -> dict[Card, int]:
    """Where each card is counted in a census."""
    return _PLACE_OF_CARD if suits_matter(rules) else _PLACE_OF_RANK


def empty_census(rules: Keys) -> list[int]:
    return [0] * len(DECK if suits_matter(rules) else RANKS)


def census(rules: Keys, cards: Iterable[Card]) -> Census:
    places, counts = census_places(rules), empty_census(rules)
    for card in cards:
        counts[places[card]] += 1
    return tuple(counts)


@lru_cache(maxsize=256)
def full_census(rules: Keys) -> Census:
    return census(rules, shoe_of(rules))


def by_rank(counts: Sequence[int]) -> tuple[int, ...]:
    """Thirteen counts from the ace, whichever kind of census is given."""
    if len(counts) == len(RANKS):
        return tuple(counts)
    return tuple(sum(counts[rank :: len(RANKS)]) for rank in range(len(RANKS)))
