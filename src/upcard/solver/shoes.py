"""The shoes that the solver is asked about, as thirteen counts from the ace."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from typing import Any

from upcard.arguments import require
from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.rules import TEN, Card, Rules
from upcard.rules.cards import DECK, RANKS, parse_cards, rank_counts, value_counts, words
from upcard.rules.deck import by_rank, check_in_deck, deck_of, full_census
from upcard.solver.game import Game

Counts = tuple[int, ...]
ShoeSpec = str | Iterable[int] | Mapping[Any, int] | None
# One of each rank, with high and low cards evenly spread.
_TOP_UP = "T59J2A7Q48K36"


def read_shoe(rules: Rules, spec: ShoeSpec, holding: Sequence[Card] = ()) -> Counts:
    """Ten or thirteen counts, checked against the rules and the cards that they must include."""
    full, held = by_rank(full_census(require("rules", rules, Rules))), rank_counts(holding)
    check_in_deck(rules, holding)
    counts = list(full) if spec is None else _numbers(spec)
    limits = value_counts(full) if len(counts) == TEN else full
    for rank, count, limit in zip(RANKS, counts, limits, strict=False):
        if count > limit:
            mend = "Lower the count, or --set decks higher." if limit else f"A {rules.deck} deck has none."
            raise IllegalError(
                f"The shoe has {count} of rank {rank}, but with decks={rules.decks} there are "
                f"only {limit}. {mend}"
            )
    if len(counts) == TEN:
        counts[9:] = _spread_tens(counts[9], held[9:], full[9:])
    for rank, count, needed in zip(RANKS, counts, held, strict=True):
        if needed > count:
            raise IllegalError(
                f"The hand and upcard need {needed} of rank {rank}, but the shoe has {count}. "
                "Its counts must include them."
            )
    return tuple(counts)


def cards_less(rules: Rules, seen: Sequence[Card]) -> tuple[int, ...]:
    """How many a full shoe has of each card of `DECK`, less any seen whose suit is known."""
    in_deck = set(deck_of(rules))
    return tuple(max(0, (rules.decks if card in in_deck else 0) - seen.count(card)) for card in DECK)


def without(shoe: Counts, cards: Iterable[Card]) -> Counts:
    return tuple(count - gone for count, gone in zip(shoe, rank_counts(cards), strict=True))


def including(shoe: Counts, cards: Iterable[Card]) -> Counts:
    return tuple(count + more for count, more in zip(shoe, rank_counts(cards), strict=True))


def deep_enough(game: Game, shoe: Counts, pairs: Iterable[int] = (), hands_held: int = 1) -> Counts:
    """The shoe, with ordinary cards added until a round cannot run out, even if any of `pairs` is split.

    At a table the discards would come back, and the added cards stand in for them.
    """
    in_deck = {card.rank for card in deck_of(game.rules)}
    pairs, ranks = list(pairs), cycle(rank for rank in _TOP_UP if rank in in_deck)
    while _pips(shoe) <= _most_pips_used(game, shoe, pairs, hands_held):
        shoe = including(shoe, [Card(next(ranks))])
    return shoe


def _pips(shoe: Counts) -> int:
    return sum(count * min(value, TEN) for value, count in enumerate(shoe, start=1))


def _most_pips_used(game: Game, shoe: Counts, pairs: list[int], hands_held: int) -> int:
    """A bound on the pips on the table at a moment when another card is needed."""
    highest = max((min(value, TEN) for value, count in enumerate(shoe, start=1) if count), default=0)
    # The dealer draws to a hand of 21, or a hand of 20 draws against two cards.
    last_hand = max(21 + 16, 20 + 2 * highest)
    other_hands = 0
    for value in pairs:
        tens = shoe[9:] if game.rules.split_by == "rank" else [sum(shoe[9:])]
        hands = min(game.most_hands(value, hands_held), max(tens) if value == TEN else shoe[value - 1])
        if hands > 1:
            before_last_card = 20 if game.plays_on_after_split(value) else value
            other_hands = max(other_hands, (hands - 1) * (before_last_card + highest))
    return last_hand + other_hands


def _numbers(spec: str | Iterable[int] | Mapping[Any, int]) -> list[int]:
    if isinstance(spec, Mapping):
        return _counted(spec)
    if not isinstance(spec, Iterable):
        raise UnreadableError(
            f"A shoe is ten or thirteen counts, as text, a list or a dict, not {quoted(spec)}."
        )
    items = words(spec) if isinstance(spec, str) else [str(count) for count in islice(spec, 1_000)]
    if len(items) not in (TEN, len(RANKS)):
        raise UnreadableError(
            f"A shoe is ten counts (A, 2 to 9, tens) or thirteen (with T, J, Q, K apart), not {len(items)}."
        )
    return list(map(_count, items))


def _counted(counts: Mapping[Any, int]) -> list[int]:
    """By rank, of which any left out has no cards. Without J, Q or K, `T` counts all the ten-cards."""
    by_name: Counter[str] = Counter()
    for card, count in counts.items():
        [named] = parse_cards(["A" if str(card) == "1" else card])
        by_name[named.rank] += _count(str(count))
    return [by_name[rank] for rank in (RANKS if by_name.keys() & set("JQK") else RANKS[:TEN])]


def _count(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise UnreadableError(f"{quoted(text)} is not a count of cards. Use whole numbers from 0.")
    return int(text)


def _spread_tens(tens: int, held: Counts, most: Counts) -> list[int]:
    """As evenly over the ranks in the deck as the cards held allow."""
    counts = list(map(min, held, most))
    if sum(counts) > tens:
        raise IllegalError(
            f"The hand and upcard need {sum(counts)} ten-cards, but the shoe has {tens}. "
            "Its counts must include them."
        )
    for _ in range(tens - sum(counts)):
        counts[min((rank for rank in range(len(most)) if most[rank]), key=counts.__getitem__)] += 1
    return counts
