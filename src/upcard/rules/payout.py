"""What a hand is paid."""

from decimal import Decimal
from typing import NamedTuple, assert_never

from upcard.rules.cards import Card
from upcard.rules.chips import NOTHING
from upcard.rules.hand import Hand, Outcome, opening_bet
from upcard.rules.rules import Rules

# The ranks, in order, of the three-card hands that earn a bonus.
BONUS_TRIOS = (("6", "7", "8"), ("7", "7", "7"))
# The most cards that a bonus tells apart.
BONUS_CARDS = 7
_HALF = Decimal("0.5")
_BONUS_BY_CARDS = {5: Decimal("1.5"), 6: Decimal(2), BONUS_CARDS: Decimal(3)}


class Settlement(NamedTuple):
    outcome: Outcome
    net: Decimal


class Bonus(NamedTuple):
    words: str
    rate: Decimal


def settle(rules: Rules, hand: Hand, dealer: Hand, *, is_first: bool = True) -> Settlement:
    """A finished hand against the dealer's. Of a seat's split hands, the first carries the opening bet."""
    outcome, net = _judge(rules, hand, dealer)
    if net < 0 and not blackjack_takes_all(rules) and dealer.is_blackjack:
        net = max(net, Decimal(-opening_bet(hand))) if is_first else NOTHING
    return Settlement(outcome, net)


def blackjack_takes_all(rules: Rules) -> bool:
    """Whether a dealer's blackjack can cost more than the opening bet. After a peek it never does."""
    return not rules.peek and rules.blackjack_takes == "all"


def surrenders_early(rules: Rules) -> bool:
    """Whether a surrender keeps half the bet even from a dealer's blackjack."""
    match rules.surrender:
        case "early" | "early-no-ace":
            return True
        case "none" | "late":
            return False
    assert_never(rules.surrender)


def waits_for_dealer(rules: Rules, hand: Hand) -> bool:
    """Whether the dealer must draw out a hand to settle this finished one."""
    return not (hand.is_bust or hand.is_blackjack or hand.surrendered or _wins_outright(rules, hand))


def pushes_all(rules: Rules, dealer: Hand) -> bool:
    """Whether the dealer's hand ties every hand that waited for it."""
    return rules.dealer_22 == "push" and dealer.total == 22


def is_charlie(rules: Rules, hand: Hand) -> bool:
    return 0 < rules.charlie <= len(hand.cards) and not hand.is_bust


def bonus_for(rules: Rules, hand: Hand) -> Bonus | None:
    """The bonus that the hand earns if it wins."""
    if not rules.bonus_21 or hand.doubled or hand.total != 21:
        return None
    if (ranks := tuple(sorted(card.rank for card in hand.cards))) in BONUS_TRIOS:
        trio, suit = "-".join(ranks), common_suit(hand.cards)
        if suit == "s":
            return Bonus(f"{trio} in spades", Decimal(3))
        return Bonus(f"suited {trio}", Decimal(2)) if suit else Bonus(trio, Decimal("1.5"))
    rate = _BONUS_BY_CARDS.get(min(len(hand.cards), BONUS_CARDS))
    return Bonus(f"{len(hand.cards)}-card 21", rate) if rate else None


def common_suit(cards: tuple[Card, ...]) -> str:
    suits = {card.suit for card in cards}
    return suits.pop() if len(suits) == 1 else ""


def insurance_price(bet: int) -> Decimal:
    return Decimal(bet) / 2


def insurance_net(price: Decimal, dealer_blackjack: bool) -> Decimal:
    return price * (2 if dealer_blackjack else -1)


def _wins_outright(rules: Rules, hand: Hand) -> bool:
    return is_charlie(rules, hand) or (rules.player_21_wins and hand.total == 21)


def _judge(rules: Rules, hand: Hand, dealer: Hand) -> tuple[Outcome, Decimal]:
    total, lost = hand.total, Decimal(-hand.bet)
    if total > 21:
        return Outcome.BUST, lost
    if hand.is_blackjack:
        if dealer.is_blackjack and not rules.player_21_wins:
            return Outcome.PUSH, NOTHING
        return Outcome.BLACKJACK, rules.blackjack_payout * (hand.bet + hand.free)
    if hand.surrendered:
        is_early = surrenders_early(rules) and not hand.doubled
        if is_early or not dealer.is_blackjack:
            return Outcome.SURRENDER, _HALF * lost
    if dealer.is_blackjack:
        return Outcome.LOSE, lost
    if not _wins_outright(rules, hand):
        to_beat = dealer.total
        if total == to_beat or pushes_all(rules, dealer):
            return Outcome.PUSH, NOTHING
        if total < to_beat <= 21:
            return Outcome.LOSE, lost
    won = Decimal(hand.bet + hand.free)
    if bonus := bonus_for(rules, hand):
        return Outcome.BONUS, bonus.rate * won
    return Outcome.CHARLIE if is_charlie(rules, hand) else Outcome.WIN, won
