"""The one check of what a hand may do, which also gives the reason when it may not."""

from collections.abc import Sequence
from decimal import Decimal
from typing import assert_never

from upcard.errors import IllegalError
from upcard.rules.cards import ACE, TEN, Card
from upcard.rules.chips import chips_text
from upcard.rules.hand import PLAYING_MOVES, Hand, Move, opening_bet
from upcard.rules.moves import is_free
from upcard.rules.payout import is_charlie, surrenders_early
from upcard.rules.rules import UNNAMED, Rules
from upcard.rules.side_bets import SideBet, pay_tables

UNLIMITED = Decimal("Infinity")


def legal_moves(
    rules: Rules, hand: Hand, up: Card, hands_held: int = 1, spare: Decimal = UNLIMITED
) -> tuple[Move, ...]:
    """What an unfinished hand may do in its turn, with `hands_held` hands and `spare` chips not yet bet."""
    return tuple(
        [move for move in PLAYING_MOVES if not move_refusal(rules, hand, up, move, hands_held, spare)]
    )


def move_refusal(
    rules: Rules, hand: Hand, up: Card, move: Move, hands_held: int, spare: Decimal
) -> str | None:
    """Why the move is not allowed, or None if it is."""
    match move:
        case Move.STAND:
            return None
        case Move.HIT:
            return _card_refusal(rules, hand)
        case Move.DOUBLE:
            refusal = _card_refusal(rules, hand) or _double_refusal(rules, hand)
            return refusal or _chips_refusal(rules, hand, move, spare)
        case Move.SPLIT:
            return _split_refusal(rules, hand, hands_held) or _chips_refusal(rules, hand, move, spare)
        case Move.SURRENDER:
            if offers_early_surrender(rules, hand, up):
                return "Surrender was offered before the dealer's check for blackjack, and not again."
            return _rescue_refusal(rules, hand) if hand.doubled else _surrender_refusal(rules, hand, up)
        case Move.INSURE | Move.DECLINE:
            if not rules.insurance:
                return f"{_house(rules)} offers no insurance."
            return "Insurance is offered only under an ace, before anyone plays, to those who can cover it."
    assert_never(move)


def dealer_peeks(rules: Rules, up: Card) -> bool:
    return rules.peek and up.value in (ACE, TEN)


def offers_insurance(rules: Rules, up: Card) -> bool:
    return rules.insurance and up.value == ACE


def offers_early_surrender(rules: Rules, hand: Hand, up: Card) -> bool:
    """Whether a hand is asked about surrender before the peek, rather than in its turn."""
    return surrenders_early(rules) and dealer_peeks(rules, up) and not _surrender_refusal(rules, hand, up)


def first_moves(rules: Rules, hand: Hand, up: Card) -> tuple[Move, ...]:
    """All that a seat's only hand may do, whether before the peek or in its turn."""
    return legal_moves(rules, hand, up) + (
        (Move.SURRENDER,) if offers_early_surrender(rules, hand, up) else ()
    )


def bet_refusal(
    rules: Rules, amount: int, bankroll: Decimal, side_bets: Sequence[SideBet] = ()
) -> str | None:
    """Why the bet, with any side bets beside it, is not allowed, or None if it is."""
    if type(amount) is not int:
        return "A bet is a whole number of chips."
    if not rules.min_bet <= amount <= rules.max_bet:
        limits = f"bets run from {rules.min_bet:,} to {rules.max_bet:,}"
        return f"That is too {'much' if amount > rules.max_bet else 'little'}: {limits}."
    if amount > bankroll:
        return f"You cannot bet {amount:,}; you have {chips_text(bankroll)}."
    for side in side_bets:
        if side.name not in pay_tables(rules):
            return f"{_house(rules)} does not offer {side.name}. The rule side_bets says which it does."
        if not 1 <= side.bet <= rules.max_bet:
            return f"Side bets run from 1 to {rules.max_bet:,}."
    if side_bets and (whole := amount + sum(side.bet for side in side_bets)) > bankroll:
        return f"With side bets that makes {whole:,}; you have {chips_text(bankroll)}."
    return None


def highest_bet(rules: Rules, bankroll: Decimal) -> int:
    return min(rules.max_bet, int(bankroll))


def check_seats(rules: Rules, seats: int) -> None:
    if not 1 <= seats <= rules.seats:
        raise IllegalError(f"This table seats from 1 to {rules.seats} players, not {seats}.")


def is_pair(rules: Rules, cards: tuple[Card, ...]) -> bool:
    if len(cards) != 2:
        return False
    first, second = cards
    return first.rank == second.rank if rules.split_by == "rank" else first.value == second.value


def _house(rules: Rules) -> str:
    return "This table" if rules.title == UNNAMED else rules.title


def _complete_refusal(rules: Rules, hand: Hand) -> str | None:
    if (total := hand.total) >= 21:
        return f"A hand of {total} takes no more cards."
    if is_charlie(rules, hand):
        return f"A hand of {rules.charlie} cards has already won."
    return None


def _card_refusal(rules: Rules, hand: Hand) -> str | None:
    if hand.doubled:
        return "A doubled hand gets one card only."
    if hand.is_split_ace and not rules.hit_split_aces:
        return f"{_house(rules)} gives split aces one card each."
    return _complete_refusal(rules, hand)


def _chips_refusal(rules: Rules, hand: Hand, move: Move, spare: Decimal) -> str | None:
    if spare < (price := opening_bet(hand)) and not is_free(rules, hand, move):
        return f"It takes {chips_text(price)} more to {move}; you have {chips_text(spare)} to spare."
    return None


def _double_refusal(rules: Rules, hand: Hand) -> str | None:
    if rules.double == "none":
        return f"{_house(rules)} allows no doubling."
    if len(hand.cards) != 2 and rules.double_cards == "two":
        return f"You can double only on two cards; you hold {len(hand.cards)}."
    if hand.from_split and not rules.double_after_split:
        return f"{_house(rules)} allows no double after a split."
    if hand.is_split_ace and not rules.double_split_aces:
        return f"{_house(rules)} allows no double on split aces."
    if hand.total not in rules.double_totals:
        *lower, highest = map(str, rules.double_totals)
        return f"{_house(rules)} doubles only on {', '.join(lower)} or {highest}; you hold {hand.total}."
    return None


def _split_refusal(rules: Rules, hand: Hand, hands_held: int) -> str | None:
    if rules.max_hands == 1:
        return f"{_house(rules)} allows no splitting."
    if not is_pair(rules, hand.cards):
        held = "-".join([card.face for card in hand.cards])
        return f"{_house(rules)} splits only two cards of one {rules.split_by}; you hold {held}."
    if hands_held >= rules.max_hands:
        return f"{_house(rules)} splits to {rules.max_hands} hands at most."
    if hand.is_split_ace and not rules.resplit_aces:
        return f"{_house(rules)} splits aces only once."
    return None


def _surrender_refusal(rules: Rules, hand: Hand, up: Card) -> str | None:
    if rules.surrender == "none":
        return f"{_house(rules)} offers no surrender{' before a double' if rules.double_rescue else ''}."
    if len(hand.cards) != 2 or hand.from_split:
        return "You can surrender only the first two cards dealt."
    if rules.surrender == "early-no-ace" and up.value == ACE:
        return f"{_house(rules)} allows no surrender against an ace."
    return _complete_refusal(rules, hand)


def _rescue_refusal(rules: Rules, hand: Hand) -> str | None:
    if not rules.double_rescue:
        return f"{_house(rules)} allows no surrender after a double."
    return _complete_refusal(rules, hand)
