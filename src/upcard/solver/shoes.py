"""The shoes that the solver is asked about, as thirteen counts from the ace."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from upcard.errors import IllegalError, UnreadableError, quoted
from upcard.rules.cards import ACE, RANKS, TEN, Card, rank_counts, words
from upcard.rules.rules import Rules

Counts = tuple[int, ...]
ShoeSpec = str | Sequence[int] | None
# One of each rank, with high and low cards evenly spread.
_TOP_UP = "T59J2A7Q48K36"


def read_shoe(rules: Rules, spec: ShoeSpec, holding: Sequence[Card] = ()) -> Counts:
    """Ten or thirteen counts, checked against the rules and the cards that they must include."""
    most, held = 4 * rules.decks, rank_counts(holding)
    counts = [most] * len(RANKS) if spec is None else _numbers(spec)
    for index, count in enumerate(counts):
        limit = 4 * most if len(counts) == TEN and index == TEN - 1 else most
        if count > limit:
            raise IllegalError(
                f"The shoe has {count} of rank {RANKS[index]}, but with decks={rules.decks} there are "
                f"only {limit}. Lower the count, or --set decks higher."
            )
    if len(counts) == TEN:
        counts[9:] = _spread_tens(counts[9], held[9:], most)
    for rank, count, needed in zip(RANKS, counts, held, strict=True):
        if needed > count:
            raise IllegalError(
                f"The hand and upcard need {needed} of rank {rank}, but the shoe has {count}. "
                "Its counts must include them."
            )
    return tuple(counts)


def without(shoe: Counts, cards: Iterable[Card]) -> Counts:
    return tuple(count - gone for count, gone in zip(shoe, rank_counts(cards), strict=True))


def including(shoe: Counts, cards: Iterable[Card]) -> Counts:
    return tuple(count + more for count, more in zip(shoe, rank_counts(cards), strict=True))


def deep_enough(rules: Rules, shoe: Counts, pairs: Iterable[int] = (), most_hands: int = 1) -> Counts:
    """The shoe, with ordinary cards added until a round cannot run out, even if any of `pairs` is split.

    At a table the discards would come back, and the added cards stand in for them.
    """
    pairs, ranks = list(pairs), cycle(_TOP_UP)
    while _pips(shoe) <= _most_pips_used(rules, shoe, pairs, most_hands):
        shoe = including(shoe, [Card(next(ranks))])
    return shoe


def _pips(shoe: Counts) -> int:
    return sum(count * min(value, TEN) for value, count in enumerate(shoe, start=1))


def _most_pips_used(rules: Rules, shoe: Counts, pairs: list[int], most_hands: int) -> int:
    """A bound on the pips on the table at a moment when another card is needed."""
    highest = max((min(value, TEN) for value, count in enumerate(shoe, start=1) if count), default=0)
    # The dealer draws to a hand of 21, or a hand of 20 draws against two cards.
    last_hand = max(21 + 16, 20 + 2 * highest)
    other_hands = 0
    for value in pairs:
        tens = shoe[9:] if rules.split_by == "rank" else [sum(shoe[9:])]
        hands = min(hand_limit(rules, value, most_hands), max(tens) if value == TEN else shoe[value - 1])
        before_last_card = ACE if value == ACE and not rules.hit_split_aces else 20
        other_hands = max(other_hands, (hands - 1) * (before_last_card + highest))
    return last_hand + other_hands


def hand_limit(rules: Rules, value: int, most_hands: int) -> int:
    return min(2, most_hands) if value == ACE and not rules.resplit_aces else most_hands


def _numbers(spec: str | Sequence[int]) -> list[int]:
    items = words(spec) if isinstance(spec, str) else [str(count) for count in spec]
    if len(items) not in (TEN, len(RANKS)):
        raise UnreadableError(
            f"A shoe is ten counts (A, 2 to 9, tens) or thirteen (with T, J, Q, K apart), not {len(items)}."
        )
    for item in items:
        if not item.isdecimal() or len(item) > 9:
            raise UnreadableError(f"{quoted(item)} is not a count of cards. Use whole numbers from 0.")
    return [int(item) for item in items]


def _spread_tens(tens: int, held: Counts, most: int) -> list[int]:
    """As evenly over the four ranks as the cards held allow."""
    counts = [min(count, most) for count in held]
    if sum(counts) > tens:
        raise IllegalError(
            f"The hand and upcard need {sum(counts)} ten-cards, but the shoe has {tens}. "
            "Its counts must include them."
        )
    for _ in range(tens - sum(counts)):
        counts[counts.index(min(counts))] += 1
    return counts
