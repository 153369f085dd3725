"""Cards, hands and results in words, and the few words that fit beside them on the felt."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from upcard.engine import SeatView, TableView
from upcard.rules import Card, Hand, Outcome, Rules, chips_text
from upcard.rules.payout import bonus_for, pushes_all
from upcard.rules.side_bets import PAY_TABLES, SideBet

_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def total_text(hand: Hand) -> str:
    if hand.is_blackjack:
        return "blackjack"
    return f"soft {hand.total}" if hand.is_soft and hand.total < 21 else str(hand.total)


def result_text(hand: Hand) -> str:
    """A settled hand's badge, such as `WIN +10`. Empty until the chips move."""
    if hand.outcome is None:
        return "BUST" if hand.is_bust else ""
    return hand.outcome.upper() + (f" {chips_text(hand.net, signed=True)}" if hand.net else "")


def card_words(cards: Iterable[Card]) -> str:
    return ", ".join(_RANK_WORDS.get(card.rank, card.face) for card in cards)


def hand_words(hand: Hand) -> str:
    return f"{card_words(hand.cards)} ({total_text(hand)})"


class Circle(NamedTuple):
    """Insurance or a side bet. `text` is its stake until it is settled, and then its result."""

    title: str
    text: str
    net: Decimal


def dealer_cards(view: TableView) -> tuple[Card | None, ...]:
    """Those that lie on the felt. None is one face down."""
    return view.dealer if view.rules.shows_hole_card else view.dealer_hand.cards


def cards_in_shoe(view: TableView) -> int:
    """A card set aside for the dealer counts as in the shoe until it is shown."""
    return view.cards_left + len(view.dealer) - len(dealer_cards(view))


def dealer_text(view: TableView) -> str:
    """The dealer's total once the hole card is up, and what it means if that is over 21."""
    hand = view.dealer_hand
    if len(hand.cards) < 2:
        return ""
    if pushes_all(view.rules, hand):
        return f"{hand.total} PUSHES"
    return total_text(hand) + (" BUST" if hand.is_bust else "")


def stake_text(hand: Hand) -> str:
    """Such as `10`, `10 free` or `10 + 10 free`."""
    stakes = [f"{hand.bet:,}" if hand.bet else "", f"{hand.free:,} free" if hand.free else ""]
    return " + ".join(filter(None, stakes))


def result_badge(rules: Rules, hand: Hand) -> str:
    """`result_text`, naming any bonus, and saying when a loss cost nothing."""
    if hand.outcome is Outcome.BONUS and (bonus := bonus_for(rules, hand)):
        return f"{bonus.words.upper()} {chips_text(hand.net, signed=True)}"
    if hand.outcome in (Outcome.LOSE, Outcome.BUST, Outcome.SURRENDER) and not hand.net:
        return f"{result_text(hand)} 0"
    return result_text(hand)


def circles(seat: SeatView) -> list[Circle]:
    """A seat's bets besides its hands, in the round on show."""
    found = [_side_circle(side) for side in seat.side_bets]
    if seat.insurance:
        net = seat.insurance_net
        found.append(
            Circle("Insurance", chips_text(net, signed=True) if net else chips_text(seat.insurance), net)
        )
    return found


def next_bet_text(seat: SeatView) -> str:
    """What a seat has chosen for the coming round, or nothing if it has yet to."""
    if not seat.next_bet:
        return "" if seat.next_bet is None else "sits out"
    beside = sum(side.bet for side in seat.next_side_bets)
    return f"bets {seat.next_bet:,}" + (f" + {beside:,}" if beside else "")


def _side_circle(side: SideBet) -> Circle:
    title = PAY_TABLES[side.name].title
    if not side.net:
        return Circle(title, f"{side.bet:,}", side.net)
    result = chips_text(side.net, signed=True)
    return Circle(title, f"{result} {side.line}" if side.line else result, side.net)
