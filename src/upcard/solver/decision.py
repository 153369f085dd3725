"""What each move is worth for one hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from upcard.engine.shoe import with_suits
from upcard.errors import IllegalError
from upcard.rules.cards import ACE, RANKS, TEN, Card, parse_cards, value_counts
from upcard.rules.hand import Hand, Move
from upcard.rules.legality import legal_moves
from upcard.rules.rules import Rules
from upcard.solver.matchup import Matchup, best_of
from upcard.solver.shoes import Counts, ShoeSpec, deep_enough, including, read_shoe, without

DEALER_OUTCOMES = ("17", "18", "19", "20", "21", "bust")


@dataclass(frozen=True)
class Odds:
    """`ev` is each legal move's value, per unit of the opening bet, with best play after it.

    `dealer` gives the chance of `17` to `21`, `bust` and `blackjack` if the hand stands. At a peeking
    table both are given that the dealer has no blackjack. `insurance` is the value of insuring, where
    it is offered. `exact` is false if the shoe was so thin that cards had to be added to it.
    """

    ev: dict[Move, float]
    best: Move
    dealer: dict[str, float]
    insurance: float | None
    exact: bool


def odds(rules: Rules, hand: str, up: str, shoe: ShoeSpec = None) -> Odds:
    """The odds of a hand against an upcard. `shoe` is ten or thirteen counts that include both.

    >>> odds(Rules(), hand="T 6", up="T").best
    <Move.HIT: 'hit'>
    """
    held, shown = Hand(parse_cards(hand)), parse_cards(up)
    if len(shown) != 1:
        raise IllegalError(f"The dealer shows one card, not {len(shown)}.")
    if len(held.cards) < 2:
        raise IllegalError('A hand has two cards or more, such as "T 6".')
    if held.is_bust:
        raise IllegalError(f"That hand totals {held.total}: it has bust, and has no move left.")
    cards = held.cards + shown
    unseen = without(read_shoe(rules, shoe, cards), cards)
    if any(card.suit for card in cards):
        with_suits(cards, rules)
    if not any(unseen):
        raise IllegalError("The shoe has no card left for the dealer's hole card. Add to its counts.")
    return value_moves(rules, held, shown[0], unseen, legal_moves(rules, held, shown[0]))


def insurance_value(unseen: Counts) -> float:
    """Per unit of the opening bet."""
    return (3 * value_counts(unseen)[TEN - 1] / sum(unseen) - 1) / 2


def value_moves(
    rules: Rules, hand: Hand, up: Card, unseen: Counts, moves: Sequence[Move], hands_held: int = 1
) -> Odds:
    """The odds for a position at a table, where the seat may already hold other split hands."""
    shoe = including(unseen, (*hand.cards, up))
    deep = deep_enough(rules, shoe)
    matchup = Matchup(rules, deep, up.value)
    place = matchup.hands.place(*(card.value for card in hand.cards))
    played = float(matchup.played[place])
    if not played:
        raise IllegalError("Every card left gives the dealer blackjack, so this hand would never be played.")

    ev: dict[Move, float] = {}
    for move in moves:
        if move is Move.SPLIT:
            most_hands = rules.max_hands - hands_held + 1
            deeper = deep_enough(rules, deep, [hand.cards[0].value], most_hands)
            roomy = matchup if deeper == deep else Matchup(rules, deeper, up.value)
            ev[move], deep = _split_value(roomy, hand, up, most_hands), deeper
        else:
            ev[move] = (
                matchup.natural_value() if hand.is_blackjack else float(matchup.values(place, move))
            ) / played

    dealer = dict(zip(DEALER_OUTCOMES, (matchup.dealer_chances(place) / played).tolist(), strict=True))
    dealer["blackjack"] = 0.0 if rules.peek else float(matchup.blackjack_chance(place))
    insurable = rules.insurance and up.value == ACE and len(hand.cards) == 2 and not hand.from_split
    return Odds(ev, best_of(ev.items()), dealer, insurance_value(unseen) if insurable else None, deep == shoe)


def _split_value(matchup: Matchup, hand: Hand, up: Card, most_hands: int) -> float:
    card, left = hand.cards[0], without(matchup.by_rank, (*hand.cards, up))
    by_rank = matchup.rules.split_by == "rank"
    matching = left[RANKS.index(card.rank)] if by_rank else value_counts(left)[card.value - 1]
    played = float(matchup.played[matchup.hands.place(card.value, card.value)])
    return matchup.split_value(card.value, matching, most_hands) / played
