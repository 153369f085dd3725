"""The one check of what a hand may do, which also gives the reason when it may not."""

from decimal import Decimal

from upcard.errors import IllegalError
from upcard.rules.cards import Card
from upcard.rules.chips import chips_text
from upcard.rules.hand import INSURANCE_MOVES, PLAYING_MOVES, Hand, Move
from upcard.rules.rules import UNNAMED, Rules

UNLIMITED = Decimal("Infinity")


def legal_moves(
    rules: Rules, hand: Hand, hands_held: int = 1, spare: Decimal = UNLIMITED
) -> tuple[Move, ...]:
    """What an unfinished hand may do, for a seat with `hands_held` hands and `spare` chips not yet bet."""
    return tuple(move for move in PLAYING_MOVES if not move_refusal(rules, hand, move, hands_held, spare))


def move_refusal(rules: Rules, hand: Hand, move: Move, hands_held: int, spare: Decimal) -> str | None:
    """Why the move is not allowed, or None if it is."""
    if move in INSURANCE_MOVES:
        if not rules.insurance:
            return f"{_house(rules)} offers no insurance."
        return "Insurance is offered only under an ace, before anyone plays, to those who can cover it."
    if move is Move.STAND:
        return None
    if hand.total >= 21:
        return f"A hand of {hand.total} takes no more cards."
    if move in (Move.HIT, Move.DOUBLE) and hand.is_split_ace and not rules.hit_split_aces:
        return f"{_house(rules)} gives split aces one card each."
    if move is Move.HIT:
        return None
    if move is Move.SURRENDER:
        return _surrender_refusal(rules, hand)
    reason = _double_refusal(rules, hand) if move is Move.DOUBLE else _split_refusal(rules, hand, hands_held)
    if reason is None and spare < hand.bet:
        return f"It takes {chips_text(hand.bet)} more to {move}; you have {chips_text(spare)} to spare."
    return reason


def bet_refusal(rules: Rules, amount: int, bankroll: Decimal) -> str | None:
    """Why the bet is not allowed, or None if it is."""
    if type(amount) is not int:
        return "A bet is a whole number of chips."
    if not rules.min_bet <= amount <= rules.max_bet:
        limits = f"bets run from {rules.min_bet:,} to {rules.max_bet:,}"
        return f"That is too {'much' if amount > rules.max_bet else 'little'}: {limits}."
    if amount > bankroll:
        return f"You cannot bet {amount:,}; you have {chips_text(bankroll)}."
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


def _double_refusal(rules: Rules, hand: Hand) -> str | None:
    if not rules.double_totals:
        return f"{_house(rules)} allows no doubling."
    if len(hand.cards) != 2:
        return f"You can double only on two cards; you hold {len(hand.cards)}."
    if hand.from_split and not rules.double_after_split:
        return f"{_house(rules)} allows no double after a split."
    if hand.total not in rules.double_totals:
        *lower, highest = map(str, rules.double_totals)
        return f"{_house(rules)} doubles only on {', '.join(lower)} or {highest}; you hold {hand.total}."
    return None


def _split_refusal(rules: Rules, hand: Hand, hands_held: int) -> str | None:
    if rules.max_hands == 1:
        return f"{_house(rules)} allows no splitting."
    if not is_pair(rules, hand.cards):
        held = "-".join(card.face for card in hand.cards)
        return f"{_house(rules)} splits only two cards of one {rules.split_by}; you hold {held}."
    if hands_held >= rules.max_hands:
        return f"{_house(rules)} splits to {rules.max_hands} hands at most."
    if hand.is_split_ace and not rules.resplit_aces:
        return f"{_house(rules)} splits aces only once."
    return None


def _surrender_refusal(rules: Rules, hand: Hand) -> str | None:
    if rules.surrender == "none":
        return f"{_house(rules)} offers no surrender."
    if len(hand.cards) != 2 or hand.from_split:
        return "You can surrender only the first two cards dealt."
    return None
