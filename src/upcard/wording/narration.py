"""The game in words, for the plain table, status lines and screen readers."""

from collections.abc import Iterable
from decimal import Decimal

from upcard.engine import events
from upcard.engine.view import SeatView, Step, TableView
from upcard.rules.cards import Card
from upcard.rules.chips import chips_text
from upcard.rules.hand import Hand, Move, Outcome
from upcard.rules.legality import highest_bet
from upcard.videocart.scene import PLAYERS, Scene

MOVE_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "i",
    Move.DECLINE: "n",
}
KEY_MOVES = {key: move for move, key in MOVE_KEYS.items()}
_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
_RESULT_WORDS = {"W": "won", "L": "lost", "T": "tied"}
_OUTCOME_WORDS = {
    Outcome.BLACKJACK: "has blackjack and wins {chips}",
    Outcome.WIN: "wins {chips} with {total}",
    Outcome.PUSH: "pushes with {total}",
    Outcome.LOSE: "loses {chips} with {total}",
    Outcome.BUST: "busts and loses {chips}",
    Outcome.SURRENDER: "gives up {chips}",
    Outcome.VOID: "gets the bet back",
}


def pause_after(step: Step) -> float:
    """Seconds for which an animation holds this step."""
    match step.event:
        case events.Dealt(player=None) if len(step.view.dealer) > 2:
            return 0.6
        case events.Dealt():
            return 0.28 if len(step.view.seats) < 4 else 0.16
        case events.Revealed() | events.Peeked() | events.Refilled() | events.InsuranceSettled():
            return 0.6
    return 0.15


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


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


def narrate(step: Step) -> str | None:
    """A sentence for the step, or None for a card of the opening deal that completes no hand."""
    match step.event:
        case events.Dealt(player, card):
            return _narrate_card(step.view, player, card)
        case events.Moved(player, move):
            return f"{player} {move}s{' insurance' * (move is Move.DECLINE)}."
        case events.Peeked(blackjack):
            return f"Dealer checks the hole card: {'blackjack!' if blackjack else 'no blackjack.'}"
        case events.Revealed(card):
            return f"Dealer turns over {card_words([card])}: {total_text(step.view.dealer_hand)}."
        case events.InsuranceSettled(player, net):
            return f"{player}'s insurance {'wins' if net > 0 else 'loses'} {chips_text(abs(net))}."
        case events.Settled(player, hand) if hand.outcome:
            words = _OUTCOME_WORDS[hand.outcome].format(
                chips=chips_text(abs(hand.net)), total=total_text(hand)
            )
            return f"{player} {words}."
        case events.Refilled():
            return "The shoe is empty, so the dealer shuffles the discards."
        case events.Voided():
            return "There are no cards left. The round is void, and bets go back."
    return "The dealer shuffles."


def question(view: TableView) -> str:
    """What the seat being asked has to decide."""
    seat = view.seat
    if Move.INSURE in view.moves:
        return f"{seat.name}: the dealer shows an ace. Insure for {chips_text(_half_bet(seat))}?"
    if view.moves:
        which = f", hand {view.hand_index + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
        return f"{seat.name}{which}: {total_text(view.hand)} against {card_words([view.upcard])}."
    if seat.is_broke:
        return f"{seat.name} is out of chips. Take a new stake of {view.rules.stake:,}?"
    most = highest_bet(view.rules, seat.bankroll)
    return f"{seat.name} has {chips_text(seat.bankroll)}. Bet {view.rules.min_bet:,} to {most:,}."


def drill_question(view: TableView) -> str:
    return f"{hand_words(view.hand).capitalize()} against {card_words([view.upcard])}."


def scene_words(scene: Scene) -> str:
    """The console's screen, for someone who cannot see it."""
    parts = []
    if scene.dealer:
        parts.append(f"Dealer: {hand_words(Hand(tuple(filter(None, scene.dealer))))}.")
    for index, (name, side, total) in enumerate(zip(PLAYERS, scene.sides, scene.totals, strict=True)):
        if side.playing or scene.hands[index]:
            held = hand_words(Hand(scene.hands[index])) if scene.hands[index] else ""
            facts = (
                held,
                _RESULT_WORDS.get(side.result),
                f"bet {side.bet}{' placed' * side.placed}",
                f"total {chips_text(total)}",
            )
            parts.append(f"{name}: {', '.join(filter(None, facts))}.")
    return " ".join(
        [*parts, " and ".join(PLAYERS[index] for index in scene.asked), str(scene.prompt)]
    ).strip()


def _half_bet(seat: SeatView) -> Decimal:
    return Decimal(seat.hands[0].bet) / 2


def _narrate_card(view: TableView, player: str | None, card: Card | None) -> str | None:
    if player is None:
        if card is None:
            return f"Dealer shows {card_words([view.upcard])}."
        if len(view.dealer) == 1:
            return None
        hand = view.dealer_hand
        return f"Dealer draws {card_words([card])}: {total_text(hand)}{', bust' * hand.is_bust}."
    hands = next(seat.hands for seat in view.seats if seat.name == player)
    # Split hands get their cards in order, so the last with two or more is the one just dealt to.
    started = [hand for hand in hands if len(hand.cards) > 1]
    return f"{player} has {hand_words(started[-1])}." if started else None
